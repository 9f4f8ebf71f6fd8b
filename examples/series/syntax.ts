import { DenseArrayAttr, i64, type Parser } from "ods-ts";
import { type SeriesHooks, SeriesType } from "./generated/dialects/series.js";

const LONGEST_RANGE = 1000n;

export const directives: SeriesHooks["directives"] = {
  Direction: {
    parse(parser) {
      const sign = parser.parseKeyword(["left", "right"]) === "left" ? 1n : -1n;
      return [Number(sign * parser.parseInteger())];
    },
    print(printer, _op, amount) {
      printer.write(amount < 0 ? `right ${-amount}` : `left ${amount}`);
    },
  },
};

/** Reads `4`, or `4 to 8`. */
function parseRange(parser: Parser): bigint[] {
  const start = parser.position;
  const first = parser.parseInteger();
  const count = parser.accept("to") ? parser.parseInteger() - first + 1n : 1n;
  if (count < 1n || count > LONGEST_RANGE) throw parser.error(`a range has 1 to ${LONGEST_RANGE} items`, start);
  return Array.from({ length: Number(count) }, (_, index) => first + BigInt(index));
}

export const literalHooks: SeriesHooks["LiteralOp"] = {
  parse(parser, state) {
    const items = parser.parseList("[", "]", () => parseRange(parser)).flat();
    state.setAttribute("items", DenseArrayAttr.get(i64, items));
    state.resultTypes = [SeriesType.get({ length: items.length })];
    parser.parseAttrDict(state);
  },
  print({ operation, items }, printer) {
    printer.write(` [${items.join(", ")}]`);
    printer.printAttrDict(operation, ["items"]);
  },
  // An op that was built, or written in the generic form, has not been through `parse`.
  verify({ operation, items, result }) {
    if (items.length !== result.type.length) throw operation.error(`needs ${result.type.length} items`);
  },
};
