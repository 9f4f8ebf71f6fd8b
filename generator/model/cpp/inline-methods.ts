// Methods and constants that a record defines in its `extraClassDeclaration`, which its predicates often call.
import type { TdRecord } from "../../tablegen/index.js";
import { stringField } from "../core/fields.js";
import { parseExpression, parseStatements, parseType } from "./parser.js";
import { type Lambda, nameText, type Segment, type Statement, type TypeSyntax } from "./syntax.js";

export interface InlineMethod {
  readonly result: TypeSyntax | undefined;
  readonly code: Lambda;
}

const COMMENT_OR_STRING = /\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)|("(?:[^"\\\n]|\\.)*")/g;
const HEAD = /\b(\w+)\s*(\([^()]*\))\s*(?:const\s*)?\{/g;

/** The text of a method, with its parameters and body written as a lambda. */
interface MethodText {
  readonly name: string;
  readonly result: string;
  readonly lambda: string;
}

const methodsByRecord = new WeakMap<TdRecord, readonly MethodText[]>();

const declarationsOf = (record: TdRecord): string =>
  `${stringField(record, "extraClassDeclaration")}\n${stringField(record, "extraClassDefinition")}`
    .replace(COMMENT_OR_STRING, (_, string?: string) => string ?? " ")
    .replaceAll("$cppClass::", "");

const namesByRecord = new WeakMap<TdRecord, ReadonlySet<string>>();

/** Whether the record's C++ declares a method of this name, with a body or without. */
export function declaresMethod(record: TdRecord, name: string): boolean {
  let names = namesByRecord.get(record);
  if (!names) {
    const found = new Set<string>();
    let depth = 0;
    for (const [token, word] of declarationsOf(record).matchAll(/[{}]|\b(\w+)\s*\(/g)) {
      if (word === undefined) depth += token === "{" ? 1 : -1;
      else if (depth === 0) found.add(word);
    }
    namesByRecord.set(record, (names = found));
  }
  return names.has(name);
}

/** The declaration of the `constexpr` member `name`. */
export function inlineConstant(record: TdRecord, name: string): (Statement & { kind: "declare" }) | undefined {
  return declarationsOf(record)
    .split(/[;}]/)
    .flatMap((text) => (/\bconstexpr\b/.test(text) ? (parseStatements(`${text};`) ?? []) : []))
    .filter((statement) => statement.kind === "declare")
    .find((statement) => statement.name === name);
}

function methodsIn(code: string): MethodText[] {
  const found: MethodText[] = [];
  let end = 0;
  for (const { 0: head, 1: name, 2: parameters, index } of code.matchAll(HEAD)) {
    if (index < end) continue;
    const before = code.slice(end, index);
    const start = index + head.length;
    end = start;
    for (let depth = 1; depth > 0 && end < code.length; end++)
      depth += code[end] === "{" ? 1 : code[end] === "}" ? -1 : 0;
    const result = before.slice(Math.max(before.lastIndexOf(";"), before.lastIndexOf("}")) + 1);
    found.push({ name, result, lambda: `[]${parameters}{${code.slice(start, end)}` });
  }
  return found;
}

const TEMPLATE_HEAD = /\btemplate\s*<([^<>]*)>/;

/** The method for these template arguments, of which a pack takes all that are left. */
function instantiated(method: MethodText, args: readonly string[]): MethodText | undefined {
  const parameters = TEMPLATE_HEAD.exec(method.result)?.[1].split(",") ?? [];
  const isPack = parameters.at(-1)?.includes("...") ?? false;
  if (isPack ? args.length < parameters.length : args.length !== parameters.length) return undefined;
  const values = new Map(
    parameters.map((parameter, index) => [
      /(\w+)\s*$/.exec(parameter)?.[1],
      parameter.includes("...") ? args.slice(index).join(", ") : args[index],
    ]),
  );
  const filled = (code: string): string =>
    code.replace(
      /"(?:[^"\\\n]|\\.)*"|(\w+)(?:\s*\.\.\.)?/g,
      (text, word?: string) => (word && values.get(word)) ?? text,
    );
  return { ...method, result: filled(method.result.replace(TEMPLATE_HEAD, "")), lambda: filled(method.lambda) };
}

/** Undefined unless exactly one such method is defined there, within the grammar. */
export function inlineMethod(
  record: TdRecord,
  { name, templateArguments }: Segment,
  parameterCount: number,
): InlineMethod | undefined {
  const methods = methodsByRecord.get(record) ?? methodsIn(declarationsOf(record));
  methodsByRecord.set(record, methods);
  // An argument that has template arguments of its own would lose them here.
  if (templateArguments.some((each) => each.name.segments.some((part) => part.templateArguments.length > 0)))
    return undefined;
  const classes = templateArguments.map((each) => nameText(each.name));
  const overloads = methods.flatMap((written) => {
    const method = written.name === name ? instantiated(written, classes) : undefined;
    const code = method && parseExpression(method.lambda);
    return method && code?.kind === "lambda" && code.parameters.length === parameterCount
      ? { code, result: parseType(method.result) }
      : [];
  });
  return overloads.length === 1 ? overloads[0] : undefined;
}
