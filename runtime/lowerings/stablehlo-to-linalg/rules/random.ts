// The counter-based generators Threefry and Philox, of Salmon and others, with their output laid out as XLA does.
import { bitWidth, range } from "ods-ts/authoring";
import * as hlo from "ods-ts/dialects/stablehlo";
import { convert } from "../emit/convert.js";
import { type Scalar, unsigned, Unsupported } from "../emit/scalar.js";
import { generate } from "../emit/structured.js";
import { product, type Tensor } from "../emit/tensor.js";
import { type Rule, rule } from "../translator.js";

const [WORD, LONG] = [unsigned(32), unsigned(64)];

const wordsOf = (long: Scalar): Scalar[] => [long, long.shiftRight(32)].map((half) => convert(half, WORD));

const ROTATIONS = [13, 15, 26, 6, 17, 29, 16, 24];

function threefry(key: Scalar, counter: Scalar): Scalar[] {
  const keys = wordsOf(key);
  keys.push(keys[0].xor(keys[1]).xor(0x1bd11bda));
  let [x, y] = wordsOf(counter).map((word, n) => word.add(keys[n]));
  for (let round = 1; round <= 20; round++) {
    const rotation = ROTATIONS[(round - 1) % ROTATIONS.length];
    x = x.add(y);
    y = y
      .shiftLeft(rotation)
      .or(y.shiftRight(32 - rotation))
      .xor(x);
    if (round % 4 === 0) [x, y] = [x.add(keys[(round / 4) % 3]), y.add(keys[(round / 4 + 1) % 3]).add(round / 4)];
  }
  return [x, y];
}

function philox(key: Scalar, counter: readonly Scalar[]): Scalar[] {
  let [keys, words] = [wordsOf(key), counter.flatMap(wordsOf)];
  for (let round = 0; round < 10; round++) {
    const [[low0, high0], [low2, high2]] = [
      convert(words[0], LONG).mul(0xd2511f53),
      convert(words[2], LONG).mul(0xcd9e8d57),
    ].map(wordsOf);
    words = [high2.xor(words[1]).xor(keys[0]), low2, high0.xor(words[3]).xor(keys[1]), low0];
    keys = [keys[0].add(0x9e3779b9), keys[1].add(0xbb67ae85)];
  }
  return words;
}

/** A counter of 128 bits, `amount` further on. */
function advanced([low, high]: readonly Scalar[], amount: Scalar): Scalar[] {
  const sum = low.add(amount);
  return [sum, high.add(convert(sum.is("LT", low), LONG))];
}

/** The dimension along which neighbours share one block of Threefry: the first of even size, or else the longest. */
function pairedDimension(shape: readonly number[]): number {
  const even = shape.findIndex((size) => size % 2 === 0);
  return even >= 0 ? even : shape.indexOf(Math.max(...shape));
}

export const randomRule: Rule = rule(
  hlo.RngBitGeneratorOp,
  ({ rng_algorithm, initial_state, output: { type } }, translator) => {
    const { builder } = translator;
    const state = translator.tensor(initial_state);
    const isThreefry = rng_algorithm === "THREE_FRY";
    if (state.rank !== 1 || bitWidth(state.element) !== 64 || state.count < 2 || state.count > 3)
      throw new Unsupported("its state is not two or three integers of 64 bits");
    const [key, low, high = key] = range(state.count).map((n) => state.at([n]).bitcast(LONG));
    const bits = unsigned(bitWidth(type.elementType));
    const perBlock = (isThreefry ? 2 : 4) / (bits === LONG ? 2 : 1);
    // Philox fills the elements in their order. A single dimension says the same.
    const shape = isThreefry && type.rank > 0 ? type.shape : [type.elementCount];
    const shared = pairedDimension(shape);
    const blocks = shape.with(shared, Math.ceil(shape[shared] / perBlock));

    const output = generate(builder, { shape, elementType: type.elementType }, [], (_, counter) => {
      const position = shape.map((_size, dim) => (dim === shared ? counter(dim).div(perBlock) : counter(dim)));
      const block = convert(
        position.reduce((sofar, index, dim) => sofar.mul(blocks[dim]).add(index)),
        LONG,
      );
      const words = isThreefry ? threefry(key, low.add(block)) : philox(key, advanced([low, high], block));
      const items =
        bits === LONG
          ? range(perBlock).map((n) => convert(words[2 * n], LONG).or(convert(words[2 * n + 1], LONG).shiftLeft(32)))
          : words;
      const within = counter(shared).rem(perBlock);
      return convert(
        items.reduce((chosen, item, n) => within.is("EQ", n).select(item, chosen)),
        bits,
      ).bitcast(type.elementType);
    });
    const counters = advanced([low, high], low.like(product(blocks))).slice(0, isThreefry ? 1 : state.count - 1);
    return [
      counters.reduce((next: Tensor, counter, n) => next.with([n + 1], counter.bitcast(state.element)), state),
      output.reshape(type.shape),
    ];
  },
);
