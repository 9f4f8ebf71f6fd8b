import { expect } from "chai";
import fc from "fast-check";
import { spawnSync } from "node:child_process";
import { convertFloat, FLOAT_FORMATS } from "../../runtime/core/numbers/index.js";
import { parseAttribute } from "../runtime/syntax/parse.js";
import { INVALID, VALID } from "../runtime/syntax/snippets.js";

/** What mlir-opt prints for each attribute, or undefined where it refuses one. */
function printedByMlir(attributes: readonly string[]) {
  const input = attributes.map((text, i) => `"t.op${i}"() {a = {b = ${text}}} : () -> ()\n`).join("// -----\n");
  const flags = ["--allow-unregistered-dialect", "--mlir-print-local-scope", "--split-input-file"];
  const { stdout, error, signal } = spawnSync("mlir-opt-22", flags, { input, encoding: "utf8", maxBuffer: 2 ** 26 });
  expect(error ?? signal).to.equal(null);
  const matches = stdout.matchAll(/"t\.op(\d+)"\(\) \{a = \{b = (.*)\}\} : \(\) -> \(\)/g);
  const printed = new Map(Array.from(matches, ([, i, text]) => [Number(i), text]));
  return attributes.map((_, i) => printed.get(i));
}

function expectAgreement(attributes: readonly string[]) {
  printedByMlir(attributes).forEach((printed, i) => {
    expect(String(parseAttribute(attributes[i])), attributes[i]).to.equal(printed);
  });
}

describe("builtin syntax against mlir-opt", () => {
  it("prints the valid snippets alike", () => {
    expectAgreement(VALID.map(([input]) => input));
  });

  it("refuses the invalid snippets too", () => {
    const inputs = INVALID.map(([input]) => input);
    const [control, ...printed] = printedByMlir(["i1", ...inputs]);
    expect(control).to.equal("i1");
    expect(inputs.filter((_, i) => printed[i] !== undefined)).to.deep.equal([]);
  });

  for (const [name, format] of Object.entries(FLOAT_FORMATS)) {
    it(`reads and prints ${name} alike`, () => {
      const patterns =
        format.width <= 8
          ? Array.from({ length: 2 ** format.width }, (_, bits) => BigInt(bits))
          : fc.sample(fc.bigInt({ min: 0n, max: 2n ** BigInt(format.width) - 1n }), { seed: 1, numRuns: 200 });
      // Beyond what f64 holds, MLIR prints decimals that it reads back as other values; we print the bits.
      const widen = (bits: bigint) => convertFloat(FLOAT_FORMATS.f64, format, BigInt.asUintN(64, bits));
      const kept = format.width > 64 ? patterns.map(widen) : patterns;
      const decimals = fc
        .sample(fc.tuple(fc.nat(999), fc.nat(99999), fc.integer({ min: -12, max: 9 })), { seed: 1, numRuns: 200 })
        // MLIR rounds a decimal to f64 first, so a wider format gets only decimals that f64 holds exactly.
        .map(([whole, fraction, exponent]) =>
          format.width > 64 ? (whole + fraction / 1024).toFixed(10) : `${whole}.${fraction}e${exponent}`,
        );
      expectAgreement(
        [...kept.map((bits) => `0x${bits.toString(16)}`), ...decimals].map((text) => `${text} : ${name}`),
      );
    });
  }

  it("simplifies affine expressions alike", () => {
    const factor = fc.constantFrom("s0", "s1", "-2", "-1", "0", "1", "2", "3", "4", "8");
    const { expression } = fc.letrec<{ expression: string }>((tie) => ({
      expression: fc.oneof(
        { maxDepth: 4 },
        fc.oneof(fc.constantFrom("d0", "d1"), factor),
        fc
          .tuple(tie("expression"), fc.constantFrom("+", "-"), tie("expression"))
          .map((parts) => `(${parts.join(" ")})`),
        fc
          .tuple(tie("expression"), fc.constantFrom("*", "mod", "floordiv", "ceildiv"), factor)
          .map((parts) => `(${parts.join(" ")})`),
      ),
    }));
    const samples = fc.sample(expression, { seed: 1, numRuns: 2000 });
    expectAgreement(samples.map((text) => `affine_map<(d0, d1)[s0, s1] -> (${text})>`));
  });
});
