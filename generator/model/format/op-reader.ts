import { DiagnosticError, didYouMean, type SourceLocation } from "../../tablegen/index.js";
import type { CppScope } from "../core/declarations.js";
import { membersOf } from "../ops/op-members.js";
import type { OpMember, OpSignature, Property } from "../ops/op-model.js";
import type { Group, Members, Oilist, OpLeaf, OptionalGroup, OpVariable, Types, Use } from "./elements.js";
import type { DirectiveNode, FormatNode, OilistNode, WordNode } from "./grammar.js";
import { checkClause, checkOptionalGroup } from "./op-checks.js";
import { allOf, groupOf } from "./queries.js";
import { argumentsOf, FormatReader, misplaced } from "./reader.js";
import { suppliedDirective } from "./supplied-directives.js";
import { attributeSyntax, propertySyntax, strippedClass } from "./value-syntax.js";

const ALL = new Map((["operand", "result", "region", "successor"] as const).map((kind) => [`${kind}s`, allOf(kind)]));

const spelling = ({ name, index }: Group): string => (index === "all" ? name : `$${name}`);
const typeSpelling = (group: Group): string => `type(${spelling(group)})`;

/** Resolves the names in an op's format, and sees that each is used once. */
export class OpFormatReader extends FormatReader<OpLeaf, OpVariable> {
  readonly #op: OpSignature;
  readonly #members: ReadonlyMap<string, OpMember>;

  constructor(op: OpSignature, scope: CppScope) {
    super(scope);
    this.#op = op;
    this.#members = new Map(membersOf(op).map((member) => [member.name, member]));
  }

  hasMembers(group: Group): boolean {
    return this.isBound(spelling(group)) || this.isBound(spelling(allOf(group.kind)));
  }

  hasTypes(group: Group): boolean {
    return this.isBound(typeSpelling(group)) || this.isBound(typeSpelling(allOf(group.kind)));
  }

  protected leaf(node: FormatNode): OpLeaf {
    if (node.kind === "oilist") return this.#oilist(node);
    if (node.kind === "custom") {
      const custom = this.custom(node);
      return suppliedDirective(custom) ?? this.needDirectiveHook(custom);
    }
    if (node.kind === "directive" && node.name === "functional-type") {
      const [inputs, results] = argumentsOf(node, 2).map((argument) => this.#types(argument, "bound", true));
      return { kind: "functionalType", inputs, results, location: node.location };
    }
    const variable = this.#variable(node, "bound", "here");
    if (variable.kind === "property") this.needSyntaxHook(variable.syntax);
    return variable;
  }

  protected customVariable(node: FormatNode, use: Use): OpVariable {
    const variable = this.#variable(node, use, use === "ref" ? "in 'ref'" : "as an argument of 'custom'");
    if (use === "bound" && "group" in variable && variable.group.index === "all") {
      throw new DiagnosticError(node.location, `'custom' takes ${variable.group.name} one by one, by their names`);
    }
    return variable;
  }

  protected checkGroup(group: OptionalGroup<OpLeaf>): void {
    checkOptionalGroup(group);
  }

  #variable(node: FormatNode, use: Use, where: string, qualified: boolean = false): OpVariable {
    const { location } = node;
    if (node.kind === "variable") {
      const member = this.#member(node);
      if (member.kind === "property") return this.#property(member, location, use, qualified);
      return this.#group(groupOf(member), location, use);
    }
    if (node.kind !== "directive") throw misplaced(node, node.kind === "string" ? "outside 'custom'" : where);
    const all = ALL.get(node.name);
    if (all) return this.#group(all, location, use);
    switch (node.name) {
      case "type":
        return { ...this.#types(argumentsOf(node, 1)[0], use, qualified), location };
      case "qualified":
        return this.#qualified(node, use);
      case "attr-dict":
      case "attr-dict-with-keyword":
      case "prop-dict":
        this.use(use, node.name === "prop-dict" ? node.name : "attr-dict", location);
        return { kind: "dictionary", name: node.name, location };
      case "params":
      case "struct":
        throw misplaced(node, "in the format of an op");
      default:
        throw misplaced(node, node.name === "ref" && where === "here" ? "outside 'custom'" : where);
    }
  }

  #member({ text, location }: WordNode): OpMember {
    const member = this.#members.get(text);
    if (member) return member;
    const hint = didYouMean(text, this.#members.keys());
    const message = `'${this.#op.declaration.name}' has no argument, result, region or successor '${text}'${hint}`;
    throw new DiagnosticError(location, message);
  }

  #property(property: Property, location: SourceLocation, use: Use, qualified: boolean): OpVariable {
    this.use(use, `$${property.name}`, location);
    return property.native
      ? { kind: "property", property, syntax: propertySyntax(property, this.#op.declaration, this.scope), location }
      : { kind: "attribute", property, syntax: attributeSyntax(property, qualified, this.scope), location };
  }

  #qualified(node: DirectiveNode, use: Use): OpVariable {
    const [argument] = argumentsOf(node, 1);
    const variable = this.#variable(argument, use, "in 'qualified'", true);
    if (variable.kind === "attribute" || variable.kind === "types") return variable;
    throw new DiagnosticError(argument.location, "'qualified' takes an attribute or 'type'");
  }

  #group(group: Group, location: SourceLocation, use: Use): Members {
    if (group.kind === "result") {
      throw new DiagnosticError(location, `a format has only the types of results: write ${typeSpelling(group)}`);
    }
    this.use(use, spelling(group), location, this.#overlapping(group).map(spelling));
    return { kind: "members", group, location };
  }

  #types(node: FormatNode, use: Use, qualified: boolean): Types {
    const { location } = node;
    const member = node.kind === "variable" ? this.#member(node) : undefined;
    const typed = member?.kind === "operand" || member?.kind === "result" ? member : undefined;
    const group = typed ? groupOf(typed) : node.kind === "directive" ? ALL.get(node.name) : undefined;
    if (group?.kind !== "operand" && group?.kind !== "result") {
      throw new DiagnosticError(location, "expected an operand, a result, 'operands' or 'results', which have types");
    }
    this.use(use, typeSpelling(group), location, this.#overlapping(group).map(typeSpelling));
    const stripped = typed?.arity === "single" && !qualified ? strippedClass(typed.declaredType) : undefined;
    return { kind: "types", group, stripped, location };
  }

  #overlapping({ kind, index }: Group): Group[] {
    return index === "all" ? this.#op[`${kind}s`].map(groupOf) : [allOf(kind)];
  }

  #oilist({ clauses, location }: OilistNode): Oilist {
    const read = clauses.map(({ keyword, elements }) => ({
      keyword: this.literal(keyword),
      elements: this.sequence(elements),
    }));
    for (const { elements } of read) checkClause(elements);
    return { kind: "oilist", clauses: read, location };
  }
}
