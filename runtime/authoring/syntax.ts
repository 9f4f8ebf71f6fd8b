// Pieces of hand-written syntax that several dialects share.
import {
  MemRefType,
  type Operation,
  type OperationState,
  type OpParser,
  type OpPrinter,
  type Parser,
  type Printer,
  Region,
  type RegionArgument,
  type Type,
  type UnresolvedOperand,
  type Value,
} from "../base.js";
import { parseLocalType, printLocalType } from "../codegen/formats/stripped.js";
import { typesOf } from "../codegen/accessors.js";
import type { ClassOf } from "../core/ir/attach-interface.js";
import type { InstanceOf } from "../core/types/instance-test.js";

export const parseOperandTuple = (parser: OpParser): UnresolvedOperand[] =>
  parser.parseList("(", ")", () => parser.parseOperand());

export function printOperandTuple(printer: OpPrinter, prefix: string, values: readonly Value[]): void {
  printer.write(`${prefix}(`);
  printer.printOperands(values);
  printer.write(")");
}

/** Reads a type of this class. `noun` names the class in the error for any other, as in "a float type". */
export function parseTypeOfClass<Class extends ClassOf<Type>>(
  parser: Parser,
  wanted: Class,
  noun: string,
): InstanceOf<Class> {
  const { position } = parser;
  const type = parser.parseType();
  if (Object.prototype.isPrototypeOf.call(wanted.prototype, type)) return type as InstanceOf<Class>;
  throw parser.error(`expected ${noun}, but got '${type}'`, position);
}

export const parseMemRefType = (parser: Parser): MemRefType =>
  parseTypeOfClass(parser, MemRefType, "a ranked memref type");

/** Writes a colon, and then the type of each value. */
export function printTypesOf(printer: OpPrinter, values: readonly Value[]): void {
  printer.write(" : ");
  printer.printTypeList(typesOf(values));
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

/** Reads a body, and another after `else` if that follows. Without `else`, the second region is empty. */
export const parseThenElse = (parser: OpParser, state: OperationState): Region[] => [
  parseBody(parser, state),
  parser.accept("else") ? parseBody(parser, state) : new Region(),
];

/** Writes the two regions of a conditional. Their terminators are left out unless the op has results. */
export function printThenElse(printer: OpPrinter, { regions: [thenRegion, elseRegion], results }: Operation): void {
  printBody(printer, thenRegion, results.length > 0);
  if (elseRegion.isEmpty) return;
  printer.write(" else");
  printBody(printer, elseRegion, results.length > 0);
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
