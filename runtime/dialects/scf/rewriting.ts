// Steps that the patterns of several ops share.
import { InvalidIRError, type Operation, type OpView, type Region, type Rewriter, type Value } from "ods-ts";
import { inlineBody } from "ods-ts/authoring";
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
