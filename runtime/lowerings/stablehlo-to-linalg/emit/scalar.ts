// One number of the lowered program. It remembers its StableHLO type, since `arith` has no unsigned integers.
import {
  type Builder,
  ComplexType,
  FloatType,
  i1,
  index,
  IntegerAttr,
  IntegerType,
  isSignlessInteger,
  type OpClass,
  OperationState,
  ShapedType,
  type Type,
  type Value,
} from "ods-ts";
import * as arith from "ods-ts/dialects/arith";
import * as complex from "ods-ts/dialects/complex";

export type Kind = "boolean" | "signed" | "unsigned" | "float" | "complex";

export function kindOf(type: Type): Kind {
  if (type instanceof ComplexType) return "complex";
  if (type instanceof FloatType) return "float";
  if (type === i1) return "boolean";
  return type instanceof IntegerType && type.signedness === "unsigned" ? "unsigned" : "signed";
}

export function signless(type: Type): Type {
  if (type instanceof ShapedType) return type.withElementType(signless(type.elementType));
  return type instanceof IntegerType ? IntegerType.get(type.width) : type;
}

export const unsigned = (width: number): IntegerType => IntegerType.get(width, "unsigned");

/** A plain number stands for a constant of the other operand's type. */
export type Operand = Scalar | number | bigint;

export type Formula = (...operands: Scalar[]) => Scalar;

/** The op for each kind of number. `integer` serves those kinds of integers that have no entry of their own. */
export type OpsByKind = Readonly<Partial<Record<Kind | "integer", OpClass>>>;

export type Relation = "EQ" | "NE" | "LT" | "LE" | "GT" | "GE";

const PREDICATES = {
  EQ: ["oeq", "eq", "eq"],
  NE: ["une", "ne", "ne"],
  LT: ["olt", "slt", "ult"],
  LE: ["ole", "sle", "ule"],
  GT: ["ogt", "sgt", "ugt"],
  GE: ["oge", "sge", "uge"],
} as const satisfies Record<Relation, readonly [float: string, signed: string, unsigned: string]>;

const ARITHMETIC = {
  add: { boolean: arith.OrIOp, integer: arith.AddIOp, float: arith.AddFOp, complex: complex.AddOp },
  sub: { integer: arith.SubIOp, float: arith.SubFOp, complex: complex.SubOp },
  mul: { boolean: arith.AndIOp, integer: arith.MulIOp, float: arith.MulFOp, complex: complex.MulOp },
  div: { signed: arith.DivSIOp, integer: arith.DivUIOp, float: arith.DivFOp, complex: complex.DivOp },
  rem: { signed: arith.RemSIOp, integer: arith.RemUIOp, float: arith.RemFOp },
  min: { signed: arith.MinSIOp, integer: arith.MinUIOp, float: arith.MinimumFOp },
  max: { signed: arith.MaxSIOp, integer: arith.MaxUIOp, float: arith.MaximumFOp },
  neg: { float: arith.NegFOp, complex: complex.NegOp },
} satisfies Record<string, OpsByKind>;

/** Thrown where an op is sound, but has no lowering. The translator reports it at that op. */
export class Unsupported extends Error {}

export class Scalar {
  readonly builder: Builder;
  readonly value: Value;
  readonly type: Type;

  constructor(builder: Builder, value: Value, type: Type = value.type) {
    this.builder = builder;
    this.value = value;
    this.type = type;
  }

  /** An integer wraps around to fit. */
  static of(builder: Builder, type: Type, number: number | bigint): Scalar {
    if (type instanceof ComplexType) {
      const [re, im] = [number, 0].map((part) => Scalar.of(builder, type.elementType, part));
      return re.withImaginary(im);
    }
    const plain = signless(type);
    const value =
      plain instanceof IntegerType ? IntegerAttr.wrap(plain, BigInt(number)) : arith.constantAttribute(plain, number);
    return new Scalar(builder, arith.ConstantOp.create(builder, { value }).result, type);
  }

  static index(builder: Builder, position: Operand): Scalar {
    return position instanceof Scalar ? position : Scalar.of(builder, index, position);
  }

  get kind(): Kind {
    return kindOf(this.type);
  }

  get width(): number {
    return this.type instanceof IntegerType || this.type instanceof FloatType ? this.type.width : 64;
  }

  /** Another number of this type. */
  like(other: Operand): Scalar {
    return other instanceof Scalar ? other : Scalar.of(this.builder, this.type, other);
  }

  holding(value: Value): Scalar {
    return new Scalar(this.builder, value, this.type);
  }

  /** The same integer, read with or without a sign. */
  as(type: Type): Scalar {
    return new Scalar(this.builder, this.value, type);
  }

  /** The result of an op that takes this number and `others`, and needs no attributes. */
  apply(op: OpClass, others: readonly Operand[] = [], type: Type = this.type): Scalar {
    const { builder } = this;
    const state = new OperationState(builder.context, op.operationName, builder.location);
    state.operands = [this, ...others].map((operand) => this.like(operand).value);
    state.resultTypes = [signless(type)];
    return new Scalar(builder, builder.insert(state.create()).results[0], type);
  }

  /** Applies the op for this kind of number. */
  pick(ops: OpsByKind, ...others: readonly Operand[]): Scalar {
    const { kind } = this;
    const op = ops[kind] ?? (kind === "float" || kind === "complex" ? undefined : ops.integer);
    if (!op) throw new Unsupported(`it has no meaning for '${this.type}'`);
    return this.apply(op, others);
  }

  add(other: Operand): Scalar {
    return other === 0 && this.type === index ? this : this.pick(ARITHMETIC.add, other);
  }

  sub(other: Operand): Scalar {
    return other === 0 && this.type === index ? this : this.pick(ARITHMETIC.sub, other);
  }

  mul(other: Operand): Scalar {
    return other === 1 && this.type === index ? this : this.pick(ARITHMETIC.mul, other);
  }

  /** As in `arith`, an integer divisor must not be 0. */
  div(other: Operand): Scalar {
    return this.pick(ARITHMETIC.div, other);
  }

  rem(other: Operand): Scalar {
    return this.pick(ARITHMETIC.rem, other);
  }

  min(other: Operand): Scalar {
    return this.kind === "complex"
      ? this.is("LT", other).select(this, this.like(other))
      : this.pick(ARITHMETIC.min, other);
  }

  max(other: Operand): Scalar {
    return this.kind === "complex"
      ? this.is("GT", other).select(this, this.like(other))
      : this.pick(ARITHMETIC.max, other);
  }

  neg(): Scalar {
    return this.kind === "float" || this.kind === "complex" ? this.pick(ARITHMETIC.neg) : this.like(0).sub(this);
  }

  and(other: Operand): Scalar {
    return this.apply(arith.AndIOp, [other]);
  }

  or(other: Operand): Scalar {
    return this.apply(arith.OrIOp, [other]);
  }

  xor(other: Operand): Scalar {
    return this.apply(arith.XOrIOp, [other]);
  }

  not(): Scalar {
    return this.xor(-1);
  }

  /** The amount of a shift must be below the width. */
  shiftLeft(amount: Operand): Scalar {
    return this.apply(arith.ShLIOp, [amount]);
  }

  /** Fills in the sign if the type has one, and otherwise zeros. */
  shiftRight(amount: Operand): Scalar {
    return this.pick({ signed: arith.ShRSIOp, integer: arith.ShRUIOp }, amount);
  }

  /** Complex numbers are ordered by their real parts, and then by their imaginary ones. */
  is(relation: Relation, operand: Operand): Scalar {
    const { builder, kind } = this;
    const other = this.like(operand);
    if (kind === "complex") {
      const [re, otherRe] = [this.re(), other.re()];
      return re.is("EQ", otherRe).select(this.im().is(relation, other.im()), re.is(relation, otherRe));
    }
    const [forFloats, withSign, withoutSign] = PREDICATES[relation];
    const [lhs, rhs] = [this.value, other.value];
    const { result } =
      kind === "float"
        ? arith.CmpFOp.create(builder, { predicate: forFloats, lhs: lhs.as(FloatType), rhs: rhs.as(FloatType) })
        : arith.CmpIOp.create(builder, {
            predicate: kind === "signed" ? withSign : withoutSign,
            lhs: lhs.as(isInteger),
            rhs: rhs.as(isInteger),
          });
    return new Scalar(builder, result);
  }

  isNaN(): Scalar {
    return this.is("NE", this);
  }

  /** This boolean's choice between two numbers, of which one may be plain. */
  select(onTrue: Scalar, onFalse: Operand): Scalar;
  select(onTrue: Operand, onFalse: Scalar): Scalar;
  select(onTrue: Operand, onFalse: Operand): Scalar {
    const model = [onTrue, onFalse].find((each) => each instanceof Scalar) ?? this;
    return this.apply(arith.SelectOp, [model.like(onTrue), model.like(onFalse)], model.type);
  }

  re(): Scalar {
    return this.type instanceof ComplexType ? this.apply(complex.ReOp, [], this.type.elementType) : this;
  }

  im(): Scalar {
    return this.type instanceof ComplexType ? this.apply(complex.ImOp, [], this.type.elementType) : this.like(0);
  }

  withImaginary(im: Scalar): Scalar {
    return this.apply(complex.CreateOp, [im], ComplexType.get(this.type));
  }

  conj(): Scalar {
    return this.kind === "complex" ? this.apply(complex.ConjOp) : this;
  }

  /** The same bits as another type of this width. */
  bitcast(type: Type): Scalar {
    return signless(type) === this.value.type ? this.as(type) : this.apply(arith.BitcastOp, [], type);
  }
}

const isInteger = (type: Type): type is IntegerType<number, "signless"> | typeof index =>
  type === index || isSignlessInteger(type);
