// Semantic tokens. A name that refers to nothing gets none, so that it stands out.
import type { SemanticTokensLegend } from "vscode-languageserver";
import { BlockArgument } from "../../../runtime/core/ir/value.js";
import type { Chunk } from "./chunk.js";
import type { Names } from "./names.js";
import { isBuiltinType, type Token } from "./tokens.js";

const TYPES = [
  "function",
  "variable",
  "parameter",
  "label",
  "method",
  "type",
  "macro",
  "number",
  "string",
  "comment",
] as const;

export const COLOUR_LEGEND: SemanticTokensLegend = { tokenTypes: [...TYPES], tokenModifiers: ["declaration"] };

export interface Colour {
  readonly token: Token;
  /** An index into the legend, and a set of bits for its modifiers. */
  readonly type: number;
  readonly modifiers: number;
}

export function coloursOf(chunk: Chunk, names: Names): Colour[] {
  const opNames = new Set(chunk.ops.map(({ nameStart }) => nameStart));
  return chunk.tokens.flatMap((token) => {
    const { kind, text, start } = token;
    const meaning = names.meaningOf(token);
    const typeOf = (): (typeof TYPES)[number] | undefined => {
      if (opNames.has(start)) return "function";
      if (meaning?.kind === "value") return meaning.values[0] instanceof BlockArgument ? "parameter" : "variable";
      if (meaning?.kind === "block") return "label";
      if (meaning?.kind === "symbol") return "method";
      if (kind === "type" || (kind === "word" && isBuiltinType(text))) return "type";
      if (kind === "attribute") return /^#\d/.test(text) ? undefined : "macro";
      return kind === "number" || kind === "string" || kind === "comment" ? kind : undefined;
    };
    const type = typeOf();
    return type ? { token, type: TYPES.indexOf(type), modifiers: meaning?.position === start ? 1 : 0 } : [];
  });
}
