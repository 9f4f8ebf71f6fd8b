// What the code for declarative patterns calls.
import { Attribute, FusedLoc, type Location, NameLoc, StringAttr } from "../core/attributes/index.js";
import type { Builder } from "../core/ir/builder.js";
import { invoke } from "../core/ir/hooks.js";
import { atIndexBitwidth } from "../core/ir/index-constants.js";
import type { ConstantLookup } from "../core/ir/interface-values.js";
import type { Codec } from "../core/ir/op-spec.js";
import { type OpClass, OpView } from "../core/ir/op-view.js";
import type { Operation } from "../core/ir/operation.js";
import type { Value } from "../core/ir/value.js";
import { InvalidIRError, type Type } from "../core/types/index.js";
import { create } from "./create.js";

export const definer = (value: Value | undefined): Operation | undefined => value?.definingOp;

/** The op that defines `value`, if it is of the class. */
export const producer = <View extends OpView>(value: Value | undefined, opClass: OpClass<View>): View | undefined =>
  value?.definingOp?.tryAs(opClass);

const noConstant = (): undefined => undefined;

let assumedConstantOf: ConstantLookup | undefined;

/** Runs `action` while `constantOf` also gives what `assumed` does, since folders call it and not only their argument. */
export function assumingConstants<Result>(assumed: ConstantLookup, action: () => Result): Result {
  const outer = assumedConstantOf;
  assumedConstantOf = assumed;
  try {
    return action();
  } finally {
    assumedConstantOf = outer;
  }
}

/** The value of a ConstantLike op's result, as its `fold` hook gives it. An `index` is cut to the layout's width. */
export function constantOf(value: Value | undefined): Attribute | undefined {
  const op = value?.definingOp;
  const fold = op?.info.constantFold;
  if (!op || !fold) return value && assumedConstantOf?.(value);
  const folded = invoke<unknown>(fold, op.view, noConstant);
  const constant: unknown = Array.isArray(folded) ? folded[0] : folded;
  return constant instanceof Attribute ? atIndexBitwidth(constant, op) : undefined;
}

export const bothOrders = (a: Value, b: Value): (readonly [Value, Value])[] => [
  [a, b],
  [b, a],
];

/** One of a list whose length has been checked. An index would add `undefined` under `noUncheckedIndexedAccess`. */
export const valueAt = <Item extends Value>(values: readonly Item[], index: number): Item => values[index];

export const isAmong = (value: Value | undefined, values: readonly Value[]): boolean =>
  value !== undefined && values.includes(value);

/** An optional item, or a list of lists, as one list. */
export function flatten<Item extends Value | Type>(items: Item | undefined | readonly (readonly Item[])[]): Item[] {
  return items === undefined ? [] : "length" in items ? items.flat() : [items];
}

export function atMostOne<Item>(items: readonly Item[]): Item | undefined {
  if (items.length > 1) throw new InvalidIRError(`a pattern gives ${items.length} values or types in the place of one`);
  return items[0];
}

/** The attribute form of an attribute or a property, or of its default. */
export function attributeOf<Typed extends Attribute | undefined = Attribute | undefined>(
  { operation }: OpView,
  name: string,
): Typed {
  const slot = operation.info.slotOf(name);
  return (slot === undefined ? undefined : (operation.slots[slot] ?? operation.info.defaultOf(slot))) as Typed;
}

export function encode<Typed extends Attribute | undefined = Attribute | undefined>(
  codec: Codec<unknown, never>,
  plain: unknown,
): Typed {
  return (plain === undefined ? undefined : codec.encode(plain as never)) as Typed;
}

export function decode(codec: Codec<unknown, never>, attribute: Attribute | undefined): unknown {
  if (attribute === undefined) return undefined;
  if (codec.accepts(attribute)) return codec.decode(attribute);
  throw new InvalidIRError(`a pattern gives '${attribute.toString()}' to an attribute that cannot hold it`);
}

/** Like `create` of the class. What a pattern has matched has types that are known only now. */
export const build = <View extends OpView>(builder: Builder, opClass: OpClass<View>, args: object): View =>
  create(builder, opClass, args);

/**
 * A pattern that matches what it made before would otherwise collect the locations of a whole chain in each link. The
 * first ones are those nearest to the root.
 */
const MAX_FUSED_LOCATIONS = 16;

/** The locations of some ops and values, fused. A name alone is a location too. */
export function locationOf(sources: readonly (OpView | Value)[], name?: string): Location {
  if (name !== undefined && sources.length === 0) return new NameLoc(name);
  const locations = sources.map((source) => (source instanceof OpView ? source.operation : source).location);
  const fused = FusedLoc.get(locations, name === undefined ? undefined : StringAttr.get(name));
  if (!(fused instanceof FusedLoc) || fused.locations.length <= MAX_FUSED_LOCATIONS) return fused;
  return FusedLoc.get(fused.locations.slice(0, MAX_FUSED_LOCATIONS), fused.metadata);
}

export const located = <Result>(builder: Builder, location: Location, make: () => Result): Result =>
  builder.scoped(() => {
    builder.location = location;
    return make();
  });
