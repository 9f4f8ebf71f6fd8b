import { expect } from "chai";
import { printOperation } from "ods-ts";
import { writeBytecode } from "ods-ts/bytecode";
import { openInput } from "ods-ts/driver";
import { chunksOf, code, jaxFixtures } from "../support/ir-fixtures.js";
import { python } from "../support/jax.js";
import { parse } from "../support/running.js";

function chunksForJax(kind) {
  const chunks = jaxFixtures(kind)
    .flatMap(({ text }) => chunksOf(text))
    .filter((chunk) => !chunk.includes("// DIFFERS:"));
  expect(chunks).not.to.eql([]);
  return chunks;
}

/** Each chunk with what JAX prints, which is empty if it finds an error. */
function printedByJax(kind) {
  const chunks = chunksForJax(kind);
  return python("tests/jax/reference.py", ["print"], chunks).map((printed, n) => ({ chunk: chunks[n], ...printed }));
}

describe("IR fixtures under JAX", () => {
  it("print the same, in both forms", () => {
    for (const { chunk, custom, generic } of printedByJax("valid")) {
      expect(code(custom)).to.equal(code(chunk));
      expect(code(printOperation(parse(chunk), { generic: true }))).to.equal(code(generic));
    }
  });

  it("come back from bytecode that JAX has read and written", async () => {
    const chunks = chunksForJax("valid");
    const ours = chunks.map((chunk) => Buffer.from(writeBytecode(parse(chunk))).toString("base64"));
    for (const [n, theirs] of python("tests/jax/reference.py", ["rewrite"], ours).entries()) {
      const { module } = await openInput({ name: "theirs", bytes: Buffer.from(theirs, "base64") });
      expect(code(printOperation(module))).to.equal(code(chunks[n]));
    }
  });

  it("are rejected if they are invalid", () => {
    expect(printedByJax("invalid").flatMap(({ custom }) => custom || [])).to.eql([]);
  });
});
