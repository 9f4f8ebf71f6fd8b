// What the commands know of the prelude makes a diagnostic more useful.
import { type Diagnostic, formatDiagnostics, type SourceFile } from "../tablegen/index.js";
import { readPrelude } from "./installation.js";

/** Whether the file was included as one of MLIR's, be it the bundled one or that of an installation. */
const isLibrary = ({ includedFrom: from }: SourceFile): boolean =>
  from !== undefined && from.file.text.startsWith('"mlir/', from.offset);

/** A mistake that surfaces inside a class of the prelude was made by the line that uses the class, so that line leads. */
function blameUser(diagnostic: Diagnostic): Diagnostic {
  const { severity, location, notes } = diagnostic;
  if (severity === "note" || !isLibrary(location.file)) return diagnostic;
  const own = notes.find((note) => note.location && !isLibrary(note.location.file));
  if (!own?.location) return diagnostic;
  const others = notes.filter((note) => note !== own);
  return { ...diagnostic, location: own.location, notes: [{ message: "it comes to light here", location }, ...others] };
}

let preludeFiles: ReadonlyMap<string, string> | undefined;

function preludeFileOf(name: string): string | undefined {
  preludeFiles ??= new Map(
    readPrelude().flatMap(({ path, text }) =>
      Array.from(text.matchAll(/^(?:class|def|defvar|multiclass) (\w+)/gm), ([, declared]) => [declared, path]),
    ),
  );
  return preludeFiles.get(name);
}

/** A name that the prelude has is not misspelt: its file is not included. */
function suggestInclude(diagnostic: Diagnostic): Diagnostic {
  const match = /^unknown \w+ '(\w+)'/.exec(diagnostic.message);
  const path = match && preludeFileOf(match[1]);
  return path ? { ...diagnostic, message: `${match[0]}; it needs: include "${path}"` } : diagnostic;
}

export const formatWithAdvice = (diagnostics: readonly Diagnostic[]): string =>
  formatDiagnostics(diagnostics.map(blameUser).map(suggestInclude));
