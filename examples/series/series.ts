import { attachInterface, type Dialect, InlinerInterface, InvalidIRError } from "ods-ts";
import { SeriesDialect } from "./generated/dialects/series.js";
import { lowering } from "./lowering.js";
import { patterns } from "./patterns.js";
import { directives, literalHooks } from "./syntax.js";

export const series: Dialect = SeriesDialect.withHooks({
  attachments: [attachInterface(InlinerInterface, "series", {}), lowering],
  canonicalizationPatterns: patterns,
  RotateOp: {
    fold: ({ input, amount }) => (amount % input.type.length === 0 ? input : undefined),
    getOrigin({ input, amount }, position) {
      const { length } = input.type;
      return (position + (amount % length) + length) % length;
    },
  },
  ReverseOp: { getOrigin: ({ input }, position) => input.type.length - 1 - position },
  directives,
  LiteralOp: literalHooks,
  SeriesType: {
    verify({ length }) {
      if (length === 0) throw new InvalidIRError("a series needs at least one item");
    },
  },
  AtOp: {
    verify({ operation, input, position }) {
      if (position < 0 || position >= input.type.length)
        throw operation.error(`has no item ${position} in a series of ${input.type.length}`);
    },
  },
});

export default series;
