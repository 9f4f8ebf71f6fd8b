// `custom<Name>(...)` calls a typed hook among the dialect's directives.
import type { Constant, Custom } from "../../model/format/index.js";
import { emitExpression, emitValueType } from "../expressions/index.js";
import { NameAllocator } from "../names.js";
import type { OutputModule } from "../output-module.js";
import { bracketed, stringLiteral, typeLiteral } from "../text.js";
import type { ParseCode } from "./code.js";
import { type Opening, type Piece, spaced } from "./piece.js";

/** A variable of the format as a hook sees it. */
export interface HookVariable {
  readonly name: string;
  /** What `parse` gives for it. Absent for a dictionary, for which it takes the op's state. */
  readonly parsed?: { readonly type: string; store(code: ParseCode, value: string): void };
  /** What `parse` takes for it in `ref`. */
  readonly reference: { readonly type: string; value(code: ParseCode): string };
  /** What `print` takes for it. */
  readonly printed?: { readonly type: string; readonly value: string };
}

export interface HookSite {
  readonly module: OutputModule;
  readonly dialect: string;
  readonly of: "op" | "definition";
  /** Whether it starts an optional group, so that `parse` may give undefined. */
  readonly opens: boolean;
}

/** Where the uses of a directive differ in how many values they want, `parse` is told the number last. */
const takesCount = (name: string, { module }: HookSite): boolean => module.directivesWithCount.has(name);

function constantVariable({ text, value }: Constant, { module, of }: HookSite): HookVariable {
  const type = value ? emitValueType(value.type, module, "output") : "string";
  const emit = (context: string): string => (value ? emitExpression(value, module, { context }) : stringLiteral(text));
  return {
    name: "constant",
    reference: { type, value: () => emit("parser.context") },
    printed: { type, value: emit(of === "op" ? "printer.context" : "context") },
  };
}

interface Argument extends HookVariable {
  readonly isBound: boolean;
}

const givenToParse = (args: readonly Argument[]): Argument[] =>
  args.filter(({ isBound, parsed }) => !isBound || !parsed);
const givenByParse = (args: readonly Argument[]): (Argument & Required<Pick<Argument, "parsed">>)[] =>
  args.flatMap((argument) => (argument.isBound && argument.parsed ? { ...argument, parsed: argument.parsed } : []));

/** What `parse` takes after its references, and what it gives. */
interface Outcome {
  readonly countType: string | undefined;
  readonly valuesType: string;
}

function hookType(args: readonly Argument[], { countType, valuesType }: Outcome, { of, opens }: HookSite): string {
  const prefix = of === "op" ? "ods.Op" : "ods.";
  const taken = givenToParse(args).map(({ name, reference }) => `${name}: ${reference.type}`);
  if (countType) taken.push(`count: ${countType}`);
  const printed = args.flatMap(({ name, printed }) => (printed ? `${name}: ${printed.type}` : []));
  const printer = [`printer: ${prefix}Printer`, ...(of === "op" ? ["op: ods.Operation"] : [])];
  const members = [
    `${bracketed("parse(", [`parser: ${prefix}Parser`, ...taken], ")")}: ${valuesType}${opens ? " | undefined" : ""}`,
    `${bracketed("print(", [...printer, ...printed], ")")}: void`,
  ];
  return typeLiteral(members);
}

/** Declares the hook, and gives the function that finds it in a context. */
function declareHook(name: string, args: readonly Argument[], site: HookSite): string {
  const { module, dialect } = site;
  const results = givenByParse(args);
  const items = results.map((result) => `${result.name}: ${result.parsed.type}`);
  const countType = takesCount(name, site) ? String(results.length) : undefined;
  const type = hookType(args, { countType, valuesType: bracketed("readonly [", items, "]") }, site);
  // Values of one type may come as a plain list, so that one function serves every count without overloads.
  const [itemType, ...otherTypes] = new Set(results.map(({ parsed }) => parsed.type));
  const isList = countType !== undefined && itemType !== undefined && otherTypes.length === 0;
  const valuesType = /\s/.test(itemType ?? "") ? `readonly (${itemType})[]` : `readonly ${itemType}[]`;
  const declared = isList ? hookType(args, { countType: "number", valuesType }, site) : type;
  module.groupHooks.push({ group: "directives", name, type: declared });
  const lookup = `gen.directive(context, ${stringLiteral(dialect)}, ${stringLiteral(name)})`;
  const declare = (finder: string): string =>
    `function ${finder}(context: ods.Context): ${type} {\n  return ${lookup};\n}`;
  return module.share(`directive${name}`, declare);
}

/** Prints no space of its own. */
export function hookPiece(
  name: string,
  variables: readonly (HookVariable & { readonly isBound: boolean })[],
  site: HookSite,
): Required<Pick<Piece, "parse" | "open" | "print">> {
  const names = new NameAllocator(["parser", "printer", "op", ...(takesCount(name, site) ? ["count"] : [])]);
  const args = variables.map((variable) => ({ ...variable, name: names.allocate(variable.name) }));
  const finder = declareHook(name, args, site);
  const results = givenByParse(args);

  const open = (code: ParseCode): Required<Opening> => {
    const taken = givenToParse(args).map(({ reference }) => reference.value(code));
    const count = String(results.length);
    if (takesCount(name, site)) taken.push(count);
    const call = `${finder}(parser.context).parse(${["parser", ...taken].join(", ")})`;
    const check = ["parser", "parser.position", call, stringLiteral(name), count, ...(site.opens ? ["true"] : [])];
    const values = results.length > 0 || takesCount(name, site) ? bracketed("gen.directiveValues(", check, ")") : call;
    const read = code.fresh("read");
    code.line(results.length > 0 || site.opens ? `const ${read} = ${values};` : `${values};`);
    const finish = (): void => results.forEach(({ parsed }, index) => parsed.store(code, `${read}[${index}]`));
    return { condition: read, finish };
  };
  return {
    open,
    parse: (code) => open(code).finish(),
    print(code) {
      const [context, ...leading] = site.of === "op" ? ["printer.context", "printer", "op"] : ["context", "printer"];
      const values = args.flatMap(({ printed }) => printed?.value ?? []);
      code.line(`${bracketed(`${finder}(${context}).print(`, [...leading, ...values], ")")};`);
    },
  };
}

export function customPiece<Variable>(
  custom: Custom<Variable>,
  describe: (variable: Variable) => HookVariable,
  site: HookSite,
): Piece {
  const variables = custom.arguments.map((argument) => ({
    ...(argument.kind === "constant" ? constantVariable(argument, site) : describe(argument.variable)),
    isBound: argument.kind === "bound",
  }));
  return spaced(hookPiece(custom.name, variables, site));
}
