// `generatedCodeV1`: all that generated modules call. Users store those modules, so a name may be added here, but none
// may change or go.

// Descriptions of ops, types and attributes.
export type { DefinitionFormat, DefinitionSpec } from "../core/ir/definition-spec.js";
export type { Constraint, OpFormat, OpSpec } from "../core/ir/op-spec.js";

/** The hooks of a dialect that needs none. */
export type NoHooks = Record<string, never>;

// The types in the signatures below.
export type { DenseArrayInput } from "./codecs.js";
export type { BitEnumSyntax, Enum, EnumCases } from "./enums.js";
export type { IndexListSyntax } from "./formats/directives.js";
export type { AnyEnum } from "./formats/enums.js";
export type { IrClass } from "./predicates/logic.js";
export type { TypeOrAttribute } from "./predicates/mlir-dialects/text.js";
export type { CommonShape, MustHaveTheSameTypeAs, Overlap, SizesOf, UnlessPossible } from "./relations.js";
export type {
  CommonRank,
  FittingShape,
  MustHaveOneValueForEachDimensionOf,
  MustHaveTheSameElementTypeAs,
  MustHaveTheSameRankAs,
  MustHaveTheSameShapeAs,
  MustHaveTheShape,
  RankOf,
} from "./shape-checks.js";
export type { ArgumentKind, BuilderParameterSpec, BuilderSpec } from "../core/ir/builder-spec.js";
export type { DefinitionClass } from "../core/ir/definition-spec.js";
export type {
  Codec,
  EffectSpec,
  GroupSpec,
  OperandSpec,
  PropertyLayout,
  PropertySpec,
  RegionSpec,
  ResultSpec,
  SuccessorSpec,
} from "../core/ir/op-spec.js";
export type { TraitName } from "../core/ir/traits.js";

// The members of generated classes.
export {
  describeSubscript,
  attribute,
  callOpHook,
  operand,
  operandLists,
  operands,
  operandTypes,
  property,
  region,
  regions,
  result,
  results,
  setOperand,
  setOperandLists,
  setOperands,
  setProperty,
  setSuccessor,
  setSuccessors,
  successor,
  successors,
  typeOfAttribute,
  typesOf,
} from "./accessors.js";
export { buildValue } from "./builder-arguments.js";
export { buildWith, callBuilder, createOrDerive, createThroughBuilder } from "./builders.js";
export {
  affineMapCodec,
  arrayCodec,
  attributeCodec,
  bigintCodec,
  boolCodec,
  denseArrayCodec,
  enumCodec,
  floatCodec,
  integerCodec,
  integerSetCodec,
  locationCodec,
  optionalCodec,
  stringCodec,
  symbolCodec,
  typeCodec,
  unitCodec,
  unitPropertyCodec,
  wrapperCodec,
} from "./codecs.js";
export { create } from "./create.js";
export {
  canonicalCase,
  checkedBigint,
  checkedNumber,
  frozenList,
  ifGiven,
  intern,
  parameterCheck,
} from "./definitions.js";
export { plainData } from "./plain-data.js";
export { BitEnum, IntEnum } from "./enums.js";
export type { ElementOf, Like, SameType, SameTypeAs, TypeAt, WithElement, Within } from "./relations.js";
export type {
  HasShape,
  NeededUnlessRankZero,
  OnePerDimension,
  SameElementType,
  SameElementwiseShape,
  SameRank,
  SameShape,
} from "./shape-checks.js";

// Parsers and printers.
export {
  directive,
  directiveValues,
  type DynamicIndexList,
  parseDimensions,
  parseDynamicIndexList,
  printDimensions,
  printDynamicIndexList,
} from "./formats/directives.js";
export { atEnum, parseEnum, parseFlags, printEnum, printFlags } from "./formats/enums.js";
export {
  atMostOneType,
  checkedTypes,
  noneOrOne,
  onlyType,
  parseFunctionType,
  parseNestedLists,
  parseOptionalRegion,
  parseOptionalTypeList,
  parseRegion,
  parseRegionList,
  parseSuccessorList,
  printNestedLists,
  printRegion,
  resolveGroups,
  typesOfElements,
} from "./formats/members.js";
export {
  isSet,
  parseAttributeAt,
  parsePropDict,
  printAttrDict,
  printAttrDictWithKeyword,
  printPropDict,
  storeAttribute,
  storedPlain,
  storedType,
  storeInnerSizes,
  storePlain,
} from "./formats/slots.js";
export {
  parseDenseArray,
  parseLocalType,
  parseOptionalDenseArray,
  parseOptionalStripped,
  parseStripped,
  printDenseArray,
  printLocalType,
  printStripped,
} from "./formats/stripped.js";
export {
  acceptAll,
  acceptClause,
  atInteger,
  atNumber,
  atString,
  atValue,
  checkClass,
  isSameValue,
  parseAffineMap,
  parseBareList,
  parseBool,
  parseNamed,
  parseSizedInteger,
  parseUnit,
  printAffineMap,
  printNewline,
  required,
  structKeys,
} from "./formats/values.js";

// Declarative patterns.
export {
  atMostOne,
  attributeOf,
  bothOrders,
  build,
  constantOf,
  decode,
  definer,
  encode,
  flatten,
  isAmong,
  located,
  locationOf,
  producer,
  valueAt,
} from "./patterns.js";

// What the C++ in predicates and defaults is translated into.
export { hasTypeName, isAlias, unwrapAliases, withoutAlias } from "./predicates/aliases.js";
export {
  asElementsAttr,
  asLocationAttr,
  asTypedAttr,
  byteLength,
  denseElements,
  elementsOf,
  integerAttr,
  isBoolAttr,
  isDenseArray,
  isDenseElements,
  isElementsAttr,
  isEnumAttr,
  isFlatSymbolRef,
  isLocation,
  isLocationAttr,
  isSplat,
  isTypedAttr,
} from "./predicates/attributes.js";
export {
  allEqual,
  at,
  contains,
  dropBack,
  dropFront,
  entryArguments,
  equal,
  hasEqualNeighbours,
  isSorted,
  last,
  repeat,
  takeBack,
  takeFront,
} from "./predicates/lists.js";
export {
  allOf,
  anyOf,
  assume,
  belongsTo,
  callHook,
  cast,
  dialectOf,
  every,
  hasInterface,
  hasInterfaceIn,
  listsOrHasAttached,
  holds,
  isa,
  isInstance,
  mayBeKept,
  opView,
  present,
  some,
  valueView,
} from "./predicates/logic.js";
export {
  enumValue,
  hasSignBit,
  isPowerOfTwo,
  quotient,
  remainder,
  wrapSigned,
  wrapUnsigned,
} from "./predicates/numbers.js";
export {
  asShapedType,
  broadcastType,
  dropDimension,
  elementTypeOrSelf,
  hasUnitInnerStride,
  hasValueSemantics,
  haveCompatibleShapes,
  isIdentityLayout,
  isShapedType,
  isStrided,
  isVector,
  layoutOf,
  memorySpaceNumber,
  scalableVector,
  scaleElementWidth,
  setDimension,
  withElementType,
} from "./predicates/shaped.js";
export {
  asFloatType,
  bitWidth,
  classOf,
  isFloat,
  isFloatType,
  isInteger,
  isOpaqueType,
  isSigned,
  isSignless,
  isUnsigned,
} from "./predicates/types.js";

// These know particular dialects, and belong to `generatedCodeV1Mlir`. Modules from version 0.1.0 call them here.
export {
  isLlvmFloat,
  isLlvmOuterType,
  isLlvmType,
  isLlvmVector,
  llvmAddressSpace,
  llvmPointerType,
  llvmStructBody,
  llvmStructType,
  llvmTokenType,
} from "./predicates/llvm.js";
export {
  isQuantizedAs,
  isQuantizedType,
  isSignedQuantized,
  quantizedStorage,
  quantizedWidth,
} from "./predicates/mlir-dialects/quantized.js";
