import {
  ArrayAttr,
  attachInterface,
  bySignature,
  ComplexType,
  type Dialect,
  FloatType,
  InlinerInterface,
  IntegerType,
  type Type,
} from "ods-ts";
import { namedResult } from "ods-ts/authoring";
import { FastMathFlagsAttr } from "ods-ts/dialects/arith";
import { type BitcastOp, ComplexDialect } from "../../../generated/dialects/complex.js";
import { materializeConstant, verifyConstant } from "./constants.js";
import {
  foldAdd,
  foldBitcast,
  foldConj,
  foldCreate,
  foldDiv,
  foldIm,
  foldMul,
  foldNeg,
  foldRe,
  foldSub,
} from "./folds.js";
import { numberHooks } from "./number.js";

export * from "../../../generated/dialects/complex.js";
export { buildComplexConstant, materializeConstant } from "./constants.js";

function widthOf(type: Type): number {
  if (type instanceof ComplexType) return 2 * widthOf(type.elementType);
  return type instanceof IntegerType || type instanceof FloatType ? type.width : NaN;
}

function verifyBitcast({ operation, operand: { type: from }, result: { type: to } }: BitcastOp): void {
  if (from === to || (from instanceof ComplexType !== to instanceof ComplexType && widthOf(from) === widthOf(to)))
    return;
  throw operation.error(`needs a complex type and an integer or float of its width, but has '${from}' and '${to}'`);
}

export const complex: Dialect = ComplexDialect.withHooks({
  attachments: [attachInterface(InlinerInterface, "complex", {})],
  materializeConstant,
  NumberAttr: numberHooks,
  ConstantOp: { ...namedResult("cst"), verify: bySignature(verifyConstant), fold: (op) => ArrayAttr.get(op.value) },
  CreateOp: { fold: foldCreate },
  BitcastOp: { verify: bySignature(verifyBitcast), fold: foldBitcast },
  ReOp: { fold: foldRe },
  ImOp: { fold: foldIm },
  NegOp: { fold: foldNeg },
  ConjOp: { fold: foldConj },
  AddOp: { fold: foldAdd },
  SubOp: { fold: foldSub },
  MulOp: { fold: foldMul },
  DivOp: { fold: foldDiv },
  PowiOp: { getFastMathFlagsAttr: ({ fastmath }) => FastMathFlagsAttr.get({ value: fastmath ?? [] }) },
});
