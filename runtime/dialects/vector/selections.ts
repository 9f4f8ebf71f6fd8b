// Follows the elements of a value back through the ops that moved them.
import type { OpView, Value } from "ods-ts";
import * as ops from "../../../generated/dialects/vector.js";
import { MAX_FOLDED_ELEMENTS, MAX_TRACED_ELEMENTS } from "./limits.js";
import { countOf, originsOf, shapeOf } from "./moves.js";

/** The operands that hold elements, as against positions. */
export function movedOperands({ operation }: OpView): Value[] {
  const count = operation.is(ops.ExtractOp) ? 1 : operation.is(ops.InsertOp) ? 2 : operation.operands.length;
  return operation.operands.slice(0, count);
}

/** All elements of some value, as elements of `source`. */
export interface Selection {
  readonly source: Value;
  readonly positions: readonly number[];
}

function stepBack({ source, positions }: Selection): Selection | undefined {
  const origins = originsOf(source);
  const first = origins?.(positions[0]);
  if (!origins || !first) return undefined;
  const earlier: number[] = [];
  for (const position of positions) {
    const origin = origins(position);
    if (origin?.source !== first.source) return undefined;
    earlier.push(origin.position);
  }
  return { source: first.source, positions: earlier };
}

/** Each earlier value that holds all the elements of `value`, the nearest first. */
export function* selectionsOf(value: Value): Generator<Selection> {
  const count = countOf(shapeOf(value.type));
  if (count > MAX_FOLDED_ELEMENTS) return;
  let selection: Selection | undefined = { source: value, positions: Array.from({ length: count }, (_, n) => n) };
  for (let steps = count; steps <= MAX_TRACED_ELEMENTS; steps += count) {
    selection = stepBack(selection);
    if (!selection) return;
    yield selection;
  }
}

export const isWhole = ({ source, positions }: Selection): boolean =>
  positions.length === countOf(shapeOf(source.type)) && positions.every((position, n) => position === n);
