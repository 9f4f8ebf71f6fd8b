// Output in pieces, so that weights are neither copied nor held as text.
import type { Operation } from "../core/ir/operation.js";
import { type OpLike, operationOf } from "../core/ir/rewriter.js";
import { stringToBytes } from "../core/syntax/strings.js";
import { printOperation, type PrintOptions } from "../text/print.js";
import { encodeHex } from "./hex.js";
import { MAX_MEAN_REPEATS, MAX_REPEATED_BYTES, MIN_WEIGHT_BYTES } from "./limits.js";

/** Text, bytes as they are, or bytes that are to be written in hex. */
export type Piece = string | Uint8Array | { readonly inHex: Uint8Array };

const CHUNK_LENGTH = 2 ** 19;

/** Has `print` write a mark for each weight, and cuts its text at the marks. */
export function printPieces(
  op: Operation,
  options: PrintOptions,
  print: (op: Operation, options: PrintOptions) => string,
): Piece[] {
  // Hooks and kept text can write anything, but not what they cannot guess.
  const mark = `_${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}_`;
  const numbers = new Map<Uint8Array, number>();
  const standInFor = (bytes: Uint8Array): string | undefined => {
    if (bytes.length < MIN_WEIGHT_BYTES) return undefined;
    if (!numbers.has(bytes)) numbers.set(bytes, numbers.size);
    return `${mark}${numbers.get(bytes)}${mark}`;
  };
  const text = print(op, { ...options, standInFor });
  if (numbers.size === 0) return [text];
  const weights = [...numbers.keys()];
  const pieces = text.split(mark).map((part, index) => (index % 2 === 0 ? part : { inHex: weights[Number(part)] }));
  const printed = pieces.reduce((sum, piece) => sum + (typeof piece === "string" ? 0 : piece.inHex.length), 0);
  const allowed = weights.reduce((sum, { length }) => sum + length * MAX_MEAN_REPEATS, MAX_REPEATED_BYTES);
  if (printed > allowed)
    throw op.error(
      `cannot be printed: its weights, each as often as it is used, are more than the limit of ${allowed} bytes`,
    );
  return pieces;
}

function* chunksOf(pieces: Iterable<Piece>, overwrites: boolean): Generator<Uint8Array> {
  let room: Uint8Array | undefined;
  for (const piece of pieces) {
    const isHex = typeof piece !== "string" && "inHex" in piece;
    const bytes = typeof piece === "string" ? stringToBytes(piece) : isHex ? piece.inHex : piece;
    for (let start = 0; start < bytes.length; start += CHUNK_LENGTH) {
      const chunk = bytes.subarray(start, start + CHUNK_LENGTH);
      if (isHex && overwrites) room ??= new Uint8Array(CHUNK_LENGTH * 2);
      yield isHex ? encodeHex(chunk, false, room) : chunk;
    }
  }
}

/**
 * The bytes of the pieces, made as they are asked for, in chunks that are worth a write each. With `overwrites`, a chunk
 * lasts only until the next is asked for, which spares collecting them.
 */
export function* bytesOf(
  pieces: Iterable<Piece>,
  { overwrites = false }: { readonly overwrites?: boolean } = {},
): Generator<Uint8Array> {
  let gathered: Uint8Array | undefined;
  let length = 0;
  for (const chunk of chunksOf(pieces, overwrites)) {
    if (gathered && length + chunk.length >= CHUNK_LENGTH) {
      yield gathered.subarray(0, length);
      [gathered, length] = [undefined, 0];
    }
    if (chunk.length >= CHUNK_LENGTH) yield chunk;
    else {
      (gathered ??= new Uint8Array(CHUNK_LENGTH)).set(chunk, length);
      length += chunk.length;
    }
  }
  if (gathered) yield gathered.subarray(0, length);
}

/**
 * The text of `printOperation` as UTF-8, for IR whose weights would make too long a string. Any error is thrown here,
 * before the first chunk is asked for.
 */
export function printToChunks(op: OpLike, options: PrintOptions = {}): Iterable<Uint8Array> {
  return bytesOf(printPieces(operationOf(op), options, printOperation));
}
