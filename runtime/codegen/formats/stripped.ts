// Where a format fixes the class of a type or an attribute, its dialect and mnemonic are left out.
import { type Attribute, DenseArrayAttr, type DenseArrayElementType } from "../../core/attributes/index.js";
import type { DefinitionClass } from "../../core/ir/definition-spec.js";
import { DialectType, type DialectValue, syntaxInfoOf } from "../../core/ir/dialect-values.js";
import { type KeptText, keptTextOf, printKeptText } from "../../core/ir/kept-text.js";
import { parseDenseArrayElements, type Parser, type Printer } from "../../core/syntax/index.js";
import { Type } from "../../core/types/index.js";

const isInstance = <Instance>(
  value: Type | Attribute,
  definition: DefinitionClass<Instance>,
): value is Instance & DialectValue => value.constructor === (definition as object);

const isTypeClass = ({ prototype }: DefinitionClass<DialectValue>): boolean => prototype instanceof DialectType;

const isBracketed = (text: KeptText): boolean => String(text[0]).startsWith("<") && String(text.at(-1)).endsWith(">");

/** Reads the full form, an alias, or just what follows the mnemonic. `type` is an attribute's own. */
export function parseStripped<Instance extends DialectValue>(
  parser: Parser,
  definition: DefinitionClass<Instance>,
  type?: Type,
): Instance {
  const { position, lexer, context } = parser;
  const isType = isTypeClass(definition);
  if (lexer.kind !== (isType ? "!id" : "#id")) {
    return parser.nested(() => context.syntaxInfo(definition).parse(parser, type));
  }
  const value = isType ? parser.parseType() : parser.parseAttribute(type);
  if (isInstance(value, definition)) return value;
  const wanted = `${isType ? "!" : "#"}${definition.dialect}.${definition.mnemonic}`;
  throw parser.error(`expected ${wanted}, but got ${value}`, position);
}

/** Only a stripped form that opens with `<` can be told from whatever else may follow. `<{` opens properties. */
export function parseOptionalStripped<Instance extends DialectValue>(
  parser: Parser,
  definition: DefinitionClass<Instance>,
  type?: Type,
): Instance | undefined {
  const { kind, text, end } = parser.lexer;
  const isThere = kind === "<" ? text[end] !== "{" : kind === (isTypeClass(definition) ? "!id" : "#id");
  return isThere ? parseStripped(parser, definition, type) : undefined;
}

/** Writes its alias, or what follows its mnemonic. Where that is nothing, or it is of another class, writes it all. */
export function printStripped<Instance extends DialectValue>(
  printer: Printer,
  definition: DefinitionClass<Instance>,
  value: Type | Attribute,
): void {
  if (printer.printAlias(value)) return;
  const info = isInstance(value, definition) ? syntaxInfoOf<DialectValue>(value, printer.context) : undefined;
  const kept = keptTextOf(value);
  const body = printer.capture(() => {
    if (info && !kept && !info.missingSyntaxHook) info.print(printer, value as Instance);
    // Only text in brackets can be read back without its syntax.
    else if (info && kept && isBracketed(kept)) printKeptText(printer, kept);
  });
  if (body !== "") printer.write(body);
  else if (value instanceof Type) printer.printType(value);
  else printer.printAttribute(value);
}

/** Reads `value` for `!pdl.value`. */
export const parseLocalType = (parser: Parser, dialect: string): Type =>
  parser.nested(() => parser.context.dialect(dialect)?.parseNestedType(parser) ?? parser.parseType());

export const printLocalType = (printer: Printer, dialect: string, type: Type): void =>
  printer.printTypeWithoutPrefix(dialect, type);

/** Reads `[1, 2]`, or an alias. */
export function parseDenseArray<Element extends DenseArrayElementType>(
  parser: Parser,
  element: Element,
): DenseArrayAttr<Element> {
  const { position } = parser;
  if (parser.lexer.kind === "#id") {
    const aliased = parser.parseAttribute();
    if (aliased instanceof DenseArrayAttr && aliased.elementType === element) return aliased as DenseArrayAttr<Element>;
    throw parser.error(`expected an array of ${element}, but got ${aliased}`, position);
  }
  parser.expect("[");
  const array = parser.at("]") ? DenseArrayAttr.get(element, []) : parseDenseArrayElements(parser, element);
  parser.expect("]");
  return array;
}

/** The full form, `array<i32: 1, 2>`, is all that MLIR reads where an array may be absent. */
export function parseOptionalDenseArray(parser: Parser, element: DenseArrayElementType): Attribute | undefined {
  if (parser.at("[")) return parseDenseArray(parser, element);
  return parser.at("array") || parser.lexer.kind === "#id" ? parser.parseAttribute() : undefined;
}

export function printDenseArray(printer: Printer, array: Attribute): void {
  if (!(array instanceof DenseArrayAttr)) return printer.printAttribute(array);
  printer.write("[");
  array.printElements(printer);
  printer.write("]");
}
