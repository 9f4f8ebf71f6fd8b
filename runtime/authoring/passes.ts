// For a pass that rewrites each op once, and needs no patterns.
import { Builder, type Operation, Rewriter, type WalkOrder } from "../base.js";

/** New ops go before `op`, and get its location. */
export function builderBefore(op: Operation): Builder {
  const builder = new Builder(op.context);
  builder.location = op.location;
  builder.setInsertionPoint(op);
  return builder;
}

/** New ops go after `op`, and get its location. */
export function builderAfter(op: Operation): Builder {
  const builder = new Builder(op.context);
  builder.location = op.location;
  builder.setInsertionPointAfter(op);
  return builder;
}

/** The wanted ops among `root` and all inside it. Unlike a walk, the list is not disturbed by changes to the IR. */
export function findOps(root: Operation, isWanted: (op: Operation) => boolean, order: WalkOrder = "post"): Operation[] {
  const found: Operation[] = [];
  root.walk((op) => void (isWanted(op) && found.push(op)), order);
  return found;
}

/**
 * Calls `rewrite` on each wanted op inside `root`, from the inside out. New ops go before that op and get its location,
 * and are not visited. False if no op is wanted.
 */
export function rewriteEach(
  root: Operation,
  isWanted: (op: Operation) => boolean,
  rewrite: (op: Operation, rewriter: Rewriter) => void,
): boolean {
  const ops = findOps(root, (op) => op !== root && isWanted(op));
  const rewriter = new Rewriter(root.context);
  for (const op of ops) {
    rewriter.setInsertionPoint(op);
    rewriter.location = op.location;
    rewrite(op, rewriter);
  }
  return ops.length > 0;
}
