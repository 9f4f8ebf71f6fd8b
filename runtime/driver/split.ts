import { FileLineColLoc, type Location } from "../core/attributes/index.js";
import { DiagnosticError } from "../core/syntax/diagnostic.js";
import { contentStart, isBytecode, type Source, withLineFeeds } from "../core/syntax/source.js";
import { stringToBytes } from "../core/syntax/strings.js";
import type { BytesInput, Input } from "./input.js";
import { MAX_CHUNK_INDENT, MAX_CHUNKS } from "./limits.js";

export const SPLIT_MARKER = "// -----";
const TOO_MANY = `the input has more than the limit of ${MAX_CHUNKS} chunks`;

/** A chunk of text has the place just after its marker, unless it is the first. */
export type Chunk = Input & { readonly start?: Location | undefined };

/** The pieces between markers. Throws a DiagnosticError. */
export const splitInput = (input: Input, marker: string): Chunk[] =>
  "text" in input ? splitSource(input, marker) : splitBytecode(input, marker);

/** Weights may hold any bytes, so only a marker's line that bytecode follows counts. */
function splitBytecode(input: BytesInput, marker: string): Chunk[] {
  const { name, bytes } = input;
  const line = stringToBytes(`${marker}\n`);
  const chunks: Chunk[] = [];
  let start = 0;
  for (let at = bytes.indexOf(line[0]); at >= 0; at = bytes.indexOf(line[0], at + 1)) {
    if (!line.every((byte, index) => bytes[at + index] === byte) || !isBytecode(bytes.subarray(at + line.length)))
      continue;
    if (chunks.push({ ...input, bytes: bytes.subarray(start, at) }) === MAX_CHUNKS)
      throw DiagnosticError.at(new FileLineColLoc(name, 0, 0), TOO_MANY);
    start = at + line.length;
  }
  return [...chunks, { ...input, bytes: bytes.subarray(start) }];
}

/** Each piece keeps the lines and columns that it has in the file. */
function splitSource(source: Source, marker: string = SPLIT_MARKER): (Chunk & Source)[] {
  const { name, text, weights } = source;
  let offset = contentStart(text);
  const pieces = text.slice(offset).split(marker, MAX_CHUNKS + 2);
  // As in MLIR, a marker with nothing at all after it starts no piece.
  if (pieces.length > 1 && pieces.at(-1) === "") pieces.pop();
  let line = 1;
  let column = 0;
  return pieces.map((piece, index) => {
    const start = index > 0 ? new FileLineColLoc(name, line, column + 1) : undefined;
    if (start && index === MAX_CHUNKS) throw DiagnosticError.at(start, TOO_MANY);
    // Padding keeps the columns of the first line, but very many markers on one line must not cost its square.
    const padding = " ".repeat(Math.min(column, MAX_CHUNK_INDENT));
    const own = weights && { weights: weights.within(offset, offset + piece.length, padding.length) };
    const chunk = { name, text: padding + piece, firstLine: line, start, ...own };
    offset += piece.length + marker.length;
    const passed = withLineFeeds(piece + marker);
    let lineStart = 0;
    for (let end = passed.indexOf("\n"); end >= 0; end = passed.indexOf("\n", end + 1)) {
      line++;
      column = 0;
      lineStart = end + 1;
    }
    column += stringToBytes(passed.slice(lineStart)).length;
    return chunk;
  });
}
