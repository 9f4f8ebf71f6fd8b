// Which of a module's functions have changed, so that the others need not be verified again.
import type { Operation } from "./operation.js";

let logs: readonly ChangeLog[] = [];
let changes = 0;

/** A number that grows with every change to any IR, so that a hook can tell whether what it has worked out still holds. */
export const changeCount = (): number => changes;

/** Every change to the blocks, ops, operands, types or attributes directly in `holder`'s regions calls this. */
export function noteChangeIn(holder: Operation | undefined): void {
  changes++;
  if (holder) for (let n = 0; n < logs.length; n++) logs[n].note(holder);
}

/** The same, for a change to the op itself. */
export function noteChangeOf(op: Operation): void {
  changes++;
  // An op in no block may be the root.
  if (logs.length > 0) noteChangeIn(op.owner ? op.parentOp : op.regions.length > 0 ? op : undefined);
}

export class ChangeLog {
  readonly #root: Operation;
  /** The ops directly in the root that have changed inside. Undefined if a change may bear on any of them. */
  #changed: Set<Operation> | undefined = undefined;
  #lastHolder: Operation | undefined = undefined;

  /** Until `restart`, all counts as changed. */
  constructor(root: Operation) {
    this.#root = root;
  }

  /** Records what `work` changes. */
  watch(work: () => void): void {
    const outer = logs;
    logs = [...outer, this];
    try {
      work();
    } finally {
      logs = outer;
    }
  }

  restart(): void {
    this.#changed = new Set();
    this.#lastHolder = undefined;
  }

  /** Whether an op is directly in the root, and neither it nor what it may refer to has changed. */
  isUntouched(op: Operation): boolean {
    return op.parentOp === this.#root && this.#changed?.has(op) === false;
  }

  note(holder: Operation): void {
    if (!this.#changed || holder === this.#lastHolder) return;
    let outer: Operation | undefined = holder;
    while (outer && outer.parentOp !== this.#root) outer = outer.parentOp;
    // Any op may refer to what a symbol table holds, and may ask the ops around it.
    if (holder.contains(this.#root) || (outer && holder.hasTrait("SymbolTable"))) this.#changed = undefined;
    // What is not yet in the root is noted when it is inserted.
    else if (outer) this.#changed.add(outer);
    this.#lastHolder = outer && holder;
  }
}
