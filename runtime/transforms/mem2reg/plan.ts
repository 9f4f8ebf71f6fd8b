// The second half of the analysis: through which regions and merge points the content has to be carried.
import type { Block, DataLayout, MemorySlot, Operation, Region, Value } from "ods-ts";
import { hasSSADominance } from "ods-ts/authoring";
import { PromotableRegionOpInterface, RegionKindInterface } from "ods-ts/interfaces";
import type { ControlFlow } from "./control-flow.js";
import { type Access, findUsers, type Refusal, type User } from "./users.js";

/** An op with accesses in its regions. */
export interface EnclosingOp {
  readonly regionOp: PromotableRegionOpInterface;
  hasStores: boolean;
}

/** The part that one region plays. Blocks without accesses are not mentioned, so its size is that of the slot's uses. */
export interface RegionPlan {
  /** What concerns the slot in each block, in order. */
  readonly events: Map<Block, (Access | EnclosingOp)[]>;
  readonly definingBlocks: Set<Block>;
  mergePoints: ReadonlySet<Block>;
}

export interface Plan {
  readonly slot: MemorySlot;
  /** Where the pointer is defined. */
  readonly root: Region;
  readonly users: readonly User[];
  readonly regions: ReadonlyMap<Region, RegionPlan>;
}

const REFUSED: Refusal = { blocker: undefined };
const NO_BLOCKS: ReadonlySet<Block> = new Set();

/** Decides, without changing the IR, how to promote a slot. */
export function planPromotion(slot: MemorySlot, flow: ControlFlow, layout: DataLayout): Plan | Refusal {
  const root = slot.ptr.region;
  if (!root || (!hasSSADominance(root) && root.parentOp?.is(RegionKindInterface))) return REFUSED;
  const users = findUsers(slot, flow, layout);
  if ("blocker" in users) return users;
  if (!hasSSADominance(root) && usesAhead(root, users, flow)) return REFUSED;
  const regions = placeAccesses(root, users);
  if (!regions) return REFUSED;

  for (const [region, plan] of regions) {
    const hasStores = plan.definingBlocks.size > 0;
    const regionOp = region === root ? undefined : region.parentOp?.as(PromotableRegionOpInterface);
    if (regionOp && !regionOp.isRegionPromotable(slot, region, hasStores)) return REFUSED;
    if (!hasStores || region.hasOneBlock) continue;
    const graph = flow.graphOf(region);
    const mergePoints = graph.frontier.iterated(plan.definingBlocks);
    const closed = [...mergePoints].filter((block) => !graph.takesArguments(block));
    if (closed.length > 0) {
      const live = blocksThatNeedContent(plan, slot.ptr, region === root ? [] : graph.exits);
      if (closed.some((block) => live.has(block))) return REFUSED;
      for (const block of closed) mergePoints.delete(block);
    }
    plan.mergePoints = mergePoints;
  }
  return { slot, root, users, regions };
}

/** The blocks at whose start the content may matter. It is needed at the end of the `exits`. */
function blocksThatNeedContent({ events }: RegionPlan, pointer: Value, exits: readonly Block[]): Set<Block> {
  const live = new Set<Block>();
  const add = (block: Block): void => {
    const first = events.get(block)?.[0];
    const isOverwritten = first !== undefined && "view" in first && first.overwrites;
    // The slot is new each time that control reaches its allocation.
    if (!isOverwritten && block !== pointer.block) live.add(block);
  };
  for (const block of [...events.keys(), ...exits]) add(block);
  // The iteration reaches what is added during it.
  for (const block of live) block.predecessors.forEach(add);
  return live;
}

/** An unregistered op does not say what its region is. There, only a value used ahead of its definition shows a graph. */
function usesAhead(region: Region, users: readonly User[], flow: ControlFlow): boolean {
  return users.some(({ blockingUses }) =>
    [...blockingUses].some(({ owner }) =>
      owner.operands.some(({ definingOp }) => definingOp?.region === region && flow.compare(definingOp, owner) >= 0),
    ),
  );
}

/** Enters each access in its block, and each op around it in that op's block. Undefined if one of those is opaque. */
function placeAccesses(root: Region, users: readonly User[]): Map<Region, RegionPlan> | undefined {
  const regions = new Map<Region, RegionPlan>();
  const enclosingOps = new Map<Operation, EnclosingOp>();

  const place = ({ block, region }: Operation, event: Access | EnclosingOp | undefined, stores: boolean): void => {
    if (!block || !region) return;
    let plan = regions.get(region);
    if (!plan) regions.set(region, (plan = { events: new Map(), definingBlocks: new Set(), mergePoints: NO_BLOCKS }));
    if (stores) plan.definingBlocks.add(block);
    if (!event) return;
    const events = plan.events.get(block);
    if (events) events.push(event);
    else plan.events.set(block, [event]);
  };

  for (const { op, access } of users) {
    if (!access) continue;
    place(op, access, access.stores);
    for (let inner = op; inner.region !== root;) {
      const regionOp = inner.parentOp?.tryAs(PromotableRegionOpInterface);
      if (!regionOp) return undefined;
      inner = regionOp.operation;
      const existing = enclosingOps.get(inner);
      if (existing && (existing.hasStores || !access.stores)) break;
      const enclosing = existing ?? { regionOp, hasStores: false };
      enclosingOps.set(inner, enclosing);
      enclosing.hasStores = access.stores;
      place(inner, existing ? undefined : enclosing, access.stores);
    }
  }
  return regions;
}
