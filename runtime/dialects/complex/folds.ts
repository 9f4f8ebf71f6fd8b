// Folders. Many laws of algebra fail for signed zeros, infinities and NaNs, so those need the op's flags.
import { ArrayAttr, type Attribute, constantOf, FloatAttr, type FoldResult, type Value } from "ods-ts";
import { addFloats, negateFloat, subtractFloats } from "ods-ts/authoring";
import {
  type AddOp,
  BitcastOp,
  ConjOp,
  CreateOp,
  type DivOp,
  ImOp,
  type MulOp,
  NegOp,
  ReOp,
  type SubOp,
} from "../../../generated/dialects/complex.js";

type Folded = FoldResult | undefined;

function partsOf(value: Value): readonly FloatAttr[] | undefined {
  const constant = constantOf(value);
  const parts: readonly Attribute[] | undefined = constant instanceof ArrayAttr ? constant.elements : undefined;
  return parts?.length === 2 && parts.every((part) => part instanceof FloatAttr) ? parts : undefined;
}

export function foldCreate({ real, imaginary }: CreateOp): Folded {
  const whole = real.definingOp?.tryAs(ReOp)?.complex;
  if (whole && whole === imaginary.definingOp?.tryAs(ImOp)?.complex) return whole;
  const parts = [constantOf(real), constantOf(imaginary)];
  return numberFrom(parts.map((part) => (part instanceof FloatAttr && part.type === real.type ? part : undefined)));
}

export const foldRe = ({ complex }: ReOp): Folded => complex.definingOp?.tryAs(CreateOp)?.real ?? partsOf(complex)?.[0];

export const foldIm = ({ complex }: ImOp): Folded =>
  complex.definingOp?.tryAs(CreateOp)?.imaginary ?? partsOf(complex)?.[1];

const negated = ({ type, bits }: FloatAttr): FloatAttr | undefined => {
  const result = negateFloat(type.format, bits);
  return result === undefined ? undefined : FloatAttr.fromBits(type, result);
};

const numberFrom = (parts: readonly (FloatAttr | undefined)[] | undefined): Folded =>
  parts?.every((part) => part !== undefined) ? ArrayAttr.get(parts) : undefined;

export const foldNeg = ({ complex }: NegOp): Folded =>
  complex.definingOp?.tryAs(NegOp)?.complex ?? numberFrom(partsOf(complex)?.map(negated));

export const foldConj = ({ complex }: ConjOp): Folded =>
  complex.definingOp?.tryAs(ConjOp)?.complex ??
  numberFrom(partsOf(complex)?.map((part, position) => (position === 0 ? part : negated(part))));

function foldPartwise({ lhs, rhs }: AddOp | SubOp, combine: typeof addFloats): Folded {
  const right = partsOf(rhs);
  return (
    right &&
    numberFrom(
      partsOf(lhs)?.map(({ type, bits }, n) => {
        const result = combine(type.format, bits, right[n].bits);
        return result === undefined ? undefined : FloatAttr.fromBits(type, result);
      }),
    )
  );
}

/** Whether both parts are the zero that changes nothing: `-0` in a sum, and `+0` in a difference. */
const isNeutral = ({ fastmath }: AddOp | SubOp, value: Value, zero: number): boolean =>
  partsOf(value)?.every((part) => isExactly(part, 0) && (fastmath.includes("nsz") || Object.is(part.value, zero))) ===
  true;

/** The `value` of a wide float is rounded, so it cannot tell alone. */
const isExactly = (part: FloatAttr, number: number): boolean =>
  part.value === number && part === FloatAttr.get(part.type, part.value);

export function foldAdd(op: AddOp): Folded {
  if (isNeutral(op, op.rhs, -0)) return op.lhs;
  return isNeutral(op, op.lhs, -0) ? op.rhs : foldPartwise(op, addFloats);
}

export const foldSub = (op: SubOp): Folded => (isNeutral(op, op.rhs, 0) ? op.lhs : foldPartwise(op, subtractFloats));

/** The zero part of 1 is multiplied too, which turns an infinity into a NaN and may change the sign of a zero. */
function isNeutralFactor({ fastmath }: MulOp | DivOp, value: Value): boolean {
  const parts = partsOf(value);
  if (!parts || !isExactly(parts[0], 1) || !isExactly(parts[1], 0)) return false;
  return fastmath.includes("nnan") && fastmath.includes("nsz");
}

export function foldMul(op: MulOp): Folded {
  if (isNeutralFactor(op, op.rhs)) return op.lhs;
  return isNeutralFactor(op, op.lhs) ? op.rhs : undefined;
}

export const foldDiv = (op: DivOp): Folded => (isNeutralFactor(op, op.rhs) ? op.lhs : undefined);

export function foldBitcast({ operand, result }: BitcastOp): Folded {
  if (operand.type === result.type) return operand;
  const original = operand.definingOp?.tryAs(BitcastOp)?.operand;
  return original?.type === result.type ? original : undefined;
}
