import { closeSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { MAX_FILE_SIZE } from "../tablegen/index.js";

/** The path that stands for standard input or output. */
export const STANDARD_STREAM = "-";

/** A file that cannot be read or written. The message names the file and the cause. */
export class FileError extends Error {
  readonly path: string;

  constructor(action: string, path: string, cause: unknown) {
    const errno = cause instanceof Error && "errno" in cause ? Number(cause.errno) : 0;
    const reason = getSystemErrorMap().get(errno)?.[1] ?? (cause instanceof Error ? cause.message : String(cause));
    super(`cannot ${action} '${path}': ${reason}`);
    this.path = path;
  }
}

/** Turns whatever `act` throws into a FileError. */
export function onFile<Result>(action: string, path: string, act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    throw new FileError(action, path, error);
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}

let buffer: Buffer | undefined;

/** Reads a path or a descriptor. It stops at the limit, since a pipe has no size to ask for and may never end. */
export function readLimited(file: string | number): string {
  buffer ??= Buffer.allocUnsafe(MAX_FILE_SIZE + 1);
  const descriptor = typeof file === "number" ? file : openSync(file, "r");
  try {
    for (let length = 0; length <= MAX_FILE_SIZE;) {
      const count = readSync(descriptor, buffer, length, buffer.length - length, null);
      if (count === 0) return buffer.toString("utf8", 0, length);
      length += count;
    }
    throw new Error(`it is larger than the limit of ${MAX_FILE_SIZE} bytes`);
  } finally {
    if (descriptor !== file) closeSync(descriptor);
  }
}

/** A reader of the file sees its old text or all of the new. Throws a FileError. */
export function writeAtomically(path: string, text: string): void {
  onFile("write", path, () => {
    // A device or a pipe must not be replaced.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) return writeFileSync(path, text);
    writeFileAtomic.sync(path, text, { fsync: false });
  });
}
