// Which operands need the elements of their tensor, and whether any such operand can still come after an op.
import type { Block, Value } from "ods-ts";
import { appendTo } from "./lists.js";
import type { Operand, Step, StepBlock, StepRegion, Steps } from "./steps.js";

/** A block that the analysis is in. `exit` is the end of the op that holds it. */
export interface Frame {
  readonly block: StepBlock;
  readonly exit: number;
  readonly outer: Frame | undefined;
}

export class Liveness {
  readonly #steps: Steps;
  readonly #empty = new Set<Value>();
  readonly #reading = new Set<Operand>();
  /** In the order of their positions. */
  readonly #reads = new Map<Value, Operand[]>();
  /** Only for regions of several blocks. */
  readonly #liveIn = new Map<Value, Set<Block>>();
  readonly #lastPositions = new Map<Value, number>();

  constructor(steps: Steps) {
    this.#steps = steps;
    const feeders = this.#findFeeders();
    const pending = steps.operands.filter((operand) => this.#readsItself(operand));
    const needed = new Set<Value>();
    for (let operand = pending.pop(); operand; operand = pending.pop()) {
      this.#reading.add(operand);
      const { value } = operand.use;
      if (needed.has(value)) continue;
      needed.add(value);
      for (const feeder of feeders.get(value) ?? []) if (!this.#writesOverEmpty(feeder)) pending.push(feeder);
    }
    for (const operand of steps.operands) {
      if (!this.#reading.has(operand)) continue;
      appendTo(this.#reads, operand.use.value, operand);
      this.#lastPositions.set(operand.use.value, operand.position);
    }
    this.#findLiveIns(steps.regions, []);
  }

  /** Whether the operand's buffer must still hold its tensor when the op starts. */
  isRead(operand: Operand): boolean {
    return this.#reading.has(operand);
  }

  readsOf(value: Value): readonly Operand[] {
    return this.#reads.get(value) ?? [];
  }

  /** Whether another buffer can only stand for the operand's if the elements are copied there. */
  needsElements(operand: Operand): boolean {
    const { access, use } = operand;
    return this.isRead(operand) && !this.#empty.has(use.value) && !(access.inserted && !access.reads);
  }

  /** Whether nothing at this position or a later one can find the value live. */
  hasEnded(value: Value, position: number): boolean {
    return (this.#lastPositions.get(value) ?? 0) < position;
  }

  /**
   * Whether the value is read inside the op or after it, on the way to `target` if that is given. The value must be
   * defined in the innermost loop around the op.
   */
  isReadAfter(
    value: Value,
    { start }: Step,
    innermost: Frame | undefined,
    target: Block | undefined,
    isHarmless: (read: Operand) => boolean,
  ): boolean {
    const [reads, liveIn] = [this.readsOf(value), this.#liveIn.get(value)];
    for (let frame = innermost, from = start; frame; from = frame.exit, frame = frame.outer) {
      for (let n = firstAfter(reads, from); n < reads.length && reads[n].position < frame.block.end; n++) {
        if (!isHarmless(reads[n])) return true;
      }
      if (!liveIn) continue;
      const successors = target && frame === innermost ? [target] : frame.block.block.successors;
      if (successors.some((successor) => liveIn.has(successor))) return true;
    }
    return false;
  }

  /** For each value, the operands that only pass it their elements. It also finds the tensors that have none. */
  #findFeeders(): Map<Value, Operand[]> {
    const feeders = new Map<Value, Operand[]>();
    for (const [value, origin] of this.#steps.origins) if (origin === "empty") this.#empty.add(value);
    for (const operand of this.#steps.operands) {
      const { access, channel, use } = operand;
      for (const receiver of channel?.receivers ?? []) appendTo(feeders, receiver, operand);
      if (!access.result || access.writes) continue;
      appendTo(feeders, access.result, operand);
      const isOnlyFeeder = feeders.get(access.result)?.length === 1;
      if (isOnlyFeeder && this.#empty.has(use.value)) this.#empty.add(access.result);
      else this.#empty.delete(access.result);
    }
    return feeders;
  }

  #writesOverEmpty({ access, use }: Operand): boolean {
    return access.writes === true && this.#empty.has(use.value);
  }

  /** An insertion always counts, so that what is written to its part beforehand finds the rest of the buffer kept. */
  #readsItself(operand: Operand): boolean {
    const { reads = false, inserted } = operand.access;
    return inserted !== undefined || (reads && !this.#writesOverEmpty(operand));
  }

  /** `around` has the enclosing blocks that share their region with others. */
  #findLiveIns(regions: readonly StepRegion[], around: readonly StepBlock[]): void {
    for (const { blocks } of regions) {
      for (const block of blocks) {
        const enclosing = blocks.length > 1 ? [block, ...around] : around;
        for (const step of block.steps) {
          if (enclosing.length > 0) for (const operand of step.operands) this.#markLiveIn(operand, enclosing);
          this.#findLiveIns(step.regions, enclosing);
        }
      }
    }
  }

  /** Blocks may run in another order than their positions, so here even a use that reads nothing keeps a value live. */
  #markLiveIn({ use: { value }, access, channel }: Operand, enclosing: readonly StepBlock[]): void {
    if (!channel && !access.reads && !access.writes && !access.result) return;
    const definedAt = (value.block && this.#steps.blocks.get(value.block)?.start) ?? 0;
    const pending = enclosing.filter(({ start }) => start > definedAt).map(({ block }) => block);
    if (pending.length === 0) return;
    const liveIn = this.#liveIn.get(value) ?? new Set();
    this.#liveIn.set(value, liveIn);
    for (let block = pending.pop(); block; block = pending.pop()) {
      if (liveIn.has(block) || block === value.block) continue;
      liveIn.add(block);
      for (const predecessor of block.predecessors) {
        const end = this.#steps.blocks.get(predecessor)?.end ?? 0;
        if (this.hasEnded(value, end)) this.#lastPositions.set(value, end);
        pending.push(predecessor);
      }
    }
  }
}

function firstAfter(reads: readonly Operand[], position: number): number {
  let [low, high] = [0, reads.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (reads[middle].position > position) high = middle;
    else low = middle + 1;
  }
  return low;
}
