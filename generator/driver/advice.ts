// Makes diagnostics more useful with what is known about the prelude.
import { type Diagnostic, formatDiagnostics, type SourceFile } from "../tablegen/index.js";
import type { Installation } from "./installation.js";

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

/** A name that the prelude has is not misspelt: its file is not included. */
function suggestInclude(diagnostic: Diagnostic, fileOf: (name: string) => string | undefined): Diagnostic {
  const match = /^unknown \w+ '(\w+)'/.exec(diagnostic.message);
  const path = match && fileOf(match[1]);
  return path ? { ...diagnostic, message: `${match[0]}; it needs: include "${path}"` } : diagnostic;
}

const filesByDeclaredName = (installation: Installation): ReadonlyMap<string, string> =>
  new Map(
    installation
      .readPrelude()
      .flatMap(({ path, text }) =>
        Array.from(text.matchAll(/^(?:class|def|defvar|multiclass) (\w+)/gm), ([, declared]) => [declared, path]),
      ),
  );

export function formatWithAdvice(diagnostics: readonly Diagnostic[], installation: Installation): string {
  let files: ReadonlyMap<string, string> | undefined;
  const fileOf = (name: string): string | undefined => (files ??= filesByDeclaredName(installation)).get(name);
  return formatDiagnostics(diagnostics.map((diagnostic) => suggestInclude(blameUser(diagnostic), fileOf)));
}
