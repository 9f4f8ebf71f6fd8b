// The loop nests that the passes can reason about, and the tests that a fast copy of one runs under.
import { cloneOperation, type i1, type MemRefType, type Operation, type Value } from "ods-ts";
import { builderBefore } from "ods-ts/authoring";
import { buildAllOf, CmpIOp } from "ods-ts/dialects/arith";
import { ForOp, IfOp, YieldOp } from "ods-ts/dialects/scf";
import { type Access, accessesIn, accessOf, isUnderstood } from "./accesses.js";
import { hasKnownExtent, mayOverlap, mayOverlapItself, MemoryTests } from "./aliasing.js";
import { boundsOf, isDefinedIn, tripCountOf } from "./loop-facts.js";

/** The passes compare each store with each access, so these bound their time. */
const MAX_ACCESSES = 128;
const MAX_DEPTH = 12;
const MAX_TESTED_PAIRS = 24;

type MemRef = Value<MemRefType>;

/**
 * Loops that only compute, load and store, through memrefs from outside. In a nest, memory that is stored to is reached
 * through one memref alone, whose elements are all distinct. A loop whose bounds come from outside runs at least once.
 */
export interface Nest {
  readonly root: ForOp;
  /** Pairs that have to be apart for this to hold. */
  readonly apart: readonly (readonly [MemRef, MemRef])[];
  /** Those whose layouts must be tested. */
  readonly distinct: readonly MemRef[];
}

function asNest(root: ForOp): Nest | undefined {
  const accesses = accessesIn(root);
  const isFixed = ({ memref }: Access): boolean => !isDefinedIn(root, memref) && hasKnownExtent(memref);
  if (!accesses.every(isFixed)) return undefined;
  const written = new Set(accesses.filter(({ stored }) => stored).map(({ memref }) => memref));
  const all = [...new Set([...written, ...accesses.map(({ memref }) => memref)])];
  const pairs = [...written].flatMap((first, n) => all.slice(n + 1).map((second) => [first, second] as const));
  const apart = pairs.filter(([first, second]) => mayOverlap(first, second));
  if (apart.length > MAX_TESTED_PAIRS) return undefined;
  return { root, apart, distinct: [...written].filter(mayOverlapItself) };
}

interface Size {
  readonly accesses: number;
  readonly depth: number;
}

/** The outermost nests in `scope`. */
export function findNests(scope: Operation): Nest[] {
  const sizes = new Map<Operation, Size>();
  scope.walk((op) => {
    if (!isUnderstood(op)) return;
    let [accesses, depth] = [accessOf(op) ? 1 : 0, 0];
    for (const inner of op.regions.flatMap((region) => region.first?.operations ?? [])) {
      const size = sizes.get(inner);
      if (!size) return;
      [accesses, depth] = [accesses + size.accesses, Math.max(depth, size.depth + 1)];
    }
    if (accesses <= MAX_ACCESSES && depth <= MAX_DEPTH) sizes.set(op, { accesses, depth });
  }, "post");
  const nests: Nest[] = [];
  scope.walk((op) => {
    const nest = op.is(ForOp) && sizes.has(op) ? asNest(op.as(ForOp)) : undefined;
    if (!nest) return undefined;
    nests.push(nest);
    return "skip";
  }, "pre");
  return nests;
}

/** Whether a loop of the nest is sure to run its body, given the tests of `improveNest`. */
export function runsAtLeastOnce(loop: ForOp, scope: Operation): boolean {
  const count = tripCountOf(loop);
  return count === undefined ? boundsOf(loop).every((bound) => !scope.contains(bound.block?.parentOp)) : count > 0;
}

/**
 * Lets `improve` change the nest, and keeps the nest as it was for when what `Nest` promises does not hold. `improve`
 * is given the op that holds the nest and nothing else, and says whether it changed anything.
 */
export function improveNest({ root, apart, distinct }: Nest, improve: (scope: Operation) => boolean): void {
  const loop = root.operation;
  const builder = builderBefore(loop);
  const memory = new MemoryTests(builder);
  const tests: Value<typeof i1>[] = [
    ...apart.map(([first, second]) => memory.areApart(first, second)),
    ...distinct.map((memref) => memory.hasDistinctElements(memref)),
    ...loop
      .findAll(ForOp)
      .concat(root)
      .filter((each) => tripCountOf(each) === undefined && runsAtLeastOnce(each, loop))
      .map(
        ({ unsignedCmp, lowerBound: lhs, upperBound: rhs }) =>
          CmpIOp.create(builder, { predicate: unsignedCmp ? "ult" : "slt", lhs, rhs }).result,
      ),
  ];
  const original = cloneOperation(loop);
  const guard = IfOp.create(builder, {
    condition: buildAllOf(builder, tests),
    results: loop.resultTypes,
    thenRegion: (inner) => void YieldOp.create(inner, {}),
    elseRegion: (inner) => void YieldOp.create(inner, {}),
  });
  const fast = guard.thenRegion.entry;
  const [end] = fast.operations;
  loop.replaceAllUsesWith(guard.results);
  loop.moveBefore(end);
  end.setOperands(loop.results);
  if (improve(guard.operation) && tests.length > 0) {
    const [slowEnd] = guard.elseRegion.entry.operations;
    builder.setInsertionPoint(slowEnd);
    return slowEnd.setOperands(builder.insert(original).results);
  }
  original.dropReferences();
  for (const op of fast.operations.slice(0, -1)) op.moveBefore(guard.operation);
  guard.operation.replaceAllUsesWith(end.operands);
  guard.operation.erase();
}
