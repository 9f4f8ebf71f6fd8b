// Reads and writes plain values, for parameters and properties alike.
import type { ClassCheck, ValueSyntax } from "../../model/format/index.js";
import type { EnumModel, ValueType } from "../../model/index.js";
import { emitExpression, emitShape } from "../expressions/index.js";
import type { OutputModule } from "../output-module.js";
import { orUndefined, stringLiteral } from "../text.js";
import { type PrintCode } from "./code.js";

export interface ValueCode {
  readonly parse: string;
  /** Whether a value is next. */
  readonly isNext: string;
  /** Gives undefined if none is next, where that is more exact than `isNext`. */
  readonly parseOptional?: string;
  print(code: PrintCode, value: string): void;
}

const AT_VALUE = "gen.atValue(parser)";

const simple = (parse: string, isNext: string, print: (value: string) => string): ValueCode => ({
  parse,
  isNext,
  print: (code, value) => code.line(`${print(value)};`),
});

export const parseIfNext = ({ parse, isNext, parseOptional }: ValueCode): string =>
  parseOptional ?? `${isNext} ? ${parse} : undefined`;

function integer(type: ValueType): ValueCode {
  const [width, signed] = type.kind === "int" ? [type.width, type.signed] : [64, true];
  const exact = type.kind === "apint" ? "parser.parseInteger()" : `gen.parseSizedInteger(parser, ${width}, ${signed})`;
  const parse = type.kind === "size" || width <= 32 ? `Number(${exact})` : exact;
  return simple(
    parse,
    "gen.atInteger(parser)",
    (value) => `printer.write(String(${type.kind === "size" ? `BigInt(${value})` : value}))`,
  );
}

function enumeration(definition: EnumModel, keywords: boolean, module: OutputModule): ValueCode {
  const name = module.valueName(definition);
  const form = definition.bits && (keywords || !definition.bits.quoted) ? "Flags" : "Enum";
  const print = (value: string): string => `gen.print${form}(printer, ${name}, ${value})`;
  return simple(`gen.parse${form}(parser, ${name})`, `gen.atEnum(parser, ${name})`, print);
}

/** Narrows `read`, an IR type or attribute that the text gives, to the TypeScript type `result`. */
export function checked(
  read: string,
  kind: "type" | "attribute",
  result: string,
  check: ClassCheck | undefined,
  module: OutputModule,
): string {
  const base = kind === "type" ? "ods.Type" : "ods.Attribute";
  if (!check) return [base, orUndefined(base)].includes(result) ? read : `(${read} as ${result})`;
  const test = `(self) => ${emitExpression(check.test, module, { self: "self", context: "parser.context" })}`;
  return `gen.checkClass<${result}, ${base}>(parser, parser.position, ${read}, ${stringLiteral(check.className)}, ${test})`;
}

function fullForm(
  { kind, shape, check }: ValueSyntax & { kind: "type" | "attribute" },
  module: OutputModule,
): ValueCode {
  const noun = kind === "type" ? "Type" : "Attribute";
  const type = emitShape(shape, kind, module);
  const parse = checked(`parser.parse${noun}()`, kind, type, check, module);
  return {
    ...simple(parse, AT_VALUE, (value) => `printer.print${noun}(${value})`),
    parseOptional: checked(`parser.parseOptional${noun}()`, kind, orUndefined(type), check, module),
  };
}

function list(element: ValueCode, bracketed: boolean): ValueCode {
  const parseElement = `() => ${element.parse}`;
  return {
    parse: bracketed ? `parser.parseList("[", "]", ${parseElement})` : `gen.parseBareList(parser, ${parseElement})`,
    isNext: bracketed ? 'parser.at("[")' : element.isNext,
    print(code, value) {
      const lines = code.capture(() => element.print(code, "item"));
      const isOneCall = lines.length === 1 && !lines[0].startsWith("if ");
      if (bracketed) code.text("[");
      if (isOneCall) code.line(`printer.printList(${value}, (item) => ${lines[0].slice(0, -1)});`);
      else
        [`printer.printList(${value}, (item) => {`, ...lines.map((line) => `  ${line}`), "});"].forEach((line) =>
          code.line(line),
        );
      if (bracketed) code.text("]");
    },
  };
}

function named(keyword: string, element: ValueCode): ValueCode {
  return {
    parse: `gen.parseNamed(parser, ${stringLiteral(keyword)}, () => ${element.parse})`,
    isNext: `parser.at(${stringLiteral(keyword)})`,
    print(code, value) {
      code.text(`${keyword}<`);
      element.print(code, value);
      code.text(">");
    },
  };
}

function optional(element: ValueCode, absence: "none" | ""): ValueCode {
  const parse = absence ? `parser.accept("none") ? undefined : ${element.parse}` : parseIfNext(element);
  return {
    parse,
    isNext: absence ? `(parser.at("none") || ${element.isNext})` : element.isNext,
    parseOptional: absence ? undefined : parse,
    print: (code, value) =>
      code.branch(
        `${value} !== undefined`,
        () => element.print(code, value),
        () => code.text(absence),
      ),
  };
}

/** `print` needs a name or a member as its value, since it may use that twice. */
export function valueCode(syntax: ValueSyntax, module: OutputModule): ValueCode {
  switch (syntax.kind) {
    case "bool":
      return simple("gen.parseBool(parser)", "gen.atInteger(parser)", (value) => `printer.write(String(${value}))`);
    case "unit": {
      const isNext = '(parser.at("unit") || parser.at("unit_absent"))';
      return simple("gen.parseUnit(parser)", isNext, (value) => `printer.write(${value} ? "unit" : "unit_absent")`);
    }
    case "string":
      return simple("parser.parseString()", "gen.atString(parser)", (value) => `printer.printString(${value})`);
    case "float":
      return simple("parser.parseFloat()", "gen.atNumber(parser)", (value) => `printer.printFloat(${value})`);
    case "affineMap":
      return simple("gen.parseAffineMap(parser)", 'parser.at("(")', (value) => `gen.printAffineMap(printer, ${value})`);
    case "integer":
      return integer(syntax.type);
    case "enum":
      return enumeration(syntax.definition, syntax.keywords, module);
    case "type":
    case "attribute":
      return fullForm(syntax, module);
    case "stripped": {
      const name = module.valueName(syntax.definition);
      const print = (value: string): string => `gen.printStripped(printer, ${name}, ${value})`;
      return simple(`gen.parseStripped(parser, ${name})`, AT_VALUE, print);
    }
    case "localType": {
      const dialect = stringLiteral(syntax.dialect);
      const print = (value: string): string => `gen.printLocalType(printer, ${dialect}, ${value})`;
      return simple(`gen.parseLocalType(parser, ${dialect})`, AT_VALUE, print);
    }
    case "denseArray": {
      const print = (value: string): string => `gen.printDenseArray(printer, ${value})`;
      return simple(`gen.parseDenseArray(parser, ods.${syntax.element})`, AT_VALUE, print);
    }
    case "list":
      return list(valueCode(syntax.element, module), syntax.bracketed);
    case "named":
      return named(syntax.mnemonic, valueCode(syntax.element, module));
    case "optional": {
      const element = valueCode(syntax.element, module);
      return optional(
        syntax.style === "some" ? named("some", element) : element,
        syntax.style === "nothing" ? "" : "none",
      );
    }
    case "hook":
      throw new Error(`the directive '${syntax.name}' stands for a whole value, never for a part of one`);
  }
}
