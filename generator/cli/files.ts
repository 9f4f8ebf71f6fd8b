import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync, writeFileSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import { onFile } from "../driver/file-error.js";
import type { FileSystem } from "../driver/file-system.js";
import { MAX_FILE_SIZE } from "../tablegen/index.js";

/** The argument that stands for standard input or output. */
export const STANDARD_STREAM = "-";
/** The path under which `disk` gives standard input, and under which diagnostics name it. */
const STANDARD_INPUT = "<stdin>";

/** The path on `disk` of an input that the command line names. */
export const inputPath = (argument: string): string => (argument === STANDARD_STREAM ? STANDARD_INPUT : argument);

let buffer: Buffer | undefined;

/** Stops at the limit, since a pipe has no size to ask for and may never end. */
function readLimited(descriptor: number): Uint8Array {
  buffer ??= Buffer.allocUnsafe(MAX_FILE_SIZE + 1);
  for (let length = 0; length <= MAX_FILE_SIZE;) {
    const count = readSync(descriptor, buffer, length, buffer.length - length, null);
    if (count === 0) return Buffer.from(buffer.subarray(0, length));
    length += count;
  }
  throw new Error(`it is larger than the limit of ${MAX_FILE_SIZE} bytes`);
}

export const disk: FileSystem = {
  isFile(path) {
    try {
      return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
    } catch {
      return false;
    }
  },
  readFile(path) {
    if (path === STANDARD_INPUT) return readLimited(0);
    const descriptor = openSync(path, "r");
    try {
      return readLimited(descriptor);
    } finally {
      closeSync(descriptor);
    }
  },
  list(folder) {
    try {
      return readdirSync(folder);
    } catch {
      return [];
    }
  },
};

/** A reader of the file sees its old text or all of the new. Throws a FileError. */
export function writeAtomically(path: string, text: string): void {
  onFile("write", path, () => {
    // A device or a pipe must not be replaced.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) return writeFileSync(path, text);
    writeFileAtomic.sync(path, text, { fsync: false });
  });
}

/** Reads a file of the output, which may be of any size. Throws a FileError. */
export const readIfPresent = (path: string): Buffer | undefined =>
  disk.isFile(path) ? onFile("read", path, () => readFileSync(path)) : undefined;
