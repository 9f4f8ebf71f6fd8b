// A product and a sum that are rounded once. WebAssembly has no such instruction.
import type { Code } from "../binary/code.js";
import type { Operand } from "../binary/operands.js";
import type { FunctionEmitter } from "./function.js";

/** Within this range of magnitudes, no step below overflows or loses bits to underflow. */
const SAFE_LIMIT = 2 ** 400;

/** The rounded sum, and what rounding it lost. */
function exactSum(code: Code, a: Operand, b: Operand): [sum: Operand, error: Operand] {
  const sum = code.op("add", a, b);
  const fromB = code.op("sub", sum, a);
  return [sum, code.op("add", code.op("sub", a, code.op("sub", sum, fromB)), code.op("sub", b, fromB))];
}

/** The same for a product, by Dekker's method: halves of 26 bits multiply exactly. */
function exactProduct(code: Code, a: Operand, b: Operand): [product: Operand, error: Operand] {
  const [[aHigh, aLow], [bHigh, bLow]] = [a, b].map((factor) => {
    const scaled = code.op("mul", factor, 2 ** 27 + 1);
    const high = code.op("sub", scaled, code.op("sub", scaled, factor));
    return [high, code.op("sub", factor, high)];
  });
  const product = code.op("mul", a, b);
  const pairs = [
    [aHigh, bHigh],
    [aHigh, bLow],
    [aLow, bHigh],
    [aLow, bLow],
  ];
  return [
    product,
    pairs.reduce((error, [x, y]) => code.op("add", error, code.op("mul", x, y)), code.op("neg", product)),
  ];
}

/** Of the two neighbours of an inexact sum, the one with an odd last bit. Rounding that again is as good as once. */
function addToOdd(code: Code, a: Operand, b: Operand): Operand {
  const [sum, error] = exactSum(code, a, b);
  const bits = code.reinterpret("i64", sum);
  const wasRaised = code.op("shr_u", code.op("xor", bits, code.reinterpret("i64", error)), 63);
  const odd = code.op("or", code.op("sub", bits, wasRaised), 1);
  return code.reinterpret("f64", code.select(code.op("gt", code.op("abs", error), 0), odd, bits));
}

/** For `f64` values of a narrower type, whose product is exact. The result is still to be rounded to that type. */
export const narrowFma = (code: Code, a: Operand, b: Operand, c: Operand): Operand =>
  addToOdd(code, code.op("mul", a, b), c);

/** Follows Boldo and Melquiond, "Emulation of FMA and correctly rounded sums: proved algorithms using rounding to odd". */
export function doubleFma({ code: caller, program }: FunctionEmitter, ...args: readonly Operand[]): Operand {
  return program.callHelper(caller, "fma", ["f64"], args, (code, a, b, c) => {
    code.if(code.op("or", code.op("eq", a, 0), code.op("eq", b, 0)), () =>
      code.return([code.op("add", code.op("mul", a, b), c)]),
    );
    const [isSafeA, isSafeB, isSafeC] = [a, b, c].map((value) => {
      const magnitude = code.op("abs", value);
      return code.op("and", code.op("lt", magnitude, SAFE_LIMIT), code.op("gt", magnitude, 1 / SAFE_LIMIT));
    });
    const isSafe = code.op("and", code.op("and", isSafeA, isSafeB), code.op("or", isSafeC, code.op("eq", c, 0)));
    code.if(code.op("eqz", isSafe), () => code.return(program.callLibrary(code, "fma", ["f64"], a, b, c)));
    const [product, productError] = exactProduct(code, a, b);
    const [sum, sumError] = exactSum(code, c, product);
    return [code.op("add", sum, addToOdd(code, sumError, productError))];
  })[0];
}
