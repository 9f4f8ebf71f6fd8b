// A `NumberCode` that writes ops of arith, on scalars or on vectors of one shape.
import {
  type Builder,
  elementTypeOrSelf,
  f64,
  FloatType,
  i1,
  i32,
  i64,
  IntegerType,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import type { NumberCode, NumberInstruction } from "ods-ts/authoring";
import * as arith from "ods-ts/dialects/arith";

type Floats = FloatType | VectorType<FloatType>;
type Integers = IntegerType<number, "signless"> | VectorType<IntegerType<number, "signless">>;

export const isFloats = (type: Type): type is Floats => elementTypeOrSelf(type) instanceof FloatType;
export const isIntegers = (type: Type): type is Integers => elementTypeOrSelf(type) instanceof IntegerType;

const TYPES = { i32, i64, f64 };

export class ArithCode implements NumberCode<Value> {
  readonly #builder: Builder;
  readonly #like: Type;

  /** All values have the shape of `like`. */
  constructor(builder: Builder, like: Type) {
    this.#builder = builder;
    this.#like = like;
  }

  shaped<Element extends IntegerType | FloatType>(element: Element): Element | VectorType<Element> {
    return this.#like instanceof VectorType ? this.#like.withElementType(element) : element;
  }

  constant(type: "i32" | "f64", value: number | bigint): Value {
    return this.#constant(this.shaped(TYPES[type]), value);
  }

  op(name: NumberInstruction, first: Value, second?: Value | number | bigint): Value {
    const other = second === undefined ? first : this.#beside(first, second);
    return first.is(isFloats)
      ? this.#onFloats(name, first, other.as(isFloats))
      : this.#onIntegers(name, first.as(isIntegers), other.as(isIntegers));
  }

  select(condition: Value, true_value: Value, otherwise: Value | number): Value {
    const holds = elementTypeOrSelf(condition.type) === i1 ? condition : this.op("ne", condition, 0);
    const false_value = this.#beside(true_value, otherwise);
    return arith.SelectOp.create(this.#builder, { condition: holds.as(this.shaped(i1)), true_value, false_value })
      .result;
  }

  reinterpret(type: "i64" | "f64", value: Value): Value {
    const from = value.is(isFloats) ? value : value.as(isIntegers);
    return arith.BitcastOp.create(this.#builder, { in: from, out: this.shaped(TYPES[type]) }).out;
  }

  #constant(type: Type, value: number | bigint): Value {
    if (isFloats(type)) return arith.buildConstant(this.#builder, type, Number(value));
    return arith.buildConstant(this.#builder, this.shaped(elementTypeOrSelf(type) === i32 ? i32 : i64), BigInt(value));
  }

  #beside({ type }: Value, other: Value | number | bigint): Value {
    return typeof other === "object" ? other : this.#constant(type, other);
  }

  #onFloats(name: NumberInstruction, lhs: Value<Floats>, rhs: Value<Floats>): Value {
    const b = this.#builder;
    if (name === "neg") return arith.NegFOp.create(b, { operand: lhs }).result;
    if (name === "abs") return this.reinterpret("f64", this.op("and", this.reinterpret("i64", lhs), 2n ** 63n - 1n));
    if (name === "lt" || name === "ne")
      return arith.CmpFOp.create(b, { predicate: name === "lt" ? "olt" : "une", lhs, rhs }).result;
    if (name === "add") return arith.AddFOp.create(b, { lhs, rhs }).result;
    if (name === "mul") return arith.MulFOp.create(b, { lhs, rhs }).result;
    if (name === "max") return arith.MaximumFOp.create(b, { lhs, rhs }).result;
    if (name === "min") return arith.MinimumFOp.create(b, { lhs, rhs }).result;
    throw new Error(`'${name}' takes no floats`);
  }

  #onIntegers(name: NumberInstruction, lhs: Value<Integers>, rhs: Value<Integers>): Value {
    const b = this.#builder;
    if (name === "i32.wrap_i64") return arith.TruncIOp.create(b, { in: lhs, out: this.shaped(i32) }).out;
    if (name === "i64.extend_i32_u") return arith.ExtUIOp.create(b, { in: lhs, out: this.shaped(i64) }).out;
    if (name === "eq" || name === "ne") return arith.CmpIOp.create(b, { predicate: name, lhs, rhs }).result;
    if (name === "gt_u" || name === "lt_s")
      return arith.CmpIOp.create(b, { predicate: name === "gt_u" ? "ugt" : "slt", lhs, rhs }).result;
    if (name === "add") return arith.AddIOp.create(b, { lhs, rhs }).result;
    if (name === "sub") return arith.SubIOp.create(b, { lhs, rhs }).result;
    if (name === "and") return arith.AndIOp.create(b, { lhs, rhs }).result;
    if (name === "or") return arith.OrIOp.create(b, { lhs, rhs }).result;
    if (name === "shl") return arith.ShLIOp.create(b, { lhs, rhs }).result;
    if (name === "shr_u") return arith.ShRUIOp.create(b, { lhs, rhs }).result;
    throw new Error(`'${name}' takes no integers`);
  }
}
