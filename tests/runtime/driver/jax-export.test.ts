import { expect } from "chai";
import { readFileSync } from "node:fs";
import { DiagnosticError, printOperation } from "ods-ts";
import { loadInput, openInput, processInput } from "ods-ts/driver";
import { compile } from "ods-ts/run";
// Its `await` makes Mocha load this file as an ES module, so that what is imported later shares its runtime.
import "../../support/bundled.js";

const read = (name) => readFileSync(`tests/fixtures/bytecode/${name}`);

describe("what JAX's exported.serialize() writes", () => {
  for (const name of ["line.jax", "line.with-gradient.jax"]) {
    it(`gives the exported function of ${name}`, async () => {
      const { module } = await openInput({ name, bytes: read(name) });
      const { data } = (await compile(module)).get("main")({ shape: [3], data: [0, 1, 5] });
      expect([...data]).to.eql([1, 3, 11]);
    });

    it(`is read the same from a stream of ${name}`, async () => {
      const bytes = read(name);
      const pieces = Array.from(bytes, (byte) => Uint8Array.of(byte));
      const { output } = await processInput(await loadInput(name, pieces));
      expect(output.trim()).to.equal(printOperation((await openInput({ name, bytes })).module).trim());
    });
  }

  it("gives a located error if it is cut off before the end of its artifact", async () => {
    const bytes = read("line.jax");
    const start = bytes.indexOf("ML\xefR", 0, "latin1");
    const end = start + bytes.readUInt32LE(start - 4);
    for (let length = 4; length < end; length += 13) {
      const error = await openInput({ name: "cut", bytes: bytes.subarray(0, length) }).catch((thrown) => thrown);
      expect(error, `${length} bytes`).to.be.instanceOf(DiagnosticError);
    }
  });

  it("is not seen in a text that starts as it does", async () => {
    const bytes = Buffer.from(" \0\0\0func.func private @f()");
    const expected = await processInput({ name: "a", text: bytes.toString() });
    expect(await processInput(await loadInput("a", [bytes]))).to.eql(expected);
  });
});
