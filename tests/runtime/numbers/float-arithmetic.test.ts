import { expect } from "chai";
import fc from "fast-check";
import * as exact from "../../../runtime/core/numbers/float-arithmetic.js";
import { FLOAT_FORMATS, floatFromNumber, floatToNumber } from "../../../runtime/core/numbers/index.js";

const { f32, f64, f128 } = FLOAT_FORMATS;
const RUNS = { seed: 1, numRuns: 1500 };
const REFERENCES = {
  addFloats: (a, b) => a + b,
  subtractFloats: (a, b) => a - b,
  multiplyFloats: (a, b) => a * b,
  divideFloats: (a, b) => a / b,
  floatRemainder: (a, b) => a % b,
  floatMaximum: Math.max,
  floatMinimum: Math.min,
  floatMaxNum: (a, b) => (Number.isNaN(a) ? b : Number.isNaN(b) ? a : Math.max(a, b)),
  floatMinNum: (a, b) => (Number.isNaN(a) ? b : Number.isNaN(b) ? a : Math.min(a, b)),
};
const special = fc.constantFrom(0, -0, 1, -1, Infinity, -Infinity, NaN);
const doubles = fc.oneof(special, fc.double(), fc.double({ min: -8, max: 8 }), fc.float(), fc.integer());

describe("exact float arithmetic", () => {
  for (const [name, reference] of Object.entries(REFERENCES)) {
    // An f64 has over twice the precision of an f32, so rounding twice does no harm.
    for (const [format, round] of [
      [f64, (value) => value],
      [f32, Math.fround],
    ]) {
      it(`${name} agrees with the hardware at ${format.width} bits`, () => {
        const property = fc.property(doubles.map(round), doubles.map(round), (a, b) => {
          const bits = exact[name](format, floatFromNumber(format, a), floatFromNumber(format, b));
          return Object.is(floatToNumber(format, bits), round(reference(a, b)));
        });
        fc.assert(property, RUNS);
      });
    }
  }

  it("orders as JavaScript does", () => {
    const property = fc.property(doubles, doubles, (a, b) => {
      const expected = a < b ? "less" : a > b ? "greater" : a === b ? "equal" : "unordered";
      return exact.compareFloats(f64, floatFromNumber(f64, a), floatFromNumber(f64, b)) === expected;
    });
    fc.assert(property, RUNS);
  });

  it("narrows only what survives it", () => {
    const property = fc.property(doubles, (value) => {
      const expected = Object.is(Math.fround(value), value) ? floatFromNumber(f32, value) : undefined;
      return exact.convertFloatExactly(f64, f32, floatFromNumber(f64, value)) === expected;
    });
    fc.assert(property, RUNS);
  });

  it("multiplies integers exactly in f128", () => {
    const factors = fc.bigInt(-(2n ** 56n), 2n ** 56n);
    const property = fc.property(factors, factors, (a, b) => {
      const product = exact.multiplyFloats(f128, exact.floatFromInteger(f128, a), exact.floatFromInteger(f128, b));
      return exact.truncateFloat(f128, product) === a * b;
    });
    fc.assert(property, RUNS);
  });

  it("has no answer where the format has none", () => {
    const { f4E2M1FN, f8E8M0FNU } = FLOAT_FORMATS;
    const one = floatFromNumber(f8E8M0FNU, 1);
    expect(exact.divideFloats(f4E2M1FN, 0n, 0n)).to.equal(undefined);
    expect(exact.subtractFloats(f8E8M0FNU, one, one)).to.equal(undefined);
    expect(exact.floatFromInteger(f8E8M0FNU, -1n)).to.equal(undefined);
  });
});
