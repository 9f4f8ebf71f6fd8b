export {
  affineAdd,
  affineCeilDiv,
  affineFloorDiv,
  affineMod,
  affineMul,
  affineNegate,
  affineSub,
} from "./affine-arithmetic.js";
export { affineConstant, affineDim, affineSymbol, formatAffineExpr, type AffineExpr } from "./affine-expr.js";
export { AffineMap, AffineMapAttr, IntegerSet, IntegerSetAttr, type AffineConstraint } from "./affine-map.js";
export { Attribute, isElementsAttr, isTypedAttr, type ElementsAttr, type TypedAttr } from "./attribute.js";
export { ArrayAttr, DictionaryAttr, type NamedAttribute } from "./collections.js";
export { DenseArrayAttr, type DenseArrayElementType } from "./dense-array.js";
export { DenseElementsAttr, type DenseElement } from "./dense-elements.js";
export {
  CallSiteLoc,
  FileLineColLoc,
  FusedLoc,
  Location,
  LocationAttr,
  NameLoc,
  UnknownLoc,
  unknownLocation,
} from "./location.js";
export { FloatAttr, IntegerAttr, type BoolAttr, type IntegerLikeType } from "./numeric.js";
export { blobFromBytes, DenseResourceElementsAttr, Resource, type ResourceBlob, textOfBlob } from "./resources.js";
export { DistinctAttr, OpaqueAttr, StringAttr, SymbolRefAttr, TypeAttr, UnitAttr } from "./simple.js";
export { SparseElementsAttr } from "./sparse-elements.js";
export { StridedLayoutAttr, type StridesAndOffset } from "./strided.js";
