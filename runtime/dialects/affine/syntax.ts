// Pieces of syntax that the ops share.
import {
  type AffineMap,
  AffineMapAttr,
  type Attribute,
  index,
  type IntegerSet,
  type OpParser,
  type OpPrinter,
  type UnresolvedOperand,
  type Value,
} from "ods-ts";
import { counted, parseOperandTuple, printOperandTuple } from "ods-ts/authoring";
import type { AppliedMap } from "./applied.js";

/** Reads `(%dims)[%symbols]`. */
export function parseInputs(parser: OpParser): { dimCount: number; operands: Value[] } {
  const dims = parseOperandTuple(parser);
  const symbols = parser.at("[") ? parser.parseList("[", "]", () => parser.parseOperand()) : [];
  return { dimCount: dims.length, operands: parser.resolveOperands([...dims, ...symbols], index) };
}

/** The same, with as many of each as a map or a set has. */
export function parseInputsOf(parser: OpParser, { dimCount, symbolCount }: AffineMap | IntegerSet): Value[] {
  const { position } = parser;
  const inputs = parseInputs(parser);
  if (inputs.dimCount === dimCount && inputs.operands.length === dimCount + symbolCount) return inputs.operands;
  throw parser.error(`expected ${counted(dimCount, "dimension")} and ${counted(symbolCount, "symbol")}`, position);
}

export function parseMapAttribute(parser: OpParser): AffineMapAttr {
  const { position } = parser;
  const attribute = parser.parseAttribute();
  if (attribute instanceof AffineMapAttr) return attribute;
  throw parser.error("expected an affine map", position);
}

/** Writes `#map(%dims)[%symbols]`. */
export function printWithInputs(
  printer: OpPrinter,
  attribute: Attribute,
  dimCount: number,
  operands: readonly Value[],
): void {
  printer.printAttribute(attribute);
  printOperandTuple(printer, "", operands.slice(0, dimCount));
  if (operands.length <= dimCount) return;
  printer.write("[");
  printer.printOperands(operands.slice(dimCount));
  printer.write("]");
}

export const printAppliedMap = (printer: OpPrinter, { map, operands }: AppliedMap<Value>): void =>
  printWithInputs(printer, AffineMapAttr.get(map), map.dimCount, operands);

/** `%buffer[%i + 1, symbol(%n)]`. */
export interface Subscripted<Operand> extends AppliedMap<Operand> {
  readonly memref: Operand;
}

export const parseSubscripted = (parser: OpParser): Subscripted<UnresolvedOperand> => ({
  memref: parser.parseOperand(),
  ...parser.parseAffineMapOfOperands(),
});

export function printSubscripted(printer: OpPrinter, { memref, map, operands }: Subscripted<Value>): void {
  printer.write(" ");
  printer.printOperand(memref);
  printer.printAffineMapOfOperands(map, operands);
}
