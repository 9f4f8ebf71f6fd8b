// From a file of any kind to text or bytecode.
import { type Input, loadInput } from "ods-ts/driver";
import { BYTECODE_MAGIC, isBytecode } from "../../../runtime/core/syntax/source.js";
import { FILE_NAMES } from "../protocol.js";

/** A text has no zero byte, and a binary format nearly always has one this early. */
const SNIFFED_BYTES = 512;

/** `jax.export` serializes to a FlatBuffer, in which the bytecode follows its length. */
function findEmbeddedBytecode(bytes: Uint8Array): Uint8Array | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = bytes.indexOf(BYTECODE_MAGIC[0], 4); at >= 0; at = bytes.indexOf(BYTECODE_MAGIC[0], at + 1)) {
    const end = at + view.getUint32(at - 4, true);
    if (end <= bytes.length && isBytecode(bytes.subarray(at, end))) return bytes.subarray(at, end);
  }
  return undefined;
}

/** A text takes the name of the editor's file, since its lines are the same there. */
export async function readInput(file: File): Promise<Input> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (isBytecode(bytes)) return { name: file.name, bytes };
  if (!bytes.subarray(0, SNIFFED_BYTES).includes(0)) return loadInput(FILE_NAMES.ir, [bytes], bytes.length);
  const embedded = findEmbeddedBytecode(bytes);
  if (!embedded) throw new Error("it is neither UTF-8 text nor MLIR bytecode");
  return { name: file.name, bytes: embedded };
}
