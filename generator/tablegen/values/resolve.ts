import type { SourceLocation } from "../source.js";
import type { RecordDefinition } from "./record.js";
import type { Store } from "./store.js";
import { computedString } from "./strings.js";
import type { Type } from "./types.js";
import {
  bitOf,
  type BitsValue,
  bitsValue,
  type Context,
  type DagValue,
  dagValue,
  isVariable,
  listValue,
  partsOf,
  operation,
  type Operation,
  type Operator,
  type Value,
  type Variable,
} from "./values.js";

/** Gives values to some variables. */
export interface Resolver extends Context {
  lookup(variable: Variable): Value | undefined;
  /** A bit that refers to an unset bit stays a reference. */
  readonly keepsUnsetBits: boolean;
}

/** Replaces template parameters and loop variables. A value may refer to the other variables, as a default does. */
export class Substitution implements Resolver {
  readonly store: Store;
  readonly record: RecordDefinition | undefined;
  readonly final: boolean;
  readonly keepsUnsetBits: boolean = false;
  readonly #values: Map<string, Value>;
  #settled: Set<string> | undefined;

  /** The resolver changes `values`, so the caller must not use that map again. */
  constructor(store: Store, record: RecordDefinition | undefined, values: Map<string, Value>, final: boolean = false) {
    this.store = store;
    this.record = record;
    this.final = final;
    this.#values = values;
  }

  lookup({ name }: Variable): Value | undefined {
    const value = this.#values.get(name);
    if (!value || value.concrete || this.#values.size === 1 || this.#settled?.has(name)) return value;
    this.#values.delete(name);
    const resolved = resolve(value, this);
    this.#values.set(name, resolved);
    (this.#settled ??= new Set()).add(name);
    return resolved;
  }
}

/** Replaces references to the fields of a record, once nothing can override them. */
export class FieldResolver implements Resolver {
  readonly store: Store;
  readonly record: RecordDefinition;
  readonly final: boolean = true;
  readonly keepsUnsetBits: boolean = true;
  /** A field is entered as undefined while it is resolved, which leaves a cycle unresolved. */
  readonly #known: Map<string, Value | undefined> = new Map();

  constructor(store: Store, record: RecordDefinition) {
    this.store = store;
    this.record = record;
  }

  /** Gives an anonymous record another name than the one that it was written with. */
  rename(from: Variable, to: Variable): void {
    this.#known.set(from.name, this.lookup(to));
  }

  lookup({ name, anonymousAt }: Variable): Value | undefined {
    if (this.#known.has(name)) return this.#known.get(name);
    if (anonymousAt) return computedString(name, anonymousAt);
    const value = this.record.value(name);
    if (!value || value.kind === "unset") return undefined;
    if (value.concrete) return value;
    this.#known.set(name, undefined);
    const resolved = resolve(value, this);
    this.#known.set(name, resolved);
    return resolved;
  }
}

const narrowed = (outer: Resolver, final: boolean, hidden?: readonly string[]): Resolver => ({
  store: outer.store,
  record: outer.record,
  final,
  keepsUnsetBits: false,
  lookup: (variable) => (hidden?.includes(variable.name) ? undefined : outer.lookup(variable)),
});

/** Gives `values` itself where nothing changes. */
function resolveAll(values: readonly Value[], resolver: Resolver): readonly Value[] {
  let changed: Value[] | undefined;
  for (let index = 0; index < values.length; index++) {
    if (values[index].concrete) continue;
    const resolved = resolve(values[index], resolver);
    if (resolved !== values[index]) (changed ??= values.slice())[index] = resolved;
  }
  resolver.store.countSteps(values.length >> 3);
  return changed ?? values;
}

function resolveBits(value: BitsValue, resolver: Resolver): Value {
  let base: Value | undefined;
  let resolvedBase: Value = value;
  resolver.store.countSteps(value.bits.length >> 2);
  const bits = value.bits.map((bit) => {
    if (bit.kind !== "unresolved") return bit;
    let resolved: Value;
    if (bit.form === "bit") {
      if (bit.base !== base) resolvedBase = resolve((base = bit.base), resolver);
      resolved = resolvedBase === base ? bit : bitOf(resolvedBase, bit.index);
    } else {
      resolved = bitOf(resolve(bit, resolver), 0);
    }
    return resolved.kind === "unset" && resolver.keepsUnsetBits ? bit : resolved;
  });
  return bits.every((bit, index) => bit === value.bits[index]) ? value : bitsValue(bits);
}

function resolveDag(dag: DagValue, resolver: Resolver): Value {
  const written = dag.args.map(({ value }) => value);
  const values = resolveAll(written, resolver);
  const operator = resolve(dag.operator, resolver);
  if (values === written && operator === dag.operator) return dag;
  const args = dag.args.map(({ name, location }, index) => ({ value: values[index], name, location }));
  return dagValue({ operator, name: dag.name, args, location: dag.location });
}

function resolveOperands({ operator, args }: Operation, first: Value, resolver: Resolver): readonly Value[] {
  let changed = first === args[0] ? undefined : args.with(0, first);
  for (let index = 1; index < args.length; index++) {
    const binds = index === args.length - 1 ? operator.binds : undefined;
    const resolved = resolve(args[index], binds ? narrowed(resolver, resolver.final, binds) : resolver);
    if (resolved !== args[index]) (changed ??= args.slice())[index] = resolved;
  }
  return changed ?? args;
}

function resolveOperation(node: Operation, resolver: Resolver): Value {
  const { operator } = node;
  let args: readonly Value[];
  if (operator.passesOperandsOn) {
    args = resolveAll(node.args, resolver.final ? narrowed(resolver, false) : resolver);
  } else {
    const first = resolve(node.args[0], resolver);
    const decided = operator.shortCircuit?.(first, node);
    if (decided) return resolve(decided, resolver);
    args = resolveOperands(node, first, resolver);
  }
  if (args !== node.args) return apply(operator, args, node.type, node.at, resolver);
  return (operator.late && resolver.final ? operator.fold(node, resolver) : undefined) ?? node;
}

/** Replaces the variables that `resolver` knows, and folds what that makes foldable. */
export function resolve(value: Value, resolver: Resolver): Value {
  if (value.concrete) return value;
  resolver.store.countSteps(1);
  switch (value.kind) {
    case "unresolved": {
      if (value.form === "variable") return resolver.lookup(value) ?? value;
      if (value.form === "operation") return resolveOperation(value, resolver);
      const base = resolve(value.base, resolver);
      return base === value.base ? value : bitOf(base, value.index);
    }
    case "list": {
      const items = resolveAll(value.items, resolver);
      return items === value.items ? value : listValue(items, value.type.element, value.location);
    }
    case "bits":
      return resolveBits(value, resolver);
    case "dag":
      return resolveDag(value, resolver);
    default:
      return value;
  }
}

function lengthOf(value: Value): number {
  if (value.kind === "list") return value.items.length;
  if (value.kind === "string") return value.text.length >> 2;
  return value.kind === "dag" ? value.args.length : value.kind === "bits" ? value.bits.length : 0;
}

/** The result of an operator, or the operation itself where that is not yet known. */
export function apply(
  operator: Operator,
  args: readonly Value[],
  type: Type,
  at: SourceLocation,
  context: Context,
): Value {
  const node = operation(operator, args, type, at);
  const result = operator.fold(node, context);
  if (!result) return node;
  if (!operator.constantTime) {
    let length = lengthOf(result);
    for (const arg of args) length += lengthOf(arg);
    context.store.countSteps(length >> 4);
  }
  return result;
}

/** Whether some variable that the value leaves open passes `test`. */
export function mentions(value: Value, test: (variable: Variable) => boolean, store: Store): boolean {
  if (value.concrete) return false;
  store.countSteps(1);
  if (isVariable(value)) return test(value);
  const binds = value.kind === "unresolved" && value.form === "operation" ? value.operator.binds : undefined;
  const testInBody = (variable: Variable): boolean => !binds?.includes(variable.name) && test(variable);
  return partsOf(value).some((part, index, parts) =>
    mentions(part, binds && index === parts.length - 1 ? testInBody : test, store),
  );
}
