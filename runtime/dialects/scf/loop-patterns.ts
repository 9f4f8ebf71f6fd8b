// The canonical forms of `scf.for` and `scf.while`.
import {
  BlockArgument,
  i1,
  OperandRange,
  OpResult,
  pattern,
  type RewritePattern,
  type Rewriter,
  type Value,
} from "ods-ts";
import { patternsOn, typesOf } from "ods-ts/authoring";
import { buildConstant, CmpIOp, OPPOSITE_PREDICATE } from "ods-ts/dialects/arith";
import { assumeTruth } from "ods-ts/dialects/cf";
import { ConditionOp, ForOp, IfOp, WhileOp } from "../../../generated/dialects/scf.js";
import { type Channel, channelPatterns, yieldSender } from "./channels.js";
import { tripCount } from "./dimensions.js";
import { doesNothing, isDefinedIn, replaceWithRegion, replaceWithValues, yieldOf } from "./rewriting.js";
import { requireTerminator } from "./rules.js";

function removeTrivialLoop(op: ForOp, rewriter: Rewriter): boolean {
  const { lowerBound: lower, upperBound: upper, step, region } = op;
  const count = tripCount({ lower, upper, step }, op.unsignedCmp);
  if (count === undefined) return false;
  if (count === 0n) return replaceWithValues(rewriter, op, op.initArgs);
  if (count === 1n) return replaceWithRegion(rewriter, op, region, [lower, ...op.initArgs]);
  if (!doesNothing(region)) return false;
  const { results } = yieldOf(region);
  return !results.some((value) => isDefinedIn(value, op)) && replaceWithValues(rewriter, op, results);
}

function forChannels(op: ForOp): Channel[] {
  const { region, results } = op;
  if (results.length === 0) return [];
  return [
    {
      senders: [[op, OperandRange.of(op, "initArgs")], yieldSender(yieldOf(region))],
      receivers: [region.entry.arguments.slice(1), results],
    },
  ];
}

export const forPatterns: readonly RewritePattern[] = [
  pattern(ForOp, removeTrivialLoop),
  ...channelPatterns(ForOp, forChannels),
];

const conditionOpOf = ({ operation, before }: WhileOp): ConditionOp =>
  requireTerminator(operation, before, ConditionOp);

function whileChannels(op: WhileOp): Channel[] {
  const { before, after, results } = op;
  const test = conditionOpOf(op);
  return [
    { senders: [[op, OperandRange.of(op, "inits")], yieldSender(yieldOf(after))], receivers: [before.entry.arguments] },
    { senders: [[test, OperandRange.of(test, "args")]], receivers: [after.entry.arguments, results] },
  ];
}

/** The body runs only if the condition held. */
function assumeConditionInBody(op: WhileOp, rewriter: Rewriter): boolean {
  const { condition, args } = conditionOpOf(op);
  const uses = op.after.entry.arguments.flatMap((received) =>
    args[received.index] === condition ? received.uses : [],
  );
  return assumeTruth(rewriter, uses, true);
}

/** Decides a comparison in the body that repeats or negates the loop's own. */
function decideRepeatedComparison(op: WhileOp, rewriter: Rewriter): boolean {
  const { condition, args } = conditionOpOf(op);
  const loopComparison = condition.definingOp?.tryAs(CmpIOp);
  if (!loopComparison) return false;
  const { entry } = op.after;
  const asPassed = (value: Value): Value =>
    value instanceof BlockArgument && value.block === entry ? args[value.index] : value;
  const decided = [loopComparison.predicate, OPPOSITE_PREDICATE[loopComparison.predicate]];
  const users = new Set(entry.arguments.flatMap(({ uses }) => uses.flatMap(({ owner }) => owner.tryAs(CmpIOp) ?? [])));
  const repeats = [...users].filter(
    ({ predicate, lhs, rhs }) =>
      decided.includes(predicate) &&
      ((asPassed(lhs) === loopComparison.lhs && rhs === loopComparison.rhs) ||
        (lhs === loopComparison.lhs && asPassed(rhs) === loopComparison.rhs)),
  );
  for (const repeat of repeats)
    rewriter.replaceOp(repeat, buildConstant(rewriter, i1, repeat.predicate === loopComparison.predicate));
  return repeats.length > 0;
}

/** Makes the loop pass on `args`. The old results, and the old arguments of the body, are found at `positions`. */
function replacePassedValues(
  rewriter: Rewriter,
  op: WhileOp,
  args: readonly Value[],
  positions: readonly number[],
): WhileOp {
  const test = conditionOpOf(op);
  rewriter.modifyOpInPlace(test, () => (test.args = args));
  const results = typesOf(args);
  const loop = WhileOp.create(rewriter, { inits: op.inits, results, before: op.before });
  const body = loop.after.entry;
  for (const { type, location } of args) body.addArgument(type, location);
  const moved = (values: readonly Value[]): Value[] => positions.map((position) => values[position]);
  rewriter.mergeBlocks(op.after.entry, body, moved(body.arguments));
  rewriter.replaceOp(op, moved(loop.results));
  return loop;
}

/** If the condition passes on just the arguments of its block, it does so in their order. */
function alignPassedArguments(op: WhileOp, rewriter: Rewriter): boolean {
  const { entry } = op.before;
  const { args } = conditionOpOf(op);
  const positions = args.flatMap((value) =>
    value instanceof BlockArgument && value.block === entry ? value.index : [],
  );
  const isPermutation = args.length === entry.arguments.length && new Set(positions).size === args.length;
  if (!isPermutation || positions.every((position, at) => position === at)) return false;
  replacePassedValues(rewriter, op, entry.arguments, positions);
  return true;
}

/** An `if` on the loop's condition, just before the test, runs exactly when the body does. */
function sinkIfIntoBody(op: WhileOp, rewriter: Rewriter): boolean {
  const test = conditionOpOf(op);
  const guard = test.operation.previous?.tryAs(IfOp);
  if (guard?.condition !== test.condition || !doesNothing(guard.elseRegion)) return false;
  const { thenRegion, elseRegion } = guard;
  const exit = yieldOf(thenRegion);

  // The body gets what the `if` yields when true, so the test need only pass what it yields when false.
  const received = op.after.entry.arguments;
  const args = test.args.map((value, position) => {
    if (!(value instanceof OpResult) || value.definingOp !== guard.operation) return value;
    rewriter.replaceAllUsesWith(received[position], exit.results[value.index]);
    return yieldOf(elseRegion).results[value.index];
  });
  const needed = new Set<Value>();
  for (const inner of thenRegion.entry.operations) {
    inner.walk(({ operands }) => {
      for (const value of operands) if (value.region === op.before) needed.add(value);
    });
  }
  const body = replacePassedValues(rewriter, op, [...args, ...needed], [...args.keys()]).after.entry;
  rewriter.eraseOp(exit);
  rewriter.inlineBlockBefore(thenRegion.entry, body.operations[0]);
  [...needed].forEach((value, position) =>
    rewriter.replaceUsesIf(value, body.arguments[args.length + position], ({ owner }) =>
      Boolean(body.region?.contains(owner.region)),
    ),
  );
  rewriter.eraseOp(guard);
  return true;
}

export const whilePatterns: readonly RewritePattern[] = [
  ...patternsOn(WhileOp, assumeConditionInBody, decideRepeatedComparison, alignPassedArguments, sinkIfIntoBody),
  ...channelPatterns(WhileOp, whileChannels),
];
