import { expect } from "chai";
import { printOperation } from "ods-ts";
import { writeBytecode } from "ods-ts/bytecode";
import { compile } from "ods-ts/run";
import { buildNetwork, images } from "../fixtures/stablehlo-network.js";
import { firstDifference, fromPython, python } from "../support/jax.js";

describe("a model from the typed builders", () => {
  it("gives our results under XLA, from text and from an artifact", async () => {
    const module = buildNetwork();
    const artifact = Buffer.from(writeBytecode(module, { as: "vhlo" })).toString("base64");
    const programs = [{ text: printOperation(module) }, { artifact }].map((form) => ({ ...form, inputs: [images] }));
    const ours = (await compile(module)).get("main")(images);
    const differences = python("tests/jax/reference.py", ["run"], programs).map((outputs) =>
      outputs.map((data, n) => firstDifference(ours[n].data, data.map(fromPython), 1e-5) ?? "none"),
    );
    expect(differences).to.eql([
      ["none", "none"],
      ["none", "none"],
    ]);
  });
});
