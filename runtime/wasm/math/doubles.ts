// Arithmetic on `f64`, or on vectors of it, written as briefly as the formulas that use it.
import {
  type Builder,
  f64,
  type FloatType,
  i64,
  type i1,
  type IntegerType,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import * as arith from "ods-ts/dialects/arith";
import * as math from "ods-ts/dialects/math";

export type Real = Value<FloatType | VectorType<FloatType>>;
export type Bits = Value<IntegerType<64, "signless"> | VectorType<IntegerType<64, "signless">>>;
export type Truth = Value<typeof i1 | VectorType<typeof i1>>;
export type Operand = Real | number;

/** Adding this rounds a small number to a whole one, and leaves that in the low bits. */
export const ROUNDER = 1.5 * 2 ** 52;

export class Doubles {
  readonly #builder: Builder;
  readonly #real: Real["type"];
  readonly #bits: Bits["type"];

  /** `like` is a scalar or a vector, and gives the shape. */
  constructor(builder: Builder, like: Type) {
    this.#builder = builder;
    this.#real = like instanceof VectorType ? like.withElementType(f64) : f64;
    this.#bits = like instanceof VectorType ? like.withElementType(i64) : i64;
  }

  of(value: Operand): Real {
    if (typeof value === "number") return arith.buildConstant(this.#builder, this.#real, value);
    return value.type === this.#real ? value : arith.ExtFOp.create(this.#builder, { in: value, out: this.#real }).out;
  }

  add(a: Operand, b: Operand): Real {
    return arith.AddFOp.create(this.#builder, this.#pair(a, b)).result;
  }

  sub(a: Operand, b: Operand): Real {
    return arith.SubFOp.create(this.#builder, this.#pair(a, b)).result;
  }

  mul(a: Operand, b: Operand): Real {
    return arith.MulFOp.create(this.#builder, this.#pair(a, b)).result;
  }

  div(a: Operand, b: Operand): Real {
    return arith.DivFOp.create(this.#builder, this.#pair(a, b)).result;
  }

  abs(operand: Real): Real {
    return math.AbsFOp.create(this.#builder, { operand }).result;
  }

  /** `magnitude` must have no sign of its own. */
  withSignOf(magnitude: Real, source: Real): Real {
    return this.flipSign(magnitude, this.bitsOf(source));
  }

  /** Negates where the top bit of `bits` is set. */
  flipSign(value: Real, bits: Bits): Real {
    const rhs = this.and(bits, -(2n ** 63n));
    return this.fromBits(arith.XOrIOp.create(this.#builder, { lhs: this.bitsOf(value), rhs }).result);
  }

  compare(a: Operand, predicate: arith.CmpFPredicate, b: Operand): Truth {
    return arith.CmpFOp.create(this.#builder, { predicate, ...this.#pair(a, b) }).result;
  }

  both(lhs: Truth, rhs: Truth): Truth {
    return arith.AndIOp.create(this.#builder, { lhs, rhs }).result;
  }

  choose(condition: Truth, a: Operand, b: Operand): Real {
    return arith.SelectOp.create(this.#builder, { condition, true_value: this.of(a), false_value: this.of(b) }).result;
  }

  /** A NaN stays. */
  atMost(value: Real, limit: number): Real {
    const bound = this.of(limit);
    return this.choose(this.compare(bound, "olt", value), bound, value);
  }

  /** A NaN stays. */
  atLeast(value: Real, limit: number): Real {
    const bound = this.of(limit);
    return this.choose(this.compare(value, "olt", bound), bound, value);
  }

  /** The coefficients begin with the constant one. Even and odd powers are summed apart, which halves the wait. */
  polynomial(x: Real, coefficients: readonly number[]): Real {
    const square = this.mul(x, x);
    const [even, odd] = [0, 1].map((parity) =>
      coefficients
        .filter((_, power): boolean => power % 2 === parity)
        .map((coefficient) => this.of(coefficient))
        .reduceRight((sum, coefficient) => this.add(this.mul(sum, square), coefficient)),
    );
    return this.add(even, this.mul(odd, x));
  }

  bitsOf(value: Real): Bits {
    return arith.BitcastOp.create(this.#builder, { in: value, out: this.#bits }).out;
  }

  fromBits(bits: Bits): Real {
    return arith.BitcastOp.create(this.#builder, { in: bits, out: this.#real }).out;
  }

  plus(lhs: Bits, amount: bigint): Bits {
    return arith.AddIOp.create(this.#builder, { lhs, rhs: this.#integer(amount) }).result;
  }

  and(lhs: Bits, mask: bigint): Bits {
    return arith.AndIOp.create(this.#builder, { lhs, rhs: this.#integer(mask) }).result;
  }

  shiftLeft(lhs: Bits, places: bigint): Bits {
    return arith.ShLIOp.create(this.#builder, { lhs, rhs: this.#integer(places) }).result;
  }

  shiftRight(lhs: Bits, places: bigint): Bits {
    return arith.ShRUIOp.create(this.#builder, { lhs, rhs: this.#integer(places) }).result;
  }

  isOdd(bits: Bits): Truth {
    const [lhs, rhs] = [this.and(bits, 1n), this.#integer(1n)];
    return arith.CmpIOp.create(this.#builder, { predicate: "eq", lhs, rhs }).result;
  }

  #integer(value: bigint): Bits {
    return arith.buildConstant(this.#builder, this.#bits, value);
  }

  #pair(a: Operand, b: Operand): { lhs: Real; rhs: Real } {
    return { lhs: this.of(a), rhs: this.of(b) };
  }
}
