// The custom calls by which StableHLO's test programs compare a result with the one they expect.
import { FLOAT_FORMATS, type FloatFormat } from "../../core/numbers/float-formats.js";
import { floatFromNumber } from "../../core/numbers/floats.js";
import type { HostFunction, ShapedArray } from "./values.js";

const MOST_STEPS = 3n;
const MOST_DIFFERENCE = 0.001;

const formats: Readonly<Record<string, FloatFormat | undefined>> = FLOAT_FORMATS;

/** How many floats lie between zero and a finite value, with its sign. */
function stepsFromZero(format: FloatFormat, value: number): bigint {
  const steps = floatFromNumber(format, Math.abs(value));
  return value < 0 ? -steps : steps;
}

/** `isNear` is asked of finite floats that differ. Without it they must be equal, and then a NaN matches nothing. */
function comparing(
  demand: string,
  isNear?: (actual: number, expected: number, format: FloatFormat) => boolean,
): HostFunction {
  return (actual: ShapedArray, expected: ShapedArray | undefined) => {
    const describe = ({ shape, elementType }: ShapedArray): string => [...shape, elementType].join("x");
    if (!expected || describe(actual) !== describe(expected)) throw new TypeError("expected two tensors of one type");
    const [, part] = /^complex<(.*)>$/.exec(actual.elementType) ?? [];
    const format = formats[part ?? actual.elementType];
    const matches = (x: number | bigint, y: number | bigint): boolean => {
      if (x === y || !isNear || !format || typeof x !== "number" || typeof y !== "number") return x === y;
      return Number.isFinite(x) && Number.isFinite(y) ? isNear(x, y, format) : Number.isNaN(x) && Number.isNaN(y);
    };
    for (let n = 0; n < actual.data.length; n++) {
      if (matches(actual.data[n], expected.data[n])) continue;
      const place = part ? `the ${n % 2 ? "imaginary" : "real"} part of element ${n >> 1}` : `element ${n}`;
      throw new Error(`${place} is ${actual.data[n]}, but must be ${demand}${expected.data[n]}`);
    }
  };
}

export const stablehloChecks: Readonly<Record<string, HostFunction>> = {
  "check.expect_eq": comparing(""),
  "check.expect_almost_eq": comparing(`within ${MOST_DIFFERENCE} of `, (x, y) => Math.abs(x - y) <= MOST_DIFFERENCE),
  "check.expect_close": comparing(`within ${MOST_STEPS} units in the last place of `, (x, y, format) => {
    const steps = stepsFromZero(format, x) - stepsFromZero(format, y);
    return -MOST_STEPS <= steps && steps <= MOST_STEPS;
  }),
};
