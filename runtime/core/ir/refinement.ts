// When a value may stand for one whose type says less.
import { DiagnosticError } from "../syntax/index.js";
import {
  BaseMemRefType,
  DYNAMIC,
  MemRefType,
  RankedTensorType,
  TensorType,
  type Type,
  UnrankedMemRefType,
  UnrankedTensorType,
} from "../types/index.js";
import { noteChangeIn } from "./changes.js";
import type { Context } from "./context.js";
import { DialectInterface } from "./dialect-interface.js";
import type { Use, Value } from "./value.js";

export interface TypeRefinementMethods {
  /** Whether each value of the type `refined` is also one of `general`, which is one of the dialect's types. */
  isRefinementOf(refined: Type, general: Type): boolean;
}

/** Tells which types say more than a dialect's own, so that patterns and folds may put them in their place. */
export const TypeRefinementInterface: DialectInterface<TypeRefinementMethods> = /* @__PURE__ */ new DialectInterface(
  "TypeRefinementInterface",
);

type SizeTest = (first: number, second: number) => boolean;

/** Whether two tensors, or two memrefs, differ at most in that one is unranked, or in sizes that pass the test. */
function differOnlyInShape(first: Type, second: Type, test: SizeTest): boolean {
  const shapesPass = (a: readonly number[], b: readonly number[]): boolean =>
    a.length === b.length && a.every((size, n) => size === b[n] || test(size, b[n]));
  if (first instanceof RankedTensorType && second instanceof TensorType) {
    if (first.elementType !== second.elementType) return false;
    if (!(second instanceof RankedTensorType)) return second instanceof UnrankedTensorType;
    return first.encoding === second.encoding && shapesPass(first.shape, second.shape);
  }
  if (first instanceof MemRefType && second instanceof BaseMemRefType) {
    if (first.elementType !== second.elementType || first.memorySpace !== second.memorySpace) return false;
    if (!(second instanceof MemRefType)) return second instanceof UnrankedMemRefType;
    return first.layout === second.layout && shapesPass(first.shape, second.shape);
  }
  return false;
}

/** Whether `refined` says all that `general` says, as `tensor<2x?xf32>` does of `tensor<*xf32>`. */
export function isRefinementOf(refined: Type, general: Type, context: Context): boolean {
  if (refined === general || differOnlyInShape(refined, general, (_, size) => size === DYNAMIC)) return true;
  const [dialect] = general.typeName.split(".", 1);
  return context.dialectInterface(TypeRefinementInterface, dialect)?.isRefinementOf(refined, general) ?? false;
}

/** Whether one value could have both types. To replace a value by one of any other type is a mistake. */
export const areRelated = (first: Type, second: Type, context: Context): boolean =>
  isRefinementOf(first, second, context) ||
  isRefinementOf(second, first, context) ||
  differOnlyInShape(first, second, (a, b) => a === DYNAMIC || b === DYNAMIC);

/** A replacement of a related type that cannot be made here. Nothing has been changed. */
export class DeclinedReplacementError extends DiagnosticError {}

/** Whether each replacement has its value's type or a more refined one, and leaves all the chosen users valid. */
export function usersAccept(
  context: Context,
  values: readonly Value[],
  replacements: readonly Value[],
  usesOf: (value: Value) => readonly Use[] = (value) => value.uses,
): boolean {
  if (!values.every(({ type }, n) => isRefinementOf(replacements[n].type, type, context))) return false;
  const trials = values.flatMap((value, n) =>
    value.type === replacements[n].type ? [] : usesOf(value).map((use) => ({ use, value, trial: replacements[n] })),
  );
  // The use lists are left alone, so that a refusal does not change their order.
  for (const { use, trial } of trials) use.current = trial;
  // Only what hooks have remembered is out of date: the uses are put back below.
  noteChangeIn(undefined);
  try {
    const users = trials.map(({ use }) => use.owner);
    // What a terminator passes on is often checked by the op around it.
    const parents = users.flatMap((user) => (user.info.mayBeTerminator && user.parentOp) || []);
    return context.areSurelyValid(new Set([...users, ...parents]));
  } finally {
    for (const { use, value } of trials) use.current = value;
    noteChangeIn(undefined);
  }
}
