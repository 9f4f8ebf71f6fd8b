// `ods-ts/authoring`: helpers for writing hooks and passes. The bundled dialects are written with these too.
export { reversePostorder } from "../analysis/block-order.js";
export { type Component, findComponents } from "../analysis/components.js";
export { describedRegionBranch } from "../analysis/data-flow/control-flow.js";
export { DominanceFrontier } from "../analysis/dominance-frontier.js";
export { hasSSADominance } from "../analysis/dominance.js";
export { DominatorTree } from "../analysis/dominator-tree.js";
export { affineSize, evaluateAffine, simplifyAffine, substituteAffine } from "./affine.js";
export {
  type ArgumentBinding,
  type ArgumentName,
  parseArgumentNames,
  parseBindings,
  parseIterArgs,
  parseTypedArgument,
  printBindings,
  resolveBindings,
} from "./argument-syntax.js";
export { checkTypes } from "./check-types.js";
export { type BytecodeField, encoded, field } from "./bytecode-fields.js";
export {
  type BytecodeEncoding,
  BytecodeInterface,
  type BytecodeReader,
  type BytecodeWriter,
  type EncodedKind,
  type PropertiesEncoding,
  type StandIn,
  type StandInOp,
  type StandInWriter,
} from "./bytecode-interface.js";
export { chooseByCondition } from "./conditions.js";
export { formatShape, isPermutation, range, withoutDims } from "./dimensions.js";
export { alignmentsFromBits, checkNestedAlignment, readEntryAlignments, readEntryNumbers } from "./layout-entries.js";
export {
  type AccessHooks,
  type AllocatorHooks,
  eraseAllocation,
  eraseIfUnused,
  goesWithSlot,
  type HooksOf,
  isOnlyAddressed,
  type OverwritingAccessHooks,
  type PointerUseHooks,
  type RegionHooks,
  storesNothing,
} from "./memory-slots.js";
export {
  castsOneValue,
  type DimHooks,
  dimHooks,
  type DimQuery,
  namedResult,
  type ResultNameHooks,
} from "./common-hooks.js";
export {
  checkOutputShape,
  checkRegrouping,
  collapsedShape,
  coversShape,
  expandedShape,
  foldRegrouping,
  type Groups,
  groupsOf,
  isExpansion,
  type OutputShape,
  outputShapeArguments,
  outputShapeOf,
  type RegroupingOp,
  requireGroups,
} from "./groups.js";
export { type MergedRegrouping, mergeRegroupings } from "./merged-groups.js";
export {
  allAre,
  checkMixedList,
  constantOfEntry,
  countValues,
  DYNAMIC_ENTRY,
  type IndexValue,
  LEAST_STRIDE,
  mergeMixedList,
  type MixedIndex,
  staticList,
  staticPart,
  valuesIn,
  withConstants,
} from "./mixed-lists.js";
export {
  addSizes,
  checkSizeCount,
  countDynamic,
  isSettledByCount,
  mayAllEqual,
  mayEqual,
  multiplySizes,
} from "./sizes.js";
export {
  completeSlice,
  findDroppedDims,
  findOverrun,
  type Slice,
  sliceArguments,
  type SliceInput,
  sliceOf,
  type SliceOp,
  staticSlice,
  takesEveryElement,
} from "./slices.js";
export { ModuleContents } from "./module-contents.js";
export { inlineBody, patternsOn } from "./patterns.js";
export { builderAfter, builderBefore, findOps, rewriteEach } from "./passes.js";
export { buildOpLike, eraseResults, rebuildOp } from "./rebuild.js";
export {
  parseBody,
  parseMemRefType,
  parseOperandTuple,
  parseOptionalResultTypes,
  parseThenElse,
  parseTypeOfClass,
  parseUnprefixedType,
  printBody,
  printOperandTuple,
  printResultTuple,
  printResultTypes,
  printThenElse,
  printTypesOf,
  printUnprefixedType,
} from "./syntax.js";
export { caseValuesAttr, caseValuesIn } from "./switch-cases.js";
export { typedResults, typedValues, type Yielded } from "./typed-builders.js";
export { typesOf } from "../codegen/accessors.js";
export { IntEnum } from "../codegen/enums.js";
export { type DynamicIndexList, parseDynamicIndexList, printDynamicIndexList } from "../codegen/formats/directives.js";
export { parseEnum } from "../codegen/formats/enums.js";
export { parseStripped, printStripped } from "../codegen/formats/stripped.js";
export {
  atInteger,
  atNumber,
  atString,
  parseAffineMap,
  parseSizedInteger,
  printAffineMap,
} from "../codegen/formats/values.js";
export { equal } from "../codegen/predicates/lists.js";
export { isLlvmFloat, isLlvmOuterType, isLlvmVector } from "../codegen/predicates/llvm.js";
export { isPowerOfTwo } from "../codegen/predicates/numbers.js";
export { haveCompatibleShapes, isIdentityLayout } from "../codegen/predicates/shaped.js";
export { bitWidth } from "../codegen/predicates/types.js";
export type { HasShape } from "../codegen/shape-checks.js";
export { haveTypes, reconcileCastsIn } from "../conversion/casts.js";
export { applyBestEffortConversion, unconvertedOpsError } from "../conversion/driver.js";
export { MAX_REPORTED_UNCONVERTED_OPS } from "../conversion/limits.js";
export { patternWithoutAdaptor, replacementPattern } from "../conversion/pattern.js";
export { type ElementLayout, elementLayoutOf, ScalarBuffer } from "../core/attributes/element-storage.js";
export { changeCount } from "../core/ir/changes.js";
export { dialectsMadeBy } from "../core/ir/growth.js";
export type { Hook } from "../core/ir/hooks.js";
export { indexBitwidthAt } from "../core/ir/index-constants.js";
export { nearestSymbolTable, symbolVisibility } from "../core/ir/symbol-table.js";
export {
  addFloats,
  compareFloats,
  convertFloatExactly,
  coversFormat,
  divideFloats,
  floatFromInteger,
  floatMaximum,
  floatMaxNum,
  floatMinimum,
  floatMinNum,
  type FloatOperation,
  type FloatOrder,
  floatRemainder,
  multiplyFloats,
  negateFloat,
  subtractFloats,
  truncateFloat,
} from "../core/numbers/float-arithmetic.js";
export { type FloatFormat, type NonFiniteEncoding } from "../core/numbers/float-formats.js";
export {
  type DecodedFloat,
  decodeFloat,
  floatFromNumber,
  floatToNumber,
  largestFiniteBits,
  roundToFloat,
} from "../core/numbers/floats.js";
export {
  narrowToSmallFloat,
  type NumberCode,
  type NumberInstruction,
  widenSmallFloat,
} from "../core/numbers/small-float-code.js";
export {
  bitLength,
  ceilDivide,
  fitsSigned,
  fitsUnsigned,
  floorDivide,
  greatestCommonDivisor,
} from "../core/numbers/integers.js";
export { excerpt } from "../core/syntax/lexer.js";
export { MAX_INTEGER_WIDTH } from "../core/syntax/limits.js";
export { quoteString, stringToBytes } from "../core/syntax/strings.js";
export { dimensionToBigInt, formatDimension } from "../core/types/dimensions.js";
export { isNumericType, storageWidth } from "../core/types/scalars.js";
export { mayWriteMemory, onlyReadsMemory } from "../rewrite/effects.js";
export { OperationHasher } from "../rewrite/equivalence.js";
export { mayBeIsolated } from "../rewrite/op-facts.js";
export { eraseUnreachableBlocks } from "../rewrite/simplify-regions.js";
export { type ParsedSignature, parseSignature, printSignature, type Signature } from "../text/function-syntax.js";
export { addAttributes as addParsedAttributes } from "../text/op-attributes.js";
export { counted, formatTypeList } from "../verifier/messages.js";
export { trySetOperand } from "../verifier/try-operand.js";
