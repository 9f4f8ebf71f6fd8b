// The loops that a `vector.contract` stands for.
import { type AffineMap, i1 } from "ods-ts";
import type { ContractionOp } from "../../../generated/dialects/vector.js";
import { type Extent, extentsOf, type MaskType, vectorOf } from "./shapes.js";

/** For each result of a map, the loop that it names, or -1 if it is no plain dimension. */
export const loopsOfMap = (map: AffineMap): number[] =>
  map.results.map((expr) => (expr.kind === "dim" ? expr.position : -1));

/** How far each loop runs, by the first factor that uses it. */
export function loopExtents({ lhs, rhs, indexing_maps, iterator_types }: ContractionOp): (Extent | undefined)[] {
  const loops = indexing_maps.slice(0, 2).flatMap(loopsOfMap);
  const extents = [...extentsOf(lhs.type), ...extentsOf(rhs.type)];
  return iterator_types.map((_, loop) => extents[loops.indexOf(loop)]);
}

/** It has one element for each turn of the loops. */
export const contractionMaskType = (op: ContractionOp): MaskType =>
  vectorOf(
    loopExtents(op).filter((extent) => extent !== undefined),
    i1,
  );
