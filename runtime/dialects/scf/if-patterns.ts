// The canonical form of `scf.if`.
import {
  type FoldResult,
  i1,
  OpResult,
  type Region,
  type RewritePattern,
  type Rewriter,
  type Type,
  type Use,
  type Value,
} from "ods-ts";
import { patternsOn, typesOf } from "ods-ts/authoring";
import { AndIOp, buildConstant, mayComputePoison, SelectOp, XOrIOp } from "ods-ts/dialects/arith";
import { assumeTruth, truthOf } from "ods-ts/dialects/cf";
import { IfOp, YieldOp } from "../../../generated/dialects/scf.js";
import { channelPatterns, yieldsToResults } from "./channels.js";
import { doesNothing, isDefinedIn, replaceWithRegion, replaceWithValues, soleOpIn, yieldOf } from "./rewriting.js";

type Condition = Value<typeof i1>;

/** With more uses than this, a value's uses in a region are found sooner by going through the region. */
const FEW_USES = 64;

function hasFewUses(value: Value): boolean {
  let count = 0;
  return value.everyUse(() => ++count <= FEW_USES);
}

function usesWithin(value: Value, region: Region): Use[] {
  if (hasFewUses(value)) return value.uses.filter(({ owner }) => region.contains(owner.region));
  const uses: Use[] = [];
  for (const op of region.first?.operations ?? []) {
    op.walk(({ operandUses }) => {
      for (const use of operandUses) if (use.value === value) uses.push(use);
    });
  }
  return uses;
}

/** The condition of which this one is the negation. */
function negated({ definingOp }: Condition): Condition | undefined {
  const xor = definingOp?.tryAs(XOrIOp);
  return xor && truthOf(xor.rhs) ? xor.lhs.as(i1) : undefined;
}

const yieldedBy = (region: Region): readonly Value[] => (region.isEmpty ? [] : yieldOf(region).results);

function setYielded(rewriter: Rewriter, region: Region, results: readonly Value[]): void {
  const old = yieldOf(region);
  rewriter.scoped(() => {
    rewriter.setInsertionPoint(old.operation);
    rewriter.replaceOp(old, YieldOp.create(rewriter, { results }));
  });
}

/** Takes the blocks of the two regions. */
function buildFrom(rewriter: Rewriter, condition: Condition, results: readonly Type[], sides: readonly Region[]): IfOp {
  return IfOp.create(rewriter, { condition, results, thenRegion: sides[0], elseRegion: sides.at(1) });
}

/** Swaps the regions of an op whose condition is a negation. */
export function foldIf(op: IfOp): readonly FoldResult[] | undefined {
  const { thenRegion, elseRegion } = op;
  const plain = elseRegion.isEmpty ? undefined : negated(op.condition);
  if (!plain) return undefined;
  op.condition = plain;
  elseRegion.insert(thenRegion.entry);
  thenRegion.insert(elseRegion.entry);
  return op.results;
}

/** Runs `later` after `region`, which then yields the values of both. */
function appendRegion(rewriter: Rewriter, region: Region, later: Region): void {
  if (later.isEmpty) return;
  if (region.isEmpty) return rewriter.inlineRegionBefore(later, region);
  const first = yieldOf(region);
  const results = [...first.results, ...yieldedBy(later)];
  rewriter.mergeBlocks(later.entry, region.entry);
  setYielded(rewriter, region, results);
  rewriter.eraseOp(first);
}

function joinWithPreviousIf(op: IfOp, rewriter: Rewriter): boolean {
  const previous = op.operation.previous?.tryAs(IfOp);
  if (!previous) return false;
  const { condition } = previous;
  const isOpposite = negated(op.condition) === condition || negated(condition) === op.condition;
  if (!isOpposite && op.condition !== condition) return false;
  const sides = previous.operation.regions;
  const laterSides = isOpposite ? op.operation.regions.toReversed() : op.operation.regions;
  laterSides.forEach((later, side) =>
    yieldedBy(sides[side]).forEach((value, position) =>
      rewriter.replaceUsesIf(previous.results[position], value, ({ owner }) => later.contains(owner.region)),
    ),
  );
  const joined = buildFrom(rewriter, condition, typesOf([...previous.results, ...op.results]), sides);
  laterSides.forEach((later, side) => appendRegion(rewriter, joined.operation.regions[side], later));
  const { length } = previous.results;
  rewriter.replaceOp(previous, joined.results.slice(0, length));
  return replaceWithValues(rewriter, op, joined.results.slice(length));
}

/** The first condition may guard against poison in the second, which `andi` would pass on even where the first fails. */
function buildBoth(rewriter: Rewriter, first: Condition, second: Condition): Condition {
  if (!mayComputePoison(second)) return AndIOp.create(rewriter, { lhs: first, rhs: second }).result;
  const false_value = buildConstant(rewriter, i1, false);
  return SelectOp.create(rewriter, { condition: first, true_value: second, false_value }).result;
}

/** An `if` that holds nothing but another becomes one `if` on both conditions. */
function joinWithNestedIf(op: IfOp, rewriter: Rewriter): boolean {
  const inner = soleOpIn(op.thenRegion)?.tryAs(IfOp);
  if (!inner || !doesNothing(op.elseRegion) || !doesNothing(inner.elseRegion)) return false;
  const [outerThen, outerElse] = op.operation.regions.map(yieldedBy);
  const [innerThen, innerElse] = inner.operation.regions.map(yieldedBy);
  const innerPositions = outerThen.map((value) =>
    value instanceof OpResult && value.definingOp === inner.operation ? value.index : undefined,
  );
  // The joined op cannot tell which of the conditions failed, so both must then give the same.
  if (innerPositions.some((at, position) => at !== undefined && innerElse[at] !== outerElse[position])) return false;

  const { condition } = op;
  const both = buildBoth(rewriter, condition, inner.condition);
  const joined = buildFrom(rewriter, both, typesOf(op.results), [inner.thenRegion]);
  rewriter.setInsertionPoint(joined.operation);
  const results = joined.results.map((result, position) => {
    if (innerPositions[position] !== undefined) return result;
    const [true_value, false_value] = [outerThen[position], outerElse[position]];
    return SelectOp.create(rewriter, { condition, true_value, false_value }).result;
  });
  const yielded = innerPositions.map((at, position) => (at === undefined ? outerThen[position] : innerThen[at]));
  setYielded(rewriter, joined.thenRegion, yielded);
  if (results.length > 0) {
    rewriter.within(rewriter.createBlock(joined.elseRegion), () => YieldOp.create(rewriter, { results: outerElse }));
  }
  return replaceWithValues(rewriter, op, results);
}

function propagateTruthToRegions(op: IfOp, rewriter: Rewriter): boolean {
  const { operation, condition, thenRegion, elseRegion } = op;
  if (condition.hasOneUse || truthOf(condition) !== undefined) return false;
  const isUsedLittle = hasFewUses(condition);
  // A long run of ops that are about to be joined is searched once, at its end.
  if (!isUsedLittle && operation.next?.tryAs(IfOp)?.condition === condition) return false;
  // The side with the newest use gets its constant first, which gives the constants the order that they have in MLIR.
  const newest = isUsedLittle ? condition.uses.find(({ owner }) => operation.contains(owner.parentOp)) : undefined;
  const order = elseRegion.contains(newest?.owner.region) ? [false, true] : [true, false];
  return order
    .map((truth) => assumeTruth(rewriter, usesWithin(condition, truth ? thenRegion : elseRegion), truth))
    .includes(true);
}

/** A result that is chosen between two values from outside needs no regions. */
function selectOuterValues(op: IfOp, rewriter: Rewriter): boolean {
  const { condition, operation } = op;
  const [onTrue, onFalse] = operation.regions.map(yieldedBy);
  const stays = onTrue.map((value, position) => isDefinedIn(value, op) || isDefinedIn(onFalse[position], op));
  if (!stays.includes(false)) return false;
  const staying = (values: readonly Value[]): Value[] => values.filter((_, position) => stays[position]);
  const rest = buildFrom(rewriter, condition, typesOf(staying(op.results)), operation.regions);
  rewriter.setInsertionPoint(rest.operation);
  let next = 0;
  const results = onTrue.map((true_value, position) => {
    const false_value = onFalse[position];
    if (stays[position]) return rest.operation.results[next++];
    if (true_value === false_value) return true_value;
    return SelectOp.create(rewriter, { condition, true_value, false_value }).result;
  });
  setYielded(rewriter, rest.thenRegion, staying(onTrue));
  setYielded(rewriter, rest.elseRegion, staying(onFalse));
  return replaceWithValues(rewriter, op, results);
}

function dropEmptyElse(op: IfOp, rewriter: Rewriter): boolean {
  const { elseRegion } = op;
  if (op.results.length > 0 || elseRegion.isEmpty || !doesNothing(elseRegion)) return false;
  rewriter.modifyOpInPlace(op, () => rewriter.eraseBlock(elseRegion.entry));
  return true;
}

function inlineConstantSide(op: IfOp, rewriter: Rewriter): boolean {
  const truth = truthOf(op.condition);
  if (truth === undefined) return false;
  const region = truth ? op.thenRegion : op.elseRegion;
  return region.isEmpty ? replaceWithValues(rewriter, op, []) : replaceWithRegion(rewriter, op, region);
}

/** A result that is true on one side and false on the other is the condition, or its negation. */
function yieldCondition({ operation, condition, results }: IfOp, rewriter: Rewriter): boolean {
  const [onTrue, onFalse] = operation.regions.map(yieldedBy);
  let changed = false;
  results.forEach((result, position) => {
    const truth = truthOf(onTrue[position]);
    if (!result.hasUses || truth === undefined || truthOf(onFalse[position]) !== !truth) return;
    const value = truth
      ? condition
      : XOrIOp.create(rewriter, { lhs: condition, rhs: buildConstant(rewriter, i1, true) }).result;
    rewriter.replaceAllUsesWith(result, value);
    changed = true;
  });
  return changed;
}

export const ifPatterns: readonly RewritePattern[] = [
  ...patternsOn(
    IfOp,
    joinWithPreviousIf,
    joinWithNestedIf,
    propagateTruthToRegions,
    selectOuterValues,
    dropEmptyElse,
    inlineConstantSide,
    yieldCondition,
  ),
  ...channelPatterns(IfOp, yieldsToResults),
];
