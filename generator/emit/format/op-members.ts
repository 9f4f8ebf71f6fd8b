// An op's operands, types, regions and successors.
import type { FunctionalType, Group, Members, Types } from "../../model/format/index.js";
import type { OutputModule } from "../output-module.js";
import type { Local, ParseCode, PrintCode } from "./code.js";
import type { HookVariable } from "./custom.js";
import type { Piece } from "./piece.js";

function withArity(item: string, { arity }: Group): string {
  if (arity === "single") return item;
  if (arity === "optional") return `${item} | undefined`;
  return arity === "variadic" ? `readonly ${item}[]` : `readonly (readonly ${item}[])[]`;
}

function localFor(stem: string, item: string, group: Group, what: string): Local {
  const initials = { single: undefined, optional: "undefined", variadic: "[]", nested: "[]" };
  const name = group.index === "all" ? `${stem}s` : `${stem}${group.index}`;
  const isRegion = item === "ods.Region" && group.arity === "single";
  return { name, type: withArity(item, group), initial: isRegion ? "new ods.Region()" : initials[group.arity], what };
}

const ITEMS = { operand: "ods.Value", result: "ods.Value", region: "ods.Region", successor: "ods.Block" };

export function membersLocal(group: Group): Local {
  const item = group.kind === "operand" ? "ods.UnresolvedOperand" : ITEMS[group.kind];
  return localFor(group.kind, item, group, `the ${group.kind} '${group.name}'`);
}

export const typesLocal = (group: Group): Local =>
  localFor(group.kind === "operand" ? "type" : "resultType", "ods.Type", group, `the type of '${group.name}'`);

/** The members of a group in the op that is printed. */
export function membersIn({ kind, index, arity }: Group): string {
  if (index === "all") return `op.${kind}s`;
  if (arity === "optional") return `gen.${kind}<ods.Value | undefined>(op, ${index})`;
  return `gen.${kind}${{ single: "", variadic: "s", nested: "Lists" }[arity]}(op, ${index})`;
}

function typesIn(group: Group): string {
  const values = membersIn(group);
  if (group.arity === "variadic") return `gen.typesOf(${values})`;
  if (group.arity === "nested") return `${values}.map(gen.typesOf)`;
  return `${values}${group.arity === "optional" ? "?" : ""}.type`;
}

/** Turns code of the group's arity into one flat list. */
export function asList(code: string, arity: Group["arity"]): string {
  if (arity === "single") return `[${code}]`;
  if (arity === "optional") return `gen.noneOrOne(${code})`;
  return arity === "nested" ? `${code}.flat()` : code;
}

/** The condition under which the printed op has any of the group. */
export function hasMembers(group: Group): string {
  const members = membersIn(group);
  if (group.arity === "single") return group.kind === "region" ? `!${members}.isEmpty` : "true";
  return group.arity === "optional" ? members : `${members}.length > 0`;
}

interface ItemSyntax {
  readonly parseOne: string;
  readonly parseOptional: string;
  readonly parseList: string;
  printOne(item: string): string;
  printList?(items: string): string;
}

const OPERAND: ItemSyntax = {
  parseOne: "parser.parseOperand()",
  parseOptional: "parser.parseOptionalOperand()",
  parseList: "parser.parseOperandList()",
  printOne: (item) => `printer.printOperand(${item})`,
  printList: (items) => `printer.printOperands(${items})`,
};

const REGION: ItemSyntax = {
  parseOne: "gen.parseRegion(parser, state)",
  parseOptional: "gen.parseOptionalRegion(parser, state)",
  parseList: "gen.parseRegionList(parser, state)",
  printOne: (item) => `gen.printRegion(printer, op, ${item})`,
};

const SUCCESSOR: ItemSyntax = {
  parseOne: "parser.parseSuccessor()",
  parseOptional: "parser.parseOptionalSuccessor()",
  parseList: "gen.parseSuccessorList(parser)",
  printOne: (item) => `printer.printSuccessor(${item})`,
};

const TYPE: ItemSyntax = {
  parseOne: "parser.parseType()",
  parseOptional: "parser.parseOptionalType()",
  parseList: "parser.parseTypeList()",
  printOne: (item) => `printer.printType(${item})`,
  printList: (items) => `printer.printTypeList(${items})`,
};

function itemsPiece(syntax: ItemSyntax, { arity }: Group, local: Local, items: string): Piece {
  const parsers = {
    single: syntax.parseOne,
    optional: syntax.parseOptional,
    variadic: syntax.parseList,
    nested: `gen.parseNestedLists(parser, () => ${syntax.parseOne})`,
  };
  const printItem = `(item) => ${syntax.printOne("item")}`;
  const print = (code: PrintCode): void => {
    if (arity === "single") code.line(`${syntax.printOne(items)};`);
    else if (arity === "nested") code.line(`gen.printNestedLists(printer, ${items}, ${printItem});`);
    else code.line(`${syntax.printList?.(asList(items, arity)) ?? `printer.printList(${items}, ${printItem})`};`);
  };
  return {
    print,
    parse: (code) => code.assign(local, parsers[arity]),
    open(code) {
      if (arity !== "single") {
        code.assign(local, parsers[arity]);
        return { condition: arity === "optional" ? local.name : `${local.name}.length > 0` };
      }
      const read = code.fresh("read");
      code.line(`const ${read} = ${syntax.parseOptional};`);
      return { condition: read, finish: () => code.assign(local, read) };
    },
  };
}

export function membersPiece({ group }: Members): Piece {
  const syntax = group.kind === "operand" ? OPERAND : group.kind === "region" ? REGION : SUCCESSOR;
  return itemsPiece(syntax, group, membersLocal(group), membersIn(group));
}

/** Outside optional parts, a list of types is printed even if it is empty, and so it is read. */
export function typesPiece({ group, stripped }: Types, mayBeEmpty: boolean, module: OutputModule): Piece {
  const name = stripped && module.valueName(stripped);
  const syntax: ItemSyntax = {
    ...TYPE,
    ...(mayBeEmpty && { parseList: "gen.parseOptionalTypeList(parser)" }),
    ...(name && {
      parseOne: `gen.parseStripped(parser, ${name})`,
      printOne: (item: string) => `gen.printStripped(printer, ${name}, ${item})`,
    }),
  };
  return itemsPiece(syntax, group, typesLocal(group), typesIn(group));
}

export function functionalTypePiece({ inputs, results }: FunctionalType): Piece {
  const store = (code: ParseCode, { group }: Types, types: string): void => {
    const fitted = {
      single: `gen.onlyType(parser, ${types})`,
      optional: `gen.atMostOneType(parser, ${types})`,
      variadic: types,
      nested: `[${types}]`,
    };
    code.assign(typesLocal(group), fitted[group.arity]);
  };
  const [from, to] = [inputs, results].map(({ group }) => asList(typesIn(group), group.arity));
  return {
    parse(code) {
      const signature = code.fresh("signature");
      code.line(`const ${signature} = gen.parseFunctionType(parser);`);
      store(code, inputs, `${signature}.inputs`);
      store(code, results, `${signature}.results`);
    },
    print: (code) => code.line(`printer.printFunctionType(${from}, ${to});`),
  };
}

export function membersForHook({ kind, group }: Members | Types): HookVariable {
  const local = kind === "types" ? typesLocal(group) : membersLocal(group);
  return {
    name:
      kind === "types"
        ? `${group.name}Type${group.arity === "single" || group.arity === "optional" ? "" : "s"}`
        : group.name,
    parsed: { type: local.type, store: (code, value) => code.assign(local, value) },
    reference: { type: local.type, value: (code) => code.read(local) },
    printed:
      kind === "types"
        ? { type: local.type, value: typesIn(group) }
        : { type: withArity(ITEMS[group.kind], group), value: membersIn(group) },
  };
}
