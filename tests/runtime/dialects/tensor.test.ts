import { expect } from "chai";
import { readFileSync } from "node:fs";
import {
  Builder,
  ComplexType,
  Context,
  DYNAMIC,
  f32,
  i8,
  index,
  parseModule,
  parseType,
  RankedTensorType,
  verify,
} from "ods-ts";
import { sliceOf } from "ods-ts/authoring";
import * as complex from "ods-ts/dialects/complex";
import { buildFunc, func } from "ods-ts/dialects/func";
import * as quant from "ods-ts/dialects/quant";
import { InParallelOp, scf } from "ods-ts/dialects/scf";
import * as tensor from "ods-ts/dialects/tensor";
import { compileErrors, emptyProject, fixture, generatedProject, write } from "../../support/user-project.js";
import { refusesOnlyWrongLines } from "../../support/wrong-lines.js";

const context = new Context([func, scf, tensor.tensor, quant.quant]);
const grid = RankedTensorType.get([4, DYNAMIC], f32);

/** Builds in a function of a `tensor<4x?xf32>`, an index and a float, which must then verify. */
function built(build) {
  let value;
  const holder = buildFunc(new Builder(context), { name: "f", inputs: [grid, index, f32] }, (...args) => {
    value = build(...args);
  });
  expect(verify(holder).diagnostics).to.eql([]);
  return { value, names: holder.body.entry.operations.slice(0, -1).map(({ name }) => name) };
}

describe("the builders of the tensor dialect", () => {
  const cases = {
    "tensor<?x3xi8>": (b, _source, n) => tensor.buildEmpty(b, [n, 3], i8),
    "tensor<2x?xf32>": (b, _source, n, x) => tensor.buildSplat(b, [2n, n], x),
    "tensor<5x?xindex>": (b, _source, n) => tensor.buildGenerate(b, [5, n], index, (_, _row, column) => column),
    "tensor<3xf32>": (b, source, n) =>
      tensor.buildExtractSlice(b, { source, offsets: [n, 0], sizes: [1, 3], dropDims: [0] }),
    "tensor<4x?xf32>": (b, dest, n, x) =>
      tensor.buildInsertSlice(b, { source: tensor.buildSplat(b, [2, n], x), dest, offsets: [1, 0] }),
    "tensor<7x?xf32>": (b, source, n, value) => tensor.buildPad(b, { source, low: [1, n], high: [2, 0], value }),
    "tensor<6x9xf32>": (b, source) => tensor.buildConcat(b, 0, [source, tensor.buildEmpty(b, [2, 9], f32)]),
    "tensor<?xf32>": (b, src) => tensor.buildCollapseShape(b, { src, reassociation: [[0, 1]] }),
    "tensor<2x2x?xf32>": (b, src, n) =>
      tensor.buildExpandShape(b, { src, reassociation: [[0, 1], [2]], output_shape: [2, 2, n] }),
  };
  for (const [type, build] of Object.entries(cases))
    it(`work out ${type}`, () => expect(String(built(build).value.type)).to.equal(type));

  it("ask for a size only if nothing tells it", () => {
    expect(built((b, source) => tensor.sizeOf(b, source, 0))).to.eql({ value: 4, names: [] });
    expect(built((b, source) => tensor.sizesOf(b, source)).names).to.eql(["arith.constant", "tensor.dim"]);
    const given = built((b, _source, n) => tensor.buildDim(b, tensor.buildEmpty(b, [3, n], f32), 1) === n);
    expect(given).to.eql({ value: true, names: ["tensor.empty"] });
  });

  it("refuse lists that do not suit the tensor", () => {
    const refusals = {
      "has no dimension 2": (b, source) => tensor.sizeOf(b, source, 2),
      "a size and a stride for each dimension": (b, source) =>
        tensor.buildExtractSlice(b, { source, offsets: [0], sizes: [1] }),
      "cannot drop dimension 1": (b, source) =>
        tensor.buildExtractSlice(b, { source, offsets: [0, 0], sizes: [1, 2], dropDims: [1] }),
      "are not those of": (b, source) =>
        tensor.buildInsertSlice(b, { source, dest: source, offsets: [0, 0], sizes: [4, 2] }),
      "a low and a high amount": (b, source, _n, value) => tensor.buildPad(b, { source, low: [1], high: [1], value }),
      "one or more tensors": (b) => tensor.buildConcat(b, 0, []),
    };
    for (const [message, build] of Object.entries(refusals)) expect(() => built(build)).to.throw(message);
  });

  it("keep the size of a parallel insertion out of the terminator", () => {
    const module = parseModule(
      context,
      `func.func @f(%a: ${grid}) {
      %0 = scf.forall (%i) in (1) shared_outs(%out = %a) -> (${grid}) { scf.forall.in_parallel {} }
      return
    }`,
    );
    const [{ operation, region }] = module.operation.findAll(InParallelOp);
    const builder = new Builder(context);
    builder.setInsertionPointToEnd(region.entry);
    const [, dest] = operation.block.arguments;
    const op = tensor.buildParallelInsertSlice(builder, { source: dest, dest, offsets: [0, 0] });
    expect(verify(module).diagnostics).to.eql([]);
    expect(sliceOf(op).sizes).to.have.ordered.members([4n, operation.previous.results[0]]);
  });

  it("find the one value of a border", () => {
    const padWith = (value) => (b, source, n, x) => {
      const padded = tensor.buildPad(b, { source, low: [1, 1], high: [1, 1], value: value(source, x) });
      return tensor.constantPaddingOf(padded.definingOp.as(tensor.PadOp)) === x;
    };
    const reading =
      (source) =>
      (b, ...indices) =>
        tensor.ExtractOp.create(b, { tensor: source, indices }).result;
    expect([(_, x) => x, reading].map((value) => built(padWith(value)).value)).to.eql([true, false]);
  });
});

describe("complex and quantized numbers from code", () => {
  it("give a complex number the type of its parts", () => {
    const { value } = built((b, _source, _n, x) => complex.CreateOp.create(b, { real: x, imaginary: x }).complex);
    expect(value.type).to.equal(ComplexType.get(f32));
    const constant = built((b) => complex.buildComplexConstant(b, ComplexType.get(f32), 0.5)).value.definingOp;
    expect(String(constant.attribute("value"))).to.equal("[5.000000e-01 : f32, 0.000000e+00 : f32]");
  });

  it("give the quantized type that the text does", () => {
    const parameters = { ...quant.fullStorage(i8, false), expressedType: f32, scales: [0.5, 2], zeroPoints: [0, 9] };
    const type = quant.UniformQuantizedPerAxisType.get({ ...parameters, quantizedDimension: 1 });
    expect(String(type)).to.equal("!quant.uniform<u8:f32:1, {5.000000e-01,2.000000e+00:9}>");
    expect(parseType(context, String(type))).to.equal(type);
  });
});

describe("a dialect of one's own that includes these dialects' files", () => {
  it("generates with no include path, and tells the bundled quantized types apart", async () => {
    const files = ["Tensor/IR/TensorOps", "Complex/IR/ComplexOps", "Complex/IR/ComplexAttributes", "Quant/IR/QuantOps"];
    const text = `${files.map((file) => `include "mlir/Dialect/${file}.td"`).join("\n")}
      def Gauge : Dialect { let name = "gauge"; }
      def Gauge_ReadOp : Op<Gauge, "read"> {
        let arguments = (ins Type<CPred<[{ isa<mlir::quant::UniformQuantizedPerAxisType>($_self) &&
          !cast<mlir::quant::QuantizedType>($_self).isSigned() }]>, "unsigned by axis">:$input);
      }`;
    const project = generatedProject("gauge", { inputs: [write(emptyProject("gauge-td"), "Gauge.td", text)] });
    const own = new Context([func, quant.quant, ...(await project.load("generated/index.ts")).default]);
    const read = (body) => () =>
      parseModule(
        own,
        `!t = !quant.uniform<${body}>
      func.func @f(%a: !t) { "gauge.read"(%a) : (!t) -> ()  return }`,
      );
    expect(read("u8:f32:0, {1.0}")).not.to.throw();
    for (const body of ["i8:f32:0, {1.0}", "u8:f32, 1.0", "u8:f32:{0:1}, {1.0}"])
      expect(read(body)).to.throw("unsigned by axis");
  });
});

describe("the static types of the tensor builders", () => {
  const path = fixture("typed-tensors.ts");
  refusesOnlyWrongLines(path, () =>
    compileErrors([write(emptyProject("typed-tensors"), "typed-tensors.ts", readFileSync(path, "utf8"))]),
  );
});
