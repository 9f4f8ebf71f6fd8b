import { FileLineColLoc, type Location } from "../core/attributes/index.js";
import { DiagnosticError } from "../core/syntax/diagnostic.js";
import { contentStart, type Source, withLineFeeds } from "../core/syntax/source.js";
import { stringToBytes } from "../core/syntax/strings.js";
import { MAX_CHUNK_INDENT, MAX_CHUNKS } from "./limits.js";

export const SPLIT_MARKER = "// -----";

export interface Chunk extends Source {
  /** The place just after its marker. The first has none. */
  readonly start?: Location;
}

/** The pieces between markers. Each keeps the lines and columns that it has in the file. Throws a DiagnosticError. */
export function splitSource({ name, text }: Source, marker: string = SPLIT_MARKER): Chunk[] {
  const pieces = text.slice(contentStart(text)).split(marker, MAX_CHUNKS + 2);
  // As in MLIR, a marker with nothing at all after it starts no piece.
  if (pieces.length > 1 && pieces.at(-1) === "") pieces.pop();
  let line = 1;
  let column = 0;
  return pieces.map((piece, index) => {
    const start = index > 0 ? new FileLineColLoc(name, line, column + 1) : undefined;
    if (start && index === MAX_CHUNKS)
      throw DiagnosticError.at(start, `the input has more than the limit of ${MAX_CHUNKS} chunks`);
    // Padding keeps the columns of the first line, but very many markers on one line must not cost its square.
    const chunk = { name, text: " ".repeat(Math.min(column, MAX_CHUNK_INDENT)) + piece, firstLine: line, start };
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
