import { expect } from "chai";
import fc from "fast-check";
import {
  convertFloat,
  decodeFloat,
  FLOAT_FORMATS,
  floatFromDecimal,
  floatFromNumber,
  floatToNumber,
  roundToFloat,
} from "../../../runtime/core/numbers/index.js";
import { Context, parseAttribute } from "../../../runtime/index.js";

const { f16, f32, f64, f80, f128 } = FLOAT_FORMATS;
const RUNS = { seed: 1, numRuns: 2000 };

describe("exact floats", () => {
  it("rounds to f32 as the hardware does", () => {
    const nearF32 = fc.tuple(fc.double({ min: -2, max: 2, noNaN: true }), fc.float({ noNaN: true }));
    const property = fc.property(nearF32, ([factor, magnitude]) => {
      const value = magnitude * (1 + factor);
      const narrowed = convertFloat(f64, f32, floatFromNumber(f64, value));
      return Object.is(floatToNumber(f32, narrowed), Math.fround(value));
    });
    fc.assert(property, RUNS);
  });

  it("reads decimals as JavaScript does", () => {
    const digits = fc.bigInt({ min: 0n, max: 10n ** 19n });
    const property = fc.property(digits, fc.integer({ min: -350, max: 320 }), (whole, exponent) => {
      return floatToNumber(f64, floatFromDecimal(f64, false, whole, exponent)) === Number(`${whole}e${exponent}`);
    });
    fc.assert(property, RUNS);
  });

  it("takes every number of the narrow formats to a wide one and back", () => {
    for (const format of Object.values(FLOAT_FORMATS).filter(({ width }) => width <= 8)) {
      for (let bits = 0n; bits < 2 ** format.width; bits++) {
        if (decodeFloat(format, bits).kind === "nan") continue;
        for (const wide of [f80, f128])
          expect(convertFloat(wide, format, convertFloat(format, wide, bits))).to.equal(bits);
      }
    }
  });

  it("rounds a tie to the even neighbour, and overflows to infinity", () => {
    const round = (negative: boolean, value: bigint) => floatToNumber(f16, roundToFloat(f16, negative, value, 1n));
    expect([round(false, 2049n), round(true, 2049n), round(false, 2051n)]).to.deep.equal([2048, -2048, 2052]);
    expect([round(false, 65519n), round(false, 65520n)]).to.deep.equal([65504, Infinity]);
  });

  it("keeps a NaN's sign and payload in a conversion, and makes it quiet", () => {
    expect(convertFloat(f32, f64, 0xff800001n)).to.equal(0xfff8000020000000n);
  });
});

describe("decimal literals", () => {
  const context = new Context([]);
  const bitsOf = (text) => parseAttribute(context, text).bits;

  for (const [name, format] of Object.entries(FLOAT_FORMATS)) {
    it(`round once to ${name}, however close to a tie they are`, () => {
      const one = floatFromNumber(format, 1);
      for (const below of [one, one + 1n]) {
        // The point halfway to the next value, as an exact decimal with many places.
        const { significand, exponent } = decodeFloat(format, below);
        const tie = ((2n * significand + 1n) * 10n ** 200n) >> BigInt(1 - exponent);
        expect(bitsOf(`${tie - 1n}.0e-200 : ${name}`)).to.equal(below);
        expect(bitsOf(`${tie + 1n}.0e-200 : ${name}`)).to.equal(below + 1n);
        expect(bitsOf(`${tie}.${"0".repeat(20_000)}1e-200 : ${name}`)).to.equal(below + 1n);
        if (format.fractionBits > 0) expect(bitsOf(`${tie}.0e-200 : ${name}`)).to.equal(below + (below & 1n));
      }
    });
  }

  for (const [text, printed] of [
    ["dense<[16777217.0000000001, 1.0]> : tensor<2xf32>", "dense<[0x4B800001, 1.000000e+00]> : tensor<2xf32>"],
    ["array<f32: -16777217.0000000001>", "array<f32: 0xCB800001>"],
    [
      "dense<(0.0, 16777217.0000000001)> : tensor<complex<f32>>",
      "dense<(0.000000e+00,0x4B800001)> : tensor<complex<f32>>",
    ],
    ["65519.99999999999999999 : f16", "6.550400e+04 : f16"],
    ["0.1 : f80", "0x3FFBCCCCCCCCCCCCCCCD : f80"],
    ["0.1 : f128", "0x3FFB999999999999999999999999999A : f128"],
    ["6.5e-4966 : f128", "0x1 : f128"],
    ["1.0e99999999999 : f128", "0x7FFF0000000000000000000000000000 : f128"],
    ["-1.0e-99999999999 : f128", "-0.000000e+00 : f128"],
    ["0.e99999999999 : f16", "0.000000e+00 : f16"],
  ]) {
    it(`reads ${text}`, () => expect(String(parseAttribute(context, text))).to.equal(printed));
  }
});
