import { Attribute, TYPED_INTERFACE } from "../attributes/attribute.js";
import type { Parser, Printer } from "../syntax/index.js";
import { takeKeptText } from "../syntax/parse-dialect-symbol.js";
import { InvalidIRError, none, Type } from "../types/index.js";
import type { Context } from "./context.js";
import type { DefinitionClass, DefinitionSpec } from "./definition-spec.js";
import type { Member } from "./dialect.js";
import { type Hook, hookIn, invoke, MissingHookError } from "./hooks.js";
import { type InterfaceSpec, type MethodSource, viewPrototype } from "./interface.js";
import { internKept, KEPT, type KeptText, keptTextOf } from "./kept-text.js";
import { declaredNameOf } from "../types/display.js";

/**
 * How a value stands in the text: "whole" is all the rest of a `!dialect.` or `#dialect.`, "nested" follows its mnemonic
 * within other syntax, and "stripped" has no mnemonic either.
 */
export type Extent = "whole" | "nested" | "stripped";

const specs = new WeakMap<object, DefinitionSpec<unknown>>();

export function specOf<Instance>(definition: DefinitionClass<Instance>): DefinitionSpec<Instance> {
  const spec = specs.get(definition) ?? definition.define();
  specs.set(definition, spec);
  return spec as DefinitionSpec<Instance>;
}

/** One TypeDef or AttrDef in one context: its declaration joined with its hooks. */
export class DefinitionInfo<Instance> implements MethodSource {
  readonly context: Context;
  readonly definition: DefinitionClass<Instance>;
  readonly spec: DefinitionSpec<Instance>;
  /** Whether the context has the class, and so its hooks. */
  readonly isLoaded: boolean;
  /** The hooks that its syntax lacks, leaving aside the types and attributes that it spells out. */
  readonly #missingOwnSyntaxHooks: readonly MissingHookError[];
  #missingSyntaxHooks: readonly MissingHookError[] | undefined = undefined;
  readonly #member: Member<DefinitionClass<Instance>>;
  readonly #viewPrototypes = new Map<string, object>();

  constructor(context: Context, definition: DefinitionClass<Instance>, member?: Member<DefinitionClass<Instance>>) {
    this.context = context;
    this.isLoaded = member !== undefined;
    this.#member = member ?? { value: definition, className: declaredNameOf(definition), hooks: undefined };
    this.definition = definition;
    this.spec = specOf(definition);
    const syntaxHooks = this.spec.hooks?.includes("parse") ? ["parse", "print"] : this.spec.format?.hooks;
    this.#missingOwnSyntaxHooks =
      syntaxHooks?.flatMap((path) => context.missingHookError(definition.dialect, path, this) ?? []) ?? [];
  }

  /** A hook that its own syntax lacks. */
  get missingOwnSyntaxHook(): MissingHookError | undefined {
    return this.#missingOwnSyntaxHooks.at(0);
  }

  /** The hooks that its syntax lacks, or the syntax of something that it spells out. Definitions may hold each other. */
  get missingSyntaxHooks(): readonly MissingHookError[] {
    if (this.#missingSyntaxHooks) return this.#missingSyntaxHooks;
    const reached = new Set<DefinitionInfo<unknown>>([this]);
    for (const { spec } of reached)
      for (const inner of spec.formatOpens ?? []) reached.add(this.context.syntaxInfo(inner));
    return (this.#missingSyntaxHooks = [...reached].flatMap((info) => info.#missingOwnSyntaxHooks));
  }

  get missingSyntaxHook(): MissingHookError | undefined {
    return this.missingSyntaxHooks.at(0);
  }

  /** Reads and checks all that follows the mnemonic. */
  parse(parser: Parser, selfType?: Type, extent: Extent = "stripped"): Instance {
    const start = parser.position;
    const missing = this.missingSyntaxHook;
    if (missing) {
      if (!this.spec.parameters || (extent === "stripped" && !parser.at("<")))
        throw Object.assign(parser.error(`cannot read this: ${missing.message}`), { cause: missing });
      return this.#keep(takeKeptText(parser, extent === "whole" ? "rest" : "brackets"), selfType, missing);
    }
    const hook = this.method("parse");
    try {
      const value = hook ? invoke<Instance>(hook, parser, selfType) : this.spec.format?.parse(parser, selfType);
      if (value === undefined) throw parser.error(`${this.#member.className} has no syntax`);
      if (Object(value).constructor === this.definition) this.verify(value);
      else this.#checkSubstitute(value, extent);
      return value;
    } catch (error) {
      throw error instanceof InvalidIRError ? parser.error(error.message, start) : error;
    }
  }

  /** A `parse` hook may simplify to a value of another class, except where a format has fixed the class. */
  #checkSubstitute(value: unknown, extent: Extent): void {
    const { dialect, mnemonic, prototype } = this.definition;
    const isType = prototype instanceof Type;
    if (!(value instanceof (isType ? Type : Attribute))) {
      throw new InvalidIRError(
        `the hook ${this.#member.className}.parse must give ${isType ? "a type" : "an attribute"}`,
      );
    }
    if (extent === "stripped") {
      throw new InvalidIRError(`expected ${isType ? "!" : "#"}${dialect}.${mnemonic}, but got ${value}`);
    }
  }

  /** An instance of the class that has text in place of parameters. Asking for one throws `missing`. */
  #keep(text: KeptText, selfType: Type | undefined, missing: MissingHookError): Instance {
    const { definition, spec } = this;
    // It has one value, which `get` gives too.
    if (spec.parameters?.length === 0 && text.join("") === "") return invoke(Reflect.get(definition, "get"));
    const isType = definition.prototype instanceof Type;
    const name = `${definition.dialect}.${definition.mnemonic}`;
    const type = !isType && spec.interfaces?.includes(TYPED_INTERFACE) ? (selfType ?? none) : undefined;
    const unknown = (): never => {
      throw missing;
    };
    return internKept(this.context, `${isType ? "!" : "#"}${name}:${type?.uniqueId}`, text, () => {
      const value: Type | Attribute = Reflect.construct(isType ? Type : Attribute, [], definition as never);
      for (const key of spec.parameters ?? [])
        if (!type || key !== "type") Object.defineProperty(value, key, { get: unknown });
      return Object.assign(value, { [isType ? "typeName" : "attrName"]: name, [KEPT]: text }, type && { type });
    }) as Instance;
  }

  /** Prints all that follows the mnemonic. */
  print(printer: Printer, value: Instance): void {
    if (this.missingSyntaxHook) {
      if (this.spec.parameters?.length === 0) return;
      throw this.missingSyntaxHook;
    }
    const hook = this.method("print");
    if (hook) invoke(hook, value, printer);
    else this.spec.format?.print(printer, value, this.context);
  }

  /** Throws InvalidIRError for a broken rule. Gives the hooks for lack of which rules were not checked. */
  verify(value: Instance): MissingHookError[] {
    if (this.missingSyntaxHook && keptTextOf(value as Type)) return [this.missingSyntaxHook];
    const missing = this.verifyDeclaredRules(value);
    const hook = this.method("verify");
    if (hook) invoke(hook, value, this.context);
    else if (this.spec.hooks?.includes("verify")) missing.push(this.missing("verify"));
    return missing;
  }

  /** The part of `verify` that the .td states. */
  verifyDeclaredRules(value: Instance): MissingHookError[] {
    const missing: MissingHookError[] = [];
    for (const { summary, test } of this.spec.checks ?? []) {
      try {
        if (!invoke(test, value, this.context))
          throw new InvalidIRError(`invalid ${this.#member.className}: ${summary}`);
      } catch (error) {
        if (!(error instanceof MissingHookError)) throw error;
        missing.push(error);
      }
    }
    return missing;
  }

  /** The name under which the printer should abbreviate `value`, if any. */
  alias(value: Instance): string | undefined {
    const hook = this.method("getAlias");
    return hook && !keptTextOf(value as Type) ? invoke(hook, value) : this.spec.alias;
  }

  method(name: string): Hook | undefined {
    return hookIn(this.#member.hooks, name) ?? hookIn(this.spec.methods, name);
  }

  suppliedDefault(interfaceName: string, name: string): Hook | undefined {
    return this.context.interfaceDefault(interfaceName, name);
  }

  missing(name: string): MissingHookError {
    const { dialect } = this.definition;
    const error = new MissingHookError(dialect, `${this.#member.className}.${name}`);
    if (!this.isLoaded) error.message = `the hook ${error.hook} is needed: load the dialect '${dialect}'`;
    return error;
  }

  interfaceView<View>(spec: InterfaceSpec<"type" | "attribute", View>, value: Instance): View {
    const prototype =
      this.#viewPrototypes.get(spec.name) ?? viewPrototype(spec, this, (view) => Reflect.get(Object(view), spec.kind));
    this.#viewPrototypes.set(spec.name, prototype);
    return Object.assign(Object.create(prototype), { [spec.kind]: value, context: this.context });
  }
}
