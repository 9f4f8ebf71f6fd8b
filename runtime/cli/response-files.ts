// `@file` on the command line stands for the arguments in that file.
import { readFileSync, realpathSync } from "node:fs";
import { errorCodeOf, fileError } from "./errors.js";

const WORD = /(?:\\[^]?|"(?:\\[^]?|[^"\\])*"?|'(?:\\[^]?|[^'\\])*'?|[^\s"'\\])+/g;
const QUOTED_OR_ESCAPED = /\\([^])|"((?:\\[^]|[^"\\])*)"?|'((?:\\[^]|[^'\\])*)'?/g;

/** As LLVM splits them: at white space, with either kind of quotes, and a backslash before any character. */
function splitWords(text: string): string[] {
  const unquote = (_: string, escaped?: string, double?: string, single?: string): string =>
    escaped ?? (double ?? single ?? "").replace(/\\([^])/g, "$1");
  return (text.match(WORD) ?? []).map((word) => word.replace(QUOTED_OR_ESCAPED, unquote));
}

/** Undefined if there is no such file. */
function read(path: string): { text: string; identity: string } | undefined {
  try {
    const text = new TextDecoder().decode(readFileSync(path));
    // A pipe has no path of its own.
    return { text, identity: path.startsWith("/dev/") ? path : realpathSync(path) };
  } catch (error) {
    if (errorCodeOf(error) === "ENOENT") return undefined;
    throw fileError("read", path, error);
  }
}

/** An argument that names no file stays as it is, since `@name` may be a symbol or the input. */
export function expandResponseFiles(args: readonly string[], open: readonly string[] = []): string[] {
  return args.flatMap((arg) => {
    const file = arg.startsWith("@") ? read(arg.slice(1)) : undefined;
    if (!file) return arg;
    if (open.includes(file.identity)) throw new Error(`the response file '${arg.slice(1)}' includes itself`);
    return expandResponseFiles(splitWords(file.text), [...open, file.identity]);
  });
}
