// Index arithmetic, read as a sum of multiples of values.
import { BlockArgument, i64, index, integerConstantOf, type Value } from "ods-ts";
import { AddIOp, IndexCastOp, MulIOp, ShLIOp, SubIOp } from "ods-ts/dialects/arith";
import { ForOp } from "ods-ts/dialects/scf";

/** `constant` plus each term times its factor, modulo 2^64. No factor is zero. */
export interface LinearForm {
  readonly constant: bigint;
  readonly terms: ReadonlyMap<Value, bigint>;
}

/** A value that is reached along two paths is read twice, so the depth bounds the work. */
const MAX_DEPTH = 8;

const constantForm = (constant: bigint): LinearForm => ({ constant, terms: new Map() });

/** `left + factor * right` */
function addMultiple(left: LinearForm, right: LinearForm, factor: bigint): LinearForm {
  const terms = new Map(left.terms);
  for (const [value, own] of right.terms) {
    const sum = BigInt.asIntN(64, (terms.get(value) ?? 0n) + own * factor);
    if (sum === 0n) terms.delete(value);
    else terms.set(value, sum);
  }
  return { constant: BigInt.asIntN(64, left.constant + right.constant * factor), terms };
}

export const haveSameTerms = (a: LinearForm, b: LinearForm): boolean =>
  a.terms.size === b.terms.size && [...a.terms].every(([value, factor]) => b.terms.get(value) === factor);

export const isSameForm = (a: LinearForm, b: LinearForm): boolean => a.constant === b.constant && haveSameTerms(a, b);

const isWide = ({ type }: Value): boolean => type === index || type === i64;

/** Such a counter has the same value in any wider type, since it never wraps. */
function isSignedCounter(value: Value): boolean {
  const loop = value instanceof BlockArgument && value.index === 0 ? value.block.parentOp?.tryAs(ForOp) : undefined;
  return loop?.unsignedCmp === false;
}

function readForm(value: Value, depth: number): LinearForm | undefined {
  const constant = integerConstantOf(value);
  if (constant) return constantForm(constant.value);
  const op = value.definingOp;
  if (!op || depth === MAX_DEPTH || !isWide(value)) return undefined;
  const operand = (position: number): LinearForm => linearFormOf(op.operand(position), depth + 1);
  if (op.is(IndexCastOp)) return isWide(op.operand(0)) || isSignedCounter(op.operand(0)) ? operand(0) : undefined;
  if (op.is(AddIOp)) return addMultiple(operand(0), operand(1), 1n);
  if (op.is(SubIOp)) return addMultiple(operand(0), operand(1), -1n);
  if (!op.is(MulIOp) && !op.is(ShLIOp)) return undefined;
  const [left, right] = op.operands.map((each) => integerConstantOf(each)?.value);
  const times = (position: number, factor: bigint): LinearForm =>
    addMultiple(constantForm(0n), operand(position), factor);
  if (op.is(ShLIOp)) return right !== undefined && right >= 0n && right < 63n ? times(0, 1n << right) : undefined;
  if (right !== undefined) return times(0, right);
  return left === undefined ? undefined : times(1, left);
}

/** A term may be an integer of any type. It counts with its sign extended. */
export const linearFormOf = (value: Value, depth = 0): LinearForm =>
  readForm(value, depth) ?? { constant: 0n, terms: new Map([[value, 1n]]) };
