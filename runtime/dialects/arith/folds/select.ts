import { constantOf, DenseElementsAttr, i1, IntegerAttr } from "ods-ts";
import { isPoison } from "ods-ts/dialects/ub";
import { CmpIOp, type SelectOp } from "../../../../generated/dialects/arith.js";
import type { Folded } from "./elementwise.js";
import { isOne, isZero, otherOperand } from "./operands.js";

export function foldSelect({ condition, true_value: ifTrue, false_value: ifFalse, result }: SelectOp): Folded {
  if (ifTrue === ifFalse || isOne(condition)) return ifTrue;
  if (isZero(condition) || isPoison(constantOf(ifTrue))) return ifFalse;
  if (isPoison(constantOf(ifFalse))) return ifTrue;
  if (result.type === i1 && isOne(ifTrue) && isZero(ifFalse)) return condition;

  // Between two values that are equal, the choice makes no difference.
  const comparison = condition.definingOp?.tryAs(CmpIOp);
  if (comparison && otherOperand(comparison, ifTrue) === ifFalse) {
    if (comparison.predicate === "eq") return ifFalse;
    if (comparison.predicate === "ne") return ifTrue;
  }

  const [mask, whenTrue, whenFalse] = [condition, ifTrue, ifFalse].map(constantOf);
  if (!(mask instanceof DenseElementsAttr)) return undefined;
  if (!(whenTrue instanceof DenseElementsAttr && whenFalse instanceof DenseElementsAttr)) return undefined;
  const picked = Array.from(mask.elements(), (bit, position) =>
    (bit === IntegerAttr.bool(true) ? whenTrue : whenFalse).elementAt(position),
  );
  return DenseElementsAttr.get(whenTrue.type, picked);
}
