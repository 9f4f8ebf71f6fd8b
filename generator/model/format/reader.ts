import { DiagnosticError, type SourceLocation, type TdString } from "../../tablegen/index.js";
import { type Expression, hooksIn, tryTranslateExpression } from "../cpp/index.js";
import type { CppScope } from "../core/declarations.js";
import { madeUpCode } from "../core/fields.js";
import { ANY_ATTRIBUTE, ANY_TYPE, BOOL, STRING, type ValueType } from "../core/value-type.js";
import type { Constant, Custom, Element, Literal, OptionalGroup, Use, ValueSyntax, Whitespace } from "./elements.js";
import type { CustomNode, DirectiveNode, FormatNode, GroupNode, WordNode } from "./grammar.js";

const WHITESPACE = new Map<string, Whitespace["text"]>([
  ["", ""],
  [" ", " "],
  ["\\n", "\n"],
]);
const PUNCTUATION = "-> ... : , = < > ( ) [ ] { } ? + - *".split(" ");
const KEYWORD = /^[A-Za-z_][\w$.]*$/;

function describeNode(node: FormatNode): string {
  if (node.kind === "directive") return `'${node.name}'`;
  if (node.kind === "variable") return `'$${node.text}'`;
  if (node.kind === "group") return "an optional group";
  return node.kind === "literal" || node.kind === "string" ? `a ${node.kind}` : `'${node.kind}'`;
}

/** Where a mistake in a format as a whole is shown. */
export const startOf = (code: TdString): SourceLocation => code.locationAt(Math.max(code.text.search(/\S/), 0));

export const misplaced = (node: FormatNode, where: string): DiagnosticError =>
  new DiagnosticError(node.location, `${describeNode(node)} cannot be used ${where}`);

export function argumentsOf(node: DirectiveNode, count: 1 | 2): readonly FormatNode[] {
  if (node.arguments.length === count) return node.arguments;
  const { location } = node.arguments.at(count) ?? node;
  throw new DiagnosticError(location, `'${node.name}' takes ${count === 1 ? "one argument" : "two arguments"}`);
}

/** The types to try for a string argument of `custom`. C++ takes its type from a signature that is not in the .td. */
function likelyTypes(text: string): readonly ValueType[] {
  if (/^(true|false)$/.test(text)) return [BOOL];
  if (/^-?\d+$/.test(text)) return [{ kind: "size" }];
  return text.startsWith('"') ? [STRING] : [ANY_TYPE, ANY_ATTRIBUTE];
}

/** Resolves what the formats of ops, types and attributes have in common. */
export abstract class FormatReader<Leaf extends { readonly kind: string }, Variable> {
  readonly hooks = new Set<string>();
  protected readonly scope: CppScope;
  readonly #bound = new Map<string, SourceLocation>();

  constructor(scope: CppScope) {
    this.scope = scope;
  }

  protected abstract leaf(node: FormatNode): Leaf;
  /** An argument of `custom`, which is to be bound unless it is in `ref`. */
  protected abstract customVariable(node: FormatNode, use: Use): Variable;
  protected abstract checkGroup(group: OptionalGroup<Leaf>): void;

  sequence(nodes: readonly FormatNode[]): Element<Leaf>[] {
    return nodes.map((node) => {
      if (node.kind === "group") return this.#group(node);
      if (node.kind !== "literal") return this.leaf(node);
      const text = WHITESPACE.get(node.text);
      return text === undefined ? this.literal(node) : { kind: "whitespace", text, location: node.location };
    });
  }

  /** `what` is as a format writes it, such as "type($lhs)". */
  isBound(what: string): boolean {
    return this.#bound.has(what);
  }

  needHooksOf(expression: Expression | undefined): void {
    for (const hook of expression ? hooksIn(expression) : []) this.hooks.add(`functions.${hook}`);
  }

  /** Notes that the format gives `what`, which neither it nor any of `overlapping` may have done before. */
  protected bind(what: string, location: SourceLocation, overlapping: readonly string[] = []): void {
    for (const other of [what, ...overlapping]) {
      const earlier = this.#bound.get(other);
      if (!earlier) continue;
      const message = other === what ? `'${what}' is already in the format` : `'${what}' overlaps '${other}'`;
      throw new DiagnosticError(location, message, [{ message: `'${other}' is here`, location: earlier }]);
    }
    this.#bound.set(what, location);
  }

  protected use(use: Use, what: string, location: SourceLocation, overlapping?: readonly string[]): void {
    if (use === "bound") this.bind(what, location, overlapping);
    else if (!this.isBound(what)) throw new DiagnosticError(location, `'${what}' must be read before 'ref' names it`);
  }

  protected literal({ text, location }: WordNode): Literal {
    if (KEYWORD.test(text) || PUNCTUATION.includes(text)) return { kind: "literal", text, location };
    throw new DiagnosticError(location, `\`${text}\` is neither one keyword nor one of ${PUNCTUATION.join(" ")}`);
  }

  protected custom({ name, arguments: nodes, location }: CustomNode): Custom<Variable> {
    const args = nodes.map((node): Custom<Variable>["arguments"][number] => {
      if (node.kind === "string") return this.#constant(node, name);
      if (node.kind !== "directive" || node.name !== "ref") {
        return { kind: "bound", variable: this.customVariable(node, "bound") };
      }
      return { kind: "ref", variable: this.customVariable(argumentsOf(node, 1)[0], "ref") };
    });
    return { kind: "custom", name, arguments: args, location };
  }

  protected needDirectiveHook(custom: Custom<Variable>): Custom<Variable> {
    this.hooks.add(`directives.${custom.name}`);
    return custom;
  }

  protected needSyntaxHook(syntax: ValueSyntax): ValueSyntax {
    if (syntax.kind === "hook") this.hooks.add(`directives.${syntax.name}`);
    return syntax;
  }

  #constant({ text, location }: WordNode, hookName: string): Constant {
    const code = madeUpCode(text, location);
    const value = likelyTypes(text.trim())
      .map((type) => tryTranslateExpression(code, { scope: this.scope, hookName }, type))
      .find((expression) => expression && hooksIn(expression).length === 0);
    return { kind: "constant", text, value };
  }

  #group(node: GroupNode): OptionalGroup<Leaf> {
    const { anchors, location } = node;
    const present = this.sequence(node.present);
    const otherwise = this.sequence(node.otherwise);
    if (anchors.length === 0) {
      throw new DiagnosticError(location, "an optional group needs an anchor: mark with '^' what decides its printing");
    }
    if (anchors.length > 1) throw new DiagnosticError(anchors[1].location, "an optional group has only one anchor");
    const marked = anchors[0].node;
    if (marked.kind === "literal" || marked.kind === "group") throw misplaced(marked, "as an anchor");
    checkOpening(node);
    const inverted = node.otherwise.includes(marked);
    const anchor = [...present, ...otherwise][[...node.present, ...node.otherwise].indexOf(marked)] as Leaf;
    const group: OptionalGroup<Leaf> = { kind: "group", present, otherwise, anchor, inverted, location };
    this.checkGroup(group);
    return group;
  }
}

/** The parser tells from the first element whether a group is there. */
function checkOpening({ present }: GroupNode): void {
  const first = present.find((node) => node.kind !== "literal" || !WHITESPACE.has(node.text));
  const inner = first?.kind === "directive" && first.name === "qualified" ? first.arguments[0] : first;
  if (inner?.kind === "literal" || inner?.kind === "variable" || inner?.kind === "custom") return;
  const { location } = first ?? present[0];
  throw new DiagnosticError(location, "an optional group must start with a literal, a variable or 'custom'");
}
