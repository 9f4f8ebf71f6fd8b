import { RankedTensorType, type Rewriter, ShapedType } from "ods-ts";
import { GenericOp, type Structure } from "ods-ts/dialects/linalg";

/** Replaces a structured op by the `linalg.generic` that does the same, unless it is one. */
export function generalize(rewriter: Rewriter, { operation, inputs, inits, maps, iterators }: Structure): GenericOp {
  if (operation.is(GenericOp)) return operation.as(GenericOp);
  rewriter.setInsertionPoint(operation);
  rewriter.location = operation.location;
  const generic = GenericOp.create(rewriter, {
    inputs,
    outputs: inits.map((init) => init.as(ShapedType)),
    indexing_maps: maps,
    iterator_types: iterators,
    result_tensors: operation.results.map((result) => result.as(RankedTensorType).type),
    region: operation.regions[0],
  });
  rewriter.replaceOp(operation, generic);
  return generic;
}
