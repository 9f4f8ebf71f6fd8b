import { expect } from "chai";
import { firstDifference, fromPython, python } from "../support/jax.js";
import { stablehloCases } from "../support/stablehlo-cases.js";

describe("the results that the lowering's tests expect", () => {
  it("are XLA's", function () {
    this.timeout(600_000);
    const outputs = python(
      "tests/jax/reference.py",
      ["run"],
      stablehloCases.map(({ text }) => ({ text, inputs: [] })),
    );
    const differences = stablehloCases.flatMap(({ name }, position) => {
      const results = outputs[position].map((data) => data.map(fromPython));
      return results.splice(results.length / 2).flatMap((expected, n) => {
        const difference = firstDifference(results[n], expected, /f\d/.test(name) ? 1e-5 : 0);
        return difference ? [`${name}: ${difference}`] : [];
      });
    });
    expect(differences).to.eql([]);
  });
});
