import type { OpInterface } from "../core/ir/interface.js";
import type { OpView } from "../core/ir/op-view.js";
import type { PatternOptions, RewritePattern } from "../core/ir/pattern.js";
import type { Value } from "../core/ir/value.js";
import { patternWithoutAdaptor } from "./pattern.js";
import type { ConversionRewriter } from "./rewriter.js";

/**
 * A pattern for a conversion of every op that implements an interface. Those ops share no names for their operands, so
 * it gets the converted operands as a list, with one value for each.
 */
export function interfaceConversionPattern<Op extends OpView>(
  root: OpInterface<Op>,
  convert: (op: Op, operands: readonly Value[], rewriter: ConversionRewriter) => boolean,
  options?: PatternOptions,
): RewritePattern {
  const apply = (op: Op, rewriter: ConversionRewriter): boolean => {
    const operands: Value[] = [];
    for (const [index, operand] of op.operation.operands.entries()) {
      const values = rewriter.converted(operand, op.operation);
      if (values?.length !== 1)
        return rewriter.refuse(`operand #${index}, of type '${operand.type}', does not convert to one value`);
      operands.push(values[0]);
    }
    return convert(op, operands, rewriter);
  };
  return patternWithoutAdaptor(root, apply, { name: convert.name, ...options });
}
