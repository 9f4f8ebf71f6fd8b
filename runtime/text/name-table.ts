import type { Block } from "../core/ir/block.js";
import type { Value } from "../core/ir/value.js";

export interface BlockName {
  readonly block: Block | undefined;
  readonly text: string;
  /** The block's place in its region. */
  readonly index: number;
}

let tableCount = 0;
/** The table that each `nameIndex` refers to. */
let currentTable = 0;

/** The names of values and blocks. Each stores its index in this table, which is several times quicker than a Map. */
export class NameTable {
  readonly #id: number = (currentTable = ++tableCount);
  readonly #values: Value[] = [];
  readonly #names: string[] = [];
  readonly #blocks: BlockName[] = [];

  get(value: Value): string | undefined {
    // A hook may print other IR while this is being printed.
    if (currentTable !== this.#id) this.#reclaim();
    const index = value.nameIndex;
    return index < this.#values.length && this.#values[index] === value ? this.#names[index] : undefined;
  }

  /** The name includes its `%`. */
  set(value: Value, name: string): void {
    value.nameIndex = this.#values.push(value) - 1;
    this.#names.push(name);
  }

  getBlock(block: Block): BlockName | undefined {
    if (currentTable !== this.#id) this.#reclaim();
    const name = this.#blocks.at(block.nameIndex);
    return name?.block === block ? name : undefined;
  }

  setBlock(block: Block, text: string, index: number): void {
    block.nameIndex = this.#blocks.push({ block, text, index }) - 1;
  }

  #reclaim(): void {
    this.#values.forEach((value, index) => (value.nameIndex = index));
    this.#blocks.forEach(({ block }, index) => block && (block.nameIndex = index));
    currentTable = this.#id;
  }
}
