import { expect } from "chai";
import { printOperation } from "ods-ts";
import { openInput } from "ods-ts/driver";
import { compile } from "ods-ts/run";
import { firstDifference, fromPython, python } from "../support/jax.js";
import { parse } from "../support/running.js";

async function differences({ name, inputs, outputs }, module) {
  const args = inputs.map(({ shape, data }) => ({ shape, data: data.map(fromPython) }));
  const results = [(await compile(module)).get("main")(...args)].flat();
  expect(
    results.map(({ shape }) => shape),
    name,
  ).to.eql(outputs.map(({ shape }) => shape));
  return outputs.flatMap(({ data, isFloat }, n) => {
    const tolerance = !isFloat ? 0 : results[n].data instanceof Float64Array ? 1e-9 : 1e-4;
    const difference = firstDifference(results[n].data, data.map(fromPython), tolerance);
    return difference ? [`${name}, result ${n}: ${difference}`] : [];
  });
}

describe("programs that JAX exports", function () {
  this.timeout(600_000);
  let programs;
  before(() => (programs = python("tests/jax/programs.py")));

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

  const forms = {
    text: ({ text }) => parse(text),
    artifact: async ({ name, artifact }) => (await openInput({ name, bytes: Buffer.from(artifact, "base64") })).module,
  };
  for (const [form, open] of Object.entries(forms)) {
    it(`give XLA's results from their ${form}`, async () => {
      const found = [];
      for (const program of programs) found.push(...(await differences(program, await open(program))));
      expect(found).to.eql([]);
    });
  }
});
