import type { Operation } from "../core/ir/operation.js";
import { type OpLike, operationOf } from "../core/ir/rewriter.js";
import { BYTECODE_MAGIC } from "../core/syntax/source.js";
import { stringToBytes } from "../core/syntax/strings.js";
import { isStackOverflow } from "../core/types/errors.js";
import { InvalidIRError } from "../core/types/index.js";
import { verifyOrThrow } from "../verifier/index.js";
import { ByteWriter, joinBytes } from "./byte-writer.js";
import { encodingOf } from "./encodings.js";
import { FileTables, PartWriter, writeEntries } from "./entry-writer.js";
import { carrierOf, CURRENT_VERSION, OWN_PRODUCER } from "./format.js";
import { blaming, IRWriter } from "./ir-writer.js";
import { writeResources } from "./resources.js";

export interface WriteOptions {
  /** A stand-in dialect to write the IR in. "vhlo" makes a portable artifact of StableHLO. */
  readonly as?: string | undefined;
  /** False writes IR that may not verify. */
  readonly verify?: boolean;
}

/** The op and all inside it as bytecode of version 6. Throws DiagnosticError, as for IR that does not verify. */
export function writeBytecode(op: OpLike, options?: WriteOptions): Uint8Array {
  return joinBytes(writeBytecodePieces(op, options));
}

/** The same, as pieces to be written one after another. Weights are among them as they are, with no copy made. */
export function writeBytecodePieces(op: OpLike, options: WriteOptions = {}): Uint8Array[] {
  const root = operationOf(op);
  // Verifying also renews the attributes that only repeat others, which MLIR trusts.
  if (options.verify !== false) verifyOrThrow(root);
  try {
    return blaming(root, () => writeFile(root, options)).pieces();
  } catch (error) {
    if (!isStackOverflow(error)) throw error;
    throw root.error("cannot be written as bytecode: its regions, types or attributes nest too deeply");
  }
}

/** Each step may number things that a later one writes. */
function writeFile(root: Operation, { as }: WriteOptions): ByteWriter {
  const standIn = as === undefined ? undefined : encodingOf(root.context, as)?.standIn?.writerFor(root);
  if (as !== undefined && !standIn)
    throw new InvalidIRError(`no stand-in dialect '${as}' is known; load the dialect '${carrierOf(as)}'`);
  const tables = new FileTables(root.context);
  const builtin = tables.dialects.numberOf("builtin");
  const ops = new IRWriter(tables, standIn);
  ops.writeRoot(root);
  const entries = writeEntries(tables);
  const dialects = dialectSection(tables, ops);
  const resources = writeResources(root.context, tables.resources.items, builtin, (text) =>
    tables.strings.numberOf(text),
  );

  const file = new ByteWriter();
  file.writeBytes(Uint8Array.from(BYTECODE_MAGIC));
  file.writeCount(CURRENT_VERSION);
  file.writeTerminated(standIn?.producer ?? OWN_PRODUCER);
  file.writeSection("dialect", dialects);
  file.writeSection("entry size", entries.sizes);
  file.writeSection("entry", entries.data);
  file.writeSection("IR", ops.ir);
  file.writeSection("resource size", resources.keys);
  file.writeSection("resource", resources.data, resources.alignment);
  file.writeSection("string", stringSection(tables.strings.items));
  file.writeSection("property", ops.propertySection());
  return file;
}

function dialectSection(tables: FileTables, ops: IRWriter): ByteWriter {
  const { context, dialects, strings } = tables;
  const names = new ByteWriter();
  names.writeCount(ops.names.items.length);
  for (const name of ops.names.items) {
    const [dialect] = name.split(".", 1);
    names.writeCount(dialects.numberOf(dialect));
    // Each is a group of its own, so that ops could be numbered as they were met.
    names.writeCount(1);
    names.writeFlagged(strings.numberOf(name.slice(dialect.length + 1)), !ops.unregistered.has(name));
  }
  const section = new ByteWriter();
  section.writeList(dialects.items, (dialect) => {
    const version = new PartWriter(tables);
    encodingOf(context, dialect)?.writeVersion?.(version);
    section.writeFlagged(strings.numberOf(dialect), version.length > 0);
    if (version.length > 0) section.writeSection("dialect version", version);
  });
  section.append(names);
  return section;
}

function stringSection(strings: readonly string[]): ByteWriter {
  const section = new ByteWriter();
  const encoded = strings.map(stringToBytes);
  section.writeList(encoded.toReversed(), ({ length }) => section.writeCount(length + 1));
  for (const bytes of encoded) {
    section.writeBytes(bytes);
    section.writeByte(0);
  }
  return section;
}
