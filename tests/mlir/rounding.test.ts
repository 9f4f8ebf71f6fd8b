import { expect } from "chai";
import { execute, odsOpt, outputOf } from "../support/ir-fixtures.js";

/** The bits of the exponent and of the fraction. */
const FORMATS = { f16: [5n, 10n], f32: [8n, 23n], f64: [11n, 52n], f80: [15n, 63n], f128: [15n, 112n] };

/** The bits of the `ordinal`th float from zero. */
function bitsOf(type, ordinal, isNegative) {
  const [exponentBits, fractionBits] = FORMATS[type];
  const [exponent, fraction] = [ordinal >> fractionBits, BigInt.asUintN(Number(fractionBits), ordinal)];
  const high = (BigInt(isNegative) << exponentBits) | exponent;
  return ((type === "f80" ? (high << 1n) | BigInt(exponent > 0n) : high) << fractionBits) | fraction;
}

/** The ordinal in `wide` of the value that lies `quarters` of the way from a float of `narrow` to the next. */
function between(narrow, wide, ordinal, quarters) {
  const [[fromExponent, fromFraction], [toExponent, toFraction]] = [FORMATS[narrow], FORMATS[wide]];
  const exponent = ordinal >> fromFraction || 1n;
  const significand = (ordinal - ((exponent - 1n) << fromFraction)) * 4n + quarters;
  if (significand === 0n) return 0n;
  let scaled = significand << (toFraction - fromFraction - 2n);
  let biased = exponent - 2n ** (fromExponent - 1n) + 2n ** (toExponent - 1n);
  for (; biased > 1n && scaled < 1n << toFraction; biased--) scaled *= 2n;
  return ((biased - 1n) << toFraction) + scaled;
}

/** Whether each mode goes to the neighbour that is further from zero. */
const GOES_OUTWARDS = {
  upward: (quarters, isNegative) => quarters > 0n && !isNegative,
  downward: (quarters, isNegative) => quarters > 0n && isNegative,
  toward_zero: () => false,
  to_nearest_away: (quarters) => quarters >= 2n,
  to_nearest_even: (quarters, _isNegative, ordinal) => quarters + (ordinal % 2n) > 2n,
};

function samples(narrow, wide, mode) {
  const [exponentBits, fractionBits] = FORMATS[narrow];
  const infinity = (2n ** exponentBits - 1n) << fractionBits;
  const one = (2n ** (exponentBits - 1n) - 1n) << fractionBits;
  const wideInfinity = (2n ** FORMATS[wide][0] - 1n) << FORMATS[wide][1];
  return [false, true].flatMap((isNegative) => {
    const sample = (from, to) => [bitsOf(wide, from, isNegative), bitsOf(narrow, to, isNegative)];
    const finite = [0n, 1n, (1n << fractionBits) - 1n, one - 1n, one, one + 1n, infinity - 1n].flatMap((ordinal) =>
      [0n, 1n, 2n, 3n].map((quarters) =>
        sample(
          between(narrow, wide, ordinal, quarters),
          ordinal + BigInt(GOES_OUTWARDS[mode](quarters, isNegative, ordinal)),
        ),
      ),
    );
    const largest = sample(wideInfinity - 1n, infinity - 1n + BigInt(GOES_OUTWARDS[mode](3n, isNegative, 1n)));
    return [...finite, largest, sample(wideInfinity, infinity)];
  });
}

const integerFor = (type) => `i${type.replace(/\D/g, "")}`;

/** A function that prints 1 if its argument is rounded as expected, and a call of it for each sample. */
function checks(narrow, wide, mode) {
  const [from, to] = [wide, narrow].map(integerFor);
  const calls = samples(narrow, wide, mode).map(
    ([input, output], n) => `%in_${mode}${n} = arith.constant ${input} : ${from}
      %out_${mode}${n} = arith.constant ${output} : ${to}
      func.call @${mode}(%in_${mode}${n}, %out_${mode}${n}) : (${from}, ${to}) -> ()`,
  );
  const callee = `func.func @${mode}(%in: ${from}, %out: ${to}) {
      %exact = arith.bitcast %in : ${from} to ${wide}
      %rounded = arith.truncf %exact ${mode} : ${wide} to ${narrow}
      %bits = arith.bitcast %rounded : ${narrow} to ${to}
      %same = arith.cmpi eq, %bits, %out : ${to}
      %digit = arith.extui %same : i1 to i64
      func.call @printI64(%digit) : (i64) -> ()
      return
    }`;
  return { callee, calls };
}

const run = (text) => execute(outputOf(odsOpt(["--lower-to-llvm"], text)));

describe("lowered truncf under mlir-runner", () => {
  for (const [wide, narrow] of [
    ["f64", "f32"],
    ["f64", "f16"],
    ["f128", "f80"],
  ]) {
    it(`rounds ${wide} to ${narrow} in each mode`, () => {
      const parts = Object.keys(GOES_OUTWARDS).map((mode) => checks(narrow, wide, mode));
      const calls = parts.flatMap((part) => part.calls);
      const text = `func.func private @printI64(i64)
        ${parts.map(({ callee }) => callee).join("\n")}
        func.func @main() {\n${calls.join("\n")}\nreturn\n}`;
      expect(run(text)).to.equal("1".repeat(calls.length));
    });
  }

  it("rounds each element of a vector, and keeps a NaN", () => {
    const text = `func.func private @printI64(i64)
      func.func @up(%v: vector<2xf64>) -> vector<2xf32> {
        %r = arith.truncf %v upward : vector<2xf64> to vector<2xf32>
        return %r : vector<2xf32>
      }
      func.func @main() {
        %v = arith.constant dense<[1.0000000001, 0x7FF8000000000000]> : vector<2xf64>
        %r = func.call @up(%v) : (vector<2xf64>) -> vector<2xf32>
        %bits = llvm.bitcast %r : vector<2xf32> to i64
        func.call @printI64(%bits) : (i64) -> ()
        return
      }`;
    expect(run(text)).to.equal(String(0x7fc00000_3f800001n));
  });
});
