import { i1, type OperationState, type OpParser, type OpPrinter, ShapedType, TensorType, VectorType } from "ods-ts";
import type { SelectOp } from "../../../generated/dialects/arith.js";

export function parseSelect(parser: OpParser, state: OperationState): void {
  const { position } = parser;
  const operands = parser.parseOperandList();
  if (operands.length !== 3) throw parser.error(`expected 3 operands, but got ${operands.length}`, position);
  parser.parseAttrDict(state);
  parser.expect(":");
  const first = parser.parseType();
  const [condition, result] = parser.accept(",") ? [first, parser.parseType()] : [i1, first];
  state.operands = parser.resolveOperands(operands, [condition, result, result]);
  state.resultTypes = [result];
}

export function printSelect({ operation, condition, result }: SelectOp, printer: OpPrinter): void {
  printer.write(" ");
  printer.printOperands(operation.operands);
  printer.printAttrDict(operation);
  printer.write(" : ");
  printer.printTypeList(condition.type instanceof ShapedType ? [condition.type, result.type] : [result.type]);
}

export function verifySelect({ operation, condition, result: { type } }: SelectOp): void {
  if (condition.type === i1) return;
  const expected = type instanceof VectorType || type instanceof TensorType ? type.withElementType(i1) : i1;
  if (condition.type !== expected) {
    throw operation.error(`needs a condition of type '${expected}' to pick a '${type}', but got '${condition.type}'`);
  }
}
