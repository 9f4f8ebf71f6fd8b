import { index, TensorType, type UnresolvedOperand } from "ods-ts";
import { parseOperandTuple, printOperandTuple } from "ods-ts/authoring";
import type { BufferizationHooks } from "../../../generated/dialects/bufferization.js";

export const allocTensorSyntax: Pick<BufferizationHooks["AllocTensorOp"], "parse" | "print"> = {
  parse(parser, state) {
    const sizes = parseOperandTuple(parser);
    const copy: UnresolvedOperand[] = [];
    if (parser.accept("copy")) {
      parser.expect("(");
      copy.push(parser.parseOperand());
      parser.expect(")");
    }
    const hint: UnresolvedOperand[] = [];
    if (parser.accept("size_hint")) {
      parser.expect("=");
      hint.push(parser.parseOperand());
    }
    parser.parseAttrDict(state);
    parser.expect(":");
    const { position } = parser;
    const type = parser.parseType();
    if (!(type instanceof TensorType)) throw parser.error(`expected a tensor type, but found '${type}'`, position);
    state.resultTypes = [type];
    state.setOperandGroups([
      parser.resolveOperands(sizes, index),
      parser.resolveOperands(copy, type),
      parser.resolveOperands(hint, index),
    ]);
  },
  print({ operation, dynamic_sizes, copy, size_hint, result }, printer) {
    printOperandTuple(printer, "", dynamic_sizes);
    if (copy) printOperandTuple(printer, " copy", [copy]);
    if (size_hint) {
      printer.write(" size_hint=");
      printer.printOperand(size_hint);
    }
    printer.printAttrDict(operation, ["operandSegmentSizes"]);
    printer.write(" : ");
    printer.printType(result.type);
  },
};
