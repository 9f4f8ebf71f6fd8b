// Attributes that are written as `<some_field = [0, 1], other = 2>`.
import type { Attribute, Parser, Printer } from "ods-ts";
import { parseSizedInteger } from "ods-ts/authoring";

export const parseInt64 = (parser: Parser): bigint => parseSizedInteger(parser, 64, true);

export const parseIntegers = (parser: Parser): bigint[] => parser.parseList("[", "]", () => parseInt64(parser));

export const formatIntegers = (list: readonly (bigint | boolean)[]): string => `[${list.join(", ")}]`;

/** Reads `name = value` between commas, in any order and each at most once, up to `close`. */
export function parseFields(parser: Parser, close: string, readers: Readonly<Record<string, () => void>>): void {
  const seen = new Set<string>();
  while (!parser.at(close)) {
    const { position } = parser;
    const name = parser.parseKeyword(Object.keys(readers));
    if (seen.has(name)) throw parser.error(`'${name}' is given twice`, position);
    seen.add(name);
    parser.expect("=");
    readers[name]();
    if (!parser.accept(",")) break;
  }
}

export type FieldValue = bigint | readonly bigint[];

export const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export interface FieldSyntax<Fields, Made> {
  /** Reads what follows the `<`. */
  parseRest(parser: Parser): Made;
  printRest(attribute: Fields, printer: Printer): void;
  parse(parser: Parser): Made;
  print(attribute: Fields, printer: Printer): void;
}

/** The hooks of an attribute whose parameters are integers and lists of them. `empty` has each as 0 or `[]`. */
export function fieldSyntax<Fields extends Record<string, FieldValue>, Made extends Attribute>(
  definition: { get(fields: NoInfer<Fields>): Made },
  empty: Fields,
): FieldSyntax<{ readonly [Name in keyof Fields]: FieldValue }, Made> {
  const names = Object.keys(empty);
  const syntax: FieldSyntax<Record<keyof Fields, FieldValue>, Made> = {
    parseRest(parser) {
      const given: Record<string, FieldValue> = {};
      const reader = (name: string) => (): void => {
        given[name] = typeof empty[name] === "bigint" ? parseInt64(parser) : parseIntegers(parser);
      };
      parseFields(parser, ">", Object.fromEntries(names.map((name) => [snakeCase(name), reader(name)])));
      parser.expect(">");
      return definition.get({ ...empty, ...given });
    },
    printRest(attribute, printer) {
      const fields = names.flatMap((name) => {
        const value = attribute[name];
        if (typeof value === "bigint") return value === 0n ? [] : `${snakeCase(name)} = ${value}`;
        return value.length === 0 ? [] : `${snakeCase(name)} = ${formatIntegers(value)}`;
      });
      printer.write(`${fields.join(", ")}>`);
    },
    parse(parser) {
      parser.expect("<");
      return syntax.parseRest(parser);
    },
    print(attribute, printer) {
      printer.write("<");
      syntax.printRest(attribute, printer);
    },
  };
  return syntax;
}
