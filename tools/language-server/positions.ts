// From places in a .td file to the editor's. Both count columns in UTF-16 code units.
import type { Location, Range } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { lineAndColumn, type SourceFile, type SourceLocation, type TdRecord } from "../../generator/tablegen/index.js";
import type { Workspace } from "./workspace.js";

const TOKEN = /[$!]?\w+|"(?:[^"\\\n]|\\.)*"|[^\n]/y;

function tokenLengthAt({ file, offset }: SourceLocation): number {
  TOKEN.lastIndex = offset;
  return TOKEN.exec(file.text)?.[0].length ?? 0;
}

/** A source file has lost its byte order mark, which some editors count as a column. */
const markWidth = (document: TextDocument | undefined, line: number): number =>
  line === 0 && document?.getText().startsWith("\uFEFF") ? 1 : 0;

/** By default, the range of the token that starts there. */
export function rangeAt(workspace: Workspace, at: SourceLocation, length: number = tokenLengthAt(at)): Range {
  const [start, end] = [at.offset, at.offset + length].map((offset) => {
    const { line, column } = lineAndColumn({ file: at.file, offset });
    const mark = line === 1 ? markWidth(workspace.documentAt(at.file.path), 0) : 0;
    return { line: line - 1, character: column - 1 + mark };
  });
  return { start, end };
}

export const locationAt = (workspace: Workspace, at: SourceLocation, length?: number): Location => ({
  uri: workspace.uriOf(at.file.path),
  range: rangeAt(workspace, at, length),
});

/** A record's location is that of its keyword or its name, and this is the name's. */
export function nameOfRecord({ location: { file, offset } }: TdRecord): SourceLocation {
  const keyword = /defm?\s+(?=\w)/y;
  keyword.lastIndex = offset;
  return { file, offset: offset + (keyword.exec(file.text)?.[0].length ?? 0) };
}

/** The offset in `file`, whose text is the document's with plain line ends. */
export function offsetIn(file: SourceFile, document: TextDocument, { line, character }: Range["start"]): number {
  let start = 0;
  for (let passed = 0; passed < line && start >= 0; passed++) start = file.text.indexOf("\n", start) + 1 || -1;
  if (start < 0) return file.text.length;
  const end = file.text.indexOf("\n", start);
  return Math.min(start + Math.max(0, character - markWidth(document, line)), end < 0 ? file.text.length : end);
}
