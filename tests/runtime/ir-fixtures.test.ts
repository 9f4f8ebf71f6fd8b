import { expect } from "chai";
import { formatDiagnostics } from "ods-ts";
import { processInput } from "ods-ts/driver";
import { parseOptions } from "../../runtime/cli/options.js";
import { chunksOf, code, expectedFor, irFixtures } from "../support/ir-fixtures.js";

/** What ods-opt prints. Starting the command takes far longer than a fixture does, so its parts are called. */
async function output(flags, text) {
  const options = await parseOptions(["--split-input-file", ...flags], async () => []);
  const { output, diagnostics } = await processInput({ name: "<stdin>", text }, options);
  expect(formatDiagnostics(diagnostics.filter(({ severity }) => severity === "error"))).to.equal("");
  return output;
}

const codeOf = (text) => chunksOf(text).map(code).join("\n-----\n");

describe("IR fixtures", () => {
  for (const { name, text, flags } of irFixtures("valid")) {
    it(`${name} prints back, also through the generic form`, async () => {
      expect(codeOf(await output(flags, text))).to.equal(codeOf(text));
      const generic = await output([...flags, "--mlir-print-op-generic"], text);
      expect(codeOf(await output(flags, generic))).to.equal(codeOf(text));
    });
  }

  for (const { name, text, flags } of irFixtures("invalid")) {
    it(`${name} gives the errors that it expects`, async () => {
      for (const chunk of chunksOf(text)) expect(chunk).to.contain("expected-error");
      await output([...flags, "--verify-diagnostics"], text);
    });
  }

  for (const fixture of irFixtures("pass")) {
    it(`${fixture.name} gives the expected IR`, async () => {
      expect(codeOf(await output(fixture.flags, fixture.text))).to.equal(codeOf(expectedFor(fixture)));
    });
  }
});
