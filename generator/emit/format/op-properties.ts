// An op's attributes and properties, one by one and in dictionaries.
import {
  type AttributeVariable,
  type Dictionary,
  mayBeAbsent,
  type OpFormat,
  type PropertyVariable,
  variablesIn,
} from "../../model/format/index.js";
import type { OpModel, Property } from "../../model/index.js";
import { emitExpression, emitValueType } from "../expressions/index.js";
import type { OutputModule } from "../output-module.js";
import { orUndefined, stringLiteral } from "../text.js";
import { type PrintCode } from "./code.js";
import { hookPiece, type HookSite, type HookVariable } from "./custom.js";
import type { Piece } from "./piece.js";
import { valueCode } from "./values.js";

export const isSet = ({ index }: Property): string => `gen.isSet(op, ${index})`;

const storePlain = ({ index }: Property, value: string): string => `gen.storePlain(state, ${index}, ${value})`;

/** A unit attribute or property that only the presence of its group or clause shows. */
export const flagPiece = (property: Property): Piece => ({
  parse: (code) => code.line(`${storePlain(property, "true")};`),
  print: () => {},
});

function plainOf(property: Property, module: OutputModule): { readonly type: string; readonly value: string } {
  const plain = emitValueType(property.plainType, module, "output");
  const type = property.optional && !property.default ? orUndefined(plain) : plain;
  return { type, value: `gen.property<${type}>(op, ${property.index})` };
}

interface AttributeCode {
  /** "Plain" where the parsers give a plain value. */
  readonly form: "Attribute" | "Plain";
  readonly parse: string;
  readonly parseOptional: string;
  print(value: string): string;
}

function attributeCode({ property, syntax }: AttributeVariable, module: OutputModule): AttributeCode {
  const type = property.valueType ? [emitExpression(property.valueType, module, { context: "parser.context" })] : [];
  const call = (callee: string, ...args: string[]): string => `${callee}(${[...args, ...type].join(", ")})`;
  const withoutType = (value: string): string => `printer.printAttributeWithoutType(${value})`;
  switch (syntax.kind) {
    case "symbolName":
      return {
        form: "Plain",
        parse: "parser.parseSymbolName()",
        parseOptional: "parser.parseOptionalSymbolName()",
        print: (value) => `printer.printSymbolName(${value})`,
      };
    case "enum": {
      const name = module.valueName(syntax.definition);
      const parse = `gen.parseEnum(parser, ${name})`;
      return {
        form: "Plain",
        parse,
        parseOptional: `gen.atEnum(parser, ${name}) ? ${parse} : undefined`,
        print: (value) => `gen.printEnum(printer, ${name}, ${value}${syntax.definition.bits ? ', "attribute"' : ""})`,
      };
    }
    case "denseArray":
      return {
        form: "Attribute",
        parse: `gen.parseDenseArray(parser, ods.${syntax.element})`,
        parseOptional: `gen.parseOptionalDenseArray(parser, ods.${syntax.element})`,
        print: (value) => `gen.printDenseArray(printer, ${value})`,
      };
    case "stripped": {
      const name = module.valueName(syntax.definition);
      const parse = call("gen.parseStripped", "parser", name);
      const ifBare = syntax.bareEnum ? `gen.atEnum(parser, ${module.valueName(syntax.bareEnum)}) ? ${parse} : ` : "";
      return {
        form: "Attribute",
        parse,
        parseOptional: ifBare + call("gen.parseOptionalStripped", "parser", name),
        print: property.valueType ? withoutType : (value) => `gen.printStripped(printer, ${name}, ${value})`,
      };
    }
    case "full":
      return {
        form: "Attribute",
        parse: call("parser.parseAttribute"),
        parseOptional: syntax.start
          ? call("gen.parseAttributeAt", "parser", stringLiteral(syntax.start))
          : call("parser.parseOptionalAttribute"),
        print: property.valueType ? withoutType : (value) => `printer.printAttribute(${value})`,
      };
  }
}

/** Where an element stands. Inside an optional group that is present, even an optional attribute must be there. */
export interface Place {
  readonly inGroup: boolean;
  /** Whether it is printed only if it has a value. */
  readonly isAnchor: boolean;
}

export function attributePiece(variable: AttributeVariable, place: Place, module: OutputModule): Piece {
  const { property } = variable;
  const { index, optional } = property;
  const { form, parse, parseOptional, print } = attributeCode(variable, module);
  const store = (value: string): string => `gen.store${form}(state, ${index}, ${value})`;
  const mayBeMissing = optional && !place.isAnchor;
  const stored = (code: PrintCode): void => {
    const type = form === "Plain" ? emitValueType(property.plainType, module, "output") : "ods.Attribute";
    const getter = form === "Plain" ? "gen.property" : "gen.attribute";
    // Left to infer the type from a parameter that takes types too, TypeScript 5 adds `undefined`.
    const typed = form === "Attribute" && variable.syntax.kind === "stripped" ? `${getter}<${type}>` : getter;
    if (!mayBeMissing) return code.line(`${print(`${typed}(op, ${index})`)};`);
    const value = code.fresh("value");
    code.line(`const ${value} = ${getter}<${orUndefined(type)}>(op, ${index});`);
    code.branch(`${value} !== undefined`, () => code.line(`${print(value)};`));
  };
  return {
    parse: (code) => code.line(`${store(optional && !place.inGroup ? parseOptional : parse)};`),
    open: () => ({ condition: store(parseOptional) }),
    print: stored,
  };
}

export function propertyForHook(property: Property, module: OutputModule): HookVariable {
  const plain = plainOf(property, module);
  const input = emitValueType(property.plainType, module, "input");
  return {
    name: property.name,
    parsed: {
      type: property.optional || property.default ? orUndefined(input) : input,
      store: (code, value) => code.line(`${storePlain(property, value)};`),
    },
    reference: { type: plain.type, value: () => `gen.storedPlain<${plain.type}>(parser, state, ${property.index})` },
    printed: plain,
  };
}

export function propertyPiece({ property, syntax }: PropertyVariable, site: HookSite): Piece {
  const { module } = site;
  if (syntax.kind === "hook") {
    return hookPiece(syntax.name, [{ ...propertyForHook(property, module), name: "value", isBound: true }], site);
  }
  const value = valueCode(syntax, module);
  const store = `${storePlain(property, value.parse)};`;
  return {
    parse: (code) => code.line(store),
    open: (code) => ({ condition: value.isNext, finish: () => code.line(store) }),
    print(code) {
      const plain = plainOf(property, module).value;
      if (syntax.kind !== "optional") return value.print(code, plain);
      const local = code.fresh("value");
      code.line(`const ${local} = ${plain};`);
      value.print(code, local);
    },
  };
}

export const STATE_FOR_HOOK: HookVariable = {
  name: "state",
  reference: { type: "ods.OperationState", value: () => "state" },
};

/** The slots that a dictionary leaves out, since the rest of the format gives them. */
function writtenSlots(op: OpModel, { elements }: OpFormat, name: Dictionary["name"]): number[] {
  const variables = elements.flatMap(variablesIn);
  const has = (kind: "members" | "types", of: string): boolean =>
    variables.some((it) => it.kind === kind && it.group.kind === of && it.group.index === "all");
  // Segment sizes follow from the text unless it has all the groups in one list.
  const segments = [
    { trait: "AttrSizedOperandSegments", isImplied: !has("members", "operand") },
    { trait: "AttrSizedResultSegments", isImplied: !has("types", "result") },
  ].filter(({ trait }) => op.traits.names.includes(trait));
  const count = op.properties.length;
  const hasPropDict = variables.some((it) => it.kind === "dictionary" && it.name === "prop-dict");
  // Where a format has both dictionaries, one of them has all the slots.
  if (hasPropDict && (name === "prop-dict") === op.attributesInDictionary) {
    return Array.from({ length: count + segments.length }, (_, slot) => slot);
  }
  const slots = [
    ...variables.flatMap((variable) => ("property" in variable ? variable.property.index : [])),
    ...(has("members", "operand") ? [] : op.operands.flatMap(({ innerSizes }) => innerSizes?.index ?? [])),
    ...segments.flatMap(({ isImplied }, offset) => (isImplied ? count + offset : [])),
  ];
  return [...new Set(slots)].sort((a, b) => a - b);
}

const DICTIONARIES = {
  "attr-dict": "AttrDict",
  "attr-dict-with-keyword": "AttrDictWithKeyword",
  "prop-dict": "PropDict",
};

export function dictionaryPiece({ name }: Dictionary, op: OpModel, format: OpFormat): Piece {
  const written = writtenSlots(op, format, name);
  // The verifier misses a required attribute, but a property would start as zero.
  const required = op.properties
    .filter((property) => name === "prop-dict" && property.native && !mayBeAbsent(property))
    .map(({ index }) => index)
    .filter((slot) => !written.includes(slot));
  return {
    parse(code) {
      if (required.length > 0) code.line(`gen.parsePropDict(parser, state, [${required.join(", ")}]);`);
      else code.line(`parser.parse${DICTIONARIES[name]}(state);`);
    },
    print(code) {
      code.line(`gen.print${DICTIONARIES[name]}(printer, op${written.length > 0 ? `, [${written.join(", ")}]` : ""});`);
      code.spacing = { ...code.spacing, afterPunctuation: false };
    },
  };
}
