// Patterns for `tensor.pad`.
import { constantOf, DYNAMIC, isMemoryEffectFree, type RewritePattern, type Rewriter, type Value } from "ods-ts";
import { allAre, countValues, mayAllEqual, patternsOn, staticList, valuesIn, withConstants } from "ods-ts/authoring";
import { PadOp, YieldOp } from "../../../generated/dialects/tensor.js";
import { replaceThroughCast, sourceOfGeneralizingCast } from "./casts.js";
import { paddedShape, paddingOf } from "./shapes.js";

/**
 * The one value that fills the whole border, if the body does no more than yield it. It is defined outside the op, or
 * else it is a constant in the body.
 */
export function constantPaddingOf({ operation, region }: PadOp): Value | undefined {
  const value = region.entry.last?.tryAs(YieldOp)?.value;
  if (!value || !isMemoryEffectFree(operation)) return undefined;
  return value.block !== region.entry || constantOf(value) ? value : undefined;
}

function removeEmptyBorder(op: PadOp, rewriter: Rewriter): boolean {
  const { source, result } = op;
  const { low, high } = paddingOf(op);
  if (op.nofold || !allAre([...low, ...high], 0n) || source.type.encoding !== result.type.encoding) return false;
  return replaceThroughCast(rewriter, result, source.type.shape, () => source);
}

/** Moves constant amounts into the op, and looks through a cast of the source. */
function padWithMoreKnown(op: PadOp, rewriter: Rewriter): boolean {
  const { nofold, region, result: old } = op;
  const source = sourceOfGeneralizingCast(op.source) ?? op.source;
  const given = paddingOf(op);
  const [low, high] = [given.low, given.high].map((amounts) => withConstants(amounts));
  if (source === op.source && countValues([...low, ...high]) === op.low.length + op.high.length) return false;
  const padded = paddedShape(source.type.shape, { low, high });
  if (!mayAllEqual(padded, old.type.shape)) return false;
  const shape = padded.map((size, dim) => (size === DYNAMIC ? old.type.shape[dim] : size));
  const amounts = {
    low: valuesIn(low),
    high: valuesIn(high),
    static_low: staticList(low),
    static_high: staticList(high),
  };
  return replaceThroughCast(
    rewriter,
    old,
    shape,
    (result) => PadOp.create(rewriter, { source, ...amounts, nofold, region, result }).result,
  );
}

export const padPatterns: readonly RewritePattern[] = patternsOn<PadOp>(PadOp, removeEmptyBorder, padWithMoreKnown);
