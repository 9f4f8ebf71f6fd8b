// One element of a format as code, and the elements that ops, types and attributes have in common.
import type { Literal, Whitespace } from "../../model/format/index.js";
import { arrayLiteral, stringLiteral } from "../text.js";
import { not, type ParseCode, type PrintCode } from "./code.js";

/** How an optional group finds out whether it is there. */
export interface Opening {
  readonly condition: string;
  /** Finishes reading the first element. */
  readonly finish?: () => void;
}

export interface Piece {
  parse(code: ParseCode): void;
  /** Reads it if it is there. Absent where it cannot start an optional group. */
  open?(code: ParseCode): Opening;
  print(code: PrintCode): void;
  readonly isWhitespace?: true;
}

export function parseAll(pieces: readonly Piece[], code: ParseCode): void {
  for (const piece of pieces) piece.parse(code);
}

export function printAll(pieces: readonly Piece[], code: PrintCode): void {
  for (const piece of pieces) piece.print(code);
}

export const literalPiece = (literal: Literal): Piece => ({
  parse: (code) => code.line(`parser.expect(${stringLiteral(literal.text)});`),
  open: () => ({ condition: `parser.accept(${stringLiteral(literal.text)})` }),
  print: (code) => code.literal(literal),
});

export const whitespacePiece = (whitespace: Whitespace, of: "op" | "definition"): Piece => ({
  isWhitespace: true,
  parse: () => {},
  print: (code) => code.whitespace(whitespace, of),
});

export interface Branches {
  readonly present: readonly Piece[];
  readonly otherwise: readonly Piece[];
  /** The condition under which the anchor has a value. */
  readonly anchored: string;
  readonly inverted: boolean;
  /** The literals that must all be next, where the first alone does not show that the group is there. */
  readonly lookahead: readonly string[] | undefined;
}

export function groupPiece(branches: Branches, of: "op" | "definition"): Piece {
  const { present, otherwise, anchored, inverted, lookahead } = branches;
  return {
    parse(code) {
      const [first, ...rest] = present.filter((piece) => !piece.isWhitespace);
      if (!first.open) throw new Error("an optional group starts with an element that cannot tell if it is there");
      const { condition, finish }: Opening = lookahead
        ? { condition: `gen.acceptAll(parser, ${arrayLiteral(lookahead.map(stringLiteral))})` }
        : first.open(code);
      const parsePresent = (): void => {
        finish?.();
        parseAll(rest.slice(lookahead ? lookahead.length - 1 : 0), code);
      };
      code.branch(condition, parsePresent, () => parseAll(otherwise, code));
    },
    print(code) {
      const before = code.spacing;
      const printOtherwise = (): void => {
        // In an op's format, MLIR spaces what follows as if the first branch had been printed.
        if (of === "definition") code.spacing = before;
        printAll(otherwise, code);
      };
      code.branch(inverted ? not(anchored) : anchored, () => printAll(present, code), printOtherwise);
    },
  };
}

/** With the space that comes before each variable and directive. */
export const spaced = (piece: Piece): Piece => ({
  ...piece,
  print(code) {
    code.beginValue();
    piece.print(code);
  },
});
