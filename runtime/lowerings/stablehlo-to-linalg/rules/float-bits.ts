// What is done to floats through their bits.
import { FloatType, IntegerType } from "ods-ts";
import { type Scalar, unsigned } from "../emit/scalar.js";

const bit = (position: number): bigint => 1n << BigInt(position);

/** A signed integer that orders floats totally. Negative ones grow with their magnitude, so that is reversed. */
export function orderedBits(x: Scalar): Scalar {
  const bits = x.bitcast(IntegerType.get(x.width));
  return bits.is("LT", 0).select(bits.xor(bit(x.width - 1) - 1n), bits);
}

/** The neighbour of `x` on the side of `y`. */
export function nextAfter(x: Scalar, y: Scalar): Scalar {
  const [bits, target] = [x, y].map((each) => each.bitcast(unsigned(x.width)));
  const grows = x.is("LT", y).is("EQ", x.is("GT", 0));
  const next = x.is("EQ", 0).select(target.and(bit(x.width - 1)).or(1), grows.select(bits.add(1), bits.sub(1)));
  return x
    .isNaN()
    .or(y.isNaN())
    .select(x.add(y), x.is("EQ", y).select(y, next.bitcast(x.type)));
}

/** Rounds to nearest even. What a narrower exponent cannot hold as a normal number becomes an infinity or a zero. */
export function reducePrecision(x: Scalar, exponentBits: number, fractionBits: number): Scalar {
  const { format } = x.value.as(FloatType).type;
  let bits = x.bitcast(unsigned(x.width));
  const dropped = format.fractionBits - fractionBits;
  if (dropped > 0)
    bits = bits
      .add(
        bits
          .shiftRight(dropped)
          .and(1)
          .add(bit(dropped - 1) - 1n),
      )
      .and(-bit(dropped));
  if (exponentBits < format.exponentBits) {
    const reach = 2 ** (exponentBits - 1) - 1;
    const allOnes = bit(format.exponentBits) - 1n;
    const [sign, exponent] = [bits.and(bit(x.width - 1)), bits.shiftRight(format.fractionBits).and(allOnes)];
    const infinity = sign.or(allOnes << BigInt(format.fractionBits));
    bits = exponent
      .is("GT", format.bias + reach)
      .select(infinity, exponent.is("LE", format.bias - reach).select(sign, bits));
  }
  return x.isNaN().select(x, bits.bitcast(x.type));
}
