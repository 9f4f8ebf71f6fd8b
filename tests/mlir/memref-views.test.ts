// Random chains of views of a buffer that holds its own positions. A model that lists those positions says what each reads.
import { expect } from "chai";
import fc from "fast-check";
import * as arith from "../../runtime/dialects/arith/index.js";
import { ModuleOp } from "../../runtime/dialects/builtin/index.js";
import * as func from "../../runtime/dialects/func/index.js";
import * as memref from "../../runtime/dialects/memref/index.js";
import { buildFor, scf } from "../../runtime/dialects/scf/index.js";
import { Builder, Context, DYNAMIC, i64, index, MemRefType, printOperation } from "../../runtime/index.js";
import { execute, LOWERING, mlirOpt, odsOpt, outputOf } from "../support/ir-fixtures.js";

const CHAINS = 60;
const STEPS = 5;
const LENGTH = 120;

const upTo = (count) => [...Array(count).keys()];
const product = (sizes) => sizes.reduce((a, b) => a * b, 1);
const indicesOf = (shape) =>
  shape.reduce((all, size) => all.flatMap((outer) => upTo(size).map((at) => [...outer, at])), [[]]);
const elementAt = ({ shape, elements }, indices) =>
  elements[indices.reduce((flat, at, dim) => flat * shape[dim] + at, 0)];

/** Each step gives the next view: its value, its sizes at run time, and its elements in row-major order. */
const STEP_KINDS = [
  function subview(builder, view, { below, maybeHidden }) {
    const parts = view.shape.map((limit) => {
      const stride = [1, 1, 2, -1, -2][below(5)];
      const most = Math.ceil(limit / Math.abs(stride));
      const size = below(3) === 0 ? 1 + below(most) : most;
      const span = (size - 1) * Math.abs(stride);
      return { stride, size, offset: below(limit - span) + (stride < 0 ? span : 0) };
    });
    const [offsets, sizes, strides] = ["offset", "size", "stride"].map((key) =>
      parts.map((part) => maybeHidden(part[key])),
    );
    const dropDims = upTo(sizes.length).filter((dim) => sizes[dim] === 1 && below(2) === 0);
    const shape = parts.map(({ size }) => size);
    return {
      value: memref.buildSubView(builder, { source: view.value, offsets, sizes, strides, dropDims }).result,
      shape: shape.filter((_, dim) => !dropDims.includes(dim)),
      elements: indicesOf(shape).map((at) =>
        elementAt(
          view,
          at.map((n, dim) => parts[dim].offset + n * parts[dim].stride),
        ),
      ),
    };
  },
  function expand(builder, view, { below, hidden }) {
    if (view.shape.length > 3) return view;
    const groups = view.shape.map((size) => {
      const factors = upTo(size + 1).filter((factor) => size % factor === 0);
      const factor = factors[below(factors.length)];
      return below(3) === 0 ? [size] : [factor, size / factor];
    });
    const output_shape = groups.flatMap((group, dim) => {
      const chosen = below(group.length);
      return group.map((size, n) =>
        view.value.type.shape[dim] === DYNAMIC && (n === chosen || below(2)) ? hidden(size) : size,
      );
    });
    let next = 0;
    const reassociation = groups.map((group) => group.map(() => next++));
    if (groups.length === 0) output_shape.push(1);
    const { result } = memref.buildExpandShape(builder, { src: view.value, reassociation, output_shape });
    return { ...view, value: result, shape: groups.length === 0 ? [1] : groups.flat() };
  },
  function collapse(builder, view, { below }) {
    const { shape } = view;
    const strideOf = (dim) =>
      elementAt(
        view,
        shape.map((_, n) => Number(n === dim)),
      ) - view.elements[0];
    const reassociation = [];
    shape.forEach((size, dim) => {
      const outer = reassociation.at(-1)?.findLast((n) => shape[n] > 1);
      const isEven = outer === undefined || size === 1 || strideOf(outer) === size * strideOf(dim);
      if (dim > 0 && isEven && below(4) > 0) reassociation.at(-1).push(dim);
      else reassociation.push([dim]);
    });
    return {
      ...view,
      value: memref.buildCollapseShape(builder, { src: view.value, reassociation }).result,
      shape: reassociation.map((group) => product(group.map((dim) => shape[dim]))),
    };
  },
  function copy(builder, view, { hidden }) {
    const type = MemRefType.get(view.value.type.shape, i64);
    const dynamicSizes = view.shape.filter((_, dim) => type.shape[dim] === DYNAMIC).map(hidden);
    const target = memref.AllocaOp.create(builder, { dynamicSizes, memref: type }).memref;
    memref.CopyOp.create(builder, { source: view.value, target });
    return { ...view, value: target };
  },
];

function forEachElement(builder, value, visit, indices = []) {
  if (indices.length === value.type.rank) return visit(builder, indices);
  const dim = arith.buildConstant(builder, index, indices.length);
  const upperBound = memref.DimOp.create(builder, { source: value, index: dim }).result;
  buildFor(builder, { upperBound }, (inner, at) => void forEachElement(inner, value, visit, [...indices, at]));
}

/** A module that prints a line for each chain, and those lines. */
function randomProgram(seed) {
  const choices = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 8191 });
  let drawn = 0;
  const below = (limit) => choices[drawn++ % choices.length] % limit;
  const builder = new Builder(new Context([arith.arith, func.func, memref.memref, scf]));
  const lines = [];
  const module = ModuleOp.create(builder, {
    bodyRegion: (top) => {
      const [print, comma, newline] = [["printI64", i64], ["printComma"], ["printNewline"]].map(([name, ...inputs]) =>
        func.buildFunc(top, { name, inputs }),
      );
      const hide = func.buildFunc(top, { name: "hide", inputs: [index], results: [index] }, (_, value) => [value]);
      const chains = upTo(CHAINS).map((n) =>
        func.buildFunc(top, { name: `chain${n}` }, (b) => {
          const hidden = (number) => func.buildCall(b, hide, arith.buildConstant(b, index, number))[0];
          const random = { below, hidden, maybeHidden: (number) => (below(3) === 0 ? hidden(number) : number) };
          const value = memref.AllocaOp.create(b, { memref: MemRefType.get([LENGTH], i64) }).memref;
          forEachElement(b, value, (inner, indices) => {
            const position = arith.IndexCastOp.create(inner, { in: indices[0], out: i64 }).out;
            memref.StoreOp.create(inner, { value: position, memref: value, indices });
          });
          let view = { value, shape: [LENGTH], elements: upTo(LENGTH) };
          for (let step = 0; step < STEPS; step++) view = STEP_KINDS[below(7) % STEP_KINDS.length](b, view, random);
          forEachElement(b, view.value, (inner, indices) => {
            func.buildCall(inner, print, memref.LoadOp.create(inner, { memref: view.value, indices }).result);
            func.buildCall(inner, comma);
          });
          func.buildCall(b, newline);
          lines.push(view.elements.map((element) => `${element}, `).join(""));
        }),
      );
      func.buildFunc(top, { name: "main" }, (b) => chains.forEach((chain) => func.buildCall(b, chain)));
    },
  });
  return { text: printOperation(module), lines };
}

describe("random views under mlir-runner", () => {
  const { text, lines } = randomProgram(Number(process.env.SEED ?? 1));
  const printed = (lowered) => execute(lowered).split("\n").slice(0, -1);

  for (const flags of [["--lower-to-llvm"], ["--canonicalize", "--cse", "--lower-to-llvm"]]) {
    it(`read the right elements after ${flags.join(" ")}`, () => {
      expect(printed(outputOf(odsOpt(flags, text)))).to.eql(lines);
    });
  }

  it("read the right elements when MLIR lowers what --expand-strided-metadata gives", () => {
    const expanded = outputOf(odsOpt(["--expand-strided-metadata"], text));
    expect(text)
      .to.match(/subview/)
      .and.match(/expand_shape/)
      .and.match(/collapse_shape/);
    expect(expanded).not.to.match(/memref\.(subview|expand_shape|collapse_shape)/);
    expect(printed(outputOf(mlirOpt(LOWERING, expanded)))).to.eql(lines);
  });
});
