// How mem2reg carries the content of a slot through scf's regions.
import { type Block, OperandRange, type OpView, type Region, type Value } from "ods-ts";
import type { RegionHooks } from "ods-ts/authoring";
import { ConditionOp, type ForOp, type WhileOp, YieldOp } from "../../../generated/dialects/scf.js";

function showToRegions({ operation }: OpView, content: Value, onEntry: Map<Region, Value>): void {
  for (const region of operation.regions) onEntry.set(region, content);
}

/** Adds an operand to the terminator of `block`, unless that only branches within the region. */
function passOn({ last }: Block, content: Value): void {
  if (last?.is(YieldOp)) OperandRange.of(last.as(YieldOp), "results").append(content);
  else if (last?.is(ConditionOp)) OperandRange.of(last.as(ConditionOp), "args").append(content);
}

/** For ops whose regions run at most once. */
export const branchSlotHooks: RegionHooks<OpView> = {
  isRegionPromotable: () => true,
  setupPromotion: (op, _slot, content, _hasStores, onEntry) => showToRegions(op, content, onEntry),
  finalizePromotion({ operation }, slot, content, hasStores, atBlockEnd, builder) {
    if (!hasStores) return content;
    for (const region of operation.regions) {
      // A missing `else` has to yield the content too.
      if (region.isEmpty) builder.within(builder.createBlock(region), () => YieldOp.create(builder));
      for (const block of region.blocks) passOn(block, atBlockEnd.get(block) ?? content);
    }
    return operation.addResult(slot.valueType);
  },
};

function loopSlotHooks<Op extends OpView>(initsOf: (op: Op) => OperandRange): RegionHooks<Op> {
  return {
    isRegionPromotable: () => true,
    setupPromotion(op, { ptr, valueType }, content, hasStores, onEntry) {
      if (!hasStores) return showToRegions(op, content, onEntry);
      initsOf(op).append(content);
      for (const region of op.operation.regions) onEntry.set(region, region.entry.addArgument(valueType, ptr.location));
    },
    finalizePromotion({ operation }, slot, content, hasStores, atBlockEnd) {
      if (!hasStores) return content;
      for (const { entry } of operation.regions) {
        passOn(entry, atBlockEnd.get(entry) ?? entry.arguments[entry.arguments.length - 1]);
      }
      return operation.addResult(slot.valueType);
    },
  };
}

export const forSlotHooks: RegionHooks<ForOp> = loopSlotHooks((op) => OperandRange.of(op, "initArgs"));
export const whileSlotHooks: RegionHooks<WhileOp> = loopSlotHooks((op) => OperandRange.of(op, "inits"));

/** Iterations have no order, so no store would have a next reader. */
export const parallelSlotHooks: RegionHooks<OpView> = {
  isRegionPromotable: (_op, _slot, _region, hasStores) => !hasStores,
  setupPromotion: branchSlotHooks.setupPromotion,
  finalizePromotion: (_op, _slot, content) => content,
};
