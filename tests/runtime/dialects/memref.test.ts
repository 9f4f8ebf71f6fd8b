import { expect } from "chai";
import { FuncOp, func } from "../../../runtime/dialects/func/index.js";
import {
  buildCollapseShape,
  buildExpandShape,
  buildReinterpretCast,
  buildSubView,
  buildTranspose,
  memref,
} from "../../../runtime/dialects/memref/index.js";
import { Builder, Context, InvalidIRError, parseModule, verify } from "../../../runtime/index.js";

/** A builder inside a function, with that function's arguments: a memref of `type`, and an index. */
function inFunction(type) {
  const context = new Context([func, memref]);
  const module = parseModule(context, `func.func @f(%m: ${type}, %n: index) { return }`).operation;
  const { entry } = module.findAll(FuncOp)[0].body;
  const b = new Builder(context);
  b.setInsertionPointToStart(entry);
  return { module, b, source: entry.arguments[0], n: entry.arguments[1] };
}

const GRID = "memref<6x10xf32, 2>";
const GAPPED = "memref<6x10xf32, strided<[40, 2], offset: 3>>";

describe("memref builders", () => {
  const built = [
    [
      "a static subview",
      GRID,
      "memref<2x5xf32, strided<[30, 2], offset: 11>, 2>",
      ({ b, source }) => buildSubView(b, { source, offsets: [1, 1n], sizes: [2, 5], strides: [3, 2] }),
    ],
    [
      "a mixed subview",
      GAPPED,
      "memref<?x4xf32, strided<[40, ?], offset: ?>>",
      ({ b, source, n }) => buildSubView(b, { source, offsets: [n, 0], sizes: [n, 4], strides: [1, n] }),
    ],
    [
      "a subview without its inner dimension",
      GRID,
      "memref<1xf32, strided<[10], offset: 2>, 2>",
      ({ b, source }) => buildSubView(b, { source, offsets: [0, 2], sizes: [1, 1], dropDims: [1] }),
    ],
    [
      "a reinterpret_cast",
      "memref<*xi8, 2>",
      "memref<?x3xi8, strided<[3, ?]>, 2>",
      ({ b, source, n }) => buildReinterpretCast(b, { source, sizes: [n, 3], strides: [3, n] }),
    ],
    [
      "a collapse_shape",
      GRID,
      "memref<60xf32, 2>",
      ({ b, source }) => buildCollapseShape(b, { src: source, reassociation: [[0, 1]] }),
    ],
    [
      "a strided expand_shape",
      GAPPED,
      "memref<2x3x10xf32, strided<[120, 40, 2], offset: 3>>",
      ({ b, source }) => buildExpandShape(b, { src: source, reassociation: [[0, 1], [2]], output_shape: [2, 3, 10] }),
    ],
    [
      "a dynamic expand_shape",
      "memref<?xi8>",
      "memref<?x4xi8>",
      ({ b, source, n }) => buildExpandShape(b, { src: source, reassociation: [[0, 1]], output_shape: [n, 4] }),
    ],
    [
      "a transpose",
      "memref<2x3x4xi8>",
      "memref<4x2x3xi8, strided<[1, 12, 4]>>",
      ({ b, source }) => buildTranspose(b, { in: source, permutation: [2, 0, 1] }),
    ],
  ];
  for (const [name, from, to, build] of built) {
    it(`infers the type of ${name}`, () => {
      const scene = inFunction(from);
      expect(String(build(scene).result.type)).to.equal(to);
      expect(verify(scene.module).diagnostics).to.eql([]);
    });
  }

  const refused = [
    ["for each dimension", ({ b, source }) => buildSubView(b, { source, offsets: [0], sizes: [1, 1] })],
    [
      "cannot drop dimension 0",
      ({ b, source }) => buildSubView(b, { source, offsets: [0, 0], sizes: [2, 1], dropDims: [0] }),
    ],
    ["not contiguous", ({ b, source }) => buildCollapseShape(b, { src: source, reassociation: [[0, 1]] })],
    ["in order", ({ b, source }) => buildCollapseShape(b, { src: source, reassociation: [[1], [0]] })],
    [
      "do not multiply",
      ({ b, source }) => buildExpandShape(b, { src: source, reassociation: [[0], [1]], output_shape: [6, 9] }),
    ],
    ["not a permutation", ({ b, source }) => buildTranspose(b, { in: source, permutation: [1, 1] })],
  ];
  for (const [message, build] of refused) {
    it(`says "${message}", and builds nothing`, () => {
      const scene = inFunction(GAPPED);
      expect(() => build(scene)).to.throw(InvalidIRError, message);
      expect(scene.source.hasUses).to.equal(false);
    });
  }
});
