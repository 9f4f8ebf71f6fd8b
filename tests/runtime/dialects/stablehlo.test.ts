import { expect } from "chai";
import { Builder, Context, DYNAMIC, f32, i1, i32, printOperation, RankedTensorType, verify } from "ods-ts";
import { ModuleOp } from "ods-ts/dialects/builtin";
import { chlo } from "ods-ts/dialects/chlo";
import { buildFunc, func } from "ods-ts/dialects/func";
import { sdy } from "ods-ts/dialects/sdy";
import * as hlo from "ods-ts/dialects/stablehlo";
import { readBytecode, writeBytecode } from "ods-ts/bytecode";
import { compile } from "ods-ts/run";
import { buildNetwork, images } from "../../fixtures/stablehlo-network.js";
import { chunksOf, jaxFixtures } from "../../support/ir-fixtures.js";
import { parse } from "../../support/running.js";
import { compileErrors, fixture } from "../../support/user-project.js";
import { refusesOnlyWrongLines } from "../../support/wrong-lines.js";

const context = new Context([func, hlo.stablehlo]);
const tensor = (...shape) => RankedTensorType.get(shape, f32);
const [truth, count] = [i1, i32].map((element) => RankedTensorType.get([], element));

/** The type of the value that `build` makes in a function, which must be valid. */
function typeOf(inputs, build) {
  let made;
  const module = ModuleOp.create(new Builder(context), {
    bodyRegion: (b) => void buildFunc(b, { name: "f", inputs }, (...args) => void (made = build(...args))),
  });
  expect(verify(module)).to.eql({ diagnostics: [], unchecked: [] });
  return String(made.type);
}

describe("stablehlo's builders", () => {
  const [image, kernel] = [tensor(1, 9, 8, 4), tensor(3, 2, 4, 6)];
  const convolving = (options) => (b, x, k) => hlo.buildConvolution(b, x, k, options);
  const first = (_, total) => [total];
  for (const [name, inputs, build, expected] of [
    ["a convolution", [image, kernel], convolving({}), "1x7x7x6"],
    ["one with strides", [image, kernel], convolving({ strides: [2, 3], padding: "same" }), "1x5x3x6"],
    [
      "a dilated one",
      [image, kernel],
      convolving({
        kernelDilation: [2, 1],
        padding: [
          [0, 0],
          [1, 1],
        ],
      }),
      "1x5x9x6",
    ],
    [
      "a grouped one",
      [tensor(1, 4, 5), tensor(6, 2, 2)],
      convolving({ layout: "[b, f, 0]x[o, i, 0]->[0, b, f]", featureGroups: 2 }),
      "4x1x6",
    ],
    [
      "a batch of products",
      [tensor(2, 7, 3), tensor(3, 5, 7)],
      (b, x, y) => hlo.buildDotGeneral(b, x, y, { contracting: [[2, 0]], batching: [[1, 2]] }),
      "7x2x5",
    ],
    ["a product with a dynamic size", [tensor(DYNAMIC, 3), tensor(3, 5)], hlo.buildMatmul, "?x5"],
    [
      "a sum of the more exact type",
      [tensor(DYNAMIC, 3), tensor(2, DYNAMIC)],
      (b, lhs, rhs) => hlo.AddOp.create(b, { lhs, rhs }).result,
      "2x3",
    ],
    [
      "a concatenation",
      [tensor(2, 3), tensor(2, 4)],
      (b, ...inputs) => hlo.ConcatenateOp.create(b, { inputs, dimension: 1 }).result,
      "2x7",
    ],
    [
      "a slice",
      [tensor(9)],
      (b, operand) => hlo.SliceOp.create(b, { operand, start_indices: [1], limit_indices: [8], strides: [3] }).result,
      "3",
    ],
    [
      "a bounded size",
      [tensor(9), count],
      (b, operand, size) => hlo.SetDimensionSizeOp.create(b, { operand, size, dimension: 0 }).result,
      "?",
    ],
    ["a selection", [truth, tensor(3), tensor(3)], hlo.buildSelect, "3"],
    [
      "a reduction",
      [image],
      (b, x) => hlo.buildReduce(b, { inputs: [x], initial: [0], dimensions: [1, 2] }, first)[0],
      "1x4",
    ],
    [
      "a padded window",
      [tensor(9)],
      (b, x) =>
        hlo.buildReduceWindow(b, { inputs: [x], initial: [0], window: [3], strides: [2], padding: [[1, 1]] }, first)[0],
      "5",
    ],
    [
      "a choice",
      [truth, tensor(3)],
      (b, condition, x) => hlo.buildIf(b, { condition, then: () => [x], else: () => [x] })[0],
      "3",
    ],
  ]) {
    it(`infer the shape of ${name}`, () =>
      expect(typeOf(inputs, build).split("xf32")[0]).to.equal(`tensor<${expected}`));
  }

  it("refuse what no type can be inferred for", () => {
    expect(() => typeOf([tensor(2, 3), tensor(2, 3)], hlo.buildMatmul)).to.throw(
      "sums over to agree, but has [3] and [2]",
    );
    expect(() => typeOf([tensor(3), tensor(3, 2)], hlo.buildMatmul)).to.throw("expected two matrices");
    expect(() => typeOf([tensor(1, DYNAMIC, 8, 4), kernel], convolving({ padding: "same" }))).to.throw(
      "needs static sizes",
    );
  });

  it("leave a wrong layout or stride to the op's rules, with the padding 'same' too", () => {
    const refused = (options) => expect(() => typeOf([image, kernel], convolving({ padding: "same", ...options })));
    refused({ strides: [0, 1] }).to.throw("needs strides of at least 1");
    refused({ layout: "[b, f, 0, 1, 2]x[o, i, 0, 1, 2]->[b, f, 0, 1, 2]" }).to.throw("the layout of its input");
  });

  const sum = (b, lhs, rhs) => [hlo.AddOp.create(b, { lhs, rhs }).result];
  const rising = (b, [lhs], [rhs]) => hlo.CompareOp.create(b, { lhs, rhs, comparison_direction: "LT" }).result;
  const slide = (b, x) =>
    hlo.buildConvolution(b, hlo.buildReshape(b, x, [1, 6, 1]), hlo.buildConstant(b, tensor(2, 1, 1), [1, 10]), {
      strides: [2],
    });
  for (const [name, build, shape, data] of [
    ["buildReshape", (b, x) => hlo.buildReshape(b, x, [3, 2]), [3, 2], [5, -1.5, 2, 3, 4, 0]],
    ["buildConvert", (b, x) => hlo.buildConvert(b, x, count.elementType), [2, 3], [5, -1, 2, 3, 4, 0]],
    ["buildSort along the rows", (b, x) => hlo.buildSort(b, { inputs: [x] }, rising)[0], [2, 3], [-1.5, 2, 5, 0, 3, 4]],
    [
      "buildSort along the columns",
      (b, x) => hlo.buildSort(b, { inputs: [x], dimension: 0 }, rising)[0],
      [2, 3],
      [3, -1.5, 0, 5, 4, 2],
    ],
    [
      "buildReduceWindow",
      (b, x) => hlo.buildReduceWindow(b, { inputs: [x], initial: [0], window: [2, 2] }, sum)[0],
      [1, 2],
      [10.5, 4.5],
    ],
    ["buildConvolution", slide, [1, 3, 1], [-10, 32, 4]],
  ]) {
    it(`give the right values with ${name}`, async () => {
      const module = ModuleOp.create(new Builder(context), {
        bodyRegion: (b) => {
          const element = name === "buildConvert" ? count.elementType : image.elementType;
          const results = [tensor(...shape).withElementType(element)];
          buildFunc(b, { name: "f", inputs: [tensor(2, 3)], results }, (b, x) => [build(b, x)]);
        },
      });
      const result = (await compile(module.operation)).get("f")({ shape: [2, 3], data: [5, -1.5, 2, 3, 4, 0] });
      expect([result.shape, [...result.data]]).to.eql([shape, data]);
    });
  }

  it("make a network that runs", async () => {
    const [chances, ranking] = (await compile(buildNetwork())).get("main")(images);
    expect(Array.from(chances.data, (chance) => Math.round(chance * 1000))).to.eql([
      142, 544, 164, 151, 220, 468, 176, 136,
    ]);
    expect([...ranking.data]).to.eql([1, 2, 3, 0, 1, 0, 2, 3]);
  });
});

describe("stablehlo's builders under the compiler", () => {
  const path = fixture("typed-stablehlo.ts");
  refusesOnlyWrongLines(path, () => compileErrors([path, fixture("stablehlo-network.ts")]));
});

describe("the valid fixtures of StableHLO", () => {
  const fixtures = jaxFixtures("valid");

  it("have every op", () => {
    const seen = new Set();
    for (const { text } of fixtures)
      for (const chunk of chunksOf(text)) parse(chunk).operation.walk(({ name }) => void seen.add(name));
    const names = [hlo.stablehlo, chlo, sdy].flatMap(({ ops }) => [...ops.keys()]);
    expect(names.filter((name) => !seen.has(name))).to.eql([]);
  });

  for (const { name, text } of fixtures.filter(({ name }) => !/chlo|sdy/.test(name))) {
    it(`come back from an artifact: ${name}`, () => {
      for (const chunk of chunksOf(text)) {
        const bytes = writeBytecode(parse(chunk), { as: "vhlo" });
        expect(printOperation(readBytecode(context, bytes))).to.equal(printOperation(parse(chunk)));
      }
    });
  }
});
