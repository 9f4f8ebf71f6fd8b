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
import { BranchOpInterface, type PromotableAllocationOpInterface } from "ods-ts/interfaces";
import { projectDown, projectUp } from "./aliases.js";
import type { ControlFlow } from "./control-flow.js";
import type { Nest, Plan, RegionPlan } from "./plan.js";
import type { Access } from "./users.js";

/** Undefined where nothing has been stored yet. */
type Content = Value | undefined;

export function builderAfter(op: Operation): Builder {
  const builder = new Builder(op.context);
  builder.location = op.location;
  builder.setInsertionPointAfter(op);
  return builder;
}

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
  #default: Value | undefined = undefined;

  constructor(allocator: PromotableAllocationOpInterface, plan: Plan, flow: ControlFlow, layout: DataLayout) {
    this.#allocator = allocator;
    this.#plan = plan;
    this.#flow = flow;
    this.#layout = layout;
    this.#walkRegion(plan.root, undefined);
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
    const { tree } = graph;
    const dominators: { block: Block; content: Content }[] = [];
    for (const block of this.#blocksToVisit(region, plan).sort((first, second) => graph.compare(first, second))) {
      if (!tree.isReachable(block)) break;
      while (dominators.length > 0 && !tree.dominates(dominators[dominators.length - 1].block, block)) dominators.pop();
      const inherited = dominators.at(-1)?.content ?? onEntry;
      const atStart = plan.mergePoints.has(block) ? this.#addArgument(block) : inherited;
      dominators.push({ block, content: this.#walkBlock(block, plan, atStart) });
    }
    for (const block of plan.mergePoints) this.#connect(block);
  }

  /** Other blocks only hand the content down the dominator tree, so a slot costs nothing in them. */
  #blocksToVisit(region: Region, { events, mergePoints }: RegionPlan): Block[] {
    const blocks = new Set(events.keys());
    if (region !== this.#plan.root) for (const exit of this.#flow.graphOf(region).exits) blocks.add(exit);
    for (const block of mergePoints) {
      blocks.add(block);
      for (const predecessor of block.predecessors) blocks.add(predecessor);
    }
    return [...blocks];
  }

  #addArgument(block: Block): Value {
    const { ptr, valueType } = this.#plan.slot;
    const argument = block.addArgument(valueType, ptr.location);
    this.newArguments.push(argument);
    return argument;
  }

  #connect(mergePoint: Block): void {
    for (const { owner, index } of mergePoint.incomingEdges) {
      const content = (owner.block && this.#atBlockEnd.get(owner.block)) ?? this.#needDefault();
      owner.as(BranchOpInterface).getSuccessorOperands(index).forwarded.append(content);
    }
  }

  #walkBlock(block: Block, plan: RegionPlan, atStart: Content): Content {
    let content = atStart;
    for (const event of plan.events.get(block) ?? []) {
      content = "view" in event ? this.#passAccess(event, content) : this.#passNest(event, content);
    }
    if (content) this.#atBlockEnd.set(block, content);
    return content;
  }

  #passAccess(access: Access, content: Content): Content {
    this.#atAccess.set(access, content);
    if (!access.stores) return content;
    const { op, view } = access;
    const former = content ?? this.#needDefault();
    const builder = builderAfter(op.operation);
    builder.setInsertionPoint(op.operation);
    const stored = op.getStored(view.slot, builder, projectDown(view, former, builder), this.#layout);
    const whole = projectUp(view, stored, former, builder);
    this.stores.push([op.operation, whole]);
    return whole;
  }

  #passNest({ regionOp, hasStores }: Nest, content: Content): Value {
    const { slot } = this.#plan;
    const incoming = content ?? this.#needDefault();
    const onEntry = new Map<Region, Value>();
    regionOp.setupPromotion(slot, incoming, hasStores, onEntry);
    for (const [region, entering] of onEntry) this.#walkRegion(region, entering);
    return regionOp.finalizePromotion(slot, incoming, hasStores, this.#atBlockEnd, builderAfter(regionOp.operation));
  }
}
