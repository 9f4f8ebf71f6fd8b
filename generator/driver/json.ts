// JSON files that people edit, read with the place of each value.
import { type Node, type ParseError, type ParseErrorCode, parseTree, printParseErrorCode } from "jsonc-parser";
import { DiagnosticError, type SourceFile } from "../tablegen/index.js";

function describeMistake(code: ParseErrorCode, text: string, offset: number): string {
  const character = text.charAt(offset);
  if (/[\]}]/.test(character) && text.slice(0, offset).trimEnd().endsWith(","))
    return "this is not valid JSON: the last item has a comma after it";
  const words = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
  return `this is not valid JSON: ${words.toLowerCase()}`;
}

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
    throw new DiagnosticError({ file, offset }, describeMistake(error, file.text, offset));
  }
  if (tree?.type !== "object") throw new DiagnosticError({ file, offset: tree?.offset ?? 0 }, "expected a JSON object");
  return tree;
}
