// Steps that the patterns of several ops share.
import {
  InvalidIRError,
  type Operation,
  OperationState,
  type OpView,
  Region,
  type Rewriter,
  type Type,
  type Value,
} from "ods-ts";
import { inlineBody, typesOf } from "ods-ts/authoring";
import { YieldOp } from "../../../generated/dialects/scf.js";

/** The terminator of a verified region of one block. */
export function yieldOf(region: Region): YieldOp {
  const { last } = region.entry;
  if (!last) throw new InvalidIRError("the region has no terminator");
  return last.as(YieldOp);
}

/** Whether a region has no block, or no op but its terminator. */
export const doesNothing = ({ first }: Region): boolean => first?.first === first?.last;

/** The one op of a region besides its terminator. */
export const soleOpIn = ({ entry: { first, last } }: Region): Operation | undefined =>
  first?.next === last ? first : undefined;

export const isDefinedIn = (value: Value, { operation }: OpView): boolean => value.block?.parentOp === operation;

export function replaceWithValues(rewriter: Rewriter, op: OpView, values: readonly Value[]): true {
  rewriter.replaceOp(op, values);
  return true;
}

/** Puts one run of a region in the place of its op. */
export const replaceWithRegion = (rewriter: Rewriter, op: OpView, region: Region, args?: readonly Value[]): true =>
  replaceWithValues(rewriter, op, inlineBody(rewriter, region.entry, op, args));

/** Moves the operands, attributes and regions of `op` to a new op with other results. The caller replaces `op`. */
function withResultTypes(rewriter: Rewriter, { operation }: OpView, types: readonly Type[]): Operation {
  const state = new OperationState(operation.context, operation.name, operation.location);
  state.operands = operation.operands;
  state.resultTypes = types;
  state.regions = operation.regions.map(() => new Region());
  for (const [name, value] of operation.attributes) state.setAttribute(name, value);
  const successor = rewriter.insert(state.create());
  operation.regions.forEach((region, position) => rewriter.inlineRegionBefore(region, successor.regions[position]));
  return successor;
}

/** Erases the results at some positions, which nothing may use. */
export function eraseResults(rewriter: Rewriter, op: OpView, isErased: (position: number) => boolean): void {
  const kept = op.operation.results.filter(({ index }) => !isErased(index));
  const { results } = withResultTypes(rewriter, op, typesOf(kept));
  kept.forEach((result, position) => rewriter.replaceAllUsesWith(result, results[position]));
  rewriter.eraseOp(op);
}
