// The duty to free a buffer, and the op of a block after which it falls due.
import type { Block, Operation, Value } from "ods-ts";
import { appendTo, type Buffer } from "../../../transforms/bufferization/index.js";
import type { Condition } from "../conditions.js";
import type { Lifetimes } from "./lifetimes.js";

/** At any time, each allocation has exactly one owner whose condition holds. */
export interface Owner {
  readonly buffer: Buffer;
  readonly condition: Condition;
  /** The memrefs that may lie in the allocation, and so keep it from being freed. */
  readonly holders: Value[];
}

/** The owners of one block. Positions count its ops from 0. */
export class Schedule {
  readonly #block: Block;
  readonly #lifetimes: Lifetimes;
  readonly #positions: Map<Operation | undefined, number>;
  readonly #ends = new Map<Owner, number>();
  /** An owner may be listed at positions that it has since moved on from. */
  readonly #due = new Map<number, Owner[]>();

  constructor(block: Block, ops: readonly Operation[], lifetimes: Lifetimes) {
    this.#block = block;
    this.#lifetimes = lifetimes;
    this.#positions = new Map(ops.map((op, position) => [op, position]));
  }

  has(owner: Owner): boolean {
    return this.#ends.has(owner);
  }

  adopt(owner: Owner, position: number): void {
    this.#setEnd(owner, position);
    for (const holder of owner.holders) this.extend(owner, holder);
  }

  /** Does nothing for an owner of another block. */
  extend(owner: Owner, holder: Value): void {
    const end = this.#positions.get(this.#lifetimes.lastUser(holder, this.#block)) ?? -1;
    if (end > (this.#ends.get(owner) ?? Infinity)) this.#setEnd(owner, end);
  }

  /** The owners that nothing needs after the op at this position. */
  dueAt(position: number): Owner[] {
    return this.#due.get(position)?.filter((owner) => this.#ends.get(owner) === position) ?? [];
  }

  release(owner: Owner): void {
    this.#ends.delete(owner);
  }

  #setEnd(owner: Owner, end: number): void {
    this.#ends.set(owner, end);
    appendTo(this.#due, end, owner);
  }
}
