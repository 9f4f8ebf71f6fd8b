// Lets formulas on floats be written as expressions. Each call builds an op.
import { type Builder, type FloatType, type i1, type Value } from "ods-ts";
import * as arith from "ods-ts/dialects/arith";
import * as math from "ods-ts/dialects/math";
import { buildIf } from "ods-ts/dialects/scf";

export type Float = Value<FloatType>;
/** A number becomes a constant. */
export type Real = Float | number;
export type Bool = Value<typeof i1>;
/** A complex number. */
export type Pair = readonly [real: Real, imaginary: Real];

export type Flags = arith.AddFOp["fastmath"];

interface OpClass<Args> {
  create(builder: Builder, args: Args): { readonly result: Value };
}

export interface RealOptions {
  /** Whether the inputs come from so narrow a type that their products can neither overflow nor underflow. */
  readonly hasHeadroom: boolean;
  /** Whether the op's flags rule out infinities or NaNs, so that no infinity has to be recovered from a NaN. */
  readonly isFinite: boolean;
  readonly useBranches: boolean;
  /** For the ops that compute. A formula that makes infinities on its way must have none. */
  readonly fastmath?: Flags;
}

/** Its members are bound, so a formula can take out those that it needs. */
export class Reals {
  readonly #builder: Builder;
  readonly type: FloatType;
  readonly options: RealOptions;
  /** The exponent of the largest power of two. */
  readonly maxExponent: number;

  constructor(builder: Builder, type: FloatType, options: RealOptions) {
    this.#builder = builder;
    this.type = type;
    this.options = options;
    this.maxExponent = type.width > 64 ? 16383 : 1023;
  }

  readonly value = (x: Real): Float => (typeof x === "number" ? arith.buildConstant(this.#builder, this.type, x) : x);

  /** The widest types have powers that no JavaScript number can hold. */
  readonly powerOfTwo = (exponent: number): Real =>
    Math.abs(exponent) <= 1022
      ? 2 ** exponent
      : this.mul(this.powerOfTwo(exponent >> 1), this.powerOfTwo(exponent - (exponent >> 1)));

  #unary(kind: OpClass<{ operand: Float; fastmath?: Flags }>): (x: Real) => Float {
    return (x) =>
      kind.create(this.#builder, { operand: this.value(x), fastmath: this.options.fastmath }).result.as(this.type);
  }

  #binary(kind: OpClass<{ lhs: Float; rhs: Float; fastmath?: Flags }>): (x: Real, y: Real) => Float {
    return (x, y) =>
      kind
        .create(this.#builder, { lhs: this.value(x), rhs: this.value(y), fastmath: this.options.fastmath })
        .result.as(this.type);
  }

  #comparison(predicate: arith.CmpFOp["predicate"]): (x: Real, y: Real) => Bool {
    return (x, y) => arith.CmpFOp.create(this.#builder, { predicate, lhs: this.value(x), rhs: this.value(y) }).result;
  }

  readonly add: (x: Real, y: Real) => Float = this.#binary(arith.AddFOp);
  readonly sub: (x: Real, y: Real) => Float = this.#binary(arith.SubFOp);
  readonly mul: (x: Real, y: Real) => Float = this.#binary(arith.MulFOp);
  readonly div: (x: Real, y: Real) => Float = this.#binary(arith.DivFOp);
  readonly copySign: (size: Real, sign: Real) => Float = this.#binary(math.CopySignOp);
  readonly atan2: (y: Real, x: Real) => Float = this.#binary(math.Atan2Op);
  readonly pow: (x: Real, y: Real) => Float = this.#binary(math.PowFOp);

  readonly neg: (x: Real) => Float = this.#unary(arith.NegFOp);
  readonly abs: (x: Real) => Float = this.#unary(math.AbsFOp);
  readonly sqrt: (x: Real) => Float = this.#unary(math.SqrtOp);
  readonly exp: (x: Real) => Float = this.#unary(math.ExpOp);
  readonly expm1: (x: Real) => Float = this.#unary(math.ExpM1Op);
  readonly log: (x: Real) => Float = this.#unary(math.LogOp);
  readonly log1p: (x: Real) => Float = this.#unary(math.Log1pOp);
  readonly sin: (x: Real) => Float = this.#unary(math.SinOp);
  readonly cos: (x: Real) => Float = this.#unary(math.CosOp);

  /** These are false if either side is a NaN. */
  readonly eq: (x: Real, y: Real) => Bool = this.#comparison("oeq");
  readonly lt: (x: Real, y: Real) => Bool = this.#comparison("olt");
  /** These are true if either side is a NaN. */
  readonly ne: (x: Real, y: Real) => Bool = this.#comparison("une");
  readonly ge: (x: Real, y: Real) => Bool = this.#comparison("uge");

  readonly isNaN = (x: Real): Bool => this.ne(x, x);
  readonly isInf = (x: Real): Bool => this.eq(this.abs(x), Infinity);
  readonly isFinite = (x: Real): Bool => this.lt(this.abs(x), Infinity);

  readonly and = (...all: Bool[]): Bool => arith.buildAllOf(this.#builder, all);
  readonly or = (...all: Bool[]): Bool => arith.buildAnyOf(this.#builder, all);

  readonly select = (condition: Bool, x: Real, y: Real): Float =>
    arith.SelectOp.create(this.#builder, { condition, true_value: this.value(x), false_value: this.value(y) }).result;

  readonly selectPair = (condition: Bool, [a, b]: Pair, [c, d]: Pair): Pair => [
    this.select(condition, a, c),
    this.select(condition, b, d),
  ];

  /** The answer of the first case that applies. */
  firstOf(cases: readonly (readonly [applies: Bool, answer: Pair])[], otherwise: Pair): Pair {
    return cases.reduceRight((rest, [applies, answer]) => this.selectPair(applies, answer, rest), otherwise);
  }

  /** Like `selectPair`, for a condition that seldom holds. `rare` must build with the `Reals` that it gets. */
  unlessRarely(usual: Pair, condition: Bool, rare: (reals: Reals) => Pair): Pair {
    const { type, options } = this;
    if (!options.useBranches) return this.selectPair(condition, rare(this), usual);
    const [real, imaginary] = usual.map(this.value);
    return buildIf(this.#builder, {
      condition,
      results: [type, type],
      then(builder) {
        const inner = new Reals(builder, type, options);
        const [a, b] = rare(inner);
        return [inner.value(a), inner.value(b)];
      },
      else: () => [real, imaginary],
    });
  }
}
