// The flags of one function, and what waits to learn which of them are constant.
import { Block, i1, type Operation, Rewriter, type Use, type Value } from "ods-ts";
import { buildConstant } from "ods-ts/dialects/arith";
import { buildIf } from "ods-ts/dialects/scf";
import {
  branchChannelsOf,
  type Buffer,
  type Channel,
  eraseChannels,
  findSoleValues,
  regionFlowOf,
} from "../../../transforms/bufferization/index.js";
import { type Condition, type Flag, freeIf } from "../conditions.js";
import { asBuffer } from "../sizes.js";
import { buildClone } from "../to-memref.js";

interface Free {
  readonly buffer: Buffer;
  readonly condition: Condition;
  readonly block: Block;
  /** Undefined at the end of the block. */
  readonly before: Operation | undefined;
}

export class Flags {
  readonly #function: Operation;
  readonly #rewriter: Rewriter;
  readonly #constants = new Map<boolean, Flag>();
  readonly #added = new Set<Value>();
  readonly #frees: Free[] = [];
  readonly #returned: [Use, Condition][] = [];

  constructor(func: Operation) {
    this.#function = func;
    this.#rewriter = new Rewriter(func.context);
  }

  get freeCount(): number {
    return this.#frees.length;
  }

  /** As a last argument or a last result. */
  addTo(receiver: Block | Operation | undefined): Flag {
    if (!receiver) throw this.#function.error("has a value that belongs to no block");
    const flag = receiver instanceof Block ? receiver.addArgument(i1, this.#function.location) : receiver.addResult(i1);
    this.#added.add(flag);
    return flag;
  }

  flagFor(condition: Condition): Flag {
    if (typeof condition !== "boolean") return condition;
    this.#rewriter.setInsertionPointToStart(this.#function.regions[0].entry);
    this.#rewriter.location = this.#function.location;
    const flag = this.#constants.get(condition) ?? buildConstant(this.#rewriter, i1, condition);
    this.#constants.set(condition, flag);
    return flag;
  }

  free(buffer: Buffer, condition: Condition, block: Block, before: Operation | undefined): void {
    if (condition !== false) this.#frees.push({ buffer, condition, block, before });
  }

  /** Unless the condition holds, a copy is returned in the place of the operand. */
  requireOwned(returned: Use, condition: Condition): void {
    this.#returned.push([returned, condition]);
  }

  /** Builds the frees, and takes out again the flags that have only one value. */
  finish(): void {
    const rewriter = this.#rewriter;
    const known = new Map<Condition | Value, boolean>(Array.from(this.#constants, ([value, flag]) => [flag, value]));
    const constant = [...findSoleValues(this.#channels())].filter(([, value]) => known.has(value));
    for (const [{ receivers }, value] of constant)
      for (const flag of receivers) known.set(flag, known.get(value) === true);

    for (const [use, condition] of this.#returned) this.#returnOwned(use, known.get(condition) ?? condition);
    for (const { buffer, condition, block, before } of this.#frees) {
      if (before) rewriter.setInsertionPoint(before);
      else rewriter.setInsertionPointToEnd(block);
      rewriter.location = buffer.location;
      freeIf(rewriter, known.get(condition) ?? condition, buffer);
    }
    for (const [{ receivers }, value] of constant) for (const flag of receivers) flag.replaceAllUsesWith(value);
    eraseChannels(
      rewriter,
      constant.map(([channel]) => channel),
    );
    for (const flag of this.#constants.values()) if (!flag.hasUses) flag.definingOp?.erase();
  }

  #channels(): Channel[] {
    const all: Channel[][] = [];
    if (this.#added.size === 0) return [];
    this.#function.walk(
      (op) => void all.push(regionFlowOf(op)?.channels.slice() ?? [], ...op.regions.map(branchChannelsOf)),
    );
    return all.flat().filter(({ receivers }) => this.#added.has(receivers[0]));
  }

  #returnOwned(use: Use, condition: Condition): void {
    if (condition === true) return;
    const [rewriter, buffer] = [this.#rewriter, asBuffer(use.value)];
    rewriter.setInsertionPoint(use.owner);
    rewriter.location = use.owner.location;
    const clone = (): [Buffer] => [buildClone(rewriter, buffer, buffer.type)];
    const [owned] = condition
      ? buildIf(rewriter, { condition, results: [buffer.type], then: () => [buffer], else: clone })
      : clone();
    use.set(owned);
  }
}
