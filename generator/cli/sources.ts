import { readdirSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { DiagnosticError, type EvaluateOptions, SourceFile, type SourceLocation } from "../tablegen/index.js";
import { FileError, isFile, onFile, readLimited, STANDARD_STREAM } from "./files.js";

const STANDARD_INPUT = 0;

/** Reads a UTF-8 file, or standard input for `-`. Throws a FileError. */
export function readSource(path: string, includedFrom?: SourceLocation): SourceFile {
  const [name, file] = path === STANDARD_STREAM && !includedFrom ? ["<stdin>", STANDARD_INPUT] : [path, path];
  return onFile("read", name, () => new SourceFile(name, readLimited(file), includedFrom));
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** An include is the first match in the given folders. `onTry` hears of each path, whether or not a file is there. */
export function includesFrom(
  foldersFor: (from: SourceLocation) => readonly string[],
  onTry?: (path: string) => void,
): Pick<EvaluateOptions, "loadInclude" | "filesNear"> {
  const candidates = (path: string, from: SourceLocation): string[] =>
    isAbsolute(path) ? [path] : foldersFor(from).map((folder) => join(folder, path));
  return {
    filesNear: (path, from) => candidates(path, from).flatMap((candidate) => namesIn(dirname(candidate))),
    loadInclude(path, from) {
      const found = candidates(path, from).find((candidate) => {
        onTry?.(candidate);
        return isFile(candidate);
      });
      try {
        return found === undefined ? undefined : readSource(found, from);
      } catch (error) {
        throw error instanceof FileError ? new DiagnosticError(from, error.message) : error;
      }
    },
  };
}
