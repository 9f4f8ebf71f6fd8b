import {
  applyPartialConversion,
  type ConversionRewriter,
  ConversionTarget,
  index,
  type IndexType,
  type PassFactory,
  type Value,
  withArguments,
} from "ods-ts";
import { patternWithoutAdaptor } from "ods-ts/authoring";
import { buildConstant } from "ods-ts/dialects/arith";
import { type Extent, forallDimensions, ForallOp, ForOp } from "ods-ts/dialects/scf";
import type { LoweringStep } from "ods-ts/to-loops";
import { SCFForallToForLoop } from "../../../generated/passes/scf-forall-to-for.js";

function lowerForall(op: ForallOp, rewriter: ConversionRewriter): boolean {
  if (op.outputs.length > 0) return rewriter.refuse("it has shared outputs, which must be bufferized first");
  const { entry } = op.region;
  if (entry.last) rewriter.eraseOp(entry.last);
  const asValue = (extent: Extent): Value<IndexType> =>
    typeof extent === "bigint" ? buildConstant(rewriter, index, extent) : extent;
  const ranges = forallDimensions(op).map(({ lower, upper, step }) => [lower, upper, step].map(asValue));
  const counters = ranges.map(([lowerBound, upperBound, step]) => {
    const region = withArguments([index], () => {});
    const body = ForOp.create(rewriter, { lowerBound, upperBound, step, region }).region.entry;
    rewriter.setInsertionPointToStart(body);
    return body.arguments[0];
  });
  rewriter.inlineBlockBefore(entry, rewriter.insertionPoint ?? op, counters);
  rewriter.eraseOp(op);
  return true;
}

/** Turns each `scf.forall` into a nest of `scf.for`, with the first dimension outermost. */
export const scfForallToFor: PassFactory = /* @__PURE__ */ SCFForallToForLoop.implement((root, _options, run) => {
  const target = new ConversionTarget().otherwise(true).op(ForallOp, false);
  if (!applyPartialConversion(root, { target, patterns: [patternWithoutAdaptor(ForallOp, lowerForall)] }))
    run.markUnchanged();
});

export const forallStep: LoweringStep = {
  isNeeded: (has) => has.op(ForallOp.operationName),
  passes: () => [scfForallToFor()],
};
