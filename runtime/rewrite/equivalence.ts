import type { Block } from "../core/ir/block.js";
import type { Operation } from "../core/ir/operation.js";
import type { Value } from "../core/ir/value.js";
import { factsOf } from "./op-facts.js";

/** Whether two ops agree in all but their locations, their operands' values, their successors and their regions' content. */
export function haveSameShape(first: Operation, second: Operation): boolean {
  if (first.info !== second.info) return false;
  const { discardableAttributes: attributes } = first;
  return (
    first.operandCount === second.operandCount &&
    first.resultCount === second.resultCount &&
    first.regions.length === second.regions.length &&
    first.outgoingEdges.length === second.outgoingEdges.length &&
    first.results.every(({ type }, index) => type === second.results[index].type) &&
    (first.slots.length >= second.slots.length ? first : second).slots.every(
      (_, slot) => first.slots[slot] === second.slots[slot],
    ) &&
    attributes.size === second.discardableAttributes.size &&
    (attributes.size === 0 ||
      [...attributes].every(([name, value]) => second.discardableAttributes.get(name) === value))
  );
}

/** What in the first of two ops stands for what in the second. */
class Correspondence {
  readonly values = new Map<Value, Value>();
  readonly blocks = new Map<Block, Block>();
  readonly ops: [Operation, Operation][] = [];

  /** Matches structure alone, since a use may come before its definition. */
  matchOps(first: Operation, second: Operation): boolean {
    if (!haveSameShape(first, second)) return false;
    this.ops.push([first, second]);
    first.results.forEach((result, index) => this.values.set(result, second.results[index]));
    return first.regions.every((region, index) => {
      let [block, other] = [region.first, second.regions[index].first];
      for (; block && other; block = block.next, other = other.next) if (!this.#matchBlocks(block, other)) return false;
      return block === other;
    });
  }

  #matchBlocks(first: Block, second: Block): boolean {
    if (first.arguments.length !== second.arguments.length) return false;
    if (first.arguments.some(({ type }, index) => type !== second.arguments[index].type)) return false;
    this.blocks.set(first, second);
    first.arguments.forEach((argument, index) => this.values.set(argument, second.arguments[index]));
    let [op, other] = [first.first, second.first];
    for (; op && other; op = op.next, other = other.next) if (!this.matchOps(op, other)) return false;
    return op === other;
  }
}

function referToTheSame(first: Operation, second: Operation, mayCommute: boolean, inside?: Correspondence): boolean {
  const counterpart = (value: Value): Value => inside?.values.get(value) ?? value;
  const sameSuccessors = first.outgoingEdges.every(
    ({ target }, index) => (inside?.blocks.get(target) ?? target) === second.outgoingEdges[index].target,
  );
  if (!sameSuccessors) return false;
  if (first.operandUses.every((use, index) => counterpart(use.value) === second.operand(index))) return true;
  if (!mayCommute || !factsOf(first).isCommutative) return false;
  const surplus = new Map<Value, number>();
  for (const value of first.operands.map(counterpart)) surplus.set(value, (surplus.get(value) ?? 0) + 1);
  for (const value of second.operands) surplus.set(value, (surplus.get(value) ?? 0) - 1);
  return [...surplus.values()].every((count) => count === 0);
}

/** Whether two ops differ only in locations, and in the order of their own operands if they are commutative. */
export function areEquivalent(first: Operation, second: Operation): boolean {
  if (first.regions.length === 0) return haveSameShape(first, second) && referToTheSame(first, second, true);
  const inside = new Correspondence();
  return (
    inside.matchOps(first, second) && inside.ops.every(([op, other]) => referToTheSame(op, other, op === first, inside))
  );
}

/** Stays within 30 bits, which V8 keeps unboxed. */
function mixHash(hash: number, part: number): number {
  const mixed = Math.imul(hash ^ part, 0x2c1b3c6d) + 0x297a2d39;
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
}

/** Gives equivalent ops the same hash. Hashes of different hashers cannot be compared. */
export class OperationHasher {
  readonly #ids = new Map<object | string, number>();

  hash(op: Operation): number {
    if (op.regions.length === 0) return this.#withOperands(op, true);
    const positions = new Map<Value, number>();
    op.walk((inner) => {
      for (const result of inner.results) positions.set(result, ~positions.size);
      for (const region of inner.regions) {
        for (const block of region.blocks) for (const value of block.arguments) positions.set(value, ~positions.size);
      }
    });
    let hash = 0;
    op.walk((inner) => void (hash = mixHash(hash, this.#withOperands(inner, inner === op, positions))));
    return hash;
  }

  /** The same for ops that have the same shape. */
  hashShape(op: Operation): number {
    let hash = this.idOf(op.info);
    for (const attribute of op.slots) if (attribute) hash = mixHash(hash, attribute.uniqueId);
    for (const { type } of op.results) hash = mixHash(hash, type.uniqueId);
    if (op.discardableAttributes.size === 0) return hash;
    let inAnyOrder = 0;
    for (const [name, { uniqueId }] of op.discardableAttributes) inAnyOrder ^= mixHash(this.idOf(name), uniqueId);
    return mixHash(hash, inAnyOrder);
  }

  idOf(subject: object | string): number {
    let id = this.#ids.get(subject);
    if (id === undefined) this.#ids.set(subject, (id = mixHash(this.#ids.size, 0)));
    return id;
  }

  /** A value defined inside the op that is being hashed counts by its position there. */
  #withOperands(op: Operation, mayCommute: boolean, positions?: ReadonlyMap<Value, number>): number {
    const isCommutative = mayCommute && factsOf(op).isCommutative;
    let operands = 0;
    for (let use = op.firstOperand; use; use = use.nextOperand) {
      const id = positions?.get(use.current) ?? this.idOf(use.current);
      operands = isCommutative ? (operands + mixHash(0, id)) | 0 : mixHash(operands, id);
    }
    return mixHash(this.hashShape(op), operands);
  }
}
