// How a dialect tells the core about a data layout that is written in the IR.
import type { Attribute } from "../attributes/index.js";
import type { Type } from "../types/index.js";
import type { DataLayout } from "./data-layout.js";
import { DialectInterface } from "./dialect-interface.js";

export type ByteOrder = "little" | "big";

/** In bytes. */
export interface Alignments {
  readonly abi: number;
  readonly preferred: number;
}

/** What one attribute says. All that it leaves out comes from the enclosing ops, or else from the defaults. */
export interface StatedLayout {
  readonly byteOrder?: ByteOrder;
  readonly indexBitwidth?: number;
  /** The width of `index` if no layout in scope has an `indexBitwidth`, such as that of the target's offsets. */
  readonly impliedIndexBitwidth?: number;
  /** By width in bits. An integer of another width takes the entry of the next wider one, or else of the widest. */
  readonly integerAlignments?: ReadonlyMap<number, Alignments>;
  readonly floatAlignments?: ReadonlyMap<Type, Alignments>;
  /** By the sum of the elements' bits. */
  readonly vectorAlignments?: ReadonlyMap<number, Alignments>;
  /** What `DataLayout.entry` finds. The types of dialects read their own layout from these. */
  readonly entries?: ReadonlyMap<Type | string, Attribute>;
}

export interface DataLayoutDialectMethods {
  /** Asked about each attribute of an op that may state a layout. Undefined for one that is not this dialect's layout. */
  layoutStatedBy?(name: string, attribute: Attribute): StatedLayout | undefined;
  /**
   * Checks an entry whose key is one of the dialect's types, or a string with its prefix, and throws InvalidIRError if
   * it is wrong. `enclosing` is the layout that holds around the op that has the entry.
   */
  verifyEntry?(key: Type | string, value: Attribute, enclosing: DataLayout): void;
}

export const DataLayoutDialectInterface: DialectInterface<DataLayoutDialectMethods> =
  /* @__PURE__ */ new DialectInterface("DataLayoutDialectInterface");

const overlay = <Key, Item>(
  below: ReadonlyMap<Key, Item> | undefined,
  above: ReadonlyMap<Key, Item> | undefined,
): ReadonlyMap<Key, Item> | undefined => (below && above ? new Map([...below, ...above]) : (above ?? below));

/** All that both say. Where they disagree, `inner` holds. */
export const combineLayouts = (outer: StatedLayout, inner: StatedLayout): StatedLayout => ({
  byteOrder: inner.byteOrder ?? outer.byteOrder,
  indexBitwidth: inner.indexBitwidth ?? outer.indexBitwidth,
  impliedIndexBitwidth: inner.impliedIndexBitwidth ?? outer.impliedIndexBitwidth,
  integerAlignments: overlay(outer.integerAlignments, inner.integerAlignments),
  floatAlignments: overlay(outer.floatAlignments, inner.floatAlignments),
  vectorAlignments: overlay(outer.vectorAlignments, inner.vectorAlignments),
  entries: overlay(outer.entries, inner.entries),
});
