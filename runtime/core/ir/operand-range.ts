import { InvalidIRError } from "../types/index.js";
import { sizesAttr, sizesIn } from "./groups.js";
import type { OpView } from "./op-view.js";
import { operandsFrom, operandUseAt, spliceOperands } from "./operand-list.js";
import type { Operation } from "./operation.js";
import type { Use, Value } from "./value.js";

/** The members of an op class that are operands. */
export type OperandKey<Op> = {
  [Key in keyof Op & string]: Op[Key] extends Value | undefined | readonly (Value | readonly Value[])[] ? Key : never;
}[keyof Op & string];

const knownStarts = new WeakMap<readonly number[], readonly number[]>();

/** Where each of some lists starts. It is kept, since a switch is asked once for each of its cases. */
function startsOf(sizes: readonly number[]): readonly number[] {
  let end = 0;
  const starts = knownStarts.get(sizes) ?? sizes.map((size) => (end += size) - size);
  knownStarts.set(sizes, starts);
  return starts;
}

/** A live view of one declared group of an op's operands. Changing it keeps the segment sizes right. */
export class OperandRange {
  readonly #op: Operation;
  /** Undefined for all the operands of an op that does not have exactly one group. */
  readonly #group: number | undefined;
  readonly #part: number | undefined;

  /** @internal */
  constructor(op: Operation, group: number | undefined, part?: number) {
    this.#op = op;
    this.#group = group;
    this.#part = part;
  }

  /** The operands named `key`; for a variadic of variadics, `part` picks one of the inner lists. */
  static of<Op extends OpView>({ operation }: Op, key: OperandKey<Op>, part?: number): OperandRange {
    const { groups } = operation.info.operands;
    for (let group = 0; group < groups.length; group++) {
      if (groups[group].key === key) return new OperandRange(operation, group, part);
    }
    throw new InvalidIRError(`'${operation.name}' has no operand '${key}'`);
  }

  /** @internal It can be resized only if the op has one group. */
  static all(op: Operation): OperandRange {
    return new OperandRange(op, op.info.operands.groups.length === 1 ? 0 : undefined);
  }

  /** The position of the first one among all the op's operands. */
  get start(): number {
    if (this.#group === undefined) return 0;
    const { info, operandCount, slots } = this.#op;
    const offset = this.#part ? startsOf(this.#innerSizes())[this.#part] : 0;
    return info.operands.start(this.#group, operandCount, slots) + offset;
  }

  get length(): number {
    const { info, operandCount, slots } = this.#op;
    if (this.#group === undefined) return operandCount;
    return this.#part === undefined
      ? info.operands.size(this.#group, operandCount, slots)
      : this.#innerSizes()[this.#part];
  }

  get uses(): Use[] {
    const { start, length } = this;
    const uses: Use[] = [];
    for (let use = operandUseAt(this.#op, start); use && uses.length < length; use = use.nextOperand) uses.push(use);
    return uses;
  }

  get values(): Value[] {
    return operandsFrom(this.#op, this.start, this.length);
  }

  assign(values: readonly Value[]): void {
    const op = this.#op;
    const { segmentSlot, groups, variableCount } = op.info.operands;
    const { start, length } = this;
    const growth = values.length - length;
    if (this.#group === undefined) {
      if (growth !== 0) throw op.error("does not have one group of operands, so they cannot be resized as a whole");
      return spliceOperands(op, 0, length, values);
    }
    if (growth !== 0 && segmentSlot === undefined && variableCount > 1) {
      throw op.error(`needs operand groups of one size, so '${groups[this.#group].key}' cannot be resized alone`);
    }
    spliceOperands(op, start, length, values);
    if (growth === 0) return;
    const grow = (slot: number | undefined, index: number | undefined): void => {
      if (slot === undefined || index === undefined) return;
      const sizes = sizesIn(op.slots[slot]);
      op.setSlot(slot, sizesAttr(sizes.with(index, sizes[index] + growth)));
    };
    grow(segmentSlot, this.#group);
    grow(groups[this.#group].innerSizes, this.#part);
  }

  append(...values: Value[]): void {
    this.assign([...this.values, ...values]);
  }

  #innerSizes(): readonly number[] {
    const slot = this.#group === undefined ? undefined : this.#op.info.operands.groups[this.#group].innerSizes;
    return slot === undefined ? [] : sizesIn(this.#op.slots[slot]);
  }
}
