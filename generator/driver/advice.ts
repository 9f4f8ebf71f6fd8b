// Makes diagnostics more useful with what is known about the prelude.
import type { Diagnostic, SourceFile } from "../tablegen/index.js";
import type { Installation } from "./installation.js";

/** Whether the file is a part of the prelude, in the bundled version or in MLIR's own, or was included by one. */
function isPrelude({ includedFrom: from }: SourceFile, installation: Installation): boolean {
  if (!from) return false;
  const { text } = from.file;
  const includedPath = text.slice(from.offset + 1, text.indexOf('"', from.offset + 1));
  return installation.hasInPrelude(includedPath) || isPrelude(from.file, installation);
}

/** A mistake that is found inside a class of the prelude was made by the line that uses the class, so that line leads. */
function pointAtUsersLine(diagnostic: Diagnostic, installation: Installation): Diagnostic {
  const { severity, location, notes } = diagnostic;
  if (severity === "note" || !isPrelude(location.file, installation)) return diagnostic;
  const own = notes.find((note) => note.location && !isPrelude(note.location.file, installation));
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

export function withAdvice(diagnostics: readonly Diagnostic[], installation: Installation): Diagnostic[] {
  let files: ReadonlyMap<string, string> | undefined;
  const fileOf = (name: string): string | undefined => (files ??= filesByDeclaredName(installation)).get(name);
  return diagnostics.map((diagnostic) => suggestInclude(pointAtUsersLine(diagnostic, installation), fileOf));
}
