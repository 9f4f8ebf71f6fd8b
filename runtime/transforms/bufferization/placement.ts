// The record that the analysis keeps: where each tensor is, and what is copied.
import type { Use, Value } from "ods-ts";
import type { Liveness } from "./liveness.js";
import { Place, resolveStorages, Storage } from "./places.js";
import type { Operand } from "./steps.js";

/** A tensor that might be in more storages than this is copied, which keeps the analysis linear. */
const MAX_STORAGES = 16;

export interface Tenancy {
  readonly place: Place;
  /** How many writes there had been when the place got these elements. */
  readonly since: number;
}

export class Placement {
  /** The operands and slices that get a buffer of their own, and whether their elements are copied to it. */
  readonly copies: Map<Use | Value, boolean> = new Map();
  writeCount: number = 0;
  readonly #liveness: Liveness;
  readonly #tenancies = new Map<Use | Value, Tenancy>();
  readonly #slicings = new Map<Place, Operand>();

  constructor(liveness: Liveness) {
    this.#liveness = liveness;
  }

  of(value: Value): Tenancy {
    const tenancy = this.#tenancies.get(value);
    if (!tenancy) throw new Error("a tensor is used before it has a place");
    return tenancy;
  }

  /** That of the operand's copy, if it has one. */
  at(use: Use): Tenancy {
    return this.#tenancies.get(use) ?? this.of(use.value);
  }

  put(value: Value, place: Place, since: number = this.writeCount): void {
    this.#tenancies.set(value, { place, since });
    for (const storage of place.storages) storage.tenants.push(value);
  }

  putInNewStorage(value: Value, position: number): Storage {
    const storage = new Storage(position);
    this.put(value, new Place(value, position, [storage]));
    return storage;
  }

  putInView(result: Value, source: Operand): void {
    const { place, since } = this.at(source.use);
    const view = place.view(result, source.use.owner, source.position);
    this.#slicings.set(view, source);
    this.put(result, view, since);
  }

  /** For a value that has a memref of its own, which at run time is that of one of the sources. */
  putInAnyOf(value: Value, sources: readonly Operand[], position: number): void {
    const storagesOf = (): Storage[] => resolveStorages(sources.flatMap(({ use }) => this.at(use).place.storages));
    let storages = storagesOf();
    if (storages.length > MAX_STORAGES) {
      for (const source of sources) this.copy(source);
      storages = [new Storage(position)];
    }
    for (const { use } of sources) this.at(use).place.markMerged();
    this.put(value, new Place(value, position, storages), this.oldestOf(sources));
  }

  oldestOf(sources: readonly Operand[]): number {
    return sources.reduce((oldest, { use }) => Math.min(oldest, this.at(use).since), this.writeCount);
  }

  copy(operand: Operand): void {
    const { use, position } = operand;
    this.copies.set(use, this.#liveness.needsElements(operand));
    this.#tenancies.set(use, { place: new Place(use, position, [new Storage(position)]), since: this.writeCount });
  }

  /** Makes copies of slices that were views so far. Whatever was decided about them still holds. */
  detach(slices: ReadonlySet<Place>): void {
    const left = new Set([...slices].flatMap(({ storages }) => storages));
    const added = new Set<Storage>();
    for (const slice of slices) {
      const [source, storage] = [this.#slicings.get(slice), new Storage(slice.createdAt)];
      storage.lastWrite = Math.max(0, ...slice.storages.map(({ lastWrite }) => lastWrite));
      slice.detach(storage);
      added.add(storage);
      this.copies.set(slice.origin, !source || this.#liveness.needsElements(source));
    }
    const moved = new Set<Value>();
    for (const storage of left) {
      for (const tenant of storage.tenants) if (added.has(this.of(tenant).place.storages[0])) moved.add(tenant);
      storage.tenants = storage.tenants.filter((tenant) => !moved.has(tenant));
    }
    for (const tenant of moved) this.of(tenant).place.storages[0].tenants.push(tenant);
  }
}
