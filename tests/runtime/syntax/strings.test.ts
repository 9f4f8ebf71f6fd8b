import { expect } from "chai";
import fc from "fast-check";
import { bytesToString, compareStrings, quoteString, stringToBytes } from "../../../runtime/core/syntax/index.js";
import { parserOf } from "./parse.js";

const piece = fc.oneof(
  fc.uint8Array({ maxLength: 3 }),
  fc.string({ unit: "binary", maxLength: 2 }).map((text) => Buffer.from(text)),
  fc.constantFrom("efbbbf", "efbfbd", "eda080", "c080", "f0908280").map((hex) => Buffer.from(hex, "hex")),
);
const bytes = fc.array(piece, { maxLength: 5 }).map((pieces) => new Uint8Array(Buffer.concat(pieces)));

describe("strings as bytes", () => {
  it("keeps UTF-8 as characters, and other bytes as lone surrogates", () => {
    expect(bytesToString(Uint8Array.of(0xc3, 0xa9, 0xc3, 0x41))).to.equal("é\udcc3A");
  });

  it("keeps any bytes, also through a literal", () => {
    const property = fc.property(bytes, (original) => {
      const text = bytesToString(original);
      expect(stringToBytes(text)).to.deep.equal(original);
      expect(parserOf(quoteString(text)).parseString()).to.equal(text);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("orders by bytes", () => {
    const property = fc.property(bytes, bytes, (a, b) => {
      expect(Math.sign(compareStrings(bytesToString(a), bytesToString(b)))).to.equal(Buffer.compare(a, b));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
