import { expect } from "chai";
import { chunksOf, code, expectedFor, mlirFixtures, mlirOpt, odsOpt, SEPARATOR } from "../support/ir-fixtures.js";

const differs = (chunk) => chunk.includes("// DIFFERS:");

/** The output for each chunk; that of a chunk with an error is empty. */
const outputs = (tool, flags, chunks) =>
  chunks.length === 0 ? [] : chunksOf(tool(["--split-input-file", ...flags], chunks.join(SEPARATOR)).stdout).map(code);

describe("IR fixtures under mlir-opt", () => {
  for (const { name, text, flags } of mlirFixtures("valid")) {
    it(`${name} prints the same`, () => {
      const chunks = chunksOf(text).filter((chunk) => !differs(chunk));
      expect(outputs(mlirOpt, flags, chunks)).to.deep.equal(chunks.map(code));
      const generic = [...flags, "--mlir-print-op-generic"];
      expect(outputs(odsOpt, generic, chunks)).to.deep.equal(outputs(mlirOpt, generic, chunks));
    });
  }

  for (const { name, text, flags } of mlirFixtures("invalid")) {
    it(`${name} is rejected`, () => {
      const chunks = chunksOf(text).filter((chunk) => !differs(chunk));
      expect(outputs(mlirOpt, flags, chunks)).to.deep.equal(chunks.map(() => ""));
    });
  }

  for (const fixture of mlirFixtures("pass")) {
    it(`${fixture.name} gives the same IR`, () => {
      const chunks = chunksOf(fixture.text);
      const shared = (list) => list.filter((_, index) => !differs(chunks[index]));
      expect(outputs(mlirOpt, fixture.flags, shared(chunks))).to.deep.equal(
        shared(chunksOf(expectedFor(fixture))).map(code),
      );
    });
  }
});
