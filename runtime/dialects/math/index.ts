import { attachInterface, type Dialect, InlinerInterface } from "ods-ts";
import { materializeConstant } from "ods-ts/dialects/arith";
import { MathDialect } from "../../../generated/dialects/math.js";
import { approximated, approximatedPair } from "./approximate-folds.js";
import { erf, erfc } from "./error-function.js";
import { foldAbsF, foldCopySign, isNormal, rounding, testing } from "./exact-folds.js";
import { countLeadingZeros, countSetBits, countTrailingZeros, counting, foldAbsI, foldIPowI } from "./integer-folds.js";

export * from "../../../generated/dialects/math.js";

export const math: Dialect = MathDialect.withHooks({
  attachments: [attachInterface(InlinerInterface, "math", {})],
  materializeConstant,
  AbsFOp: { fold: foldAbsF },
  CopySignOp: { fold: foldCopySign },
  CeilOp: rounding(({ negative }) => !negative),
  FloorOp: rounding(({ negative }) => negative),
  TruncOp: rounding(() => false),
  RoundOp: rounding(({ fraction }) => fraction !== "below half"),
  RoundEvenOp: rounding(({ fraction, isOdd }) => fraction === "above half" || (fraction === "half" && isOdd)),
  IsFiniteOp: testing(({ kind }) => kind === "finite"),
  IsInfOp: testing(({ kind }) => kind === "infinity"),
  IsNaNOp: testing(({ kind }) => kind === "nan"),
  IsNormalOp: testing(isNormal),
  SqrtOp: approximated(Math.sqrt),
  ExpOp: approximated(Math.exp),
  Exp2Op: approximated((x) => 2 ** x),
  ExpM1Op: approximated(Math.expm1),
  LogOp: approximated(Math.log),
  Log2Op: approximated(Math.log2),
  Log10Op: approximated(Math.log10),
  Log1pOp: approximated(Math.log1p),
  SinOp: approximated(Math.sin),
  CosOp: approximated(Math.cos),
  TanOp: approximated(Math.tan),
  AsinOp: approximated(Math.asin),
  AcosOp: approximated(Math.acos),
  AtanOp: approximated(Math.atan),
  SinhOp: approximated(Math.sinh),
  CoshOp: approximated(Math.cosh),
  TanhOp: approximated(Math.tanh),
  AsinhOp: approximated(Math.asinh),
  AcoshOp: approximated(Math.acosh),
  AtanhOp: approximated(Math.atanh),
  ErfOp: approximated(erf),
  ErfcOp: approximated(erfc),
  Atan2Op: approximatedPair(Math.atan2),
  // JavaScript gives a NaN for these two cases, where C gives 1.
  PowFOp: approximatedPair((x, y) => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y)),
  AbsIOp: { fold: foldAbsI },
  IPowIOp: { fold: foldIPowI },
  CountLeadingZerosOp: counting(countLeadingZeros),
  CountTrailingZerosOp: counting(countTrailingZeros),
  CtPopOp: counting(countSetBits),
});
