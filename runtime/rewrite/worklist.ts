import { newStamp, type Operation } from "../core/ir/operation.js";
import type { Region } from "../core/ir/region.js";
import type { RewriteListener } from "../core/ir/rewriter.js";
import type { Value } from "../core/ir/value.js";

/** The ops of one region that may be worth another look, as a stack with each op once. The rewriter's changes fill it. */
export class Worklist implements RewriteListener {
  /** Whether it has heard of a change outside the scope that it had at the time. */
  sawChangeOutsideScope: boolean = false;
  #scope: Region | undefined = undefined;
  #stack: Operation[] = [];
  /** The stamp that marks an op as waiting. An erased op loses it, but stays on the stack until it is popped. */
  #waitingStamp: number = newStamp();

  get size(): number {
    return this.#stack.length;
  }

  restart(scope: Region): void {
    this.#scope = scope;
    this.#stack = [];
    this.#waitingStamp = newStamp();
  }

  reverse(): void {
    this.#stack.reverse();
  }

  pop(): Operation | undefined {
    let op = this.#stack.pop();
    while (op && op.stamp !== this.#waitingStamp) op = this.#stack.pop();
    if (op) op.stamp = 0;
    return op;
  }

  /** Takes an op that is known to be in the scope. */
  push(op: Operation): void {
    if (op.stamp === this.#waitingStamp) return;
    op.stamp = this.#waitingStamp;
    this.#stack.push(op);
  }

  /** A change to an op may let the ops around it simplify too. */
  pushWithAncestors(op: Operation): void {
    if (!this.#scope?.contains(op.region)) return void (this.sawChangeOutsideScope = true);
    const top = this.#scope.parentOp;
    for (let each: Operation | undefined = op; each && each !== top; each = each.parentOp) this.push(each);
  }

  opInserted(op: Operation): void {
    this.pushWithAncestors(op);
  }

  opMoved(op: Operation): void {
    this.pushWithAncestors(op);
  }

  opModified(op: Operation): void {
    this.pushWithAncestors(op);
  }

  opErased(op: Operation): void {
    for (let use = op.firstOperand; use; use = use.nextOperand) {
      const value = use.current;
      if (value.definingOp && hasAtMostOneOtherUser(value, op)) this.pushWithAncestors(value.definingOp);
    }
    op.stamp = 0;
  }
}

/** With no user left a value's op may be dead, and many patterns ask for exactly one. */
function hasAtMostOneOtherUser(value: Value, leaving: Operation): boolean {
  let other: Operation | undefined;
  for (let use = value.firstUse; use; use = use.next) {
    if (use.owner === leaving || use.owner === other) continue;
    if (other) return false;
    other = use.owner;
  }
  return true;
}
