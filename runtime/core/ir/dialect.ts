import { InvalidIRError } from "../types/index.js";
import type { InstanceTest } from "../types/instance-test.js";
import { Attachment } from "./attachments.js";
import type { DefinitionClass } from "./definition-spec.js";
import type { DialectAttribute, DialectType } from "./dialect-values.js";
import { lendSyntax } from "./fallback-syntax.js";
import { hookMember } from "./hooks.js";
import { type OpClass, OpView } from "./op-view.js";
import {
  type NeededHookNames,
  type NeededHooks,
  type OpNames,
  type RemainingHooks,
  type SharedHook,
  type SharedHooks,
} from "./shared-hooks.js";

/** A dialect with its hooks, or a generated one, which is loaded without hooks unless the context is given it too. */
export type DependentDialect = Dialect | { withSomeHooks(hooks: Record<never, never>): Dialect };

/** A dialect or a pass that makes members of other dialects. */
export interface HasDependents {
  /** A function, because two dialects may depend on each other. */
  readonly dependentDialects?: () => readonly DependentDialect[];
}

/** What generated code says about a dialect. The keys are the class names, under which their hooks are found. */
export interface DialectSpec extends HasDependents {
  readonly name: string;
  readonly ops?: Readonly<Record<string, OpClass>>;
  readonly types?: Readonly<Record<string, DefinitionClass<DialectType>>>;
  readonly attributes?: Readonly<Record<string, DefinitionClass<DialectAttribute>>>;
  /** The hooks that the dialect itself asks for, such as "verifyOperationAttribute". */
  readonly hooks?: readonly string[];
  /** Whether it may have "types" or "attributes" that exist only in C++. An op must be declared whatever this says. */
  readonly undeclared?: readonly MemberKind[];
  /** The full names of the ops that are known to exist only in C++. `withSomeHooks` reads them as unregistered ops. */
  readonly cppOnlyOps?: readonly string[];
  /** For each interface that C++ attaches, the names of the types or attributes that get it. */
  readonly attachedInCpp?: Readonly<Record<string, readonly string[]>>;
}

export type MemberKind = "ops" | "types" | "attributes";

/** A generated class with its entry among the dialect's hooks. */
export interface Member<Class> {
  readonly value: Class;
  readonly className: string;
  readonly hooks: unknown;
}

/** Hooks of which any may be left out. */
export type SomeHooks<Hooks> = {
  readonly [Name in keyof Hooks]?: NonNullable<Hooks[Name]> extends ((...args: never[]) => unknown) | readonly unknown[]
    ? Hooks[Name]
    : Partial<Hooks[Name]>;
};

/** The hook that any dialect may have, whatever its .td says. */
export interface AttachmentHooks {
  /** They hold in each Context that loads the dialect, and may be for its own members or for those of others. */
  readonly attachments?: readonly Attachment[];
}

/** The hooks type of a dialect that needs none forbids every name, so it has to make room for `attachments`. */
export type WithAttachments<Hooks> = string extends keyof Hooks ? Hooks | AttachmentHooks : Hooks & AttachmentHooks;

/** A generated dialect, waiting for its hooks. */
export class DialectDefinition<Hooks extends object> {
  declare static [Symbol.hasInstance]: InstanceTest<DialectDefinition<object>>;
  readonly #spec: DialectSpec;
  #shared: readonly SharedHooks[] = [];

  constructor(spec: DialectSpec) {
    this.#spec = spec;
  }

  /**
   * Gives `hooks` to each of `ops` that still needs them. `ops` has the classes under their own names, as in
   * `{ AddOp, MulOp }`; the whole generated module stands for all its ops. An op's own hook goes before a shared one.
   */
  withSharedHooks<Ops extends object, Names extends NeededHookNames<Hooks[OpNames<Hooks, Ops>]>>(
    ops: Ops,
    hooks: { readonly [Name in Names]: SharedHook<NeededHooks<Hooks[OpNames<Hooks, Ops>], Name>> },
  ): DialectDefinition<RemainingHooks<Hooks, OpNames<Hooks, Ops>, Names>> {
    const { name, ops: own = {} } = this.#spec;
    for (const [key, value] of Object.entries(ops)) {
      if (!(value?.prototype instanceof OpView) || !("operationName" in value)) continue;
      const isLeftOut = !Object.hasOwn(own, key) && !Object.values(own).includes(value);
      if (own[key] === value || (isLeftOut && value.operationName.startsWith(`${name}.`))) continue;
      throw new InvalidIRError(`'${value.operationName}' is not the op ${key} of the dialect '${name}'`);
    }
    const rest = new DialectDefinition<RemainingHooks<Hooks, OpNames<Hooks, Ops>, Names>>(this.#spec);
    rest.#shared = [...this.#shared, { ops: new Set(Object.values(ops)), hooks }];
    return rest;
  }

  /** The complete dialect. A missing hook is a compile error. */
  withHooks(hooks: WithAttachments<Hooks>): Dialect {
    return lendSyntax(new Dialect(withoutCppOnlyOps(this.#spec), hooks, this.#shared), true);
  }

  /** An op that lacks a hook for its syntax uses the generic form; a check that lacks one is reported as not made. */
  withSomeHooks(hooks: WithAttachments<SomeHooks<Hooks>>): Dialect {
    return lendSyntax(new Dialect(this.#spec, hooks, this.#shared), false);
  }
}

const withoutCppOnlyOps = (spec: DialectSpec): DialectSpec => ({ ...spec, cppOnlyOps: undefined });

const withoutHooks = new WeakMap<DependentDialect, Dialect>();

/** @internal */
export function asDialect(dependent: DependentDialect): Dialect {
  if (dependent instanceof Dialect) return dependent;
  const dialect = withoutHooks.get(dependent) ?? dependent.withSomeHooks({});
  withoutHooks.set(dependent, dialect);
  return dialect;
}
/** They have no methods, so any attachment that has some takes their place. */
const attachmentsInCpp = ({ attachedInCpp = {} }: DialectSpec): Attachment[] =>
  Object.entries(attachedInCpp).map(
    ([name, targets]) =>
      new Attachment(targets.map((target) => ({ interface: name, target, methods: undefined, isFallback: true }))),
  );

/** A generated dialect less its ops, so that a bundler keeps only those chosen. `Shared` names the hooks of no op. */
export class DialectBase<Hooks extends object, Shared extends string> {
  declare static [Symbol.hasInstance]: InstanceTest<DialectBase<object, string>>;
  readonly #spec: DialectSpec;

  constructor(spec: DialectSpec) {
    this.#spec = spec;
  }

  /** Takes the classes under their own names, as in `{ AddOp, MulOp }`. The other ops' hooks are not asked for. */
  withOps<Ops extends Readonly<Record<string, OpClass>>>(
    ops: Ops,
  ): DialectDefinition<Pick<Hooks, keyof Hooks & (keyof Ops | Shared)>> {
    const { name } = this.#spec;
    const stranger = Object.values(ops).find(({ operationName }) => !operationName.startsWith(`${name}.`));
    if (stranger) throw new InvalidIRError(`'${stranger.operationName}' is not an op of the dialect '${name}'`);
    return new DialectDefinition({ ...withoutCppOnlyOps(this.#spec), ops });
  }
}

/** A dialect, or a part of one, that a context can load. */
export class Dialect {
  readonly name: string;
  /** @internal */
  readonly spec: DialectSpec;
  /** @internal */
  readonly hooks: object;
  /** @internal */
  readonly sharedHooks: readonly SharedHooks[];
  /** @internal */
  readonly attachments: readonly Attachment[];
  /** @internal By full name. */
  readonly ops: ReadonlyMap<string, Member<OpClass>>;
  /** @internal By mnemonic. */
  readonly types: ReadonlyMap<string, Member<DefinitionClass<DialectType>>>;
  /** @internal By mnemonic. */
  readonly attributes: ReadonlyMap<string, Member<DefinitionClass<DialectAttribute>>>;

  /** @internal */
  constructor(spec: DialectSpec, hooks: AttachmentHooks, shared: readonly SharedHooks[] = []) {
    const index = <Class>(
      classes: Readonly<Record<string, Class>> | undefined,
      keyOf: (value: Class) => string,
    ): Map<string, Member<Class>> =>
      new Map(
        Object.entries(classes ?? {}).map(([className, value]) => [
          keyOf(value),
          { value, className, hooks: hookMember(hooks, className) },
        ]),
      );
    this.name = spec.name;
    this.spec = spec;
    this.hooks = hooks;
    this.sharedHooks = shared;
    this.attachments = [...attachmentsInCpp(spec), ...(hooks.attachments ?? [])];
    this.ops = index(spec.ops, (opClass) => opClass.operationName);
    this.types = index(spec.types, ({ mnemonic }) => mnemonic);
    this.attributes = index(spec.attributes, ({ mnemonic }) => mnemonic);
  }
}
