import { expect } from "chai";
import { Context, DiagnosticError, parseModule, printOperation } from "ods-ts";
import { inspectBytecode, readBytecode, writeBytecode } from "ods-ts/bytecode";
import { stablehlo } from "ods-ts/dialects/stablehlo";
import { openInput } from "ods-ts/driver";
import { exactText, parsed, storedBytes } from "../../support/bytecode.js";

const read = (bytes) => readBytecode(new Context([stablehlo]), bytes);
const artifactOf = (text) => writeBytecode(parsed(text), { as: "vhlo" });
const model = () => parsed(storedBytes("model.mlir"));

describe("StableHLO", () => {
  for (const name of ["model.mlirbc", "model.1.0.0.vhlo.mlirbc", "model.1.17.0.vhlo.mlirbc"]) {
    it(`is read from JAX's ${name} as the text that it was made from`, () => {
      expect(printOperation(read(storedBytes(name)))).to.equal(printOperation(model()));
    });
  }

  it("is imported for an artifact by the driver", async () => {
    const { module } = await openInput({ name: "a", bytes: storedBytes("model.1.17.0.vhlo.mlirbc") });
    expect(printOperation(module)).to.equal(printOperation(model()));
  });

  it("comes back from an artifact of ours, with its locations", () => {
    const bytes = writeBytecode(model(), { as: "vhlo" });
    expect(inspectBytecode(bytes)).to.include({ producer: "StableHLO_v1.17.0" });
    expect(Buffer.from(bytes).includes("stablehlo")).to.equal(false);
    expect(exactText(read(bytes))).to.equal(exactText(model()));
  });

  it("gets an artifact of a later version only for an op that needs it", () => {
    const text = `func.func @f(%x: tensor<4xf32>) {
      %0 = "stablehlo.collective_reduce"(%x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
      ^bb0(%a: tensor<f32>, %b: tensor<f32>):
        stablehlo.return %a : tensor<f32>
      }) : (tensor<4xf32>) -> tensor<4xf32>
      return
    }`;
    expect(inspectBytecode(artifactOf(text)).producer).to.equal("StableHLO_v1.20.0");
    expect(exactText(read(artifactOf(text)))).to.equal(exactText(parsed(text)));
  });

  it("names both versions for an artifact that is too new", () => {
    const bytes = Buffer.from(storedBytes("model.1.17.0.vhlo.mlirbc"));
    bytes.write("1.21.0", bytes.indexOf("1.17.0"));
    expect(() => read(bytes)).to.throw(
      DiagnosticError,
      "of StableHLO 1.21.0, and the newest that can be read is 1.20.0",
    );
  });

  it("must be loaded for an artifact", () => {
    expect(() => readBytecode(new Context(), storedBytes("model.1.0.0.vhlo.mlirbc"))).to.throw(
      "needs the dialect 'stablehlo'",
    );
    expect(() => writeBytecode(parseModule(new Context(), ""), { as: "vhlo" })).to.throw(
      "load the dialect 'stablehlo'",
    );
  });

  it("refuses to put into an artifact what has no form there", () => {
    expect(() => artifactOf("%0 = arith.constant 1 : i32")).to.throw(
      "'arith.constant' op cannot be written as bytecode",
    );
    expect(() => artifactOf("func.func private @f(vector<2xi8>)")).to.throw("no form for the type 'vector<2xi8>'");
  });
});
