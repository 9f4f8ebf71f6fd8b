// The results of a run, as text.
import { FLOAT_FORMATS, floatFromNumber } from "../core/numbers/index.js";
import { isFloatName } from "../wasm/host/elements.js";
import type { ShapedArray } from "../wasm/host/values.js";

/** The fewest digits that are read back as the same value of the type. */
function formatNumber(value: number | bigint, type: string): string {
  if (type === "i1") return String(value === 1);
  if (typeof value === "bigint" || !isFloatName(type)) return String(value);
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : value < 0 ? "-inf" : "inf";
  if (Object.is(value, -0)) return "-0";
  if (type === "f64" || (Number.isInteger(value) && Math.abs(value) < 2 ** 24)) return String(value);
  const round = type === "f32" ? Math.fround : (number: number): bigint => floatFromNumber(FLOAT_FORMATS[type], number);
  for (let digits = 1; ; digits++) {
    const short = Number(value.toPrecision(digits));
    if (round(short) === round(value)) return String(short);
  }
}

/** Prints nested lists, with a line for each innermost one. A number has no brackets. */
export function printResult({ shape, data, elementType }: ShapedArray, print: (text: string) => void): void {
  const [, part] = /^complex<(.*)>$/.exec(elementType) ?? [];
  let position = 0;
  const next = (): string => formatNumber(data[position++], part ?? elementType);
  function printFrom(dim: number): void {
    if (dim === shape.length) return print(part ? `(${next()}, ${next()})` : next());
    print("[");
    for (let n = 0; n < shape[dim]; n++) {
      if (n > 0) print(dim === shape.length - 1 ? ", " : `,\n${" ".repeat(dim + 1)}`);
      printFrom(dim + 1);
    }
    print("]");
  }
  printFrom(0);
  print("\n");
}
