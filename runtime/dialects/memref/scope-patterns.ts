// Patterns that remove a `memref.alloca_scope`, or move stack allocations out of it.
import { memoryEffectsOf, type Operation, type RewritePattern, type Rewriter } from "ods-ts";
import { patternsOn } from "ods-ts/authoring";
import { AllocaOp, AllocaScopeOp } from "../../../generated/dialects/memref.js";

const STACK = "mlir::SideEffects::AutomaticAllocationScopeResource";

const isScope = (op: Operation): boolean => op.hasTrait("AutomaticAllocationScope");

/** Whether the op itself, apart from those inside it, takes stack memory. Undefined if that is not known. */
function takesStack(op: Operation): boolean | undefined {
  if (op.is(AllocaOp)) return true;
  if (op.hasTrait("HasRecursiveMemoryEffects")) return false;
  return memoryEffectsOf(op)?.some(({ kind, resource }) => kind === "allocate" && resource === STACK);
}

/** Whether nothing runs between the op and the end of its region, so that its memory may as well live until then. */
const endsRegion = (op: Operation): boolean =>
  op.region?.hasOneBlock === true && op.next !== undefined && op.next === op.block?.terminator;

function mayReleaseMemory(scope: Operation): boolean {
  return !scope.walk((op) => {
    if (op === scope) return undefined;
    if (takesStack(op) !== false) return "interrupt";
    return isScope(op) ? "skip" : undefined;
  }, "pre");
}

function inlineScope({ operation, bodyRegion }: AllocaScopeOp, rewriter: Rewriter): boolean {
  const { parentOp } = operation;
  const isRedundant = parentOp !== undefined && isScope(parentOp) && endsRegion(operation);
  const exit = bodyRegion.entry.terminator;
  if (!exit || (!isRedundant && mayReleaseMemory(operation))) return false;
  rewriter.inlineBlockBefore(bodyRegion.entry, operation);
  rewriter.replaceOp(operation, exit.operands);
  rewriter.eraseOp(exit);
  return true;
}

/** The ancestor directly inside the next scope, if each op on the way there ends its region. */
function ancestorInEnclosingScope(scope: Operation): Operation | undefined {
  let op = scope;
  while (op.parentOp && endsRegion(op)) {
    if (isScope(op.parentOp)) return op;
    op = op.parentOp;
  }
  return undefined;
}

function hoistAllocations({ operation }: AllocaScopeOp, rewriter: Rewriter): boolean {
  const anchor = ancestorInEnclosingScope(operation);
  if (!anchor || anchor === operation) return false;
  const movable: Operation[] = [];
  operation.walk((op) => {
    // Another kind of scope may be a function or a parallel loop, whose runs must not share a buffer.
    if (isScope(op)) return op.is(AllocaScopeOp) ? undefined : "skip";
    if (takesStack(op) && !op.operands.some((value) => anchor.contains(value.block?.parentOp))) movable.push(op);
    return undefined;
  }, "pre");
  for (const op of movable) rewriter.moveOpBefore(op, anchor);
  if (movable.length > 0) rewriter.modifyOpInPlace(operation, () => undefined);
  return movable.length > 0;
}

export const allocaScopePatterns: readonly RewritePattern[] = patternsOn(AllocaScopeOp, inlineScope, hoistAllocations);
