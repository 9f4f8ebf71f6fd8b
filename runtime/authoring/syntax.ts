// Pieces of hand-written syntax that several dialects share.
import type {
  OperationState,
  OpParser,
  OpPrinter,
  Parser,
  Printer,
  Region,
  RegionArgument,
  Type,
  UnresolvedOperand,
  Value,
} from "../base.js";
import { parseLocalType, printLocalType } from "../codegen/formats/stripped.js";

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

/** Reads any type. One of `dialect` may go without its prefix, as `ptr` for `!llvm.ptr`. */
export function parseUnprefixedType(parser: Parser, dialect: string): Type {
  const type = parser.parseOptionalType();
  if (type) return type;
  if (parser.peekKeyword() === undefined) throw parser.expected("a type");
  return parseLocalType(parser, dialect);
}

/** Writes the type's alias if it has one. Otherwise writes it without its prefix if it is of `dialect`. */
export function printUnprefixedType(printer: Printer, dialect: string, type: Type): void {
  if (!printer.printAlias(type)) printLocalType(printer, dialect, type);
}
