// A comparison of a converted integer with a float constant, as a comparison of integers.
import { constantOf, FloatAttr, i1, IntegerType, type Rewriter } from "ods-ts";
import {
  bitLength,
  type DecodedFloat,
  decodeFloat,
  type FloatFormat,
  largestFiniteBits,
  truncateFloat,
} from "ods-ts/authoring";
import { type CmpFOp, CmpIOp, SIToFPOp, UIToFPOp } from "../../../generated/dialects/arith.js";
import { buildConstant } from "./builders.js";

const RELATIONS = ["eq", "ne", "lt", "le", "gt", "ge"] as const;
type Relation = (typeof RELATIONS)[number];

/** Whether the relation holds when every integer is below the constant, or every one is above it. */
const holdsForAll = (relation: Relation, isBelow: boolean): boolean =>
  relation === "ne" || relation.startsWith(isBelow ? "l" : "g");

/** The position of the leading bit of a finite number. */
const magnitudeOf = (number: DecodedFloat): number =>
  number.kind === "finite" && number.significand > 0n ? bitLength(number.significand) - 1 + number.exponent : -Infinity;

/** Whether the conversion could carry an integer onto the constant, past it, or to NaN. */
function roundingMatters(format: FloatFormat, constant: DecodedFloat, width: number, isSigned: boolean): boolean {
  if (!format.hasZero) return true;
  const precision = format.fractionBits + 1;
  const magnitudeBits = width - Number(isSigned);
  const largest = truncateFloat(format, largestFiniteBits(format)) ?? 0n;
  const mayOverflow = (1n << BigInt(magnitudeBits)) - BigInt(!isSigned) > largest;
  // An overflow keeps its place in the order only where it gives an infinity and the constant is finite.
  if (mayOverflow && (format.nonFinite !== "ieee" || constant.kind === "infinity")) return true;
  const magnitude = magnitudeOf(constant);
  return width > precision && precision <= magnitude && magnitude <= magnitudeBits;
}

/** The answer, if it is the same for all integers in the range; otherwise an equivalent comparison of integers. */
function asIntegerComparison(
  relation: Relation,
  constant: DecodedFloat,
  least: bigint,
  most: bigint,
): boolean | { relation: Relation; bound: bigint } {
  const { negative } = constant;
  if (constant.kind !== "finite") return holdsForAll(relation, !negative);
  const whole = constant.significand << BigInt(constant.exponent);
  const hasFraction = whole << BigInt(-constant.exponent) !== constant.significand;
  if (whole + BigInt(hasFraction) > (negative ? -least : most)) return holdsForAll(relation, !negative);
  const bound = negative ? -whole : whole;
  if (!hasFraction) return { relation, bound };
  if (relation === "eq" || relation === "ne") return relation === "ne";
  // Dropping the fraction moved the bound toward zero, to one side of the constant.
  if (relation.startsWith("l")) return { relation: negative ? "lt" : "le", bound };
  return { relation: negative ? "ge" : "gt", bound };
}

export function compareAsIntegers(op: CmpFOp, rewriter: Rewriter): boolean {
  const source = op.lhs.definingOp;
  const conversion = source?.tryAs(SIToFPOp) ?? source?.tryAs(UIToFPOp);
  const attribute = conversion && constantOf(op.rhs);
  const integer = conversion?.in;
  if (!(attribute instanceof FloatAttr) || !integer?.is(IntegerType) || integer.type.width === 0) return false;
  const { format } = attribute.type;
  const { width } = integer.type;
  const isSigned = conversion instanceof SIToFPOp;
  const constant = decodeFloat(format, attribute.bits);
  if (constant.kind === "nan" || roundingMatters(format, constant, width, isSigned)) return false;

  // Neither side is NaN, so it makes no difference whether the predicate is an ordered one.
  const { predicate } = op;
  const relation = RELATIONS.find((each) => each === predicate.slice(1));
  const count = 1n << BigInt(width - Number(isSigned));
  const answer = relation
    ? asIntegerComparison(relation, constant, isSigned ? -count : 0n, count - 1n)
    : predicate === "ord" || predicate === "true";
  if (typeof answer === "boolean") {
    rewriter.replaceOp(op, buildConstant(rewriter, i1, answer));
    return true;
  }
  const rhs = buildConstant(rewriter, integer.type, answer.bound);
  const signed =
    answer.relation === "eq" || answer.relation === "ne"
      ? answer.relation
      : (`${isSigned ? "s" : "u"}${answer.relation}` as const);
  rewriter.replaceOp(op, CmpIOp.create(rewriter, { predicate: signed, lhs: integer, rhs }));
  return true;
}
