// What is shown for a name.
import { BlockArgument, type Value } from "../../../runtime/core/ir/value.js";
import { codeBlock } from "../language.js";
import type { Chunk } from "./chunk.js";
import type { Meaning } from "./names.js";
import type { Token } from "./tokens.js";

const MAX_SHOWN_LENGTH = 400;

const clipped = (text: string): string =>
  text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}...` : text;
const mlir = (code: string): string => codeBlock("mlir", clipped(code));

function restOfLine({ source: { text } }: Chunk, start: number): string {
  const [line] = text.slice(start, start + MAX_SHOWN_LENGTH + 1).split(/[\r\n]/);
  return line.replace(/\s*\{\s*$/, "");
}

export const formatTypesOf = (values: readonly Value[]): string => values.map(({ type }) => String(type)).join(", ");

function describeValue(chunk: Chunk, token: Token, values: readonly Value[]): string[] {
  const number = /^#(\d+)/.exec(chunk.source.text.slice(token.end, token.end + 12));
  const chosen = number ? values.slice(+number[1], +number[1] + 1) : values;
  const [first] = values;
  const owner = first.definingOp ?? first.block?.parentOp;
  const origin = first instanceof BlockArgument ? `Argument ${first.index} of a block in` : "Result of";
  return [
    mlir(`${token.text}${number?.[0] ?? ""}: ${formatTypesOf(chosen)}`),
    `${origin} \`${owner?.name.replaceAll("`", "")}\`.`,
  ];
}

export function describe(chunk: Chunk, token: Token, meaning: Meaning): string[] {
  switch (meaning.kind) {
    case "value":
      return describeValue(chunk, token, meaning.values);
    case "block": {
      const { length } = meaning.block.incomingEdges;
      return [
        mlir(restOfLine(chunk, meaning.position)),
        `${length} branch${length === 1 ? " leads" : "es lead"} here.`,
      ];
    }
    case "symbol":
      return [mlir(restOfLine(chunk, chunk.parsed.places.get(meaning.op)?.start ?? meaning.position))];
    case "alias":
      return [mlir(restOfLine(chunk, meaning.position))];
  }
}
