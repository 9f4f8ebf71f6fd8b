// What the analysis knows of the memory that each tensor will be in.
import type { Operation, Use, Value } from "ods-ts";
import { constantOfEntry, DYNAMIC_ENTRY, equal, mergeMixedList, type Slice } from "ods-ts/authoring";
import { OffsetSizeAndStrideOpInterface } from "ods-ts/interfaces";

/** One allocation, or one of those that a loop makes. */
export class Storage {
  readonly createdAt: number;
  isWritable: boolean = true;
  /** Whether it belongs to something outside the function. */
  isForeign: boolean = false;
  /** Whether the runs of a parallel region all write into it. */
  isShared: boolean = false;
  #isKept = false;
  /** The number of the last write to it; 0 for none. */
  lastWrite: number = 0;
  /** The tensors that were put in it, less some of those that are dead. */
  tenants: Value[] = [];
  /** For what a loop carries: the storages that were given up to it. */
  takenFrom: readonly Storage[] = [];
  /** Is set once such a storage turns out never to be any but these. */
  sameAs: readonly Storage[] | undefined = undefined;

  constructor(createdAt: number) {
    this.createdAt = createdAt;
  }

  /** Whether something other than a tensor can reach it. */
  get isKept(): boolean {
    return this.#isKept;
  }

  /** Newest first. It forgets those that have ended as it meets them, so a search that stops early costs little. */
  *remainingTenants(hasEnded: (tenant: Value) => boolean): Generator<Value> {
    const { tenants } = this;
    for (let n = tenants.length - 1; n >= 0; n--) {
      if (!hasEnded(tenants[n])) yield tenants[n];
      else tenants.copyWithin(n, -1).pop();
    }
  }

  keep(): void {
    const pending: Storage[] = [this];
    for (let storage = pending.pop(); storage; storage = pending.pop()) {
      storage.#isKept = true;
      for (const source of storage.takenFrom) if (!source.#isKept) pending.push(source);
    }
  }
}

/** Without repeats, and with each storage replaced by those that it has turned out to be. */
export const resolveStorages = (storages: readonly Storage[]): Storage[] => [
  ...new Set(storages.flatMap((storage) => (storage.sameAs ? resolveStorages(storage.sameAs) : storage))),
];

/** One memref. The tensors that have the same place are, one after another, its contents. */
export class Place {
  /** The value or the copied operand whose buffer it is. */
  readonly origin: Value | Use;
  readonly createdAt: number;
  /** It lies in one of these. */
  storages: readonly Storage[];
  /** Is set once it turns out to be that place. */
  sameAs: Place | undefined = undefined;
  #parent: Place | undefined = undefined;
  #slice: Slice<Entry> | undefined = undefined;
  #depth = 0;
  readonly #views: Place[] = [];
  /** Whether a place that is no view of it may be in it. */
  #isMerged = false;

  constructor(origin: Value | Use, createdAt: number, storages: readonly Storage[]) {
    this.origin = origin;
    this.createdAt = createdAt;
    this.storages = storages;
  }

  get resolved(): Place {
    return this.sameAs?.resolved ?? this;
  }

  /** The place of the result of a view op. */
  view(result: Value, op: Operation, createdAt: number): Place {
    const view = new Place(result, createdAt, this.storages);
    view.#parent = this;
    view.#slice = slicePickedBy(op);
    view.#depth = this.#depth + 1;
    this.#views.push(view);
    return view;
  }

  overlaps(other: Place): boolean {
    return this.storages.some((storage) => other.storages.includes(storage));
  }

  markMerged(): void {
    if (this.#isMerged) return;
    this.#isMerged = true;
    for (let place = this.#parent; place && !place.#isMerged; place = place.#parent) place.#isMerged = true;
  }

  turnOutToBe(place: Place): void {
    this.sameAs = place;
    if (this.#isMerged) place.markMerged();
  }

  /** The views that lead from this place to `inner`, innermost first. Undefined if there is no such way. */
  #pathTo(inner: Place): Place[] | undefined {
    const path: Place[] = [];
    let place: Place | undefined = inner;
    for (; place && place.#depth > this.#depth; place = place.#parent) path.push(place);
    return place === this ? path : undefined;
  }

  /** Whether all of `inner` is in the part of this place that `insertion` replaces. */
  losesAllOf(inner: Place, insertion: Operation): boolean {
    const [path, part] = [this.#pathTo(inner), slicePickedBy(insertion)];
    return path !== undefined && (!part || (path.length > 0 && areSameSlice(path[path.length - 1].#slice, part)));
  }

  /** Whether `source` is the very part of this place that `insertion` replaces. */
  hasAsPart(source: Place, insertion: Operation): boolean {
    const part = slicePickedBy(insertion);
    return part ? source.#parent === this && areSameSlice(source.#slice, part) : source === this;
  }

  /** The slice of this place that holds `inner`, if it can still be made a copy. */
  detachableSlice(inner: Place): Place | undefined {
    return this.#pathTo(inner)?.findLast((place) => place.#slice && !place.#isMerged);
  }

  /** Moves a slice and its views to another storage. */
  detach(storage: Storage): void {
    this.#parent = undefined;
    const storages = [storage];
    const pending: Place[] = [this];
    for (let place = pending.pop(); place; place = pending.pop()) {
      place.storages = storages;
      for (const view of place.#views) if (view.#parent) pending.push(view);
    }
  }
}

type Entry = bigint | Value;

/** With numbers in the place of constants. */
function slicePickedBy(op: Operation): Slice<Entry> | undefined {
  const view = op.tryAs(OffsetSizeAndStrideOpInterface);
  const entries = (statics: readonly bigint[], values: readonly Value[]): Entry[] =>
    mergeMixedList(statics, values, DYNAMIC_ENTRY).map((entry) => constantOfEntry(entry) ?? entry);
  return (
    view && {
      offsets: entries(view.getStaticOffsets(), view.getOffsets()),
      sizes: entries(view.getStaticSizes(), view.getSizes()),
      strides: entries(view.getStaticStrides(), view.getStrides()),
    }
  );
}

function areSameSlice(first: Slice<Entry> | undefined, second: Slice<Entry> | undefined): boolean {
  if (!first || !second) return false;
  return (
    equal(first.offsets, second.offsets) && equal(first.sizes, second.sizes) && equal(first.strides, second.strides)
  );
}

/** Whether two ops are sure to have the same offsets, sizes and strides. */
export const pickSameSlice = (first: Operation, second: Operation): boolean =>
  areSameSlice(slicePickedBy(first), slicePickedBy(second));
