// Which iterations of a loop in a nest may touch the same element.
import type { Value } from "ods-ts";
import type { ForOp } from "ods-ts/dialects/scf";
import type { Access } from "./accesses.js";
import { haveSameTerms, isSameForm, type LinearForm } from "./linear-form.js";
import { counterOf, isDefinedIn } from "./loop-facts.js";

/** With a larger factor, two values of a counter might give one index by wrapping around. */
const MAX_FACTOR = 1n << 24n;

const termsInside = (scope: ForOp, { terms }: LinearForm): Value[] =>
  [...terms.keys()].filter((term) => isDefinedIn(scope, term));

export const isSameElement = (a: Access, b: Access): boolean =>
  a.memref === b.memref && a.subscripts.every((form, dim) => isSameForm(form, b.subscripts[dim]));

/** Whether the two touch different elements all through one run of `scope`. */
export const neverMeetIn = (scope: ForOp, a: Access, b: Access): boolean =>
  a.memref !== b.memref ||
  a.subscripts.some((form, dim) => {
    const other = b.subscripts[dim];
    return form.constant !== other.constant && haveSameTerms(form, other) && termsInside(scope, form).length === 0;
  });

/** Whether the two touch the same element only when the loop's counter is the same, in one run of `scope`. */
function meetInOneIteration(loop: ForOp, scope: ForOp, a: Access, b: Access): boolean {
  const counter = counterOf(loop);
  return a.subscripts.some((form, dim) => {
    const factor = form.terms.get(counter);
    if (factor === undefined || factor > MAX_FACTOR || factor < -MAX_FACTOR) return false;
    return termsInside(scope, form).length === 1 && isSameForm(form, b.subscripts[dim]);
  });
}

/**
 * Whether no two iterations of `loop` share an element that one of them stores to, whatever the other loops in `scope`
 * are at. Such iterations may run in any order, or side by side.
 */
export const hasIndependentIterations = (loop: ForOp, accesses: readonly Access[], scope: ForOp = loop): boolean =>
  accesses.every(
    (store) =>
      !store.stored ||
      accesses.every((other) => neverMeetIn(scope, store, other) || meetInOneIteration(loop, scope, store, other)),
  );
