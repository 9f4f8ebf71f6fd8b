import { expect } from "chai";
import * as ods from "ods-ts";
import { Builder, Context, DYNAMIC, f32, i8, i32, MemRefType, RankedTensorType } from "ods-ts";
import { readBytecodeOperation, writeBytecode } from "ods-ts/bytecode";
import { AddFOp, IndexCastOp, SubFOp } from "ods-ts/dialects/arith";
import { ModuleOp } from "ods-ts/dialects/builtin";
import { buildFunc, func } from "ods-ts/dialects/func";
import * as linalg from "ods-ts/dialects/linalg";
import { scf } from "ods-ts/dialects/scf";
import { LinalgOp } from "ods-ts/interfaces";
import { convertLinalgToLoops, linalgDecompose } from "ods-ts/passes";
import { compileErrors, fixture, generatedProject } from "../../support/user-project.js";
import { refusesOnlyWrongLines } from "../../support/wrong-lines.js";

const context = new Context([func, linalg.linalg]);
const tensor = (...shape) => RankedTensorType.get(shape, f32);
const memref = (...shape) => MemRefType.get(shape, f32);

/** The last op that `build` makes in a function, which must be valid. */
function built(inputs, build) {
  const module = ModuleOp.create(new Builder(context), {
    bodyRegion: (b) => void buildFunc(b, { name: "f", inputs }, (...args) => void build(...args)),
  });
  expect(ods.verify(module)).to.eql({ diagnostics: [], unchecked: [] });
  return module.operation.findAll(LinalgOp).at(-1);
}

const textOf = (op) => ods.printOperation(op.operation.parentOp, { localScope: true });
const mapsOf = (op) =>
  op
    .getIndexingMapsArray()
    .map((map) => String(map).split(" -> ")[1])
    .join(" ");
const sum = (b, lhs, rhs) => [AddFOp.create(b, { lhs, rhs }).result];

describe("linalg's builders", () => {
  for (const [maps, inputs, output, expected, iterators] of [
    [undefined, [tensor(2, 3), f32], tensor(2, 3), "(d0, d1) () (d0, d1)", "pp"],
    ["mk, kn -> mn", [tensor(2, 3), tensor(3, 4)], tensor(2, 4), "(d0, d2) (d2, d1) (d0, d1)", "ppr"],
    ["ki: [2i + k - 0], k -> i", [tensor(7), tensor(3)], tensor(3), "(d1 * 2 + d0) (d0) (d1)", "rp"],
    ["[3-i]0, -> i", [tensor(4, 1), f32], tensor(4), "(-d0 + 3, 0) () (d0)", "p"],
    ["k, k ->", [tensor(4), tensor(4)], tensor(), "(d0) (d0) ()", "r"],
  ]) {
    it(`read the maps ${maps}`, () => {
      const op = built([...inputs, output], (b, x, y, init) =>
        linalg.buildGeneric(b, { inputs: [x, y], outputs: [init], maps }, sum),
      );
      expect(mapsOf(op)).to.equal(expected);
      expect(
        op
          .getIteratorTypesArray()
          .map(([letter]) => letter)
          .join(""),
      ).to.equal(iterators);
    });
  }

  for (const [maps, message] of [
    ["i -> i", "are not those of 2 inputs and 1 output"],
    ["i, [i*2] -> i", "have 'i*2' where a letter or a number should be"],
    ["i, [i -> i", "have '['"],
    ["j: i, i -> i", "each of their loops once"],
    ["i -> i -> i", "must look like"],
  ]) {
    it(`refuse the maps ${maps}`, () => {
      const build = (b, x) => linalg.buildGeneric(b, { inputs: [x, x], outputs: [x], maps }, sum);
      expect(() => built([tensor(2)], build)).to.throw(ods.InvalidIRError, message);
    });
  }

  it("give the counters to a body with no inputs", () => {
    const op = built([MemRefType.get([4], i32)], (b, output) =>
      linalg.buildGeneric(b, { outputs: [output], maps: "i" }, () => [
        IndexCastOp.create(b, { in: linalg.buildIndex(b, 0), out: i32 }).out,
      ]),
    );
    expect(textOf(op)).to.contain("linalg.index 0");
  });

  it("make the ops that their syntax spells", () => {
    const op = built(
      [tensor(2, 3), tensor(3, 2), tensor(2), tensor(2, 2), f32],
      (b, wide, tall, pair, square, value) => {
        linalg.buildMap(
          b,
          { inputs: [wide, wide], init: wide },
          (_, lhs, rhs) => SubFOp.create(b, { lhs, rhs }).result,
        );
        linalg.buildReduce(b, { inputs: [wide], inits: [pair], dimensions: [1] }, (_, element, total) =>
          sum(b, total, element),
        );
        linalg.buildTranspose(b, { input: wide, init: tall, permutation: [1, 0] });
        linalg.buildBroadcast(b, { input: pair, init: tall, dimensions: [0] });
        linalg.buildMatmul(b, { lhs: wide, rhs: tall, init: linalg.buildFill(b, { value, output: square }) });
        linalg.buildNamed(b, linalg.ContractOp, {
          inputs: [tall, tall],
          output: square,
          indexing_maps: "km, kn -> mn",
        });
        linalg.buildNamed(b, linalg.ElementwiseOp, { inputs: [pair], output: pair, kind: "erf" });
      },
    );
    const text = textOf(op);
    for (const part of [
      "map { arith.subf }",
      "reduce { arith.addf }",
      "permutation = [1, 0]",
      "dimensions = [0]",
      "linalg.matmul ins",
      "(d2, d0)",
      "<erf> ins",
    ]) {
      expect(text).to.contain(part);
    }
    const generic = (root) => ods.printOperation(root, { generic: true, localScope: true });
    expect(generic(ods.parseModule(context, text))).to.equal(generic(op.operation.parentOp.parentOp));
  });

  it("pass on strides, dilations and the kind of cast", () => {
    const conv = built([tensor(1, 9, 1), tensor(2, 1, 1), tensor(1, 3, 1)], (b, image, filter, output) =>
      linalg.buildNamed(b, linalg.Conv1DNwcWcfOp, { inputs: [image, filter], output, strides: [2], dilations: [3] }),
    );
    expect(mapsOf(conv)).to.contain("d1 * 2 + d3 * 3");
    const copy = built([RankedTensorType.get([2], i8), tensor(2)], (b, input, output) =>
      linalg.buildCopy(b, { input, output, cast: "cast_unsigned" }),
    );
    expect(linalg.structureOf(copy).yielded[0].definingOp.name).to.equal("arith.uitofp");
  });

  it("refuse a named op with the wrong operands", () => {
    const build = (b, x) => linalg.buildNamed(b, linalg.AddOp, { inputs: [x], output: x });
    expect(() => built([tensor(2)], build)).to.throw("'linalg.add' op takes 2 inputs and 1 output");
  });
});

describe("linalg's builders under the compiler", () => {
  const path = fixture("typed-linalg.ts");
  refusesOnlyWrongLines(path, () => compileErrors([path]));
});

describe("structured ops", () => {
  const effectsOf = (op) => ods.memoryEffectsOf(op.operation).map(({ kind, value }) => `${kind} ${value.index}`);

  it("read only the memrefs whose elements their bodies use", () => {
    const types = [memref(1, 4, 1), memref(2), memref(1, 3, 1)];
    const pooling = built(types, (b, image, window, output) =>
      linalg.buildNamed(b, linalg.PoolingNwcSumOp, { inputs: [image, window], output }),
    );
    expect(effectsOf(pooling)).to.eql(["read 0", "read 2", "write 2"]);
    expect(ods.isSpeculatable(pooling.operation)).to.equal(false);
    expect(effectsOf(built([f32, memref(2)], (b, value, output) => linalg.buildFill(b, { value, output })))).to.eql([
      "write 1",
    ]);
    expect(
      ods.isPure(built([f32, tensor(2)], (b, value, output) => linalg.buildFill(b, { value, output })).operation),
    ).to.equal(true);
  });

  for (const [maps, input, output, expected] of [
    ["ij -> ji", tensor(2, 3), tensor(3, 2), true],
    ["ij -> i", tensor(2, 3), tensor(2), true],
    ["ij -> i", tensor(2, DYNAMIC), tensor(2), false],
    ["i -> ii", tensor(2), tensor(2, 2), false],
    ["i -> [2i]", tensor(2), tensor(4), false],
  ]) {
    it(`${expected ? "overwrite" : "may keep some of"} the init of ${maps} for ${input}`, () => {
      const op = built([input, output], (b, x, init) =>
        linalg.buildGeneric(b, { inputs: [x], outputs: [init], maps }, (_, element) => [element]),
      );
      expect(linalg.overwritesInit(linalg.structureOf(op), 1)).to.equal(expected);
    });
  }

  it("find a loop's extent in any operand", () => {
    const op = built([tensor(DYNAMIC, DYNAMIC), tensor(3, DYNAMIC), tensor(2, DYNAMIC)], (b, lhs, rhs, init) =>
      linalg.buildMatmul(b, { lhs, rhs, init }),
    );
    expect(linalg.staticLoopRanges(linalg.structureOf(op))).to.eql([2, DYNAMIC, 3]);
  });

  for (const [name, shapes] of Object.entries({
    buildDot: [[3], [3], []],
    buildMatvec: [[2, 3], [3], [2]],
    buildVecmat: [[3], [3, 4], [4]],
    buildBatchMatvec: [
      [5, 2, 3],
      [5, 3],
      [5, 2],
    ],
    buildBatchVecmat: [
      [5, 3],
      [5, 3, 4],
      [5, 4],
    ],
    buildBatchReduceMatmul: [
      [5, 2, 3],
      [5, 3, 4],
      [2, 4],
    ],
    buildMmt4D: [
      [2, 3, 6, 7],
      [4, 3, 8, 7],
      [2, 4, 6, 8],
    ],
    buildBatchMmt4D: [
      [5, 2, 3, 6, 7],
      [5, 4, 3, 8, 7],
      [5, 2, 4, 6, 8],
    ],
  })) {
    it(`are made by ${name} with the shapes that its type asks for`, () => {
      const inputs = shapes.map((shape) => tensor(...shape));
      const { operation } = built(inputs, (b, lhs, rhs, init) => linalg[name](b, { lhs, rhs, init }));
      expect(operation.name.replace(/^linalg\.|_/g, "")).to.equal(name.slice("build".length).toLowerCase());
    });
  }

  it("are never written with the maps of their former strides", () => {
    const shown = (op, assumeVerified) => ods.printOperation(op, { generic: true, localScope: true, assumeVerified });
    const throughBytecode = (op) => shown(readBytecodeOperation(context, writeBytecode(op), { verify: false }), true);
    for (const write of [shown, throughBytecode]) {
      const { operation } = built([tensor(1, 9, 1), tensor(2), tensor(1, 3, 1)], (b, image, window, output) =>
        linalg.buildNamed(b, linalg.PoolingNwcMaxOp, { inputs: [image, window], output }),
      );
      operation.setAttribute("strides", ods.DenseElementsAttr.get(RankedTensorType.get([1], ods.i64), [3]));
      expect(write(operation.parentOp)).to.include("d1 * 3 + d3");
    }
  });

  it("have their memoized maps brought up to date by the verifier", () => {
    const op = built([tensor(1, 9, 1), tensor(2), tensor(1, 3, 1)], (b, image, window, output) =>
      linalg.buildNamed(b, linalg.PoolingNwcMaxOp, { inputs: [image, window], output }),
    );
    op.operation.setAttribute("strides", ods.DenseElementsAttr.get(RankedTensorType.get([1], ods.i64), [3]));
    expect(ods.verify(op.operation).diagnostics).to.eql([]);
    expect(ods.printOperation(op.operation.parentOp, { generic: true, localScope: true })).to.contain("d1 * 3 + d3");
  });

  it("cannot decompose a softmax of integers", () => {
    const module = ods.parseModule(
      context,
      "func.func @f(%m: memref<2xi8>) { linalg.softmax dimension(0) ins(%m : memref<2xi8>) outs(%m : memref<2xi8>) return }",
    );
    expect(() => new ods.PassManager().add(linalgDecompose()).run(module)).to.throw("only for floats");
  });
});

describe("a user's .td", () => {
  it("declares a structured op that is verified and lowered like the bundled ones", async () => {
    const project = generatedProject("strider", { inputs: [fixture("dialects/Strider.td")] });
    const { StriderDialect } = await project.load("generated/dialects/strider.ts");
    const strider = StriderDialect.withSomeHooks({
      EveryOtherOp: {
        getDpsInitsMutable: (op) => ods.OperandRange.of(op, "output"),
        getIteratorTypesArray: () => ["parallel"],
        getIndexingMapsArray: () => [
          ods.AffineMap.get(1, 0, [ods.affineMul(ods.affineDim(0), ods.affineConstant(2))]),
          ods.AffineMap.identity(1),
        ],
      },
    });
    const parse = (size) =>
      ods.parseModule(
        new Context([func, linalg.linalg, scf, strider]),
        `func.func @f(%in: memref<${size}xf32>, %out: memref<3xf32>) {
          "strider.every_other"(%in, %out) ({
          ^bb0(%x: f32, %old: f32):
            linalg.yield %x : f32
          }) : (memref<${size}xf32>, memref<3xf32>) -> ()
          return
        }`,
      );
    expect(() => parse(4)).to.throw("reaches index 4");
    const module = parse(5);
    new ods.PassManager().add(convertLinalgToLoops()).run(module);
    expect(ods.printOperation(module)).to.match(/scf.for[^]*arith.muli[^]*memref.load[^]*memref.store/);
  });

  it("is generated in place of the bundled dialect if it only includes that dialect's files", () => {
    const { generation } = generatedProject("linalg-doc", {
      inputs: [fixture("../../ods/mlir/Dialect/Linalg/IR/LinalgDoc.td")],
    });
    expect(generation.ops).to.have.length(99);
  });
});
