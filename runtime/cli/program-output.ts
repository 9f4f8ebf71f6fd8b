// A running program never returns to the event loop, so what it prints is written synchronously.
import { fstatSync, writeSync } from "node:fs";
import { errorCodeOf, fileError } from "./errors.js";

const STDOUT = 1;
const BUFFERED_LENGTH = 2 ** 14;
const RETRY_MS = 1;

/** `isatty` would load all of Node's networking. */
const isTerminal = fstatSync(STDOUT).isCharacterDevice();
let pending = "";

export function flushOutput(): void {
  const bytes = Buffer.from(pending);
  pending = "";
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(STDOUT, bytes, written);
    } catch (error) {
      const code = errorCodeOf(error);
      // Nobody reads any more, and the program might go on for ever.
      if (code === "EPIPE") process.exit();
      if (code !== "EAGAIN") throw fileError("write", "<stdout>", error);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

export function printOutput(text: string): void {
  pending += text;
  if (pending.length >= BUFFERED_LENGTH || (isTerminal && text.includes("\n"))) flushOutput();
}
