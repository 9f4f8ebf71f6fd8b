import { pattern, type RewritePattern, Rewriter } from "ods-ts";
import { ExtractStridedMetadataOp, replaceStaticMetadata } from "ods-ts/dialects/memref";

function foldStaticMetadata(op: ExtractStridedMetadataOp, rewriter: Rewriter): boolean {
  const unheard = new Rewriter(rewriter.context);
  unheard.setInsertionPoint(op.operation);
  unheard.location = rewriter.location;
  let changed = false;
  while (replaceStaticMetadata(op, unheard)) changed = true;
  return changed;
}

/**
 * In MLIR this is a fold, so it comes first in every conversion. The conversion does not hear of the `arith.constant`
 * ops that it makes, and leaves them for a later one.
 */
export const staticMetadataPattern: RewritePattern = /* @__PURE__ */ pattern(
  ExtractStridedMetadataOp,
  foldStaticMetadata,
  { benefit: Number.MAX_SAFE_INTEGER },
);
