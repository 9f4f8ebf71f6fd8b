// Pieces that the hand-written syntax of several llvm ops shares.
import {
  i64,
  IntegerAttr,
  type OperationState,
  type OpParser,
  type OpPrinter,
  SymbolRefAttr,
  type Type,
  UnitAttr,
  type UnresolvedOperand,
  type Value,
} from "ods-ts";
import { addParsedAttributes, type IntEnum, printTypesOf } from "ods-ts/authoring";
import {
  CConv,
  CConvAttr,
  Linkage,
  LinkageAttr,
  type LlvmHooks,
  UnnamedAddr,
  Visibility,
} from "../../../generated/dialects/llvm.js";

/** Reads a case of the enum, if one is next as a keyword. */
export function parseOptionalCase<Case extends string>(parser: OpParser, { cases }: IntEnum<Case>): Case | undefined {
  const spellings: ReadonlyMap<string, bigint> = cases;
  const keyword = parser.peekKeyword();
  return keyword !== undefined && spellings.has(keyword) ? parser.parseKeyword<Case>() : undefined;
}

function parseNumberedCase<Case extends string>(
  parser: OpParser,
  state: OperationState,
  name: string,
  cases: IntEnum<Case>,
): void {
  const found = parseOptionalCase(parser, cases);
  state.setAttribute(name, IntegerAttr.get(i64, found === undefined ? 0 : cases.toInteger(found)));
}

const parseLinkage = (parser: OpParser): Linkage => parseOptionalCase(parser, Linkage) ?? "external";

/** The keywords that open a function, a global or an alias, which are all optional. */
export function parseSymbolKeywords(
  parser: OpParser,
  state: OperationState,
  options: { threadLocal?: boolean } = {},
): void {
  state.setAttribute("linkage", LinkageAttr.get({ linkage: parseLinkage(parser) }));
  parseNumberedCase(parser, state, "visibility_", Visibility);
  if (options.threadLocal && parser.accept("thread_local")) state.setAttribute("thread_local_", UnitAttr.get());
  parseNumberedCase(parser, state, "unnamed_addr", UnnamedAddr);
}

export function parseConvention(parser: OpParser, state: OperationState): void {
  state.setAttribute("CConv", CConvAttr.get({ CallingConv: parseOptionalCase(parser, CConv) ?? "ccc" }));
}

/** Writes a space, then each keyword that is given with a space after it. */
export function printKeywords(printer: OpPrinter, ...keywords: readonly (string | false | undefined)[]): void {
  printer.write(" ");
  for (const keyword of keywords) if (keyword) printer.write(`${keyword} `);
}

export function parseOptionalComdat(parser: OpParser, state: OperationState): void {
  if (!parser.accept("comdat")) return;
  parser.expect("(");
  const { position } = parser;
  const selector = parser.parseAttribute();
  if (!(selector instanceof SymbolRefAttr)) throw parser.error(`expected a symbol, but got ${selector}`, position);
  state.setAttribute("comdat", selector);
  parser.expect(")");
}

export function printOptionalComdat(printer: OpPrinter, selector: SymbolRefAttr | undefined): void {
  if (selector) printer.write(` comdat(${selector})`);
}

/** An optional `{...}`, which may not repeat what the op's own syntax has given. */
export function parseOtherAttributes(parser: OpParser, state: OperationState): void {
  const { position } = parser;
  const entries = parser.parseOptionalAttributeDictionary();
  if (!entries) return;
  for (const name of entries.keys()) {
    if (state.attribute(name))
      throw parser.error(`'${name}' follows from the op's own syntax, and cannot be given here`, position);
  }
  addParsedAttributes(state, entries);
}

export interface TypedOperands {
  readonly operands: readonly UnresolvedOperand[];
  readonly types: readonly Type[];
}

export const NO_OPERANDS: TypedOperands = { operands: [], types: [] };

/** `%a, %b : i32, f32`. */
export function parseTypedOperands(parser: OpParser): TypedOperands {
  const { position } = parser;
  const operands = parser.parseOperandList();
  parser.expect(":");
  const types = parser.parseTypeList();
  if (operands.length === types.length) return { operands, types };
  throw parser.error(`there are ${operands.length} operand(s) here, but ${types.length} type(s)`, position);
}

export function printTypedOperands(printer: OpPrinter, values: readonly Value[]): void {
  printer.printOperands(values);
  printTypesOf(printer, values);
}

export const linkageDirective: LlvmHooks["directives"]["LLVMLinkage"] = {
  parse: (parser) => [parseLinkage(parser)],
  print: (printer, _op, linkage) => printer.write(linkage),
};
