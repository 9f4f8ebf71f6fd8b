// The groups of one `expand_shape` or `collapse_shape` that does the work of two.
import { DYNAMIC } from "../base.js";
import { equal } from "../codegen/predicates/lists.js";
import { collapsedShape, type Groups, groupsOf, isExpansion, outputShapeOf, type RegroupingOp } from "./groups.js";
import type { MixedIndex } from "./mixed-lists.js";
import { isSettledByCount } from "./sizes.js";

/** The groups that end just before each of `ends`. */
const groupsEndingAt = (ends: readonly number[]): Groups =>
  ends.map((end, n) => {
    const start = n === 0 ? 0 : ends[n - 1];
    return Array.from({ length: end - start }, (_, step) => start + step);
  });

/** Merging by `inner`, and then by `outer`. */
const chainGroups = (inner: Groups, outer: Groups): Groups => outer.map((group) => group.flatMap((n) => inner[n]));

/** Two ways to group the same dimensions. Gives the `outer` for which chaining `fine` gives `coarse`, if there is one. */
function divideGroups(fine: Groups, coarse: Groups): Groups | undefined {
  const ends = coarse.map((group) => fine.findIndex((part) => part.at(-1) === group.at(-1)) + 1);
  return ends.includes(0) ? undefined : groupsEndingAt(ends);
}

/** The end of each of the shortest runs of `sizes`, from `start` on, that multiply to the static `products`. */
function runEnds(sizes: readonly number[], start: number, products: readonly number[]): number[] | undefined {
  const ends: number[] = [];
  let next = start;
  for (const wanted of products) {
    let product = 1;
    do {
      if (next === sizes.length || sizes[next] === DYNAMIC) return undefined;
      product *= sizes[next++];
    } while (product < wanted);
    if (product !== wanted) return undefined;
    ends.push(next);
  }
  return ends;
}

/** Lets the last run take the rest of the sizes, if they are all 1. */
function toTheEnd(sizes: readonly number[], ends: readonly number[] | undefined): number[] | undefined {
  return ends && sizes.slice(ends.at(-1)).every((size) => size === 1) ? ends.with(-1, sizes.length) : undefined;
}

/** Where to cut `fine` so that its runs multiply to `coarse`. Both have one number of elements. */
function findCuts(fine: readonly number[], coarse: readonly number[]): number[] | undefined {
  if (!isSettledByCount(coarse)) return undefined;
  if (equal(fine, coarse)) return fine.map((_, dim) => dim + 1);
  if (fine.length <= coarse.length) return undefined;
  const unknown = coarse.indexOf(DYNAMIC);
  if (unknown < 0) return toTheEnd(fine, runEnds(fine, 0, coarse));
  const before = runEnds(fine, 0, coarse.slice(0, unknown));
  for (let cut = fine.lastIndexOf(DYNAMIC) + 1; before && cut <= fine.length; cut++) {
    const after = runEnds(fine, cut, coarse.slice(unknown + 1));
    const ends = after && toTheEnd(fine, [...before, cut, ...after]);
    if (ends) return ends;
  }
  return undefined;
}

interface GroupedShape {
  readonly shape: readonly number[];
  readonly groups: Groups;
}

/** Two shapes that collapse to the same one. Gives the groups that collapse `fine` to `coarse`, if there are any. */
function bridgeGroups(fine: GroupedShape, coarse: GroupedShape): Groups | undefined {
  if (fine.groups.length === 0) {
    const ends = coarse.shape.length === 0 ? [] : findCuts(fine.shape, coarse.shape);
    return ends && groupsEndingAt(ends);
  }
  const ends: number[] = [];
  for (const [n, group] of fine.groups.entries()) {
    const cuts = findCuts(
      group.map((dim) => fine.shape[dim]),
      coarse.groups[n].map((dim) => coarse.shape[dim]),
    );
    if (!cuts) return undefined;
    for (const cut of cuts) ends.push(group[0] + cut);
  }
  return groupsEndingAt(ends);
}

function mergedGroups(inner: RegroupingOp, outer: RegroupingOp): Groups | undefined {
  const from = { shape: inner.src.type.shape, groups: groupsOf(inner) };
  const to = { shape: outer.result.type.shape, groups: groupsOf(outer) };
  const growth = to.shape.length - from.shape.length;
  const [fine, coarse] = growth < 0 ? [from, to] : [to, from];
  if (isExpansion(inner) === isExpansion(outer)) return chainGroups(fine.groups, coarse.groups);
  if (isExpansion(inner))
    return growth < 0 ? divideGroups(from.groups, to.groups) : divideGroups(to.groups, from.groups);
  return growth === 0 ? undefined : bridgeGroups(fine, coarse);
}

export interface MergedRegrouping {
  readonly groups: Groups;
  /** If the rank grows: for each size of the result, the sizes that multiply to it. */
  readonly factors?: readonly (readonly MixedIndex[])[];
}

/** How one op leads from the source of `inner` to the result of `outer`, if one can. Between equal ranks, it is a cast. */
export function mergeRegroupings(inner: RegroupingOp, outer: RegroupingOp): MergedRegrouping | undefined {
  const groups = mergedGroups(inner, outer);
  const [from, to] = [inner.src.type.shape, outer.result.type.shape];
  if (!groups || from.length === to.length) return groups && { groups };
  const [fine, coarse] = from.length > to.length ? [from, to] : [to, from];
  // A group must be dynamic on both sides or on neither.
  if (!equal(collapsedShape(fine, groups), coarse)) return undefined;
  if (fine === from) return { groups };
  if (isExpansion(outer)) return { groups, factors: outputShapeOf(outer).map((size) => [size]) };
  const parts = isExpansion(inner) ? outputShapeOf(inner) : [];
  return { groups, factors: groupsOf(outer).map((group) => group.map((dim) => parts[dim])) };
}
