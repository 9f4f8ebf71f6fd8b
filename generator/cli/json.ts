// JSON files that people edit, read with the place of each value.
import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { DiagnosticError, type SourceFile } from "../tablegen/index.js";

/** Throws a DiagnosticError unless the file holds an object, in strict JSON. */
export function parseJsonObject(file: SourceFile): Node {
  const errors: ParseError[] = [];
  let tree: Node | undefined;
  try {
    tree = parseTree(file.text, errors, { disallowComments: true });
  } catch (error) {
    throw error instanceof RangeError ? new DiagnosticError({ file, offset: 0 }, "this JSON nests too deeply") : error;
  }
  if (errors.length > 0) {
    const [{ error, offset }] = errors;
    if (/[\0\uFFFD]/.test(file.text[offset] ?? ""))
      throw new DiagnosticError({ file, offset }, "this file is not UTF-8 text");
    const words = printParseErrorCode(error).replace(/\B[A-Z]/g, " $&");
    throw new DiagnosticError({ file, offset }, `this is not valid JSON: ${words.toLowerCase()}`);
  }
  if (tree?.type !== "object") throw new DiagnosticError({ file, offset: tree?.offset ?? 0 }, "expected a JSON object");
  return tree;
}
