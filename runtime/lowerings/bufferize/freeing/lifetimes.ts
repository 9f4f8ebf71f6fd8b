// Where in each block a memref is used for the last time.
import type { Block, Operation, Region, Value } from "ods-ts";

export class Lifetimes {
  readonly #lastUsers = new Map<Value, Map<Block, Operation>>();
  readonly #liveIn = new Map<Block, Set<Value>>();

  constructor(body: Region, isTracked: (value: Value) => boolean) {
    for (const op of body.blocks.flatMap(({ operations }) => operations)) {
      op.walk((user) => {
        for (const value of user.operands) if (isTracked(value)) this.#noteUse(value, user);
      }, "pre");
    }
  }

  /** The last op of the block that uses the value or holds one that does. The terminator, if a later block does. */
  lastUser(value: Value, block: Block): Operation | undefined {
    return this.#lastUsers.get(value)?.get(block);
  }

  /** The values from other blocks of its region that the block, or one after it, uses. */
  liveInto(block: Block): Value[] {
    return [...(this.#liveIn.get(block) ?? [])];
  }

  #noteUse(value: Value, user: Operation): void {
    const lastUsers = this.#lastUsers.get(value) ?? new Map<Block, Operation>();
    this.#lastUsers.set(value, lastUsers);
    let op: Operation | undefined = user;
    for (; op?.block; op = op.parentOp) {
      if (lastUsers.get(op.block) !== op.block.last) lastUsers.set(op.block, op);
      if (op.region === value.region) break;
    }
    const pending = op?.block ? [op.block] : [];
    for (let block = pending.pop(); block; block = pending.pop()) {
      if (block === value.block || this.#liveIn.get(block)?.has(value)) continue;
      this.#liveIn.set(block, (this.#liveIn.get(block) ?? new Set<Value>()).add(value));
      for (const { owner } of block.incomingEdges) {
        if (!owner.block) continue;
        lastUsers.set(owner.block, owner);
        pending.push(owner.block);
      }
    }
  }
}
