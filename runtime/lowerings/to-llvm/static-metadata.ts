import { pattern, type RewritePattern, Rewriter } from "ods-ts";
import { ExtractStridedMetadataOp, replaceStaticMetadata } from "ods-ts/dialects/memref";

function foldStaticMetadata(op: ExtractStridedMetadataOp, rewriter: Rewriter): boolean {
  const withoutListeners = new Rewriter(rewriter.context);
  withoutListeners.setInsertionPoint(op.operation);
  withoutListeners.location = rewriter.location;
  let changed = false;
  while (replaceStaticMetadata(op, withoutListeners)) changed = true;
  return changed;
}

/**
 * Replaces the results of `memref.extract_strided_metadata` that the type states by `arith.constant` ops. MLIR does this
 * in a fold, which every conversion tries first, and leaves the constants for a later conversion. To give the same
 * output, the pattern has the highest benefit and builds them with a rewriter that the conversion does not listen to.
 */
export const staticMetadataPattern: RewritePattern = /* @__PURE__ */ pattern(
  ExtractStridedMetadataOp,
  foldStaticMetadata,
  { benefit: Number.MAX_SAFE_INTEGER },
);
