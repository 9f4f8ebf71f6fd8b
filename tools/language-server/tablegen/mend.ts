// An open string or a missing include leaves no syntax tree at all. The editor then navigates by the rest of the text.
import type { ReadUnit } from "../../../generator/driver/analyze.js";
import type { SourceLocation } from "../../../generator/tablegen/index.js";
import type { Input, Project } from "../project.js";

const MAX_ROUNDS = 5;
const NEXT_STATEMENT = /\n(?=[#}]|(?:class|def\w*|foreach|include|let|multiclass)\b)/g;

/** Spaces take the place of the line and the rest of its statement, so that everything else keeps its offset. */
function blanked(text: string, offset: number): string {
  const start = text.slice(0, offset).lastIndexOf("\n") + 1;
  NEXT_STATEMENT.lastIndex = offset;
  const end = NEXT_STATEMENT.exec(text)?.index ?? text.length;
  return text.slice(0, start) + text.slice(start, end).replace(/[^\n]/g, " ") + text.slice(end);
}

/** The input, or else what can be read of it without the statements that keep it from being read. */
export function mended(project: Project, input: Input): ReadUnit {
  const texts = new Map<string, string>();
  let read: ReadUnit = input;
  for (let round = 0; round < MAX_ROUNDS && read.unit?.statements.length === 0; round++) {
    const places: SourceLocation[] = read.diagnostics.flatMap(({ severity, location }) =>
      severity === "error" ? location : [],
    );
    if (places.length === 0) break;
    for (const { file, offset } of places) texts.set(file.path, blanked(texts.get(file.path) ?? file.text, offset));
    read = project.readWith(input.path, texts);
  }
  return read;
}
