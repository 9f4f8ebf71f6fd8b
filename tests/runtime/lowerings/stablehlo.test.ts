import { expect } from "chai";
import { formatDiagnostics } from "ods-ts";
import { runInput } from "ods-ts/driver";
import { firstDifference } from "../../support/jax.js";
import { compiled, rejection } from "../../support/running.js";
import { casesBeyondXla, stablehloCases } from "../../support/stablehlo-cases.js";

const resultsOf = async (text, options = {}, ...args) => [(await compiled(text, options)).get("main")(...args)].flat();

async function errorsOf(text) {
  const { diagnostics } = await runInput({ name: "a.mlir", text });
  return formatDiagnostics(diagnostics).match(/^.*error: .*/gm) ?? [];
}

describe("a lowered op", () => {
  for (const { name, text } of [...stablehloCases, ...casesBeyondXla]) {
    it(name, async () => {
      for (const checked of [true, false]) {
        const results = await resultsOf(text, { checked });
        results.splice(results.length / 2).forEach(({ data, elementType }, n) => {
          const tolerance = /f\d/.test(elementType) ? 1e-7 : 0;
          expect(firstDifference(results[n].data, Array.from(data, Number), tolerance)).to.equal(undefined);
        });
      }
    });
  }
});

describe("a lowered program", () => {
  it("calls a composite's decomposition, and passes tuples and tokens", async () => {
    const text = `func.func private @twice(%pair: tuple<tensor<2xui8>, !stablehlo.token>) -> tensor<2xui8> {
      %x = stablehlo.get_tuple_element %pair[0] : (tuple<tensor<2xui8>, !stablehlo.token>) -> tensor<2xui8>
      %y = stablehlo.add %x, %x : tensor<2xui8>
      return %y : tensor<2xui8>
    }
    func.func @main(%x: tensor<2xui8>) -> tensor<2xui8> {
      %token = stablehlo.create_token : !stablehlo.token
      %pair = stablehlo.tuple %x, %token : tuple<tensor<2xui8>, !stablehlo.token>
      %y = stablehlo.composite "my.twice" %pair {decomposition = @twice} : (tuple<tensor<2xui8>, !stablehlo.token>) -> tensor<2xui8>
      return %y : tensor<2xui8>
    }`;
    const [{ data }] = await resultsOf(text, {}, { shape: [2], data: [100, 130] });
    expect(data).to.eql(Uint8Array.of(200, 4));
  });

  it("sorts a dimension without elements, with a comparator that calls a function", async () => {
    const text = `func.func @less(%a: tensor<f32>, %b: tensor<f32>) -> tensor<i1> {
      %0 = stablehlo.compare LT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
      return %0 : tensor<i1>
    }
    func.func @main(%x: tensor<2x0xf32>, %most: tensor<f32>) -> (tensor<2x0xf32>, tensor<2x0xf32>) {
      %sorted = "stablehlo.sort"(%x) ({
      ^bb0(%a: tensor<f32>, %b: tensor<f32>):
        %0 = func.call @less(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<i1>
        stablehlo.return %0 : tensor<i1>
      }) : (tensor<2x0xf32>) -> tensor<2x0xf32>
      %top = stablehlo.custom_call @ApproxTopK(%x, %most) {called_computations = [@less],
        mhlo.backend_config = {reduction_dim = 1, top_k = 0}} : (tensor<2x0xf32>, tensor<f32>) -> tensor<2x0xf32>
      return %sorted, %top : tensor<2x0xf32>, tensor<2x0xf32>
    }`;
    const results = await resultsOf(text, {}, { shape: [2, 0], data: [] }, { shape: [], data: [Infinity] });
    expect(results.map(({ shape }) => shape.join("x"))).to.eql(["2x0", "2x0"]);
  });

  it("gives the exact top elements for ApproxTopK, whose comparator ends as JAX ends it", async () => {
    const text = `func.func @less(%a: tensor<ui8>, %b: tensor<ui8>) -> tensor<i1> {
      %0 = stablehlo.compare LT, %a, %b : (tensor<ui8>, tensor<ui8>) -> tensor<i1>
      stablehlo.return %0 : tensor<i1>
    }
    func.func @main(%x: tensor<4xui8>) -> tensor<2xui8> {
      %most = stablehlo.constant dense<255> : tensor<ui8>
      %y = stablehlo.custom_call @ApproxTopK(%x, %most) {called_computations = [@less],
        mhlo.backend_config = {reduction_dim = 0, top_k = 2}} : (tensor<4xui8>, tensor<ui8>) -> tensor<2xui8>
      return %y : tensor<2xui8>
    }`;
    const input = { shape: [4], data: [200, 7, 90, 3] };
    expect([...(await resultsOf(text, {}, input))[0].data]).to.eql([3, 7]);
    expect(await rejection(resultsOf(text.replace("dim = 0", "dim = 1"), {}, input))).to.contain("'ApproxTopK'");
  });

  it("ignores advice on sharding", async () => {
    const text = `sdy.mesh @grid = <["x"=2]>
    func.func @main(%x: tensor<2xf32> {sdy.sharding = #sdy.sharding<@grid, [{"x"}]>}) -> tensor<2xf32> {
      %y = sdy.sharding_constraint %x <@grid, [{}]> : tensor<2xf32>
      %z = stablehlo.custom_call @Sharding(%y) : (tensor<2xf32>) -> tensor<2xf32>
      return %z : tensor<2xf32>
    }`;
    const [{ data }] = await resultsOf(text, {}, { shape: [2], data: [1, 2] });
    expect([...data]).to.eql([1, 2]);
  });
});

describe("a custom call", () => {
  const text = `func.func @main(%x: tensor<2xui8>, %y: tensor<f32>) -> (tensor<2xui8>, tensor<f32>) {
    %0 = stablehlo.custom_call @my.halve(%x) : (tensor<2xui8>) -> tensor<2xui8>
    %1 = stablehlo.custom_call @my.halve(%y) : (tensor<f32>) -> tensor<f32>
    return %0, %1 : tensor<2xui8>, tensor<f32>
  }`;
  const args = [
    { shape: [2], data: [250, 4] },
    { shape: [], data: [3] },
  ];

  it("goes to one function from JavaScript, with any of its types", async () => {
    const imports = { "my.halve": ({ shape, data }) => ({ shape, data: data.map((x) => x / 2) }) };
    const results = await resultsOf(text, { imports }, ...args);
    expect(results.map(({ data }) => data)).to.eql([Uint8Array.of(125, 2), Float32Array.of(1.5)]);
  });

  it("is named if nothing supplies it", async () => {
    expect(await rejection(resultsOf(text, {}, ...args))).to.match(/^test\.mlir:\d:10: error: .*'my\.halve'/);
  });

  it("stops the program if it gives another shape", async () => {
    const imports = { "my.halve": () => ({ shape: [3], data: [1, 2, 3] }) };
    expect(await rejection(resultsOf(text, { imports }, ...args))).to.match(/^test\.mlir:2:10: error: .*'my\.halve'/);
  });
});

describe("the checks that ods-run supplies", () => {
  // Floats near 2 ** 23 are 1 apart.
  for (const [check, actual, expected, holds] of [
    ["eq", "1.0", "1.0", true],
    ["eq", "8388608.0", "8388609.0", false],
    ["close", "8388608.0", "8388611.0", true],
    ["close", "8388608.0", "8388612.0", false],
    ["close", "0x7FC00000", "0x7FC00000", true],
    ["close", "0x7F7FFFFF", "0x7F800000", false],
    ["almost_eq", "1.0", "1.0009", true],
    ["almost_eq", "1.0", "1.0011", false],
    ["almost_eq", "0x7FC00000", "1.0", false],
  ]) {
    it(`expect_${check} ${holds ? "takes" : "refuses"} ${actual} for ${expected}`, async () => {
      const errors = await errorsOf(`func.func @main() {
        %a = stablehlo.constant dense<[0.0, ${actual}]> : tensor<2xf32>
        %b = stablehlo.constant dense<[0.0, ${expected}]> : tensor<2xf32>
        stablehlo.custom_call @check.expect_${check}(%a, %b) {has_side_effect = true} : (tensor<2xf32>, tensor<2xf32>) -> ()
        return
      }`);
      expect(errors).to.have.length(holds ? 0 : 1);
      for (const error of errors) expect(error).to.match(/^a\.mlir:4:9: .*element 1 is/);
    });
  }
});

describe("what cannot be lowered", () => {
  it("is reported once for each kind of op", async () => {
    const errors =
      await errorsOf(`func.func @main(%x: tensor<?xf32>, %y: tensor<2xf32>) -> (tensor<?xf32>, tensor<ui32>, tensor<2xf32>) {
      %0 = stablehlo.tanh %x : tensor<?xf32>
      %1 = stablehlo.tanh %0 : tensor<?xf32>
      %2 = stablehlo.replica_id : tensor<ui32>
      %3 = stablehlo.uniform_quantize %y : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
      %4 = stablehlo.uniform_dequantize %3 : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2xf32>
      return %1, %2, %4 : tensor<?xf32>, tensor<ui32>, tensor<2xf32>
    }`);
    const quantized = "cannot be lowered to linalg: 'tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>' is quantized";
    expect(errors).to.eql([
      "a.mlir:2:12: error: 'stablehlo.tanh' op cannot be lowered to linalg: 'tensor<?xf32>' has no static shape",
      "a.mlir:4:12: error: 'stablehlo.replica_id' op cannot be lowered to linalg: there is no lowering for this op",
      `a.mlir:5:12: error: 'stablehlo.uniform_quantize' op ${quantized}`,
      `a.mlir:6:12: error: 'stablehlo.uniform_dequantize' op ${quantized}`,
    ]);
  });
});
