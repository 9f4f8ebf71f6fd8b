// Finds what each function does with its arguments, callees first.
//
// Unknown callers count on the standard convention: arguments are only read, and results are new buffers. A direct call
// follows whatever its callee turns out to do. A function that has both kinds of caller is split in two if those differ.
import { findSymbolUses, type Operation, SymbolTableCache, TensorType, type Type, withArguments } from "ods-ts";
import { builderBefore, findComponents, symbolVisibility } from "ods-ts/authoring";
import { CallOp, FuncOp, ReturnOp } from "ods-ts/dialects/func";
import type { Contract, Convention, Plan } from "../../transforms/bufferization/index.js";
import { declaredConvention, statedWritable } from "./signatures.js";

/** After so many tries, the functions of a cycle are taken to do the worst. */
const MAX_ROUNDS = 8;

export interface Callee {
  readonly func: FuncOp;
  /** As they were before the function was converted. */
  readonly inputs: readonly Type[];
  readonly isAddressTaken: boolean;
  /** Whether something other than a direct call may call it. */
  isExposed: boolean;
  isRecursive: boolean;
  readonly isCalled: boolean;
  convention: Convention;
  /** Undefined for a declaration. */
  plan: Plan | undefined;
}

type Planner = (func: Operation, contract: Contract) => Plan;

const standardContract = ({ func, isAddressTaken }: Callee): Contract => ({
  mayWrite: (position) => !isAddressTaken && statedWritable(func, position) === true,
  mayReturnInPlace: () => false,
});

function keepsTo({ args, results }: Convention, contract: Contract): boolean {
  return results.every((each) => each === undefined) && args.every(({ writes }, n) => !writes || contract.mayWrite(n));
}

/** The best case for a recursive function: it writes nothing, and results are in the arguments of their type, in order. */
function hopefulConvention({ function_type: { inputs, results } }: FuncOp): Convention {
  const unused = inputs.map((type) => (type instanceof TensorType ? type : undefined));
  return {
    args: inputs.map(() => ({ reads: true })),
    results: results.map((type) => {
      const position = unused.findIndex((each) => each === type);
      if (position < 0) return undefined;
      unused[position] = undefined;
      return position;
    }),
  };
}

export class Callees {
  /** Each after those that it calls, except in a cycle. */
  readonly inOrder: Callee[] = [];
  readonly #byCall = new Map<Operation, Callee>();
  readonly #called = new Map<Callee, Callee[]>();
  readonly #symbols = new SymbolTableCache();

  constructor(root: Operation, funcs: readonly FuncOp[]) {
    const uses = findSymbolUses(root, this.#symbols);
    const byOp = new Map<Operation | undefined, Callee>();
    for (const func of funcs) {
      const users = uses.get(func.operation)?.map(({ user }) => user) ?? [];
      const direct = users.filter((user) => user.is(CallOp));
      const [isAddressTaken, isCalled] = [direct.length < users.length, direct.length > 0];
      const isExposed = isAddressTaken || !isCalled || symbolVisibility(func.operation) !== "private";
      const convention = declaredConvention(func);
      const callee = {
        func,
        inputs: func.function_type.inputs,
        isAddressTaken,
        isCalled,
        isExposed,
        isRecursive: false,
        convention,
        plan: undefined,
      };
      byOp.set(func.operation, callee);
      this.#called.set(callee, []);
      for (const call of direct) this.#byCall.set(call, callee);
    }
    for (const [call, callee] of this.#byCall) {
      const caller = byOp.get(call.findParent(FuncOp)?.operation);
      if (caller) this.#called.get(caller)?.push(callee);
    }
  }

  of(call: Operation): Callee | undefined {
    return this.#byCall.get(call);
  }

  plan(planner: Planner): void {
    for (const { nodes, isCycle } of findComponents(this.#called.keys(), (each) => this.#called.get(each) ?? [])) {
      if (isCycle) planCycle(nodes, planner);
      else if (!nodes[0].func.body.isEmpty) planAlone(nodes[0], planner);
      for (const callee of nodes) this.inOrder.push(callee);
      for (const callee of nodes) {
        const needsWrapper = callee.plan && callee.isExposed && !keepsTo(callee.convention, standardContract(callee));
        if (needsWrapper) this.inOrder.push(this.#wrap(callee, planner));
      }
    }
  }

  /** Makes the function private under another name, and puts one that calls it in its place. */
  #wrap(callee: Callee, planner: Planner): Callee {
    const { operation, sym_name, function_type } = callee.func;
    const table = operation.parentOp && this.#symbols.table(operation.parentOp);
    let twin = `${sym_name}_in_place`;
    while (table?.lookup(twin)) twin += "_";

    const builder = builderBefore(operation);
    const body = withArguments(function_type.inputs, (_, ...operands) => {
      const call = CallOp.create(builder, { callee: twin, operands, results: function_type.results }).operation;
      this.#byCall.set(call, callee);
      ReturnOp.create(builder, { operands: call.results });
    });
    const func = FuncOp.create(builder, { sym_name, function_type, body });
    for (const [name, value] of operation.attributes) func.operation.setAttribute(name, value);
    for (const name of operation.discardableAttributes.keys()) operation.setAttribute(name, undefined);
    callee.func.sym_name = twin;
    callee.func.sym_visibility = "private";
    table?.insert(operation);

    const wrapper = { ...callee, func, isCalled: false, isRecursive: false };
    callee.isExposed = false;
    planAlone(wrapper, planner);
    return wrapper;
  }
}

const directContract = ({ func }: Callee, mayReturnInPlace: Contract["mayReturnInPlace"]): Contract => ({
  mayWrite: (position) => statedWritable(func, position) !== false,
  mayReturnInPlace,
});

function planAlone(callee: Callee, planner: Planner): void {
  const contract = callee.isCalled ? directContract(callee, () => true) : standardContract(callee);
  callee.plan = planner(callee.func.operation, contract);
  callee.convention = callee.plan.convention;
}

/** Assumes a convention for each function, and weakens those until the bodies keep to them. */
function planCycle(callees: readonly Callee[], planner: Planner): void {
  for (const callee of callees)
    Object.assign(callee, { isRecursive: true, convention: hopefulConvention(callee.func) });
  for (let round = 1, isSettled = false; !isSettled; round++) {
    isSettled = true;
    for (const callee of callees) {
      const assumed = callee.convention;
      const contract = directContract(callee, (result, argument) => assumed.results[result] === argument);
      callee.plan = planner(callee.func.operation, contract);
      const { args, results } = callee.plan.convention;
      const exceeds = (n: number, kind: "writes" | "keeps"): boolean =>
        Boolean(args[n][kind] && !assumed.args[n][kind]);
      const holds = args.every((_, n) => !exceeds(n, "writes") && !exceeds(n, "keeps"));
      if (holds && assumed.results.every((argument, n) => argument === results[n])) continue;
      isSettled = false;
      const weakened = assumed.args.map(({ writes, keeps }, n) => ({
        reads: true,
        writes: Boolean(writes || args[n].writes),
        keeps: Boolean(keeps || args[n].keeps),
      }));
      callee.convention = { args: weakened, results };
    }
    if (isSettled || round < MAX_ROUNDS) continue;
    for (const callee of callees) {
      callee.convention = {
        args: callee.convention.args.map(() => ({ reads: true, writes: true, keeps: true })),
        results: [],
      };
    }
  }
}
