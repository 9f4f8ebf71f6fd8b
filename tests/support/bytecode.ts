// Files of bytecode for tests: the stored ones, and ones that are put together by hand to be wrong in one way.
import { readFileSync } from "node:fs";
import { Context, parseModule, printOperation } from "ods-ts";
import { bundledDialects } from "./bundled.js";
import { fixture } from "./user-project.js";

export const storedBytes = (name) => new Uint8Array(readFileSync(fixture(`bytecode/${name}`)));
const onDemand = {
  names: bundledDialects.map(({ name }) => name),
  get: (name) => bundledDialects[onDemand.names.indexOf(name)],
};
export const newContext = () => new Context([], { allowUnregistered: true, onDemand });
export const parsed = (text) => parseModule(newContext(), text, { fileName: "<stdin>" });
export const exactText = (module) => printOperation(module, { generic: true, debugInfo: true });

export function varInt(value) {
  const length = Math.max(1, Math.ceil(value.toString(2).length / 7));
  const bits = ((BigInt(value) << 1n) | 1n) << BigInt(length - 1);
  return Array.from({ length }, (_, at) => Number((bits >> BigInt(8 * at)) & 255n));
}

export const varInts = (...values) => values.flatMap(varInt);
const section = (id, bytes) => [id, ...varInt(bytes.length), ...bytes];
const ascii = (text) => [...Buffer.from(text), 0];

/** The op `my.op` at the location #0, with the given parts after that. */
export const storedOp = (parts, ...rest) => [...varInt(0), parts, ...varInt(0), ...rest.flat()];

/** A file of version 6. Attribute #0 is the unknown location, and `attributes` follow it. String #3 is `text`. */
export function assembled({ attributes = [], types = [], ir, text = "text" }) {
  const strings = ["builtin", "my", "op", text].map(ascii);
  const lists = [[varInt(15), ...attributes], types];
  const groups = lists.flatMap((list) => list.flatMap((entry) => varInts(0, 1, entry.length * 2 + 1)));
  return Uint8Array.from([
    ...[0x4d, 0x4c, 0xef, 0x52, ...varInt(6), ...ascii("test")],
    ...section(1, varInts(2, 0, 2, 1, 1, 1, 4)),
    ...section(3, [...varInts(lists[0].length, types.length), ...groups]),
    ...section(2, lists.flat(2)),
    ...section(4, ir),
    ...section(0, [...varInts(4, ...strings.map(({ length }) => length).reverse()), ...strings.flat()]),
    ...section(8, varInt(0)),
  ]);
}
