// Pieces of hand-written syntax that several dialects share.
import type {
  OperationState,
  OpParser,
  OpPrinter,
  Region,
  RegionArgument,
  Type,
  UnresolvedOperand,
  Value,
} from "../base.js";

export const parseOperandTuple = (parser: OpParser): UnresolvedOperand[] =>
  parser.parseList("(", ")", () => parser.parseOperand());

export function printOperandTuple(printer: OpPrinter, prefix: string, values: readonly Value[]): void {
  printer.write(`${prefix}(`);
  printer.printOperands(values);
  printer.write(")");
}

export const parseOptionalResultTypes = (parser: OpParser): Type[] =>
  parser.accept("->") ? parser.parseFunctionResultTypes() : [];

/** One plain type goes without parentheses. */
export function printResultTypes(printer: OpPrinter, types: readonly Type[]): void {
  if (types.length === 0) return;
  printer.write(" -> ");
  printer.printFunctionResultTypes(types);
}

export function printResultTuple(printer: OpPrinter, types: readonly Type[]): void {
  if (types.length === 0) return;
  printer.write(" -> (");
  printer.printTypeList(types);
  printer.write(")");
}

/** Reads a region whose terminator may be left out. */
export function parseBody(parser: OpParser, state: OperationState, args?: readonly RegionArgument[]): Region {
  const region = parser.parseRegion(args);
  state.ensureTerminator(region);
  return region;
}

/** Writes a region whose arguments the op has named already. */
export function printBody(printer: OpPrinter, region: Region, terminators: boolean = true): void {
  printer.write(" ");
  printer.printRegion(region, { entryArguments: false, terminators });
}
