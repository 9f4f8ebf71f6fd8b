import type { Slots } from "../core/ir/groups.js";
import type { Operation } from "../core/ir/operation.js";
import type { Type } from "../core/types/index.js";

const LAST_PLACE = 0xff;
const SAMPLE_INTERVAL = 17;

/** All that a rule about types, attributes and counts can see of an op. */
class Signature {
  readonly #operandCount: number;
  readonly #resultCount: number;
  readonly #regionCount: number;
  readonly #successorCount: number;
  /** The types of the operands and the results. */
  readonly #types: Type[] = [];
  readonly #slots: Slots;

  constructor(op: Operation) {
    this.#operandCount = op.operandCount;
    this.#resultCount = op.resultCount;
    this.#regionCount = op.regions.length;
    this.#successorCount = op.outgoingEdges.length;
    for (let use = op.firstOperand; use; use = use.nextOperand) this.#types.push(use.current.type);
    for (let n = 0; n < op.resultCount; n++) this.#types.push(op.resultAt(n).type);
    this.#slots = op.slots;
  }

  describes(op: Operation): boolean {
    const { resultCount, slots } = op;
    if (op.operandCount !== this.#operandCount || resultCount !== this.#resultCount) return false;
    if (slots !== this.#slots) {
      if (slots.length !== this.#slots.length) return false;
      for (let n = 0; n < slots.length; n++) if (this.#slots[n] !== slots[n]) return false;
    }
    const types = this.#types;
    let next = 0;
    for (let use = op.firstOperand; use; use = use.nextOperand) if (types[next++] !== use.current.type) return false;
    for (let n = 0; n < resultCount; n++) if (types[next++] !== op.resultAt(n).type) return false;
    return op.regions.length === this.#regionCount && op.outgoingEdges.length === this.#successorCount;
  }
}

function placeOf(op: Operation): number {
  const { resultCount, slots } = op;
  let hash = 0;
  for (let use = op.firstOperand; use; use = use.nextOperand)
    hash = (hash * 5 + use.current.type.uniqueId) & LAST_PLACE;
  for (let n = 0; n < resultCount; n++) hash = (hash * 5 + op.resultAt(n).type.uniqueId) & LAST_PLACE;
  for (let n = 0; n < slots.length; n++) hash = (hash * 5 + (slots[n]?.uniqueId ?? 0)) & LAST_PLACE;
  return hash;
}

/** The signatures of some ops of one kind that were found valid. Most ops repeat an earlier one's. */
export class Signatures {
  readonly #byHash = new Array<Signature | undefined>(LAST_PLACE + 1);
  #latest: Signature | undefined = undefined;
  #collisions: number = 0;

  has(op: Operation): boolean {
    if (this.#latest?.describes(op)) return true;
    const candidate = this.#byHash[placeOf(op)];
    if (candidate === this.#latest || !candidate?.describes(op)) return false;
    this.#latest = candidate;
    return true;
  }

  add(op: Operation): void {
    const place = placeOf(op);
    // Where they hardly repeat, as with constants, keeping every one would cost more than it saves.
    if (!this.#byHash[place] || ++this.#collisions % SAMPLE_INTERVAL === 0) this.#byHash[place] = new Signature(op);
  }
}
