// The bodies of generated accessors. The class states each one's type, from constraints that the verifier checks.
import { type Attribute, isTypedAttr } from "../core/attributes/index.js";
import { invoke } from "../core/ir/hooks.js";
import type { Type } from "../core/types/index.js";
import type { Block } from "../core/ir/block.js";
import { type GroupLayout, sizesAttr, splitBySizes } from "../core/ir/groups.js";
import type { GroupSpec } from "../core/ir/op-spec.js";
import { operandsFrom, operandUseAt } from "../core/ir/operand-list.js";
import { OperandRange } from "../core/ir/operand-range.js";
import type { Operation } from "../core/ir/operation.js";
import type { Region } from "../core/ir/region.js";
import type { Value } from "../core/ir/value.js";

/** The position of a single or optional member; -1 if it is absent. */
function placeOf(layout: GroupLayout<GroupSpec>, group: number, total: number, op: Operation): number {
  if (group < layout.leadingCount) return group;
  return layout.size(group, total, op.slots) === 0 ? -1 : layout.start(group, total, op.slots);
}

/** A single or optional operand. */
export function operand<Typed extends Value | undefined = Value>(op: Operation, group: number): Typed {
  return operandUseAt(op, placeOf(op.info.operands, group, op.operandCount, op))?.current as Typed;
}

export function operands<Typed extends Value = Value>(op: Operation, group: number): Typed[] {
  const { info, operandCount, slots } = op;
  const start = info.operands.start(group, operandCount, slots);
  return operandsFrom(op, start, info.operands.size(group, operandCount, slots)) as Typed[];
}

/** A variadic of variadics. */
export function operandLists<Typed extends Value = Value>(op: Operation, group: number): Typed[][] {
  const slot = op.info.operands.groups[group].innerSizes;
  return splitBySizes(operands<Typed>(op, group), slot === undefined ? undefined : op.slots[slot]);
}

export function setOperand(op: Operation, group: number, value: Value | undefined): void {
  setOperands(op, group, value ? [value] : []);
}

export function setOperands(op: Operation, group: number, values: readonly Value[]): void {
  new OperandRange(op, group).assign(values);
}

export function setOperandLists(op: Operation, group: number, lists: readonly (readonly Value[])[]): void {
  setOperands(op, group, lists.flat());
  const slot = op.info.operands.groups[group].innerSizes;
  if (slot !== undefined) op.setSlot(slot, sizesAttr(lists.map((list) => list.length)));
}

/** A single or optional result. */
export function result<Typed extends Value | undefined = Value>(op: Operation, group: number): Typed {
  const place = placeOf(op.info.results, group, op.resultCount, op);
  const found: Value | undefined = place >= 0 && place < op.resultCount ? op.resultAt(place) : undefined;
  return found as Typed;
}

export function results<Typed extends Value = Value>(op: Operation, group: number): Typed[] {
  const found: Value[] = op.info.results.slice(group, op.results, op.slots);
  return found as Typed[];
}

// Only the last group of regions or successors can be variadic.
export const region = (op: Operation, group: number): Region => op.regions[group];
export const regions = (op: Operation, group: number): Region[] => op.regions.slice(group);
export const successor = (op: Operation, group: number): Block => op.outgoingEdges[group].target;
export const successors = (op: Operation, group: number): Block[] => op.successors.slice(group);

export function setSuccessor(op: Operation, group: number, block: Block): void {
  op.outgoingEdges[group].set(block);
}

export function setSuccessors(op: Operation, group: number, blocks: readonly Block[]): void {
  op.setSuccessors([...op.successors.slice(0, group), ...blocks]);
}

/** The attribute form of an attribute or property, as it is stored. */
export function attribute<Typed extends Attribute | undefined = Attribute>(op: Operation, slot: number): Typed {
  return op.slots[slot] as Typed;
}

/** The plain value of an attribute or property, or its default. */
export function property<Plain>(op: Operation, slot: number): Plain {
  const stored = op.slots[slot];
  const last = op.info.lastDecoded[slot];
  return (stored !== undefined && stored === last.attribute ? last.plain : decode(op, slot)) as Plain;
}

function decode(op: Operation, slot: number): unknown {
  const { info } = op;
  const { codec, name, default: makeDefault } = info.properties[slot];
  const stored = op.slots[slot] ?? (makeDefault && info.defaultOf(slot));
  if (stored === undefined) return makeDefault?.(op.context);
  if (codec && !codec.accepts(stored)) throw op.error(`has an invalid attribute '${name}': ${stored.toString()}`);
  const plain = codec ? codec.decode(stored) : stored;
  info.lastDecoded[slot].attribute = stored;
  return (info.lastDecoded[slot].plain = plain);
}

export function setProperty(op: Operation, slot: number, value: unknown): void {
  op.setSlot(slot, op.info.encode(slot, value) ?? op.info.initialSlots[slot]);
}

export const typesOf = (values: readonly Value[]): Type[] => values.map(({ type }) => type);

export const operandTypes = (op: Operation, group: number): Type[] => typesOf(operands(op, group));

/** The type of an attribute from which a result's type follows. */
export function typeOfAttribute(op: Operation, slot: number): Type {
  const stored = op.slots[slot];
  if (stored && isTypedAttr(stored)) return stored.type;
  throw op.error(`needs an attribute with a type as '${op.info.properties[slot].name}'`);
}

export function callOpHook<Result>(op: Operation, name: string): Result {
  const hook = op.info.method(name);
  if (!hook) throw op.info.missing(name);
  return invoke(hook, op.view);
}

/** Ends the message of a broken rule on the number of indices. */
export const describeSubscript = (indices: readonly Value[], shaped: Value): string =>
  `there ${indices.length === 1 ? "is" : "are"} ${indices.length} for '${shaped.type}'`;
