// The canonical form of `cf.switch`.
import { integerConstantOf, type RewritePattern, type Rewriter } from "ods-ts";
import { patternsOn } from "ods-ts/authoring";
import { SwitchOp } from "../../../generated/dialects/cf.js";
import { buildSwitch } from "./builders.js";
import { caseValuesIn } from "ods-ts/authoring";
import { areSameTarget, replaceWithJump, skipForwarding, type Target } from "./targets.js";

interface Case extends Target {
  readonly value: bigint;
}

const defaultOf = (op: SwitchOp): Target => ({ dest: op.defaultDestination, operands: op.defaultOperands });

function casesOf({ case_values, caseDestinations, caseOperands }: SwitchOp): Case[] {
  return caseValuesIn(case_values).map((value, position) => ({
    value,
    dest: caseDestinations[position],
    operands: caseOperands[position],
  }));
}

function replaceTable(rewriter: Rewriter, op: SwitchOp, cases: readonly Case[], fallback: Target): true {
  rewriter.replaceOp(op, buildSwitch(rewriter, { flag: op.flag, cases, default: fallback }));
  return true;
}

/** Of several cases for one value the first is taken, so the others must go with it. */
function dropCases(rewriter: Rewriter, op: SwitchOp, isDropped: (entry: Case) => boolean): boolean {
  const cases = casesOf(op);
  const verdicts = new Map<bigint, boolean>();
  const kept = cases.filter((entry) => {
    const dropped = isDropped(entry);
    if (!verdicts.has(entry.value)) verdicts.set(entry.value, dropped);
    return !dropped && !verdicts.get(entry.value);
  });
  return kept.length < cases.length && replaceTable(rewriter, op, kept, defaultOf(op));
}

const jumpFor = (rewriter: Rewriter, op: SwitchOp, flag: bigint): true =>
  replaceWithJump(rewriter, op, casesOf(op).find(({ value }) => value === flag) ?? defaultOf(op));

function takeOnlyDefault(op: SwitchOp, rewriter: Rewriter): boolean {
  return op.caseDestinations.length === 0 && replaceWithJump(rewriter, op, defaultOf(op));
}

function dropCasesLikeDefault(op: SwitchOp, rewriter: Rewriter): boolean {
  const fallback = defaultOf(op);
  return dropCases(rewriter, op, (entry) => areSameTarget(entry, fallback));
}

function takeConstantCase(op: SwitchOp, rewriter: Rewriter): boolean {
  const flag = integerConstantOf(op.flag);
  return flag !== undefined && jumpFor(rewriter, op, flag.unsignedValue);
}

function skipForwardingCases(op: SwitchOp, rewriter: Rewriter): boolean {
  const [cases, fallback] = [casesOf(op), defaultOf(op)];
  const directCases = cases.map((entry) => skipForwarding(rewriter, entry));
  const directFallback = skipForwarding(rewriter, fallback);
  if (directFallback === fallback && directCases.every((entry, position) => entry === cases[position])) return false;
  return replaceTable(rewriter, op, directCases, directFallback);
}

/** After a case of a switch on the same flag, the flag is known. After its default, what the flag is not. */
function useEarlierSwitch(op: SwitchOp, rewriter: Rewriter): boolean {
  const { block } = op.operation;
  const earlier = block?.soleIncomingEdge?.owner.tryAs(SwitchOp);
  if (earlier?.flag !== op.flag) return false;
  const earlierCases = casesOf(earlier);
  const taken = earlierCases.find(({ dest }) => dest === block);
  if (taken) return jumpFor(rewriter, op, taken.value);
  const excluded = new Set(earlierCases.map(({ value }) => value));
  return dropCases(rewriter, op, ({ value }) => excluded.has(value));
}

export const switchPatterns: readonly RewritePattern[] = patternsOn(
  SwitchOp,
  takeOnlyDefault,
  dropCasesLikeDefault,
  takeConstantCase,
  skipForwardingCases,
  useEarlierSwitch,
);
