import type { Attribute, Location } from "../attributes/index.js";
import type { Type } from "../types/index.js";
import { Block } from "./block.js";
import type { Context } from "./context.js";
import { sizesAttr } from "./groups.js";
import type { OpInfo } from "./op-info.js";
import { NO_ATTRIBUTES, Operation } from "./operation.js";
import { Region } from "./region.js";
import type { Value } from "./value.js";

const NONE: readonly never[] = [];

/** The parts of an op that does not exist yet, as flat lists. Parse hooks fill one in. */
export class OperationState {
  /** @internal */
  readonly info: OpInfo;
  location: Location;
  operands: readonly Value[] = NONE;
  /** "infer" asks the op's `inferReturnTypes` hook, once the rest is in place. */
  resultTypes: readonly Type[] | "infer" = NONE;
  regions: readonly Region[] = NONE;
  successors: readonly Block[] = NONE;
  /** @internal */
  readonly slots: (Attribute | undefined)[];
  #discardable: Map<string, Attribute> | undefined = undefined;

  /** The op must belong to a loaded dialect, unless the context allows unregistered ones. */
  constructor(context: Context, name: string, location: Location);
  /** @internal */
  constructor(context: Context, info: OpInfo, location: Location);
  constructor(context: Context, kind: string | OpInfo, location: Location) {
    this.info = typeof kind === "string" ? context.requireOp(kind) : kind;
    this.location = location;
    this.slots = this.info.newSlots();
  }

  /** The op's full name, for a parser that serves several ops. */
  get name(): string {
    return this.info.name;
  }

  attribute(name: string): Attribute | undefined {
    const slot = this.info.slotOf(name);
    return slot === undefined ? this.#discardable?.get(name) : this.slots[slot];
  }

  /** Sets a declared attribute or property, or else a discardable attribute. */
  setAttribute(name: string, value: Attribute | undefined): void {
    const slot = this.info.slotOf(name);
    if (slot !== undefined) this.slots[slot] = value;
    else if (value) this.setDiscardableAttribute(name, value);
    else this.#discardable?.delete(name);
  }

  /** @internal */
  setDiscardableAttribute(name: string, value: Attribute): void {
    (this.#discardable ??= new Map()).set(name, value);
  }

  /** Sets the operands from one list for each declared group, and their segment sizes if the op has them. */
  setOperandGroups(groups: readonly (readonly Value[])[]): void {
    this.operands = this.#flatten(groups, this.info.operands.segmentSlot);
  }

  /** Sets the result types from one list for each declared group, and their segment sizes if the op has them. */
  setResultGroups(groups: readonly (readonly Type[])[]): void {
    this.resultTypes = this.#flatten(groups, this.info.results.segmentSlot);
  }

  #flatten<Item>(groups: readonly (readonly Item[])[], segmentSlot: number | undefined): readonly Item[] {
    if (segmentSlot !== undefined) this.slots[segmentSlot] = sizesAttr(groups.map((group) => group.length));
    if (groups.length === 1) return groups[0];
    const items: Item[] = [];
    for (const group of groups) for (const item of group) items.push(item);
    return items;
  }

  /** Gives `region` a block and the op's implicit terminator, where it lacks them. */
  ensureTerminator(region: Region): void {
    if (region.isEmpty) region.insert(new Block());
    const { context, spec } = this.info;
    const block = region.last ?? region.entry;
    if (spec.implicitTerminator === undefined || block.last?.info.isTerminator) return;
    const terminator = new OperationState(context, spec.implicitTerminator, this.location);
    const ownRegions = terminator.info.regions.groups.filter(({ arity }) => !arity);
    terminator.regions = ownRegions.map(({ oneBlock }) => {
      const inner = new Region();
      if (oneBlock) inner.insert(new Block());
      return inner;
    });
    block.insert(terminator.create());
  }

  /** Makes the op, outside any block. The state must not be used again. */
  create(): Operation {
    const { info, slots } = this;
    const { initialSlots } = info;
    for (let slot = 0; slot < initialSlots.length; slot++) slots[slot] ??= initialSlots[slot];
    const op = new Operation(info, this.location, info.shareSlots(slots), this.regions);
    op.setDiscardableAttributes(this.#discardable ?? NO_ATTRIBUTES);
    op.setOperands(this.operands);
    if (this.successors.length > 0) op.setSuccessors(this.successors);
    if (this.resultTypes === "infer") inferResults(op, inferByHook);
    else op.createResults(this.resultTypes);
    return op;
  }
}

const inferByHook = (op: Operation): readonly Type[] => op.info.inferReturnTypes(op);

/** Gives `op` its results. If their types cannot be inferred, the op leaves no use behind. */
export function inferResults(op: Operation, infer: (op: Operation) => readonly Type[]): void {
  try {
    op.createResults(infer(op));
  } catch (error) {
    op.dropReferences();
    throw error;
  }
}
