// `--verify-roundtrip`: what is printed must be read back as the same IR.
import { hashOf } from "../core/attributes/bytes.js";
import type { Attribute } from "../core/attributes/index.js";
import type { Context } from "../core/ir/context.js";
import type { Operation } from "../core/ir/operation.js";
import { DiagnosticError, hint, Printer } from "../core/syntax/index.js";
import { parseSource } from "../text/parse.js";
import { printVerified } from "../text/print.js";
import { textOf } from "./input.js";
import type { InputReader } from "./open-input.js";
import { bytesOf, printPieces } from "./output.js";

/** Weights may be too long for a text. */
class OutlinePrinter extends Printer {
  override hexDigitsOf(bytes: Uint8Array): string {
    return `${hashOf(bytes, 1)} ${hashOf(bytes, 2)}`;
  }
}

/** A format may leave out an attribute that has its default value, so such a one counts as absent. */
function statedAttributes(op: Operation): [string, Attribute][] {
  const attributes = op.attributes;
  op.info.properties.forEach(({ name }, slot) => {
    if (op.slots[slot] === op.info.defaultOf(slot)) attributes.delete(name);
  });
  return [...attributes].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Each op with a text of all but its location. The two sides have contexts of their own, so only text compares. */
function outline(root: Operation): [Operation, string][] {
  const numbers = new Map<object, number>();
  const numberOf = (item: object): number => numbers.get(item) ?? numbers.set(item, numbers.size).size - 1;
  const entries: [Operation, string][] = [];
  root.walk((op) => {
    const printer = new OutlinePrinter(op.context);
    const blocks = op.regions.flatMap((region) => region.blocks);
    const values = [...op.operands, ...op.results, ...blocks.flatMap((block) => block.arguments)];
    const wiring = [...values, ...op.successors, ...blocks, op.block ?? op].map(numberOf);
    const sizes = op.regions.map((region) => region.blocks.map((block) => block.arguments.length));
    printer.write(JSON.stringify([op.name, op.operandCount, op.resultCount, wiring, sizes]));
    printer.printTypeList(values.map(({ type }) => type));
    printer.printAttributeDictionary(statedAttributes(op));
    entries.push([op, printer.toString()]);
  }, "pre");
  return entries;
}

function readBackText(root: Operation, form: string, context: Context): Operation {
  const pieces = printPieces(root, { generic: form === "generic", debugInfo: true }, printVerified);
  const source = textOf("<printed>", bytesOf(pieces));
  try {
    return parseSource(context, source, { implicitModule: false });
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    const [{ message, location }] = error.diagnostics;
    const line = source.text.split("\n")[(location.findFileLocation()?.line ?? 0) - 1]?.trim();
    const notes = line ? [hint(root.location, `the printed line is: ${line}`)] : [];
    throw root.error(`is printed in a ${form} form that cannot be read: ${message}`, notes);
  }
}

function readBackBytecode(root: Operation, reader: InputReader): Operation {
  const bytes = reader.bytecode.writeBytecode(root, { verify: false });
  try {
    return reader.bytecode.readUnverified(reader.newContext(), "<written>", bytes, {
      implicitModule: false,
      share: true,
    });
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    throw root.error(`is written as bytecode that cannot be read: ${error.diagnostics[0].message}`);
  }
}

/** Tries each form of IR that verifies. Throws a DiagnosticError at the first op that comes back changed. */
export function verifyRoundTrip(root: Operation, reader: InputReader): void {
  const expected = outline(root);
  for (const form of ["generic", "custom", "bytecode"]) {
    const copy = form === "bytecode" ? readBackBytecode(root, reader) : readBackText(root, form, reader.newContext());
    const actual = outline(copy);
    const index = expected.findIndex(([, description], at) => description !== actual[at]?.[1]);
    if (index < 0 && actual.length === expected.length) continue;
    const [op] = expected[Math.max(index, 0)];
    const other = actual.at(index < 0 ? expected.length : index)?.[0];
    const shown = other && printVerified(other, { generic: true, localScope: true, skipRegions: true });
    const notes = shown ? [hint(op.location, `it comes back as: ${shown}`)] : [];
    throw op.error(`is not read back the same from its ${form} form`, notes);
  }
}
