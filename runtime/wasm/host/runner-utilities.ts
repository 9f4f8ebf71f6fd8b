// The functions of MLIR's runner libraries that take no pointer. They print what those print.
import { elementNamed } from "./elements.js";
import { origins } from "./frames.js";
import type { HostFunction, ShapedArray } from "./values.js";

type Print = (text: string) => void;

const scratch = new DataView(new ArrayBuffer(8));

/** Six significant digits. At a tie JavaScript rounds up, and C to the even digit. */
function sixDigits(magnitude: number): string {
  const tie = /5e/.test(magnitude.toExponential(6)) && /^(\d\.\d{4}[02468])50*(e.*)/.exec(magnitude.toExponential(100));
  return tie ? tie[1] + tie[2] : magnitude.toExponential(5);
}

/** As C's `%g`. */
function formatFloat(value: number): string {
  scratch.setFloat64(0, value);
  const sign = scratch.getInt8(0) < 0 ? "-" : "";
  if (!Number.isFinite(value)) return sign + (Number.isNaN(value) ? "nan" : "inf");
  const rounded = sixDigits(Math.abs(value));
  const [digits, exponent] = rounded.split("e").map(Number);
  if (exponent >= -4 && exponent < 6) return sign + Number(rounded);
  return `${sign}${digits}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

function formatElement({ data, elementType }: ShapedArray, position: number): string {
  const at = (n: number): string => formatFloat(Number(data[n]));
  if (elementType.startsWith("complex")) return `(${at(2 * position)},${at(2 * position + 1)})`;
  if (elementType === "i8") return String.fromCharCode(Number(data[position]) & 0xff);
  if (elementType === "index") return String(BigInt.asUintN(64, BigInt(data[position])));
  return elementType.includes("f") ? at(position) : String(data[position]);
}

function printMetadata(print: Print, array: ShapedArray): void {
  const { base = 0, start = 0, strides = [] } = origins.get(array) ?? {};
  const { bytes, parts } = elementNamed(array.elementType);
  print(
    `Memref base@ = 0x${base.toString(16)} rank = ${array.shape.length} offset = ${(start - base) / (bytes * parts)}`,
  );
  print(` sizes = [${array.shape.join(", ")}] strides = [${strides.join(", ")}]`);
}

function printMemref(print: Print, array: ShapedArray): void {
  const shape = array.shape.length === 0 ? [1] : array.shape;
  let position = 0;
  function printFrom(dim: number): void {
    if (dim === shape.length) return print(formatElement(array, position++));
    const separator = dim === shape.length - 1 ? `, ${" ".repeat(dim + 1)}` : `, \n${" ".repeat(dim + 1)}`;
    print("[");
    for (let n = 0; n < shape[dim]; n++) {
      if (n > 0) print(separator);
      printFrom(dim + 1);
    }
    print("]");
  }
  printMetadata(print, array);
  print(" data = \n");
  printFrom(0);
  print("\n");
}

/** How many elements differ, or -1 if the shapes do. */
function verifyMemref(actual: ShapedArray, expected: ShapedArray): number {
  if (actual.shape.join() !== expected.shape.join()) return -1;
  const tolerance = { f32: 1e-6, f64: 1e-12 }[actual.elementType];
  const { parts } = elementNamed(actual.elementType);
  const wrong = new Set<number>();
  actual.data.forEach((value, n) => {
    const [got, wanted] = [Number(value), Number(expected.data[n])];
    const isRight = tolerance
      ? Math.abs(got - wanted) <= tolerance * Math.abs(wanted) && Number.isFinite(wanted)
      : value === expected.data[n];
    if (!isRight) wrong.add(Math.floor(n / parts));
  });
  return wrong.size;
}

const ELEMENT = "(I8|I16|I32|I64|Ind|F16|BF16|F32|F64|C32|C64)";
const PUNCTUATION: Readonly<Record<string, string>> = { Open: "( ", Close: " )", Comma: ", ", Newline: "\n" };

/** Each is given the function that prints and the part of the name that varies. */
const UTILITIES: readonly (readonly [pattern: string, make: (print: Print, variant: string) => HostFunction])[] = [
  ["printI64", (print) => (value: bigint) => print(String(value))],
  ["printU64", (print) => (value: bigint) => print(String(value < 0 ? BigInt.asUintN(64, value) : value))],
  ["print(F16|BF16|F32|F64)", (print) => (value: number) => print(formatFloat(value))],
  ["print(Open|Close|Comma|Newline)", (print, variant) => () => print(PUNCTUATION[variant])],
  ["printString", (print) => (text: ShapedArray<Uint8Array>) => print(new TextDecoder().decode(text.data))],
  ["printFlops", (print) => (flops: number) => print(`${(flops / 1e9).toFixed(6)} GFLOPS\n`)],
  [`printMemref\\dd${ELEMENT}`, (print) => (array: ShapedArray) => printMemref(print, array)],
  [`printMemref${ELEMENT}`, (print) => (array: ShapedArray) => (print("Unranked "), printMemref(print, array))],
  [
    `printMemrefShape${ELEMENT}`,
    (print) => (array: ShapedArray) => (print("Unranked "), printMetadata(print, array), print("\n")),
  ],
  [`verifyMemRef${ELEMENT}`, () => verifyMemref],
  [
    "stdSort(I64|F32|F64)",
    () => (count: bigint, array: ShapedArray<Float64Array>) => array.data.subarray(0, Number(count)).sort(),
  ],
  ["rtclock", () => () => (performance.timeOrigin + performance.now()) / 1e3],
  [
    "nanoTime",
    () => () => BigInt(Math.round(performance.timeOrigin * 1e6)) + BigInt(Math.round(performance.now() * 1e6)),
  ],
];

export function runnerUtility(name: string, print: Print): HostFunction | undefined {
  for (const [pattern, make] of UTILITIES) {
    const match = new RegExp(`^(?:_mlir_ciface_)?${pattern}$`).exec(name);
    if (match) return make(print, match[1]);
  }
  return undefined;
}
