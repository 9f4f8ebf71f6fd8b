// Random chains of tensor ops, on a tensor that holds its own positions. A model in plain arrays says what each gives.
import { expect } from "chai";
import { Builder, Context, DYNAMIC, i32, index, PassManager, RankedTensorType } from "ods-ts";
import { arith, buildConstant } from "ods-ts/dialects/arith";
import { ModuleOp } from "ods-ts/dialects/builtin";
import { buildCall, buildFunc, func } from "ods-ts/dialects/func";
import * as tensor from "ods-ts/dialects/tensor";
import { canonicalize } from "ods-ts/passes";
import { compile } from "ods-ts/run";
import { seededNumbers } from "../support/running.js";

const CHAINS = Number(process.env.CHAINS ?? 60);
const STEPS = 5;
const START = [2, 3, 4];

const upTo = (count) => [...Array(count).keys()];
const product = (sizes) => sizes.reduce((a, b) => a * b, 1);
const indicesOf = (shape) =>
  shape.reduce((all, size) => all.flatMap((outer) => upTo(size).map((at) => [...outer, at])), [[]]);
const positionIn = (shape, indices) => indices.reduce((flat, at, dim) => flat * shape[dim] + at, 0);

/** A slice, with the position of each of its elements. */
function randomSlice({ shape }, { below, disguised }) {
  const parts = shape.map((limit) => {
    const stride = [1, 1, 1, 2, -1][below(5)];
    const most = Math.ceil(limit / Math.abs(stride));
    const size = below(3) === 0 ? 1 + below(most) : most;
    const span = (size - 1) * Math.abs(stride);
    return { stride, size, offset: below(limit - span) + (stride < 0 ? span : 0) };
  });
  const [offsets, sizes, strides] = ["offset", "size", "stride"].map((key) =>
    parts.map((part) => disguised(part[key])),
  );
  const dropDims = upTo(shape.length).filter((dim) => sizes[dim] === 1 && below(2) === 0);
  const extents = parts.map(({ size }) => size);
  const positions = indicesOf(extents).map((at) =>
    positionIn(
      shape,
      at.map((n, dim) => parts[dim].offset + n * parts[dim].stride),
    ),
  );
  return {
    place: { offsets, sizes, strides, dropDims },
    positions,
    shape: extents.filter((_, dim) => !dropDims.includes(dim)),
  };
}

/** Each step gives the next tensor: its value, its sizes at run time, and its elements in row-major order. */
const STEP_KINDS = [
  function hideSizes(b, old, { below }) {
    const type = RankedTensorType.get(
      old.shape.map((size) => (below(2) ? size : DYNAMIC)),
      i32,
    );
    return { ...old, value: tensor.buildCast(b, old.value, type) };
  },
  function extractSlice(b, old, random) {
    const { place, positions, shape } = randomSlice(old, random);
    const value = tensor.buildExtractSlice(b, { source: old.value, ...place });
    return { value, shape, elements: positions.map((position) => old.elements[position]) };
  },
  function insertSlice(b, old, random) {
    const { place, positions } = randomSlice(old, random);
    const filler = 100 + random.below(100);
    const sizes = place.sizes.filter((_, dim) => !place.dropDims.includes(dim));
    const source = tensor.buildSplat(b, sizes, buildConstant(b, i32, filler));
    const elements = old.elements.map((element, position) => (positions.includes(position) ? filler : element));
    return { ...old, value: tensor.buildInsertSlice(b, { source, dest: old.value, ...place }), elements };
  },
  function pad(b, old, { below, disguised }) {
    const [low, high] = [0, 1].map(() => old.shape.map(() => Number(below(4) === 0)));
    const shape = old.shape.map((size, dim) => low[dim] + size + high[dim]);
    const elements = indicesOf(shape).map((at) => {
      const inner = at.map((n, dim) => n - low[dim]);
      return inner.every((n, dim) => n >= 0 && n < old.shape[dim]) ? old.elements[positionIn(old.shape, inner)] : -1;
    });
    const amounts = { low: low.map(disguised), high: high.map(disguised) };
    return {
      value: tensor.buildPad(b, { source: old.value, ...amounts, value: buildConstant(b, i32, -1) }),
      shape,
      elements,
    };
  },
  function double(b, old) {
    if (old.shape.length === 0) return old;
    const value = tensor.buildConcat(b, 0, [old.value, old.value]);
    return { value, shape: old.shape.with(0, 2 * old.shape[0]), elements: [...old.elements, ...old.elements] };
  },
  function expand(b, old, { below, asValue }) {
    if (old.shape.length === 0 || old.shape.length > 3) return old;
    const groups = old.shape.map((size) => {
      const factors = upTo(size + 1).filter((factor) => size % factor === 0);
      const factor = factors[below(factors.length)];
      return below(2) ? [size] : [factor, size / factor];
    });
    const output_shape = groups.flatMap((group, dim) => {
      const chosen = below(group.length);
      const isOpen = old.value.type.shape[dim] === DYNAMIC;
      return group.map((size, n) => (isOpen && (n === chosen || below(2)) ? asValue(size) : size));
    });
    let next = 0;
    const reassociation = groups.map((group) => group.map(() => next++));
    return {
      ...old,
      value: tensor.buildExpandShape(b, { src: old.value, reassociation, output_shape }),
      shape: groups.flat(),
    };
  },
  function collapse(b, old, { below }) {
    const reassociation = [];
    for (const dim of old.shape.keys()) {
      if (dim > 0 && below(2)) reassociation.at(-1).push(dim);
      else reassociation.push([dim]);
    }
    const shape = reassociation.map((group) => product(group.map((dim) => old.shape[dim])));
    return { ...old, value: tensor.buildCollapseShape(b, { src: old.value, reassociation }), shape };
  },
];

/** A module with a function for each chain, and what each must give. */
function randomModule(seed) {
  const { below } = seededNumbers(seed);
  const builder = new Builder(new Context([arith, func, tensor.tensor]));
  const module = ModuleOp.create(builder);
  builder.setInsertionPointToEnd(module.bodyRegion.entry);
  const hide = buildFunc(builder, { name: "hide", inputs: [index], results: [index] }, (_, value) => [value]);
  const results = [RankedTensorType.get([DYNAMIC], i32)];
  const wanted = upTo(CHAINS).map((n) => {
    let current;
    buildFunc(builder, { name: `chain${n}`, inputs: [RankedTensorType.get(START, i32)], results }, (b, value) => {
      const asValue = (number) =>
        below(3) ? buildConstant(b, index, number) : buildCall(b, hide, buildConstant(b, index, number))[0];
      const random = { below, asValue, disguised: (number) => (below(3) ? number : asValue(number)) };
      current = { value, shape: START, elements: upTo(product(START)) };
      for (let step = 0; step < STEPS; step++) current = STEP_KINDS[below(STEP_KINDS.length)](b, current, random);
      const { value: src, shape } = current;
      const flat =
        shape.length === 0
          ? tensor.buildExpandShape(b, { src, reassociation: [], output_shape: [1] })
          : tensor.buildCollapseShape(b, { src, reassociation: [upTo(shape.length)] });
      return [tensor.buildCast(b, flat, results[0])];
    });
    return current.elements;
  });
  return { module, wanted };
}

describe("random chains of tensor ops", () => {
  for (const isCanonical of [false, true]) {
    it(`give the model's elements ${isCanonical ? "after" : "without"} --canonicalize`, async () => {
      const { module, wanted } = randomModule(Number(process.env.SEED ?? 1));
      const before = String(module.operation);
      if (isCanonical) expect(new PassManager().add(canonicalize()).run(module)).to.eql([]);
      expect(String(module.operation) !== before).to.equal(isCanonical);
      const program = await compile(module);
      const input = { shape: START, data: Int32Array.from(upTo(product(START))) };
      wanted.forEach((elements, n) => expect([...program.get(`chain${n}`)(input).data], `chain${n}`).to.eql(elements));
    });
  }
});
