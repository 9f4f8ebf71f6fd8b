// The arguments of a call, from what was typed: a number, or lists of numbers in brackets.
import { elementNamed, isFloatName, newElements } from "../../../runtime/wasm/host/elements.js";
import type { Slot } from "../../../runtime/wasm/host/manifest.js";
import type { RunInput } from "../../../runtime/wasm/host/values.js";
import { MAX_ARGUMENT_ELEMENTS } from "../limits.js";

const SPECIAL_FLOATS: ReadonlyMap<string, number> = new Map([
  ["inf", Infinity],
  ["-inf", -Infinity],
  ["nan", NaN],
]);

function numberOf(word: string, type: string): number | bigint {
  if (type === "i1" && (word === "true" || word === "false")) return Number(word === "true");
  if (!isFloatName(type)) {
    if (/^([-+]?\d+|0x[\da-f]+)$/i.test(word)) return BigInt(word);
    throw new Error(`'${word}' is not an integer`);
  }
  if (Number.isNaN(Number(word)) && !SPECIAL_FLOATS.has(word)) throw new Error(`'${word}' is not a number`);
  return SPECIAL_FLOATS.get(word) ?? Number(word);
}

/** A complex number is one word, with its parentheses. */
function parseLists(text: string): { shape: number[]; words: string[] } {
  let level: unknown[];
  try {
    level = [JSON.parse(text.replace(/\([^()]*\)|[^\s,[\]]+/g, (word) => JSON.stringify(word)))];
  } catch {
    throw new Error("write a number, or lists such as [[1, 2], [3, 4]]");
  }
  const shape: number[] = [];
  while (level.some(Array.isArray)) {
    const length = Array.isArray(level[0]) ? level[0].length : -1;
    if (!level.every((item) => Array.isArray(item) && item.length === length))
      throw new Error("its lists differ in length");
    shape.push(length);
    level = level.flat();
  }
  return { shape, words: level.map(String) };
}

function partsOf(word: string, element: string): (number | bigint)[] {
  const [, part] = /^complex<(.*)>$/.exec(element) ?? [];
  if (part === undefined) return [numberOf(word, element)];
  const [, real = word, imaginary = "0"] = /^\(\s*([^\s,]+)\s*,\s*([^\s,]+)\s*\)$/.exec(word) ?? [];
  return [numberOf(real, part), numberOf(imaginary, part)];
}

/** One number fills a whole tensor, memref or vector, whose dynamic sizes are then 1. */
export function parseArgument(text: string, slot: Slot): RunInput {
  if (slot.kind === "opaque") throw new Error("a value of this type cannot be given");
  const written = parseLists(text);
  const numbers = written.words.flatMap((word) => partsOf(word, slot.element));
  if (slot.kind === "scalar") {
    if (written.shape.length > 0) throw new Error("write one number, not a list");
    return numbers.length === 2 ? [Number(numbers[0]), Number(numbers[1])] : numbers[0];
  }
  const shape = written.shape.length > 0 ? written.shape : (slot.shape?.map((size) => size ?? 1) ?? []);
  const count = shape.reduce((product, size) => product * size, 1);
  if (count > MAX_ARGUMENT_ELEMENTS) throw new Error(`it has more than ${MAX_ARGUMENT_ELEMENTS} elements`);
  // Going through memory checks each number's range, and gives it the form that the array takes.
  const element = elementNamed(slot.element);
  const cell = new DataView(new ArrayBuffer(element.bytes));
  const stored = numbers.map((number) => (element.write(cell, 0, number), element.read(cell, 0)));
  const data = newElements(element, count);
  for (let n = 0; n < data.length; n++) data[n] = stored[n % stored.length];
  return { shape, data };
}
