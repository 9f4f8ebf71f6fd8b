// From a file of any kind to text or bytecode.
import { type Input, textOrBytecode } from "../../../runtime/driver/input.js";
import { FILE_NAMES } from "../protocol.js";

/** A text has no zero byte, and a binary format nearly always has one this early. */
const SNIFFED_BYTES = 512;

/** A text takes the name of the editor's file, since its lines are the same there. */
export async function readInput(file: File): Promise<Input> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const input = textOrBytecode({ name: file.name, bytes, share: true });
  if ("bytes" in input) return input;
  if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) throw new Error("it is neither UTF-8 text nor MLIR bytecode");
  return { ...input, name: FILE_NAMES.ir };
}
