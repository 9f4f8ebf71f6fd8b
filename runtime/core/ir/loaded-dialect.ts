import type { Attribute } from "../attributes/index.js";
import type { Parser } from "../syntax/index.js";
import { takeKeptText } from "../syntax/parse-dialect-symbol.js";
import { didYouMean, isNearMiss } from "../../../shared/suggest.js";
import { InvalidIRError, none, type Type } from "../types/index.js";
import type { Context } from "./context.js";
import type { DefinitionClass } from "./definition-spec.js";
import type { Dialect, Member } from "./dialect.js";
import { hookMember } from "./hooks.js";
import { internKept, type KeptText, UndeclaredAttribute, UndeclaredType } from "./kept-text.js";
import type { OpClass } from "./op-view.js";
import { hooksOfOp } from "./shared-hooks.js";

const MEMBER_KINDS = ["ops", "types", "attributes"] as const;

/** All that one context has loaded under one dialect name. A user's output may add to a bundled dialect. */
export class LoadedDialect {
  readonly name: string;
  readonly parts: Dialect[] = [];
  readonly #context: Context;

  constructor(context: Context, name: string) {
    this.#context = context;
    this.name = name;
  }

  add(part: Dialect): void {
    if (this.parts.includes(part)) return;
    for (const loaded of this.parts) {
      for (const kind of MEMBER_KINDS) {
        const twice = [...part[kind].keys()].find((key) => loaded[kind].has(key));
        if (twice) throw new InvalidIRError(`the dialect '${this.name}' has two definitions of '${twice}'`);
      }
    }
    this.parts.push(part);
  }

  /** Adds a part behind the others, unless they define all its members already. Gives whether it was added. */
  addMissing(part: Dialect): boolean {
    if (this.parts.includes(part)) return false;
    const isCovered = (kind: (typeof MEMBER_KINDS)[number]): boolean =>
      [...part[kind].keys()].every((key) => this.parts.some((loaded) => loaded[kind].has(key)));
    if (this.parts.length > 0 && MEMBER_KINDS.every(isCovered)) return false;
    this.parts.push(part);
    return true;
  }

  op(name: string): Member<OpClass> | undefined {
    return this.#find(({ ops, sharedHooks }) => {
      const member = ops.get(name);
      return member && { ...member, hooks: hooksOfOp(member.value, member.hooks, sharedHooks) };
    });
  }

  get opNames(): string[] {
    return this.parts.flatMap((part) => [...part.ops.keys()]);
  }

  definition<Instance>(definition: DefinitionClass<Instance>): Member<DefinitionClass<Instance>> | undefined {
    const members = this.parts.flatMap((part) =>
      [part.types, part.attributes].map((by) => by.get(definition.mnemonic)),
    );
    const member = members.find((candidate) => Object.is(candidate?.value, definition));
    return member && { ...member, value: definition };
  }

  /** A hook of the dialect itself, or with `name` one in a group such as "directives". */
  hook(group: string, name?: string): unknown {
    return this.#find(({ hooks }) =>
      name === undefined ? hookMember(hooks, group) : hookMember(hookMember(hooks, group), name),
    );
  }

  asksFor(hook: string): boolean {
    return this.parts.some(({ spec }) => spec.hooks?.includes(hook));
  }

  /** Whether the op is known to exist although no .td declares it. */
  hasCppOnlyOp(name: string): boolean {
    return this.parts.some(({ spec }) => spec.cppOnlyOps?.includes(name));
  }

  definitionNamed(kind: "types" | "attributes", mnemonic: string): DefinitionClass<Type | Attribute> | undefined {
    return this.#find((part) => part[kind].get(mnemonic))?.value;
  }

  /** Reads a type from its mnemonic on, within other syntax. */
  parseNestedType(parser: Parser): Type {
    const definition = this.#parseMnemonic(parser, "types", (part) => part.types);
    if (definition) return this.#context.definitionInfo(definition).parse(parser, undefined, "nested");
    const mnemonic = parser.parseKeyword();
    const [first, ...rest] = takeKeptText(parser, "brackets");
    return this.#undeclaredType([mnemonic + String(first), ...rest]);
  }

  /** Reads all that follows `!dialect.` */
  parseType(parser: Parser): Type {
    const definition = this.#parseMnemonic(parser, "types", (part) => part.types);
    if (definition) return this.#context.definitionInfo(definition).parse(parser, undefined, "whole");
    return this.#undeclaredType(takeKeptText(parser, "rest"));
  }

  #undeclaredType(text: KeptText): Type {
    return internKept(this.#context, `!${this.name}`, text, () => new UndeclaredType(this.name, text));
  }

  parseAttribute(parser: Parser, type: Type | undefined): Attribute {
    const definition = this.#parseMnemonic(parser, "attributes", (part) => part.attributes);
    if (definition) return this.#context.definitionInfo(definition).parse(parser, type, "whole");
    const [text, own] = [takeKeptText(parser, "rest"), type ?? none];
    const make = (): Attribute => new UndeclaredAttribute(this.name, text, own);
    return internKept(this.#context, `#${this.name}:${own.uniqueId}`, text, make);
  }

  /** Gives undefined, and reads nothing, at a member that may exist only in C++. */
  #parseMnemonic<Class>(
    parser: Parser,
    kind: "types" | "attributes",
    membersOf: (part: Dialect) => ReadonlyMap<string, Member<Class>>,
  ): Class | undefined {
    const { position, lexer } = parser;
    const member = this.#find((part) => membersOf(part).get(lexer.spelling));
    if (member) {
      parser.parseKeyword();
      return member.value;
    }
    const declared = this.parts.flatMap((part) => [...membersOf(part).keys()]);
    const mayBeCppOnly = this.parts.some(({ spec }) => spec.undeclared?.includes(kind));
    if (mayBeCppOnly && !parser.atEnd && !isNearMiss(lexer.spelling, declared)) return undefined;
    const mnemonic = parser.parseKeyword();
    const problem = `the dialect '${this.name}' has no ${kind.slice(0, -1)} '${mnemonic}'`;
    throw parser.error(problem + didYouMean(mnemonic, declared), position);
  }

  #find<Found>(lookUp: (part: Dialect) => Found | undefined): Found | undefined {
    for (const part of this.parts) {
      const found = lookUp(part);
      if (found !== undefined) return found;
    }
    return undefined;
  }
}
