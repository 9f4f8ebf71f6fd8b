import { attachInterface, bySignature, type Dialect, InlinerInterface } from "ods-ts";
import { ArithDialect } from "../../../generated/dialects/arith.js";
import { hasOneIndexSide, keepsWidth, narrows, takesAnyWidth, widens } from "./cast-rules.js";
import { constantHooks, materializeConstant, nameScaledConstant } from "./constants.js";
import * as folds from "./folds/index.js";
import { canonicalizationPatterns } from "./patterns.js";
import { parseSelect, printSelect, verifySelect } from "./select.js";
import { signedDivision, unsignedDivision } from "./speculation.js";

export * from "../../../generated/dialects/arith.js";
export {
  buildConstant,
  constantAttribute,
  type ConstantScalar,
  type OtherConstant,
  type OtherScalar,
} from "./builders.js";
export { buildAllOf, buildAnyOf, buildCombination, buildIdentity, type ReductionKind } from "./combining.js";
export { materializeConstant } from "./constants.js";
export { elementWidthOf, floatFormatOf, foldElements } from "./folds/elementwise.js";
export { addIndices, indexValue, multiplyIndices, productOfSizes } from "./index-arithmetic.js";
export { mayComputePoison } from "./poison.js";
export { OPPOSITE_PREDICATE } from "./predicates.js";

export const arith: Dialect = ArithDialect.withHooks({
  attachments: [attachInterface(InlinerInterface, "arith", {})],
  materializeConstant,
  canonicalizationPatterns,
  ConstantOp: constantHooks,
  AddIOp: { fold: folds.foldAddI },
  SubIOp: { fold: folds.foldSubI },
  MulIOp: { getAsmResultNames: nameScaledConstant, fold: folds.foldMulI },
  DivSIOp: { ...signedDivision, fold: folds.foldDivSI },
  DivUIOp: { ...unsignedDivision, fold: folds.foldDivUI },
  CeilDivSIOp: { ...signedDivision, fold: folds.foldCeilDivSI },
  CeilDivUIOp: { ...unsignedDivision, fold: folds.foldCeilDivUI },
  FloorDivSIOp: { ...signedDivision, fold: folds.foldFloorDivSI },
  RemSIOp: { ...signedDivision, fold: folds.foldRemSI },
  RemUIOp: { ...unsignedDivision, fold: folds.foldRemUI },
  MaxSIOp: { fold: folds.foldMaxSI },
  MaxUIOp: { fold: folds.foldMaxUI },
  MinSIOp: { fold: folds.foldMinSI },
  MinUIOp: { fold: folds.foldMinUI },
  AddUIExtendedOp: { fold: folds.foldAddUIExtended },
  MulSIExtendedOp: { fold: folds.foldMulSIExtended },
  MulUIExtendedOp: { fold: folds.foldMulUIExtended },
  AndIOp: { fold: folds.foldAndI },
  OrIOp: { fold: folds.foldOrI },
  XOrIOp: { fold: folds.foldXOrI },
  ShLIOp: { fold: folds.foldShLI },
  ShRUIOp: { fold: folds.foldShRUI },
  ShRSIOp: { fold: folds.foldShRSI },
  NegFOp: { fold: folds.foldNegF },
  AddFOp: { fold: folds.foldAddF },
  SubFOp: { fold: folds.foldSubF },
  MulFOp: { fold: folds.foldMulF },
  DivFOp: { fold: folds.foldDivF },
  RemFOp: { fold: folds.foldRemF },
  MaximumFOp: { fold: folds.foldMaximumF },
  MinimumFOp: { fold: folds.foldMinimumF },
  MaxNumFOp: { fold: folds.foldMaxNumF },
  MinNumFOp: { fold: folds.foldMinNumF },
  CmpIOp: { fold: folds.foldCmpI },
  CmpFOp: { fold: folds.foldCmpF },
  SelectOp: { parse: parseSelect, print: printSelect, verify: bySignature(verifySelect), fold: folds.foldSelect },
  ExtSIOp: { ...widens, fold: folds.foldExtSI },
  ExtUIOp: { ...widens, fold: folds.foldExtUI },
  TruncIOp: { ...narrows, fold: folds.foldTruncI },
  ExtFOp: { ...widens, fold: folds.foldExtF },
  TruncFOp: { ...narrows, fold: folds.foldTruncF },
  ScalingExtFOp: widens,
  ScalingTruncFOp: narrows,
  SIToFPOp: { ...takesAnyWidth, fold: folds.foldSIToFP },
  UIToFPOp: { ...takesAnyWidth, fold: folds.foldUIToFP },
  FPToSIOp: { ...takesAnyWidth, fold: folds.foldFPToSI },
  FPToUIOp: { ...takesAnyWidth, fold: folds.foldFPToUI },
  IndexCastOp: { ...hasOneIndexSide, fold: folds.foldSignedResize },
  IndexCastUIOp: { ...hasOneIndexSide, fold: folds.foldUnsignedResize },
  BitcastOp: { ...keepsWidth, fold: folds.foldBitcast },
});
