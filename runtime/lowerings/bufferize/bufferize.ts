// Bufferizes all that is inside an op, one function at a time.
import { type Operation, symbolName, type Value } from "ods-ts";
import { FuncOp } from "ods-ts/dialects/func";
import { BufferizableOpInterface } from "ods-ts/interfaces";
import {
  applyPlan,
  type Contract,
  isIsolated,
  type Plan,
  planBuffers,
  prepare,
  type Selection,
} from "../../transforms/bufferization/index.js";
import { Callees } from "./callees.js";
import { type MemRefOptions, MemRefs } from "./memrefs.js";
import { bufferizationModels } from "./models/bufferization.js";
import { Calls } from "./models/calls.js";
import { coreModels } from "./models/core.js";
import { linalgModelOf } from "./models/linalg.js";
import type { Entry } from "./models/model.js";
import { tensorContentModels } from "./models/tensor-contents.js";
import { tensorViewModels } from "./models/tensor-views.js";
import { vectorModels } from "./models/vector.js";
import { applySignature, type BoundaryLayout, chooseSignature, convertFunctionValues } from "./signatures.js";

export interface BufferizeOptions extends MemRefOptions {
  /** Undefined if functions keep their tensors. */
  readonly boundaryLayout: BoundaryLayout | undefined;
  readonly allowsUnknownOps?: boolean;
  /** All, if empty. */
  readonly dialects?: readonly string[];
  readonly forbidsNewBuffersFromLoops?: boolean;
  /** Whether the function of this name is to copy before every write. */
  readonly alwaysCopies?: (name: string | undefined) => boolean;
  /** Whether the buffers are going to be freed, so that the program's own word on that is not needed. */
  readonly freesAll?: boolean;
}

/** What is now there to be freed. */
export interface Bufferized {
  readonly allocations: ReadonlySet<Value>;
  /** For each function, which results its caller owns. */
  readonly ownedResults: ReadonlyMap<Operation, readonly boolean[]>;
}

function selectionOf(entries: readonly Entry[], options: BufferizeOptions): Selection {
  const { dialects = [], boundaryLayout, allowsUnknownOps = false } = options;
  const models = new Map(entries);
  const isSelected = ({ dialectName }: Operation): boolean =>
    dialectName === "func" ? boundaryLayout !== undefined : dialects.length === 0 || dialects.includes(dialectName);
  return {
    isSelected,
    mayStay: (op) => allowsUnknownOps || !isSelected(op),
    modelOf: (op) => op.tryAs(BufferizableOpInterface) ?? models.get(op.name)?.(op) ?? linalgModelOf(op),
  };
}

function checkLoopsKeepBuffers({ analysis: { steps, constantChannels } }: Plan): void {
  for (const channel of steps.carried) {
    const last = channel.senders.at(-1);
    if (!last || constantChannels.has(channel) || last.owner.outgoingEdges.length > 0) continue;
    throw last.owner.error(
      `passes on another buffer as operand #${last.index} than its loop got, which allow-return-allocs-from-loops forbids`,
    );
  }
}

export function bufferize(root: Operation, options: BufferizeOptions): Bufferized {
  const layout = options.boundaryLayout;
  const scopes: Operation[] = [];
  const funcs: FuncOp[] = [];
  root.walk((op) => {
    if (layout && op.is(FuncOp)) funcs.push(op.as(FuncOp));
    else if (op === root || isIsolated(op)) scopes.push(op);
  }, "pre");

  const [memrefs, callees] = [new MemRefs(options), new Callees(root, funcs)];
  const calls = new Calls(callees, memrefs, layout ?? "identity-layout-map");
  const selection = selectionOf(
    [
      ...tensorViewModels(memrefs),
      ...tensorContentModels(memrefs),
      ...coreModels(memrefs),
      ...vectorModels(),
      ...bufferizationModels(memrefs, options.freesAll ?? false),
      ...calls.models(),
    ],
    options,
  );
  const planFor = (op: Operation, contract?: Contract): Plan =>
    planBuffers(op, selection, options.alwaysCopies?.(symbolName(op)) ?? false, contract);

  for (const op of [...scopes, ...funcs.map(({ operation }) => operation)]) prepare(op, selection);
  callees.plan(planFor);
  const plans = scopes.map((op) => planFor(op));
  if (options.forbidsNewBuffersFromLoops) {
    for (const plan of [...plans, ...callees.inOrder.flatMap(({ plan }) => plan ?? [])]) checkLoopsKeepBuffers(plan);
  }

  for (const plan of plans) applyPlan(plan, memrefs);
  const ownedResults = layout ? convertFunctions(callees, calls, memrefs, layout) : new Map();
  if (layout) convertFunctionValues(root, layout);
  memrefs.tidy();
  return { allocations: memrefs.allocations, ownedResults };
}

/** Callers go first, so that a function can take the layouts that it is given. */
function convertFunctions(
  callees: Callees,
  calls: Calls,
  memrefs: MemRefs,
  layout: BoundaryLayout,
): Bufferized["ownedResults"] {
  const ownedResults = new Map<Operation, boolean[]>();
  const signatures = callees.inOrder.toReversed().map((callee) => {
    const { func, convention, plan, isExposed, isRecursive } = callee;
    const knowsAllCalls = plan && !isExposed && !isRecursive;
    const passed = knowsAllCalls ? (n: number) => calls.passedTo(callee, n).map(({ type }) => type) : undefined;
    const signature = chooseSignature(
      func,
      convention,
      { isAddressTaken: isExposed && callee.isAddressTaken, passed },
      layout,
    );
    if (plan) applyPlan(plan, memrefs, signature);
    ownedResults.set(func.operation, applySignature(func, convention, signature, layout));
    return [callee, signature] as const;
  });
  for (const [callee, signature] of signatures) calls.close(callee, signature);
  return ownedResults;
}
