import { dirname, isAbsolute, join } from "pathe";
import { DiagnosticError, type EvaluateOptions, SourceFile, type SourceLocation } from "../tablegen/index.js";
import { decodeSource } from "./decode.js";
import { FileError, onFile } from "./file-error.js";
import type { FileSystem } from "./file-system.js";

/** Throws a FileError, or a DiagnosticError if the file is not UTF-8. */
export function readSource(files: FileSystem, path: string, includedFrom?: SourceLocation): SourceFile {
  const content = onFile("read", path, () => files.readFile(path));
  return typeof content === "string"
    ? new SourceFile(path, content, includedFrom)
    : decodeSource(path, content, includedFrom);
}

/** An include is the first match in the given folders. `onTry` hears of each path, whether or not a file is there. */
export function includesFrom(
  files: FileSystem,
  foldersFor: (from: SourceLocation) => readonly string[],
  onTry?: (path: string) => void,
): Pick<EvaluateOptions, "loadInclude" | "filesNear"> {
  const candidates = (path: string, from: SourceLocation): string[] =>
    isAbsolute(path) ? [path] : foldersFor(from).map((folder) => join(folder, path));
  return {
    filesNear: (path, from) => candidates(path, from).flatMap((candidate) => files.list(dirname(candidate)).toSorted()),
    loadInclude(path, from) {
      const found = candidates(path, from).find((candidate) => {
        onTry?.(candidate);
        return files.isFile(candidate);
      });
      try {
        return found === undefined ? undefined : readSource(files, found, from);
      } catch (error) {
        throw error instanceof FileError ? new DiagnosticError(from, error.message) : error;
      }
    },
  };
}
