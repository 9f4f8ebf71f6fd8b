// func and cf, and the regions that may have more than one block.
import type { Operation, Region, Value } from "ods-ts";
import { caseValuesIn } from "ods-ts/authoring";
import { AssertOp, BranchOp, CondBranchOp, SwitchOp } from "ods-ts/dialects/cf";
import { CallIndirectOp, CallOp, ConstantOp, FuncOp, ReturnOp } from "ods-ts/dialects/func";
import type { Label } from "../binary/code.js";
import { type Callee, constant } from "../binary/operands.js";
import { toI32 } from "../codegen/addresses.js";
import { declaredFunction, leaveSite } from "../codegen/boundary.js";
import { blaming, FunctionEmitter, rule, type RuleEntry } from "../codegen/function.js";
import { emitGraph, type Jump } from "../codegen/graph.js";
import { Integers } from "../codegen/integers.js";
import type { ProgramEmitter } from "../codegen/program.js";
import { type Parts, Unsupported, widthOf } from "../codegen/types.js";

/** A table of branches may have this many entries for each case. */
const TABLE_SLACK = 4n;
const MAX_TABLE = 60_000n;
/** In ops: of one callee, and of all that are inlined in one function. */
const MAX_INLINED_SIZE = 32;
const MAX_INLINED_OPS = 256;
const MAX_INLINED_DEPTH = 2;

/** Runs the one of `arms` whose value the flag has, or else the last. No arm may run on into the next. */
export function emitSwitch(n: Integers, flag: Parts, values: readonly bigint[], emitArm: (arm: number) => void): void {
  const { code } = n.fn;
  const labels: Label[] = [...values, undefined].map(() => code.open("block")).reverse();
  const fallback = labels[values.length];
  const cases = values.map((value) => BigInt.asIntN(n.width, value));
  const least = cases.reduce((a, b) => (a < b ? a : b), cases.at(0) ?? 0n);
  const span = cases.reduce((a, b) => (a > b ? a : b), least) - least + 1n;
  if (cases.length > 2 && span <= TABLE_SLACK * BigInt(cases.length) && span < MAX_TABLE) {
    const position = n.op("sub", n.extend(flag, "s"), least);
    const table = new Array<Label>(Number(span) + 1).fill(fallback);
    // If a value is there twice, the first counts.
    for (const [arm, value] of [...cases.entries()].reverse()) table[Number(value - least)] = labels[arm];
    code.branchTable(code.select(n.test("lt_u", position, span), toI32(code, position[0]), span), table);
  } else {
    cases.forEach((value, arm) => code.branch(labels[arm], n.test("eq", flag, BigInt.asUintN(n.width, value))));
    code.branch(fallback);
  }
  for (const arm of labels.keys()) {
    code.close();
    emitArm(arm);
  }
}

function emitBranch(fn: FunctionEmitter, op: Operation, jump: Jump): void {
  const { view } = op;
  if (view instanceof BranchOp) jump(view.dest, fn.getAll(view.destOperands));
  else if (view instanceof CondBranchOp) {
    fn.code.if(fn.one(view.condition), () => jump(view.trueDest, fn.getAll(view.trueDestOperands)));
    jump(view.falseDest, fn.getAll(view.falseDestOperands));
  } else if (view instanceof SwitchOp) {
    const targets = [...view.caseDestinations, view.defaultDestination];
    const operands = [...view.caseOperands, view.defaultOperands];
    const n = new Integers(fn, widthOf(view.flag.type));
    emitSwitch(n, fn.get(view.flag), caseValuesIn(view.case_values), (arm) =>
      jump(targets[arm], fn.getAll(operands[arm])),
    );
  } else fn.emitOp(op);
}

/** `leave` is for the terminator that is named `exit`, and is given its operands. */
function emitRegion(
  fn: FunctionEmitter,
  region: Region,
  args: readonly Parts[],
  exit: string,
  leave: (values: Parts[]) => void,
): void {
  emitGraph(fn, region, args, (terminator, jump) => {
    if (terminator.name === exit) fn.emitOp(terminator, () => leave(fn.getAll(terminator.operands)));
    else fn.emitOp(terminator, () => emitBranch(fn, terminator, jump));
  });
}

/** Compiles a region whose terminators named `exit` give `results`. */
export function emitYielding(
  fn: FunctionEmitter,
  region: Region,
  args: readonly Parts[],
  exit: string,
  results: readonly Value[],
): Parts[] {
  const variables = fn.variablesFor(results);
  fn.code.block((end) =>
    emitRegion(fn, region, args, exit, (values) => {
      fn.assign(results, variables, values);
      fn.code.branch(end);
    }),
  );
  return variables;
}

export function functionFor(program: ProgramEmitter, func: FuncOp): Callee {
  const { operation, sym_name, function_type, body } = func;
  return blaming(operation, () => {
    if (body.isEmpty) return declaredFunction(program, func);
    return program.define(operation, sym_name, program.conventionOf(function_type), (definition) => {
      const fn = new FunctionEmitter(program, definition, operation);
      fn.emitFunction(function_type, (args) =>
        emitRegion(fn, body, args, ReturnOp.operationName, (values) => fn.return(values)),
      );
    });
  });
}

function functionNamed({ program, op }: FunctionEmitter, name: string): FuncOp {
  const func = program.symbols.lookup(op, name)?.tryAs(FuncOp);
  if (!func) throw new Unsupported(`'@${name}' is not a function`);
  return func;
}

/** A call costs as much as a small body does. This also takes what no pass inlines: branches and recursion. */
function isWorthInlining({ inlined }: FunctionEmitter, { operation, body }: FuncOp): boolean {
  if (body.isEmpty || inlined.depth === MAX_INLINED_DEPTH || inlined.ops > MAX_INLINED_OPS) return false;
  let size = 0;
  const isSmall = operation.walk(() => (++size > MAX_INLINED_SIZE ? "interrupt" : undefined));
  if (isSmall) inlined.ops += size;
  return isSmall;
}

export const controlFlowRules: readonly RuleEntry[] = [
  rule(CallOp, (fn, { callee, operands, results }) => {
    const [func, args] = [functionNamed(fn, callee), fn.getAll(operands)];
    if (isWorthInlining(fn, func))
      return fn.asCallee(() => emitYielding(fn, func.body, args, ReturnOp.operationName, results));
    if (func.body.isEmpty) leaveSite(fn);
    return fn.call(functionFor(fn.program, func), func.function_type, args);
  }),
  rule(ConstantOp, (fn, { value }) => [
    [constant("i32", fn.program.module.tableIndex(functionFor(fn.program, functionNamed(fn, value))))],
  ]),
  rule(CallIndirectOp, (fn, { callee, callee_operands }) => {
    leaveSite(fn);
    return fn.call(fn.one(callee), callee.type, fn.getAll(callee_operands));
  }),
  rule(AssertOp, (fn, { arg, msg }) =>
    fn.failIf(fn.code.op("eqz", fn.one(arg)), `fails: ${msg.replaceAll("{", "{{")}`),
  ),
];
