// Folders and patterns for allocations and copies.
import { DYNAMIC, pattern, type RewritePattern, type Rewriter, type Use, type Value } from "ods-ts";
import {
  countValues,
  haveCompatibleShapes,
  mergeMixedList,
  patternsOn,
  staticPart,
  valuesIn,
  withConstants,
} from "ods-ts/authoring";
import { AllocaOp, AllocOp, CopyOp, DeallocOp, ReallocOp, StoreOp } from "../../../generated/dialects/memref.js";
import { sourceOfGeneralizingCast, replaceThroughCast } from "./casts.js";

/** Whether the use neither reads the buffer nor lets it escape. */
function isUnobserved({ owner, value }: Use): boolean {
  const store = owner.tryAs(StoreOp);
  return store ? store.value !== value : owner.is(DeallocOp);
}

function eraseUnreadBuffer({ operation }: AllocOp | AllocaOp | ReallocOp, rewriter: Rewriter): boolean {
  const [buffer] = operation.results;
  if (!buffer.everyUse(isUnobserved)) return false;
  for (const { owner } of buffer.uses) rewriter.eraseOp(owner);
  rewriter.eraseOp(operation);
  return true;
}

function allocationPatterns(kind: typeof AllocOp | typeof AllocaOp): RewritePattern[] {
  function allocateConstantSizes(op: AllocOp | AllocaOp, rewriter: Rewriter): boolean {
    const { memref: old, dynamicSizes, symbolOperands, alignment } = op;
    const sizes = withConstants(mergeMixedList(old.type.shape, dynamicSizes, DYNAMIC));
    if (countValues(sizes) === dynamicSizes.length) return false;
    return replaceThroughCast(
      rewriter,
      old,
      old.type.withShape(sizes.map(staticPart)),
      (memref) => kind.create(rewriter, { dynamicSizes: valuesIn(sizes), symbolOperands, alignment, memref }).memref,
    );
  }
  return patternsOn<AllocOp | AllocaOp>(kind, allocateConstantSizes, eraseUnreadBuffer);
}

export const allocPatterns: readonly RewritePattern[] = allocationPatterns(AllocOp);
export const allocaPatterns: readonly RewritePattern[] = allocationPatterns(AllocaOp);
export const reallocPatterns: readonly RewritePattern[] = [pattern<ReallocOp>(ReallocOp, eraseUnreadBuffer)];

export function foldCopy({ operation }: CopyOp): readonly Value[] | undefined {
  for (const use of operation.operandUses) {
    const source = sourceOfGeneralizingCast(use.value);
    if (!source || !operation.operands.every(({ type }) => haveCompatibleShapes(type, source.type))) continue;
    use.set(source);
    return [];
  }
  return undefined;
}

function eraseNoOpCopy(op: CopyOp, rewriter: Rewriter): boolean {
  const { source, target } = op;
  if (source !== target && !source.type.shape.includes(0) && !target.type.shape.includes(0)) return false;
  rewriter.eraseOp(op);
  return true;
}

export const copyPatterns: readonly RewritePattern[] = [pattern(CopyOp, eraseNoOpCopy)];
