type Key = string | number;

/**
 * How many values get a weak reference in one turn of the event loop. Each reference is as large as its value, and
 * nothing is freed within a turn, so moving them all at once would double the memory in use.
 */
const MOVED_AT_ONCE = 50_000;

/** Keeps one object for each key for as long as something else refers to it, so that equal values are `===`. */
export class Interner<T extends object> {
  /** All that the current job has asked for. A WeakRef would keep these alive as long, and is far slower to use. */
  readonly #recent: Map<Key, T> = new Map();
  readonly #older: Map<Key, WeakRef<T>> = new Map();
  readonly #registry: FinalizationRegistry<Key> = new FinalizationRegistry((key) => {
    // The key may have been given a new object since the old one was collected.
    if (this.#older.get(key)?.deref() === undefined) this.#older.delete(key);
  });

  get(key: Key, make: () => T): T {
    return this.#recent.get(key) ?? this.#remember(key, this.#older.get(key)?.deref() ?? make());
  }

  #remember(key: Key, value: T): T {
    if (this.#recent.size === 0) queueMicrotask(() => this.#moveToWeakTable());
    this.#recent.set(key, value);
    return value;
  }

  #moveToWeakTable(): void {
    let count = 0;
    for (const [key, value] of this.#recent) {
      if (++count > MOVED_AT_ONCE) return void setTimeout(() => this.#moveToWeakTable());
      this.#recent.delete(key);
      if (this.#older.get(key)?.deref() === value) continue;
      this.#older.set(key, new WeakRef(value));
      this.#registry.register(value, key);
    }
  }
}

const SMALL_ID_COUNT = 2 ** 10;
const SMALL_NUMBER_LIMIT = 2 ** 40;

/** The key for a number of some type. It is a number itself where that is exact, which spares making a string. */
export function keyOfNumber({ uniqueId }: { readonly uniqueId: number }, value: bigint): Key {
  const number = Number(value);
  const isSmall = uniqueId < SMALL_ID_COUNT && Math.abs(number) < SMALL_NUMBER_LIMIT;
  return isSmall ? number * SMALL_ID_COUNT + uniqueId : `${uniqueId}:${value.toString(16)}`;
}

/** Part of a key that stands for interned values. The object made for the key must keep them alive. */
export function keyOfAll(values: readonly { readonly uniqueId: number }[]): string {
  let key = "";
  for (const value of values) key += `${value.uniqueId},`;
  return key;
}

/** Part of a key that stands for any text, whatever follows it. */
export function keyOfString(text: string): string {
  return `${text.length}:${text}`;
}

export function frozenCopy<T>(items: readonly T[]): readonly T[] {
  return Object.freeze(items.slice());
}
