import { InvalidIRError } from "../types/index.js";
import { Attachment, AttachmentTable } from "./attachments.js";
import { DefinitionInfo } from "./definition-info.js";
import type { DefinitionClass } from "./definition-spec.js";
import type { DialectInterface } from "./dialect-interface.js";
import { asDialect, type DependentDialect, type Dialect } from "./dialect.js";
import { syntaxLenders } from "./fallback-syntax.js";
import { type Hook, hookIn, MissingHookError } from "./hooks.js";
import type { MethodSource } from "./interface.js";
import type { IRPart } from "./ir-text.js";
import { LoadedDialect } from "./loaded-dialect.js";
import { OpInfo } from "./op-info.js";
import type { OpClass } from "./op-view.js";
import type { Operation } from "./operation.js";

export interface ContextOptions {
  /** Whether ops, types and attributes of dialects that are not loaded may be used. */
  readonly allowUnregistered?: boolean;
  /** Further dialects, of which each is loaded when its name is first met. */
  readonly onDemand?: DialectSource;
}

/** Dialects that can be had by name. */
export interface DialectSource {
  readonly names: readonly string[];
  /** Is asked only for one of `names`. */
  get(name: string): Dialect;
}

class LenderContexts extends Map<Dialect, Context> {}

/** The loaded dialects with their hooks, and all that has identity by name. */
export class Context {
  readonly allowUnregistered: boolean;
  /** @internal */
  readonly attachments: AttachmentTable = new AttachmentTable();
  readonly #dialects = new Map<string, LoadedDialect>();
  readonly #ops = new Map<string, OpInfo>();
  readonly #definitions = new Map<object, DefinitionInfo<unknown>>();
  readonly #storage = new Map<object, unknown>();
  readonly #onDemand: DialectSource | undefined;
  readonly #storageUntilAttach = new Map<object, unknown>();

  constructor(dialects: Iterable<Dialect | Attachment> = [], options: ContextOptions = {}) {
    this.allowUnregistered = options.allowUnregistered ?? false;
    this.#onDemand = options.onDemand;
    const given = [...dialects];
    const parts = given.flatMap((each) => (each instanceof Attachment ? [] : each));
    for (const part of parts) this.#entryFor(part.name).add(part);
    this.attach(...given.flatMap((each) => (each instanceof Attachment ? each : each.attachments)));
    // What was given comes first, since it may have hooks that a dependent dialect lacks.
    for (const { spec } of parts) this.loadDialects(spec.dependentDialects?.() ?? []);
  }

  /** The dialects that are loaded so far: those given, those that they depend on, and those that passes have needed. */
  get dialectNames(): string[] {
    return [...this.#dialects.keys()].sort();
  }

  /** Makes attachments hold in this context, whether their dialects are loaded before or after. A repeat does nothing. */
  attach(...attachments: readonly Attachment[]): void {
    for (const attachment of attachments) {
      const { version } = this.attachments;
      this.attachments.add(attachment);
      if (this.attachments.version === version) continue;
      this.#storageUntilAttach.clear();
      for (const info of this.#ops.values()) info.readAttachments();
    }
  }

  /** What is attached to the dialect of this name, if anything. */
  dialectInterface<Methods extends object>(wanted: DialectInterface<Methods>, dialect: string): Methods | undefined {
    return this.attachments.find(wanted, dialect)?.methods as Methods | undefined;
  }

  /** The loaded dialects that have the interface, by name and in the order of their names. */
  dialectInterfaces<Methods extends object>(wanted: DialectInterface<Methods>): Map<string, Methods> {
    const found = new Map<string, Methods>();
    for (const name of this.dialectNames) {
      const methods = this.dialectInterface(wanted, name);
      if (methods) found.set(name, methods);
    }
    return found;
  }

  /** Loads dialects and all that they depend on. What is loaded already keeps its definitions and hooks. */
  loadDialects(dialects: Iterable<DependentDialect>): void {
    for (const dialect of dialects) this.#loadUnlessPresent(asDialect(dialect));
  }

  /** @internal Whether the ops pass the verifier. That lies in a later layer, whose Context overrides this. */
  areSurelyValid(ops: ReadonlySet<Operation>): boolean {
    return ops.size === 0;
  }

  /** @internal The names of the ops of all dialects, those on demand too, from which to suggest one. */
  allOpNames(): string[] {
    const names = new Set([...this.dialectNames, ...(this.#onDemand?.names ?? [])]);
    return [...names].sort().flatMap((name) => this.dialect(name)?.opNames ?? []);
  }

  /** @internal The text of a part of the IR. The Context that is exported has the printer for it. */
  textOf(_part: IRPart): string {
    return "<<IR of a context that has no printer>>";
  }

  /** @internal This context's one instance of a class, for state such as a table of named types. */
  storage<State>(stateClass: new () => State): State {
    if (!this.#storage.has(stateClass)) this.#storage.set(stateClass, new stateClass());
    return this.#storage.get(stateClass) as State;
  }

  /** @internal The same, for what depends on who implements which interface. A further attachment starts it anew. */
  storageUntilAttach<State>(stateClass: new () => State): State {
    if (!this.#storageUntilAttach.has(stateClass)) this.#storageUntilAttach.set(stateClass, new stateClass());
    return this.#storageUntilAttach.get(stateClass) as State;
  }

  /** @internal */
  dialect(name: string): LoadedDialect | undefined {
    const loaded = this.#dialects.get(name);
    if (loaded || !this.#onDemand?.names.includes(name)) return loaded;
    this.#loadUnlessPresent(this.#onDemand.get(name));
    return this.#dialects.get(name);
  }

  /** @internal Undefined unless a loaded dialect defines the op. */
  registeredOp(name: string): OpInfo | undefined {
    const cached = this.#ops.get(name);
    if (cached) return cached.isRegistered ? cached : undefined;
    const member = this.#dialectOfOp(name)?.op(name);
    if (!member) return undefined;
    const info = new OpInfo(this, name, { opClass: member.value, className: member.className, hooks: member.hooks });
    this.#ops.set(name, info);
    return info;
  }

  /** @internal */
  requireOp(name: string): OpInfo {
    const existing = this.#ops.get(name) ?? this.registeredOp(name);
    if (existing) return existing;
    const dialect = this.#dialectOfOp(name);
    const mayExist = dialect?.hasCppOnlyOp(name) ?? false;
    if (dialect && dialect.name !== "builtin" && !mayExist)
      throw new InvalidIRError(`the dialect '${dialect.name}' has no op '${name}'`);
    if (!this.allowUnregistered && !mayExist) throw new InvalidIRError(`the op '${name}' belongs to no loaded dialect`);
    const info = new OpInfo(this, name);
    this.#ops.set(name, info);
    return info;
  }

  /** @internal */
  opInfo(opClass: OpClass): OpInfo {
    const name = opClass.operationName;
    const info = this.registeredOp(name);
    if (!info) {
      const cause = this.#dialectOfOp(name) ? "it is not among the ops" : "its dialect is not among those";
      throw new InvalidIRError(`cannot create '${name}': ${cause} given to the Context`);
    }
    if (info.opClass !== opClass) throw new InvalidIRError(`the Context has another definition of '${name}'`);
    return info;
  }

  /** @internal Types and attributes need no context to exist, so their dialect may not be loaded. They have no hooks then. */
  definitionInfo<Instance>(definition: DefinitionClass<Instance>): DefinitionInfo<Instance> {
    const cached = this.#definitions.get(definition) as DefinitionInfo<Instance> | undefined;
    if (cached) return cached;
    const member = this.dialect(definition.dialect)?.definition(definition);
    const info = new DefinitionInfo(this, definition, member);
    this.#definitions.set(definition, info);
    return info;
  }

  /** @internal The same, for reading and writing text. Where the class is not loaded, its own dialect lends the hooks. */
  syntaxInfo<Instance>(definition: DefinitionClass<Instance>): DefinitionInfo<Instance> {
    const own = this.definitionInfo(definition);
    if (own.isLoaded || !own.missingOwnSyntaxHook) return own;
    const contexts = this.storage(LenderContexts);
    for (const lender of syntaxLenders(definition)) {
      const context = contexts.get(lender) ?? new Context([lender]);
      contexts.set(lender, context);
      const lent = context.definitionInfo(definition);
      if (!lent.missingOwnSyntaxHook) return lent;
    }
    return own;
  }

  /** @internal The error to give if a hook is missing: "group.name" is the dialect's, a bare name is `owner`'s. */
  missingHookError(dialect: string, path: string, owner: MethodSource): MissingHookError | undefined {
    const dot = path.indexOf(".");
    if (dot < 0) return owner.method(path) ? undefined : owner.missing(path);
    const hook = this.dialect(dialect)?.hook(path.slice(0, dot), path.slice(dot + 1));
    return hook === undefined ? new MissingHookError(dialect, path) : undefined;
  }

  /** @internal A default method whose C++ could not be translated, as any loaded dialect supplies it. */
  interfaceDefault(interfaceName: string, method: string): Hook | undefined {
    return [...this.#dialects.values()]
      .map((dialect) => hookIn(dialect.hook("interfaces", interfaceName), method))
      .find(Boolean);
  }

  #dialectOfOp(name: string): LoadedDialect | undefined {
    return this.dialect(name.slice(0, Math.max(name.indexOf("."), 0)));
  }

  #entryFor(name: string): LoadedDialect {
    const dialect = this.#dialects.get(name) ?? new LoadedDialect(this, name);
    this.#dialects.set(name, dialect);
    return dialect;
  }

  #loadUnlessPresent(part: Dialect): void {
    if (!this.#entryFor(part.name).addMissing(part)) return;
    // Its members may have been met while it was not loaded.
    for (const name of part.ops.keys()) if (!this.#ops.get(name)?.isRegistered) this.#ops.delete(name);
    for (const { value } of [...part.types.values(), ...part.attributes.values()]) this.#definitions.delete(value);
    this.attach(...part.attachments);
    this.loadDialects(part.spec.dependentDialects?.() ?? []);
  }
}
