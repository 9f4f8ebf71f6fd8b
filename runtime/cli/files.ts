import { createReadStream } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import type WriteFileAtomic from "write-file-atomic";
import type { Source } from "../core/syntax/source.js";
import { bytesToString } from "../core/syntax/strings.js";
import { fileError } from "./errors.js";
import { MAX_INPUT_BYTES } from "./limits.js";
import { requirePackage } from "./require.js";

/** The path that stands for standard input or output. */
export const STANDARD_STREAM = "-";

const READ_SIZE = 2 ** 22;

export async function readInput(path: string): Promise<Source> {
  const name = path === STANDARD_STREAM ? "<stdin>" : path;
  const pieces: Buffer[] = [];
  let length = 0;
  try {
    const stream = path === STANDARD_STREAM ? process.stdin : createReadStream(path, { highWaterMark: READ_SIZE });
    for await (const piece of stream) {
      length += piece.length;
      if (length > MAX_INPUT_BYTES) throw new Error(`it is longer than the limit of ${MAX_INPUT_BYTES} bytes`);
      pieces.push(piece);
    }
  } catch (error) {
    throw fileError("read", name, error);
  }
  return { name, text: bytesToString(Buffer.concat(pieces)) };
}

/** A reader of the file sees its old content or all of the new. */
export async function writeOutputFile(path: string, bytes: Uint8Array): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  try {
    // A device or a pipe, such as /dev/null, must not be replaced.
    if (existing && !existing.isFile()) return await writeFile(path, bytes);
    const writeFileAtomic = requirePackage("write-file-atomic") as typeof WriteFileAtomic;
    await writeFileAtomic(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), { fsync: false });
  } catch (error) {
    throw fileError("write", path, error);
  }
}
