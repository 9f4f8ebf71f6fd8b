/** Gives the least item first. Items that arrive in order, as most do, cost one comparison; the rest go in a heap. */
export class PriorityQueue<Item> {
  readonly #sorted: Item[] = [];
  #taken = 0;
  readonly #heap: Item[] = [];
  readonly #compare: (first: Item, second: Item) => number;

  constructor(compare: (first: Item, second: Item) => number) {
    this.#compare = compare;
  }

  push(item: Item): void {
    const sorted = this.#sorted;
    if (this.#taken === sorted.length || this.#compare(sorted[sorted.length - 1], item) <= 0) sorted.push(item);
    else this.#pushHeap(item);
  }

  pop(): Item | undefined {
    if (this.#taken === this.#sorted.length) return this.#popHeap();
    const next = this.#sorted[this.#taken];
    if (this.#heap.length > 0 && this.#compare(this.#heap[0], next) < 0) return this.#popHeap();
    this.#taken++;
    return next;
  }

  #pushHeap(item: Item): void {
    const items = this.#heap;
    let place = items.length;
    while (place > 0 && this.#compare(item, items[(place - 1) >> 1]) < 0) {
      items[place] = items[(place - 1) >> 1];
      place = (place - 1) >> 1;
    }
    items[place] = item;
  }

  #popHeap(): Item | undefined {
    const items = this.#heap;
    const least = items.at(0);
    const moved = items.pop();
    if (moved === undefined || items.length === 0) return least;
    let place = 0;
    for (let child = 1; child < items.length; child = 2 * place + 1) {
      if (child + 1 < items.length && this.#compare(items[child + 1], items[child]) < 0) child++;
      if (this.#compare(moved, items[child]) <= 0) break;
      items[place] = items[child];
      place = child;
    }
    items[place] = moved;
    return least;
  }
}
