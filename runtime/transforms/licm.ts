import { isPure, type Operation, type PassFactory, type Region } from "ods-ts";
import { LoopLikeOpInterface } from "ods-ts/interfaces";
import { LoopInvariantCodeMotion } from "../../generated/passes/loop-invariant-code-motion.js";

/** Whether the op, and all inside it, use only values from outside the loop or from inside the op. */
function isInvariant(op: Operation, loop: LoopLikeOpInterface): boolean {
  return op.walk(({ operands }) => {
    const isAvailable = operands.every(
      (value) => op.contains(value.block?.parentOp) || loop.isDefinedOutsideOfLoop(value),
    );
    return isAvailable ? undefined : "interrupt";
  }, "pre");
}

/** The op directly in the region that is `op` or holds it. */
function ancestorIn(region: Region, op: Operation | undefined): Operation | undefined {
  while (op && op.region !== region) op = op.parentOp;
  return op;
}

/** False if nothing moved. */
function hoistFrom(region: Region, loop: LoopLikeOpInterface): boolean {
  let changed = false;
  const pending = new Set(region.blocks.flatMap((block) => block.operations));
  for (const op of pending) {
    pending.delete(op);
    if (op.hasTrait("IsTerminator") || !isPure(op) || !isInvariant(op, loop)) continue;
    loop.moveOutOfLoop(op);
    changed = true;
    // A user may have had its turn already, since blocks need not be in the order in which they run.
    for (const { owner } of op.results.flatMap((result) => result.uses)) {
      const user = ancestorIn(region, owner);
      if (user) pending.add(user);
    }
  }
  return changed;
}

/** Moves pure ops whose operands do not change between iterations to just before their loop. */
export const loopInvariantCodeMotion: PassFactory = /* @__PURE__ */ LoopInvariantCodeMotion.implement(
  (scope, _options, run) => {
    let changed = false;
    scope.walk((op) => {
      const loop = op.tryAs(LoopLikeOpInterface);
      if (!loop || op === scope || op.hasTrait("IsIsolatedFromAbove")) return;
      for (const region of loop.getLoopRegions()) changed = hoistFrom(region, loop) || changed;
    }, "post");
    if (!changed) run.markUnchanged();
  },
);
