import { BYTECODE_MAGIC, isBytecode, type Source } from "../core/syntax/source.js";
import { GrowingBytes } from "./growing-bytes.js";
import { TextLoader } from "./text-loader.js";

/** A whole file, of bytecode or of text. */
export interface BytesInput {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Makes the weights of bytecode views of `bytes`, which must then never change. By default those are copied. */
  readonly share?: boolean;
}

export type Input = Source | BytesInput;

/**
 * Takes bytecode or text from a stream, and never holds the weights of a text as text. A piece may be overwritten once
 * the next is asked for. Rejects with a RangeError past a limit.
 */
export async function loadInput(
  name: string,
  pieces: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  expectedLength: number = 0,
): Promise<Input> {
  /** The start of the input, which tells its kind. */
  const head: number[] = [];
  let text: TextLoader | undefined;
  let bytecode: GrowingBytes | undefined;
  const add = (piece: Uint8Array): void => (bytecode ? bytecode.append(piece) : text?.push(piece));
  for await (const piece of pieces) {
    const rest = piece.subarray(BYTECODE_MAGIC.length - head.length);
    head.push(...piece.subarray(0, piece.length - rest.length));
    if (head.length === BYTECODE_MAGIC.length && !text && !bytecode) {
      if (isBytecode(Uint8Array.from(head))) bytecode = new GrowingBytes(expectedLength);
      else text = new TextLoader(expectedLength);
      add(Uint8Array.from(head));
    }
    add(rest);
  }
  return bytecode
    ? { name, bytes: bytecode.bytes, share: true }
    : (text?.finish(name) ?? textOf(name, [Uint8Array.from(head)]));
}

export function textOf(name: string, pieces: Iterable<Uint8Array>, expectedLength: number = 0): Source {
  const loader = new TextLoader(expectedLength);
  for (const piece of pieces) loader.push(piece);
  return loader.finish(name);
}
