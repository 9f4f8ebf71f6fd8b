import type { Attribute } from "../attributes/index.js";
import type { Type } from "../types/index.js";
import type { Context } from "./context.js";
import type { Hook, MissingHookError } from "./hooks.js";
import type { OpView } from "./op-view.js";
import { INSPECT } from "../types/display.js";

export interface TypeView {
  readonly type: Type;
  readonly context: Context;
}

export interface AttributeView {
  readonly attribute: Attribute;
  readonly context: Context;
}

/** What generated code says about an interface. An attachment may leave out the `Optional` methods. */
export interface InterfaceSpec<
  Kind extends string,
  View,
  Optional extends string = string,
  Static extends string = string,
> {
  readonly kind: Kind;
  /** The qualified C++ name, which identifies it. */
  readonly name: string;
  /** The interfaces that it extends directly. It is a function, so that the order of their definitions does not matter. */
  readonly bases?: () => readonly InterfaceSpec<string, unknown>[];
  /** Inherited ones too. */
  readonly methods: readonly string[];
  /** The methods that are not given the op, type or attribute. */
  readonly staticMethods?: readonly Static[];
  /** They are given the interface's view in place of the op, type or attribute. */
  readonly defaults?: Readonly<Record<string, Hook>>;
  /** Whether it has a check of its own, which a hook makes. */
  readonly verifies?: true;
  /** Whether that check comes before the op's `verify` hook. Otherwise it waits for the ops inside. */
  readonly verifiesBeforeRegions?: true;
  /** For the compiler alone. */
  readonly view?: View;
  /** For the compiler alone. */
  readonly optionalMethods?: Optional;
}

export type OpInterface<
  View extends OpView,
  Optional extends string = string,
  Static extends string = string,
> = InterfaceSpec<"op", View, Optional, Static>;
export type TypeInterface<
  View extends TypeView,
  Optional extends string = string,
  Static extends string = string,
> = InterfaceSpec<"type", View, Optional, Static>;
export type AttrInterface<
  View extends AttributeView,
  Optional extends string = string,
  Static extends string = string,
> = InterfaceSpec<"attribute", View, Optional, Static>;

/** All the interfaces that one extends, each once and after its own bases. */
export function basesOf(
  spec: InterfaceSpec<string, unknown>,
  found = new Set<InterfaceSpec<string, unknown>>(),
): InterfaceSpec<string, unknown>[] {
  for (const base of spec.bases?.() ?? []) {
    if (found.has(base)) continue;
    basesOf(base, found);
    found.add(base);
  }
  return [...found];
}

/** The interface from which a method is inherited. Undefined for one of the interface's own. */
export const baseWithMethod = (
  spec: InterfaceSpec<string, unknown>,
  method: string,
): InterfaceSpec<string, unknown> | undefined => basesOf(spec).find(({ methods }) => methods.includes(method));

/** Where the methods of one kind of op, type or attribute are found. */
export interface MethodSource {
  /** The implementer's own method: a hook, or one that follows from its declaration. */
  method(name: string): Hook | undefined;
  /** A default that was supplied as a hook of the dialect. */
  suppliedDefault(interfaceName: string, name: string): Hook | undefined;
  missing(name: string): MissingHookError;
}

/** Makes the prototype of an interface's views of one kind of op, type or attribute. */
export function viewPrototype<View>(
  spec: InterfaceSpec<string, View>,
  source: MethodSource,
  subjectOf: (view: View) => unknown,
): object {
  const bind = (name: string): ((this: View, ...args: unknown[]) => unknown) => {
    const own = source.method(name);
    const hook = own ?? source.suppliedDefault(spec.name, name) ?? spec.defaults?.[name];
    if (!hook) {
      // The verifier asks once for each op, and making an error costs far more than throwing it.
      let error: MissingHookError | undefined;
      return () => {
        throw (error ??= source.missing(name));
      };
    }
    const call = hook as (...args: unknown[]) => unknown;
    if (spec.staticMethods?.includes(name)) return call;
    return function (...args) {
      return call(own ? subjectOf(this) : this, ...args);
    };
  };
  function show(this: View): string {
    return String(subjectOf(this));
  }
  return { toString: show, [INSPECT]: show, ...Object.fromEntries(spec.methods.map((name) => [name, bind(name)])) };
}
