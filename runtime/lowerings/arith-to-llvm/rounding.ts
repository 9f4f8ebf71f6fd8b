// LLVM always rounds to the nearest even float: its constrained `fptrunc` only promises that the processor is in a given
// mode. So another mode is spelt out in arith, as the nearest float and a step to its neighbour where that is needed.
import {
  type Builder,
  FloatType,
  IntegerType,
  pattern,
  type RewritePattern,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import * as arith from "ods-ts/dialects/arith";
import { type IntegerLike, isFloatLike } from "ods-ts/to-llvm";

type Float = arith.TruncFOp["out"];
type Bits = Value<IntegerLike>;
type Condition = arith.SelectOp["condition"];

const isFloats = (type: Type): type is FloatType | VectorType<FloatType> =>
  isFloatLike(type) && (type instanceof FloatType || type instanceof VectorType);

/** The bits of an `f80` that follow the binary point. The one before it is stored too, unlike in other formats. */
const F80_FRACTION_BITS = 63n;
const F80_EXPONENT_MASK = 0x7fffn << (F80_FRACTION_BITS + 1n);

/** Numbers the floats of one type so that adding 1 gives the next one away from zero. */
class FloatOrdinals {
  readonly #builder: Builder;
  readonly #float: FloatType | VectorType<FloatType>;
  readonly #integer: IntegerLike;
  readonly #isF80: boolean;

  constructor(builder: Builder, float: FloatType | VectorType<FloatType>) {
    const element = float instanceof VectorType ? float.elementType : float;
    const integer = IntegerType.get(element.width);
    this.#builder = builder;
    this.#float = float;
    this.#integer = float instanceof VectorType ? float.withElementType(integer) : integer;
    this.#isF80 = element.width === 80;
  }

  bitsOf(value: Float): Bits {
    return arith.BitcastOp.create(this.#builder, { in: value, out: this.#integer }).out;
  }

  isNegative(bits: Bits): Condition {
    return arith.CmpIOp.create(this.#builder, { predicate: "slt", lhs: bits, rhs: this.constant(0n) }).result;
  }

  constant(value: bigint): Bits {
    return arith.buildConstant(this.#builder, this.#integer, value);
  }

  /** The float that is `steps` further from zero than the one with these bits. */
  neighbour(bits: Bits, steps: Bits): Float {
    const builder = this.#builder;
    const lhs = this.#isF80 ? this.#withoutLeadingBit(bits) : bits;
    const moved = arith.AddIOp.create(builder, { lhs, rhs: steps }).result;
    return arith.BitcastOp.create(builder, { in: this.#isF80 ? this.#withLeadingBit(moved) : moved, out: this.#float })
      .out;
  }

  #withoutLeadingBit(bits: Bits): Bits {
    const high = arith.ShRUIOp.create(this.#builder, { lhs: bits, rhs: this.constant(F80_FRACTION_BITS + 1n) }).result;
    return this.#withFraction(high, F80_FRACTION_BITS, bits);
  }

  /** The leading bit is set unless the exponent is zero. */
  #withLeadingBit(ordinal: Bits): Bits {
    const builder = this.#builder;
    const high = arith.ShRUIOp.create(builder, { lhs: ordinal, rhs: this.constant(F80_FRACTION_BITS) }).result;
    const bits = this.#withFraction(high, F80_FRACTION_BITS + 1n, ordinal);
    const exponent = arith.AndIOp.create(builder, { lhs: bits, rhs: this.constant(F80_EXPONENT_MASK) }).result;
    const condition = arith.CmpIOp.create(builder, { predicate: "eq", lhs: exponent, rhs: this.constant(0n) }).result;
    const normal = arith.OrIOp.create(builder, { lhs: bits, rhs: this.constant(1n << F80_FRACTION_BITS) }).result;
    return arith.SelectOp.create(builder, { condition, true_value: bits, false_value: normal }).result;
  }

  /** `high` shifted left, above the fraction of `source`. */
  #withFraction(high: Bits, shift: bigint, source: Bits): Bits {
    const builder = this.#builder;
    const lhs = arith.ShLIOp.create(builder, { lhs: high, rhs: this.constant(shift) }).result;
    const rhs = arith.AndIOp.create(builder, {
      lhs: source,
      rhs: this.constant((1n << F80_FRACTION_BITS) - 1n),
    }).result;
    return arith.OrIOp.create(builder, { lhs, rhs }).result;
  }
}

function buildRounded(
  builder: Builder,
  exact: Float,
  out: FloatType | VectorType<FloatType>,
  mode: Exclude<arith.RoundingMode, "to_nearest_even">,
): Value {
  const ordinals = new FloatOrdinals(builder, out);
  const widen = (value: Float): Float => arith.ExtFOp.create(builder, { in: value, out: exact.type }).out;
  const subtract = (lhs: Float, rhs: Float): Float => arith.SubFOp.create(builder, { lhs, rhs }).result;
  const compare = (lhs: Float, predicate: arith.CmpFPredicate, rhs: Float): Condition =>
    arith.CmpFOp.create(builder, { predicate, lhs, rhs }).result;
  const choose = <T extends Type>(condition: Condition, true_value: Value<T>, false_value: Value<T>): Value<T> =>
    arith.SelectOp.create(builder, { condition, true_value, false_value }).result;

  // Every comparison is false for a NaN, which therefore stays.
  const nearest = arith.TruncFOp.create(builder, { in: exact, out }).out;
  const [bits, widened] = [ordinals.bitsOf(nearest), widen(nearest)];
  if (mode === "to_nearest_away") {
    const further = ordinals.neighbour(bits, ordinals.constant(1n));
    const isTie = compare(subtract(exact, widened), "oeq", subtract(widen(further), exact));
    return choose(isTie, further, nearest);
  }
  const isNegative = ordinals.isNegative(bits);
  if (mode === "toward_zero") {
    const isTooFar = choose(isNegative, compare(widened, "olt", exact), compare(widened, "ogt", exact));
    return choose(isTooFar, ordinals.neighbour(bits, ordinals.constant(-1n)), nearest);
  }
  const direction = mode === "upward" ? 1n : -1n;
  const steps = choose(isNegative, ordinals.constant(-direction), ordinals.constant(direction));
  const isOnWrongSide = compare(widened, mode === "upward" ? "olt" : "ogt", exact);
  return choose(isOnWrongSide, ordinals.neighbour(bits, steps), nearest);
}

/** Comes before the plain lowering of `truncf`, which then takes the one that this makes. */
export const directedRoundingPattern = (): RewritePattern =>
  pattern(
    arith.TruncFOp,
    (op, rewriter) => {
      const { roundingmode: mode, out } = op;
      if (!mode || mode === "to_nearest_even" || !isFloats(out.type) || !isFloats(op.in.type)) return false;
      rewriter.replaceOp(op, buildRounded(rewriter, op.in, out.type, mode));
      return true;
    },
    { benefit: 2 },
  );
