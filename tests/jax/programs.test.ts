import { expect } from "chai";
import { printOperation } from "ods-ts";
import { firstDifference, fromPython, python } from "../support/jax.js";
import { compiled, parse } from "../support/running.js";

describe("programs that JAX exports", () => {
  let programs;
  before(function () {
    this.timeout(600_000);
    programs = python("tests/jax/programs.py");
  });

  it("print as JAX prints them", () => {
    const expected = python(
      "tests/jax/reference.py",
      ["print"],
      programs.map(({ text }) => text),
    );
    programs.forEach(({ name, text }, n) =>
      expect(printOperation(parse(text)).trim(), name).to.equal(expected[n].custom.trim()),
    );
  });

  it("give XLA's results", async () => {
    const differences = [];
    for (const { name, text, inputs, outputs } of programs) {
      const args = inputs.map(({ shape, data }) => ({ shape, data: data.map(fromPython) }));
      const results = [(await compiled(text)).get("main")(...args)].flat();
      expect(
        results.map(({ shape }) => shape),
        name,
      ).to.eql(outputs.map(({ shape }) => shape));
      outputs.forEach(({ data, isFloat }, n) => {
        const tolerance = !isFloat ? 0 : results[n].data instanceof Float64Array ? 1e-9 : 1e-4;
        const difference = firstDifference(results[n].data, data.map(fromPython), tolerance);
        if (difference) differences.push(`${name}, result ${n}: ${difference}`);
      });
    }
    expect(differences).to.eql([]);
  });
});
