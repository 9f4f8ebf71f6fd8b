import { open, stat, writeFile } from "node:fs/promises";
import type WriteFileAtomic from "write-file-atomic";
import { type Input, loadInput } from "../driver/input.js";
import { fileError } from "./errors.js";
import { requirePackage } from "./require.js";

/** The path that stands for standard input or output. */
export const STANDARD_STREAM = "-";

const READ_SIZE = 2 ** 20;

/** Reads a file of any kind that `loadInput` takes. */
export async function readInput(path: string): Promise<Input> {
  const name = path === STANDARD_STREAM ? "<stdin>" : path;
  try {
    return await (path === STANDARD_STREAM ? loadInput(name, process.stdin) : loadFile(path));
  } catch (error) {
    throw fileError("read", name, error);
  }
}

async function loadFile(path: string): Promise<Input> {
  const file = await open(path);
  async function* pieces(): AsyncGenerator<Uint8Array> {
    const buffer = new Uint8Array(READ_SIZE);
    for (let length: number; (length = (await file.read(buffer)).bytesRead) > 0;) yield buffer.subarray(0, length);
  }
  try {
    return await loadInput(path, pieces(), (await file.stat()).size);
  } finally {
    await file.close();
  }
}

/** The text that diagnostics quote, by the name of its file. */
export const textOfInput =
  (input: Input) =>
  (name: string): string | undefined =>
    name === input.name && "text" in input ? input.text : undefined;

/** How much work an input is, as the length of a text without weights. */
export const workIn = (input: Input): number => ("text" in input ? input.text.length : input.bytes.length * 3);

/** A reader of the file sees its old content or all of the new. */
export async function writeOutputFile(path: string, bytes: Uint8Array | Iterable<Uint8Array>): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  try {
    // A device or a pipe, such as /dev/null, must not be replaced.
    if (existing && !existing.isFile()) return await writeFile(path, bytes);
    const writeFileAtomic = requirePackage("write-file-atomic") as typeof WriteFileAtomic;
    // The package takes only one buffer, but it waits for this before it puts the new file in place.
    const tmpfileCreated = (temporary: string): Promise<void> => writeFile(temporary, bytes);
    await writeFileAtomic(path, Buffer.alloc(0), { fsync: false, tmpfileCreated });
  } catch (error) {
    throw fileError("write", path, error);
  }
}

/** Makes each chunk only when the one before has been taken. The stream itself reports an error. */
export async function writeStandardOutput(chunks: Iterable<Uint8Array>): Promise<void> {
  for (const chunk of chunks) if (await new Promise((resolve) => process.stdout.write(chunk, resolve))) return;
}
