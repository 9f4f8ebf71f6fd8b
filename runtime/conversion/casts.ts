import { UnrealizedConversionCastOp } from "../../generated/dialects/builtin.js";
import { newStamp, type Operation } from "../core/ir/operation.js";
import type { Value } from "../core/ir/value.js";
import { takesTypesOfResults } from "../rewrite/fold.js";
import type { Type } from "../core/types/index.js";

export function haveTypes(values: readonly Value[], types: readonly Type[]): boolean {
  if (values.length !== types.length) return false;
  for (let index = 0; index < values.length; index++) if (values[index].type !== types[index]) return false;
  return true;
}

/** The cast whose results are exactly the operands of `cast`. */
function castBefore(cast: Operation): Operation | undefined {
  const source = cast.firstOperand?.current.definingOp;
  if (!source?.is(UnrealizedConversionCastOp) || source.resultCount !== cast.operandCount) return undefined;
  for (let use = cast.firstOperand; use; use = use.nextOperand) {
    if (use.current !== source.resultAt(use.position)) return undefined;
  }
  return source;
}

/** The values of the cast's own result types with which its chain of casts begins. */
function roundTripStart(cast: Operation): readonly Value[] | undefined {
  // In a graph region, casts can form a cycle.
  let seen: Set<Operation> | undefined;
  for (let link: Operation | undefined = cast; link && !seen?.has(link); link = castBefore(link)) {
    if (takesTypesOfResults(link, cast)) {
      const { operands } = link;
      return operands.some(({ definingOp }) => definingOp === cast) ? undefined : operands;
    }
    if (link !== cast) (seen ??= new Set()).add(link);
  }
  return undefined;
}

function hasUserWithout(cast: Operation, stamp: number): boolean {
  for (let index = 0; index < cast.resultCount; index++) {
    for (let use = cast.resultAt(index).firstUse; use; use = use.next) if (use.owner.stamp !== stamp) return true;
  }
  return false;
}

/** Undoes the chains of casts that lead back to their first types, and erases the casts that nothing else then needs. */
export function reconcileCasts(casts: readonly Operation[]): void {
  for (const cast of casts) {
    const start = roundTripStart(cast);
    if (start) cast.replaceAllUsesWith(start);
  }
  const dead = newStamp();
  for (const cast of casts) cast.stamp = dead;
  const live = casts.filter((cast) => hasUserWithout(cast, dead));
  for (let cast = live.pop(); cast; cast = live.pop()) {
    if (cast.stamp !== dead) continue;
    cast.stamp = 0;
    for (let use = cast.firstOperand; use; use = use.nextOperand) {
      if (use.current.definingOp?.stamp === dead) live.push(use.current.definingOp);
    }
  }
  for (const cast of casts) {
    if (cast.stamp !== dead) continue;
    cast.dropReferences();
    cast.detach();
  }
}

/** Removes the unrealized casts inside `root` that cancel, and those that nothing needs. */
export function reconcileCastsIn(root: Operation): void {
  const casts: Operation[] = [];
  root.walk((op) => void (op.is(UnrealizedConversionCastOp) && casts.push(op)));
  reconcileCasts(casts);
}
