// scf, whose structure WebAssembly keeps.
import type { Block, Value } from "ods-ts";
import { ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, ParallelOp, WhileOp, YieldOp } from "ods-ts/dialects/scf";
import { knownValue } from "../binary/operands.js";
import { type FunctionEmitter, rule, type RuleEntry } from "../codegen/function.js";
import { Integers, type Sign } from "../codegen/integers.js";
import { type Parts, widthOf } from "../codegen/types.js";
import { emitSwitch, emitYielding } from "./control-flow.js";

/**
 * The test is at the bottom. So the body runs in every turn that begins, which lets the engine take out of the loop
 * what does not change in it.
 */
function emitCountedLoop(
  fn: FunctionEmitter,
  bounds: readonly Value[],
  sign: Sign,
  body: (counter: Parts) => void,
): void {
  const { code } = fn;
  const n = new Integers(fn, widthOf(bounds[0].type));
  const [lower, upper, step] = bounds.map((value) => n.extend(fn.get(value), sign));
  const [knownUpper, knownStep] = [upper, step].map((parts) => (parts.length === 1 ? knownValue(parts[0]) : undefined));
  const isFarFromTop = (value?: bigint): boolean =>
    value !== undefined && value >= 0n && value < 1n << BigInt(n.carrier - 2);
  const cannotOverflow =
    n.width < n.carrier || knownStep === 1n || (isFarFromTop(knownUpper) && isFarFromTop(knownStep));
  code.if(n.test(`lt_${sign}`, lower, upper), () => {
    if (knownStep === undefined || knownStep <= 0n)
      fn.failIf(sign === "s" ? n.test("le_s", step, 0) : n.test("eq", step, 0), "has a step that is not positive");
    const counter = lower.map((part) => code.variableFrom(part));
    code.loop((again) => {
      body(n.wrap(counter));
      const hasRoom = n.test("gt_u", n.op("sub", upper, counter), step);
      code.move(counter, n.op("add", counter, step));
      code.branch(again, cannotOverflow ? n.test(`lt_${sign}`, counter, upper) : hasRoom);
    });
  });
}

function carriedBy(fn: FunctionEmitter, values: readonly Value[], initial: readonly Value[]): Parts[] {
  const variables = fn.variablesFor(values);
  fn.assign(values, variables, fn.getAll(initial));
  return variables;
}

function compileFor(fn: FunctionEmitter, op: ForOp): Parts[] {
  const carried = carriedBy(fn, op.results, op.initArgs);
  emitCountedLoop(fn, [op.lowerBound, op.upperBound, op.step], op.unsignedCmp ? "u" : "s", (counter) =>
    fn.assign(op.results, carried, fn.emitBody(op.region.entry, [counter, ...carried])),
  );
  return carried;
}

function compileParallel(fn: FunctionEmitter, op: ParallelOp): Parts[] {
  const body = op.region.entry;
  const totals = carriedBy(fn, op.results, op.initVals);
  function emitFrom(counters: readonly Parts[]): void {
    const dim = counters.length;
    if (dim < op.step.length)
      return emitCountedLoop(fn, [op.lowerBound[dim], op.upperBound[dim], op.step[dim]], "s", (counter) =>
        emitFrom([...counters, counter]),
      );
    fn.bind(body.arguments, counters);
    fn.releasing(() => {
      const { regions, operands } = fn.emitBlock(body);
      fn.assign(
        op.results,
        totals,
        regions.flatMap(({ entry }, n) => fn.emitBody(entry, [totals[n], fn.get(operands[n])])),
      );
    });
  }
  emitFrom([]);
  return totals;
}

function compileWhile(fn: FunctionEmitter, { before, after, inits }: WhileOp): Parts[] {
  const { code } = fn;
  const carried = carriedBy(fn, inits, inits);
  let passed: Parts[] = [];
  code.loop((again) => {
    const [[condition], ...values] = fn.emitBody(before.entry, carried);
    passed = values;
    code.if(condition, () => {
      fn.assign(inits, carried, fn.emitBody(after.entry, values));
      code.branch(again);
    });
  });
  return passed;
}

/** Gives the variables of the results, and what compiles a block into them. */
function alternativesOf(fn: FunctionEmitter, results: readonly Value[]): [Parts[], (block: Block) => void] {
  const variables = fn.variablesFor(results);
  return [variables, (block) => fn.assign(results, variables, fn.emitBody(block, []))];
}

export const scfRules: readonly RuleEntry[] = [
  rule(ForOp, compileFor),
  rule(ParallelOp, compileParallel),
  rule(WhileOp, compileWhile),
  rule(IfOp, (fn, { condition, thenRegion, elseRegion, results }) => {
    const [variables, emit] = alternativesOf(fn, results);
    fn.code.if(
      fn.one(condition),
      () => emit(thenRegion.entry),
      elseRegion.isEmpty ? undefined : () => emit(elseRegion.entry),
    );
    return variables;
  }),
  rule(IndexSwitchOp, (fn, { arg, cases, caseRegions, defaultRegion, results }) => {
    const [variables, emit] = alternativesOf(fn, results);
    fn.code.block((exit) =>
      emitSwitch(new Integers(fn, 64), fn.get(arg), cases, (arm) => {
        emit((caseRegions.at(arm) ?? defaultRegion).entry);
        fn.code.branch(exit);
      }),
    );
    return variables;
  }),
  rule(ExecuteRegionOp, (fn, { region, results }) => emitYielding(fn, region, [], YieldOp.operationName, results)),
];
