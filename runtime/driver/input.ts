import { BYTECODE_MAGIC, isBytecode, type Source } from "../core/syntax/source.js";
import { GrowingBytes } from "./growing-bytes.js";
import { artifactInJaxExport, mayBeJaxExport } from "./jax-export.js";
import { TextLoader } from "./text-loader.js";

/** A whole file: text, bytecode, or what JAX's `exported.serialize()` writes. */
export interface BytesInput {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Makes the weights of bytecode views of `bytes`, which must then never change. By default those are copied. */
  readonly share?: boolean;
}

export type Input = Source | BytesInput;

/**
 * Takes a file of any kind from a stream, and never holds the weights of a text as text. A piece may be overwritten once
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
  let binary: GrowingBytes | undefined;
  const add = (piece: Uint8Array): void => (binary ? binary.append(piece) : text?.push(piece));
  for await (const piece of pieces) {
    const rest = piece.subarray(BYTECODE_MAGIC.length - head.length);
    head.push(...piece.subarray(0, piece.length - rest.length));
    if (head.length === BYTECODE_MAGIC.length && !text && !binary) {
      const start = Uint8Array.from(head);
      if (isBytecode(start) || mayBeJaxExport(start)) binary = new GrowingBytes(expectedLength);
      else text = new TextLoader(expectedLength);
      add(start);
    }
    add(rest);
  }
  return text?.finish(name) ?? textOrBytecode({ name, bytes: binary?.bytes ?? Uint8Array.from(head), share: true });
}

/** Leaves as bytes only what is bytecode. Throws a RangeError past a limit. */
export function textOrBytecode(input: BytesInput): Input {
  const { name, bytes } = input;
  const bytecode = isBytecode(bytes) ? bytes : artifactInJaxExport(bytes);
  return bytecode ? { ...input, bytes: bytecode } : textOf(name, [bytes], bytes.length);
}

export function textOf(name: string, pieces: Iterable<Uint8Array>, expectedLength: number = 0): Source {
  const loader = new TextLoader(expectedLength);
  for (const piece of pieces) loader.push(piece);
  return loader.finish(name);
}
