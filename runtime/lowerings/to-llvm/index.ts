// `ods-ts/to-llvm`: what a lowering to the llvm dialect is written with.
export { applyLLVMPatterns, llvmTarget, refuseType } from "./apply.js";
export { inheriting, withAttributes } from "./attributes.js";
export { addSymbol, declareFunction } from "./declarations.js";
export {
  ALIGNED,
  ALLOCATED,
  OFFSET,
  RankedDescriptor,
  rankedDescriptorType,
  SIZES,
  UnrankedDescriptor,
  unrankedDescriptorType,
} from "./descriptors.js";
export { MAX_TRACED_OPS, MAX_VECTOR_ROWS } from "./limits.js";
export { LLVMTypeConverter } from "./type-converter.js";
export {
  type Bool,
  concatenate,
  type FloatLike,
  indexConstant,
  type Integer,
  type IntegerLike,
  isAggregate,
  isBool,
  isBoolLike,
  isFloatLike,
  isInteger,
  isIntegerLike,
  isPointer,
  narrow,
  plainPointer,
  voidType,
  widthOf,
} from "./values.js";
