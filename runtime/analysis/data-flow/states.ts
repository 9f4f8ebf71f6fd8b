import type { Operation } from "../../core/ir/operation.js";
import type { Value } from "../../core/ir/value.js";
import type { ValueAnalysis } from "./value-analysis.js";

/** A value whose state changes more often becomes unknown, so that even an analysis with endless chains ends. */
const MAX_STATE_CHANGES = 32;

interface Cell<State> {
  readonly value: Value;
  state: State | undefined;
  /** Zero once the value is unknown. */
  changesLeft: number;
  /** The cells of the values that this one is passed to. */
  receivers: Cell<State>[] | undefined;
  /** The ops that have read the state, and do not have the value as an operand. */
  readers: Set<Operation> | undefined;
}

/** The state of each value, and the links along which control flow passes one value to another. */
export class States<State extends NonNullable<unknown>> {
  readonly #analysis: ValueAnalysis<State>;
  readonly #cells = new Map<Value, Cell<State>>();
  readonly #changed: Cell<State>[] = [];

  constructor(analysis: ValueAnalysis<State>) {
    this.#analysis = analysis;
  }

  get(value: Value): State | undefined {
    return this.#cells.get(value)?.state;
  }

  /** Has `propagate` name `reader` whenever the value's state changes. */
  watch(value: Value, reader: Operation): void {
    (this.#cellOf(value).readers ??= new Set()).add(reader);
  }

  join(value: Value, state: State): void {
    this.#joinInto(this.#cellOf(value), state);
  }

  setUnknown(value: Value): void {
    const cell = this.#cellOf(value);
    if (cell.changesLeft === 0) return;
    cell.state = this.#analysis.unknown(value);
    cell.changesLeft = 0;
    this.#changed.push(cell);
  }

  /** From now on, each receiver covers the sender at its position. Without one of its own type, it is unknown. */
  link(senders: readonly Value[], receivers: readonly Value[]): void {
    receivers.forEach((receiver, position) => {
      const sender = senders.at(position);
      if (sender?.type !== receiver.type) return this.setUnknown(receiver);
      const [from, to] = [this.#cellOf(sender), this.#cellOf(receiver)];
      (from.receivers ??= []).push(to);
      this.#joinInto(to, from.state);
    });
  }

  /** Carries all changes along the links, and names each op that depends on a changed state. */
  propagate(revisit: (op: Operation) => void): void {
    for (let cell = this.#changed.pop(); cell; cell = this.#changed.pop()) {
      for (const receiver of cell.receivers ?? []) this.#joinInto(receiver, cell.state);
      for (let use = cell.value.firstUse; use; use = use.next) revisit(use.owner);
      for (const reader of cell.readers ?? []) revisit(reader);
    }
  }

  #joinInto(cell: Cell<State>, arriving: State | undefined): void {
    const { state } = cell;
    if (arriving === undefined || cell.changesLeft === 0) return;
    const joined = state === undefined ? arriving : this.#analysis.join(state, arriving);
    if (state !== undefined && (this.#analysis.equals?.(state, joined) ?? Object.is(state, joined))) return;
    if (cell.changesLeft === 1) return this.setUnknown(cell.value);
    cell.state = joined;
    cell.changesLeft--;
    this.#changed.push(cell);
  }

  #cellOf(value: Value): Cell<State> {
    let cell = this.#cells.get(value);
    if (!cell) {
      cell = { value, state: undefined, changesLeft: MAX_STATE_CHANGES + 1, receivers: undefined, readers: undefined };
      this.#cells.set(value, cell);
    }
    return cell;
  }
}
