// The first step of the rewrite: finding the slot's content at each access.
import {
  type Block,
  type BlockArgument,
  Builder,
  type DataLayout,
  type Operation,
  type Region,
  type Value,
} from "ods-ts";
import { builderAfter, builderBefore } from "ods-ts/authoring";
import { BranchOpInterface, type PromotableAllocationOpInterface } from "ods-ts/interfaces";
import { projectDown, projectUp } from "./aliases.js";
import type { ControlFlow } from "./control-flow.js";
import { InheritedValues } from "./inherited.js";
import type { EnclosingOp, Plan, RegionPlan } from "./plan.js";
import type { Access } from "./users.js";

/** Undefined where nothing has been stored yet. */
type Content = Value | undefined;

export function builderAtStart(block: Block, { context, location }: Operation): Builder {
  const builder = new Builder(context);
  builder.location = location;
  builder.setInsertionPointToStart(block);
  return builder;
}

/** Follows the content of one slot, and adds the arguments, operands and results that carry it. */
export class Contents {
  /** Each storing op, with the whole content that it leaves. */
  readonly stores: [Operation, Value][] = [];
  /** One for each merge point. */
  readonly newArguments: BlockArgument[] = [];
  readonly #allocator: PromotableAllocationOpInterface;
  readonly #plan: Plan;
  readonly #flow: ControlFlow;
  readonly #layout: DataLayout;
  readonly #atAccess = new Map<Access, Content>();
  readonly #atBlockEnd = new Map<Block, Value>();
  /** The new arguments that no branch passes a value to, each with the contents at the block ends of its region. */
  readonly #unfed = new Map<Value, { readonly block: Block; readonly atEnd: InheritedValues<Content> }>();
  #default: Value | undefined = undefined;

  constructor(allocator: PromotableAllocationOpInterface, plan: Plan, flow: ControlFlow, layout: DataLayout) {
    this.#allocator = allocator;
    this.#plan = plan;
    this.#flow = flow;
    this.#layout = layout;
    this.#walkRegion(plan.root, undefined);
    this.#feedArgumentsInUse();
  }

  /** The new arguments to which the branches pass a value. Nothing reads the others. */
  get fedArguments(): BlockArgument[] {
    return this.newArguments.filter((argument) => !this.#unfed.has(argument));
  }

  /** Undefined if nothing has needed it. */
  get defaultValue(): Value | undefined {
    return this.#default;
  }

  /** The content just before an access, in the type of the allocated slot. */
  before(access: Access): Value {
    return this.#atAccess.get(access) ?? this.#needDefault();
  }

  #needDefault(): Value {
    const { slot, root } = this.#plan;
    const allocator = this.#allocator;
    return (this.#default ??= allocator.getDefaultValue(slot, builderAtStart(root.entry, allocator.operation)));
  }

  #walkRegion(region: Region, onEntry: Content): void {
    const plan = this.#plan.regions.get(region);
    if (!plan) return;
    if (region.hasOneBlock) return void this.#walkBlock(region.entry, plan, onEntry);

    const graph = this.#flow.graphOf(region);
    const atEnd = new InheritedValues<Content>(graph.tree, onEntry);
    for (const block of this.#blocksToVisit(region, plan).sort((first, second) => graph.compare(first, second))) {
      if (!graph.tree.isReachable(block)) break;
      const atStart = plan.mergePoints.has(block) ? this.#addArgument(block, atEnd) : atEnd.get(block);
      atEnd.set(block, this.#walkBlock(block, plan, atStart));
    }
  }

  /** Other blocks only hand the content down the dominator tree, so a slot costs nothing in them. */
  #blocksToVisit(region: Region, { events, definingBlocks, mergePoints }: RegionPlan): Block[] {
    const exits = region !== this.#plan.root && definingBlocks.size > 0 ? this.#flow.graphOf(region).exits : [];
    return [...new Set([...events.keys(), ...exits, ...mergePoints])];
  }

  #addArgument(block: Block, atEnd: InheritedValues<Content>): Value {
    const { ptr, valueType } = this.#plan.slot;
    const argument = block.addArgument(valueType, ptr.location);
    this.newArguments.push(argument);
    this.#unfed.set(argument, { block, atEnd });
    return argument;
  }

  /** A merge point may have thousands of predecessors, so its branches get an operand only if the content is read. */
  #feedArgumentsInUse(): void {
    if (this.#unfed.size === 0) return;
    const pending: Content[] = this.newArguments.filter((argument) => argument.hasUses);
    for (const [access, content] of this.#atAccess) if (!access.overwrites) pending.push(content);
    while (pending.length > 0) {
      const value = pending.pop();
      const mergePoint = value && this.#unfed.get(value);
      if (!mergePoint) continue;
      this.#unfed.delete(value);
      for (const { owner, index } of mergePoint.block.incomingEdges) {
        const content = (owner.block && mergePoint.atEnd.get(owner.block)) ?? this.#needDefault();
        owner.as(BranchOpInterface).getSuccessorOperands(index).forwarded.append(content);
        pending.push(content);
      }
    }
  }

  #walkBlock(block: Block, plan: RegionPlan, atStart: Content): Content {
    let content = atStart;
    for (const event of plan.events.get(block) ?? []) {
      content = "view" in event ? this.#passAccess(event, content) : this.#passEnclosingOp(event, content);
    }
    if (content) this.#atBlockEnd.set(block, content);
    return content;
  }

  #passAccess(access: Access, content: Content): Content {
    this.#atAccess.set(access, content);
    if (!access.stores) return content;
    const { op, view } = access;
    const former = content ?? this.#needDefault();
    const builder = builderBefore(op.operation);
    const stored = op.getStored(view.slot, builder, projectDown(view, former, builder), this.#layout);
    const whole = projectUp(view, stored, former, builder);
    this.stores.push([op.operation, whole]);
    return whole;
  }

  #passEnclosingOp({ regionOp, hasStores }: EnclosingOp, content: Content): Value {
    const { slot } = this.#plan;
    const incoming = content ?? this.#needDefault();
    const onEntry = new Map<Region, Value>();
    regionOp.setupPromotion(slot, incoming, hasStores, onEntry);
    for (const [region, entering] of onEntry) this.#walkRegion(region, entering);
    return regionOp.finalizePromotion(slot, incoming, hasStores, this.#atBlockEnd, builderAfter(regionOp.operation));
  }
}
