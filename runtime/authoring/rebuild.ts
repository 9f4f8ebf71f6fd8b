// An op cannot lose a result, so these make it anew.
import {
  type Builder,
  type Operation,
  OperationState,
  type OpView,
  Region,
  type Rewriter,
  type Type,
  type Value,
} from "../base.js";
import { typesOf } from "../codegen/accessors.js";

/** Makes an op with the name, attributes and location of `op`, and empty regions. `operands` must be as many as it has. */
export function buildOpLike(
  builder: Builder,
  op: Operation,
  resultTypes: readonly Type[],
  operands: readonly Value[],
): Operation {
  const state = new OperationState(op.context, op.name, op.location);
  state.operands = operands;
  state.resultTypes = resultTypes;
  state.regions = op.regions.map(() => new Region());
  for (const [name, value] of op.attributes) state.setAttribute(name, value);
  return builder.insert(state.create());
}

/** The same, but it moves the regions of `op` there. The caller replaces `op`. */
export function rebuildOp(
  rewriter: Rewriter,
  op: Operation,
  resultTypes: readonly Type[],
  operands: readonly Value[] = op.operands,
): Operation {
  const successor = buildOpLike(rewriter, op, resultTypes, operands);
  op.regions.forEach((region, position) => rewriter.inlineRegionBefore(region, successor.regions[position]));
  return successor;
}

/** Erases the results at some positions, which nothing may use. The op is made anew at the insertion point. */
export function eraseResults(rewriter: Rewriter, op: OpView, isErased: (position: number) => boolean): void {
  const kept = op.operation.results.filter(({ index }) => !isErased(index));
  const { results } = rebuildOp(rewriter, op.operation, typesOf(kept));
  kept.forEach((result, position) => rewriter.replaceAllUsesWith(result, results[position]));
  rewriter.eraseOp(op);
}
