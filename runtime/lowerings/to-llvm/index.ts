// `ods-ts/to-llvm`: what a lowering to the llvm dialect is written with.
export { type AddressBuilder, elementAddress, firstElementAddress, type MemRefElement } from "./addresses.js";
export { applyLLVMPatterns, llvmTarget, refuseType } from "./apply.js";
export { copyDiscardableAttributes, withAttributes } from "./attributes.js";
export { BARE_POINTER_ATTRIBUTE, checkBarePointerFrees, hasBarePointerFunction } from "./bare-pointers.js";
export { addSymbol, buildCString, declareFunction } from "./declarations.js";
export {
  ALIGNED_POINTER_FIELD,
  type Descriptor,
  OFFSET_FIELD,
  RankedDescriptor,
  rankedDescriptorType,
  SIZES_FIELD,
  UnrankedDescriptor,
  unrankedDescriptorType,
} from "./descriptors.js";
export {
  type BuildRow,
  computeElementwise,
  elementwisePattern,
  isArrayOfRows,
  replaceElementwise,
} from "./elementwise.js";
export { C_HEAP, GENERIC_HEAP, type HeapFunctions } from "./heap.js";
export { lowerEachLayoutScope } from "./layout-scopes.js";
export { MAX_VECTOR_ROWS } from "./limits.js";
export { type ConvertToLLVM, ConvertToLLVMInterface, type LLVMLowering } from "./lowering.js";
export { expandSmallFloats } from "./small-floats.js";
export { LLVMTypeConverter } from "./type-converter.js";
export {
  type Aggregate,
  type Bool,
  flatten,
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
  plainPointer,
  requireType,
  voidType,
  integerWidthOf,
} from "./values.js";
