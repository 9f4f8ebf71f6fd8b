// Fourier transforms, in double precision, with one pass for each prime factor of a length.
import { ComplexType, f64, i64 } from "ods-ts";
import { range } from "ods-ts/authoring";
import * as math from "ods-ts/dialects/math";
import * as hlo from "ods-ts/dialects/stablehlo";
import { convert } from "../emit/convert.js";
import { Scalar } from "../emit/scalar.js";
import { converted, counters, generate, loopNest, mapped, spread } from "../emit/structured.js";
import { aroundDimension, numbers, product, Tensor } from "../emit/tensor.js";
import { type Rule, rule } from "../translator.js";

const WIDE = ComplexType.get(f64);

function primeFactors(number: number): number[] {
  for (let factor = 2; factor * factor <= number; factor++)
    if (number % factor === 0) return [factor, ...primeFactors(number / factor)];
  return number > 1 ? [number] : [];
}

/** Stockham's arrangement: each pass joins `radix` interleaved transforms of the length `done` into one. */
function transform(input: Tensor, dim: number, isInverse: boolean): Tensor {
  const { builder, shape } = input;
  const [outer, length, inner] = aroundDimension(shape, dim);
  const roots = generate(builder, { shape: [length], elementType: WIDE }, [], (_, counter) => {
    const angle = convert(convert(counter(0), i64), f64).mul(((isInverse ? 2 : -2) * Math.PI) / length);
    return angle.apply(math.CosOp).withImaginary(angle.apply(math.SinOp));
  });
  let [values, done] = [input, 1];
  for (const radix of primeFactors(length)) {
    const rest = length / (done * radix);
    const joined = [outer, radix, done, rest * inner];
    const zeros = Tensor.filled(Scalar.of(builder, WIDE, 0), joined);
    const parts = values.reshape([outer, done, radix, rest * inner]);
    [values] = loopNest(
      [...joined, radix],
      [[parts, counters([0, 2, 4, 3])]],
      [spread(zeros, joined)],
      ([x], [sum], counter) => {
        const turn = counter(1).mul(done).add(counter(2)).mul(counter(4)).mul(rest).rem(length);
        return [sum.add(x.mul(roots.at([turn])))];
      },
    );
    done *= radix;
  }
  return values.reshape(shape);
}

/** The whole spectrum of real numbers, from its first half along the last dimension. */
function mirrored(half: Tensor, length: number): Tensor {
  const last = half.rank - 1;
  return generate(half.builder, { shape: half.shape.with(last, length), elementType: WIDE }, [], (_, counter) => {
    const [k, opposite] = [counter(last), counter(last).neg().add(length)];
    const value = half.at([...range(last).map(counter), k.min(opposite)]);
    return k.is("LE", opposite).select(value, value.conj());
  });
}

export const fourierRule: Rule = rule(hlo.FftOp, ({ operand, fft_type, fft_length, result: { type } }, translator) => {
  const isInverse = fft_type === "IFFT" || fft_type === "IRFFT";
  const last = type.rank - 1;
  const others = range(last).slice(type.rank - fft_length.length);
  let values = others.reduce(
    (sofar, dim) => transform(sofar, dim, isInverse),
    converted(translator.tensor(operand), WIDE),
  );
  if (fft_type === "IRFFT") values = mirrored(values, numbers(fft_length)[others.length]);
  values = transform(values, last, isInverse).corner(type.shape);
  const scale = isInverse ? 1 / product(type.shape.slice(-fft_length.length)) : 1;
  return mapped(values, type.elementType, (z) =>
    convert(z.re().mul(scale).withImaginary(z.im().mul(scale)), type.elementType),
  );
});
