export { ComplexType, FunctionType, OpaqueType, TupleType } from "./composites.js";
export { dimensionToBigInt, DYNAMIC, type RankAndSizes, type ShapeInput } from "./dimensions.js";
export { InvalidIRError } from "./errors.js";
export { Interner } from "./intern.js";
export type { MayBe, MayHaveShape } from "./may-be.js";
export { BaseMemRefType, MemRefType, UnrankedMemRefType } from "./memref.js";
export {
  bf16,
  f16,
  f32,
  f64,
  FloatType,
  i1,
  i16,
  i32,
  i64,
  i8,
  index,
  IndexType,
  IntegerType,
  isNumericType,
  isSignlessInteger,
  none,
  NoneType,
  storageWidth,
  type NumericType,
  type Signedness,
} from "./scalars.js";
export {
  elementTypeOrSelf,
  RankedTensorType,
  ShapedType,
  TensorType,
  UnrankedTensorType,
  VectorType,
} from "./shaped.js";
export { Type } from "./type.js";
export type { FloatName } from "../numbers/float-formats.js";
