// Finds the blocks that can run and the states of values together, since each sharpens the other.
import { CallableOpInterface } from "../../../generated/interfaces/CallInterfaces.js";
import type { RegionBranchOpInterface } from "../../../generated/interfaces/ControlFlowInterfaces.js";
import { constantOf } from "../../codegen/patterns.js";
import type { Attribute } from "../../core/attributes/index.js";
import type { Block } from "../../core/ir/block.js";
import type { Operation } from "../../core/ir/operation.js";
import type { Region } from "../../core/ir/region.js";
import { operationOf, type OpLike } from "../../core/ir/rewriter.js";
import type { Value } from "../../core/ir/value.js";
import { hasSSADominance } from "../dominance.js";
import { type Call, Calls } from "./calls.js";
import {
  describedRegionBranch,
  type Handover,
  handoverAlong,
  handoverTo,
  mayLeaveRegion,
  operandsOnExit,
  possibleEdges,
  possibleRegions,
} from "./control-flow.js";
import { States } from "./states.js";
import type { DataFlow, ValueAnalysis } from "./value-analysis.js";

/** How a function returns. The first call's results stand for all calls', so that links grow with calls plus returns. */
interface Returns {
  readonly exits: Block[];
  firstResults: readonly Value[] | undefined;
}

class Solver<State extends NonNullable<unknown>> {
  readonly #scope: Operation;
  readonly #analysis: ValueAnalysis<State>;
  readonly #states: States<State>;
  readonly #calls: Calls;
  readonly #reached = new Set<Block | undefined>();
  readonly #pending = new Set<Operation>();
  /** The ways that each op has been found to take: edges, region successors and function bodies. */
  readonly #taken = new Map<Operation, Set<unknown>>();
  /** The ops with regions that have been visited; each as a region branch if its control flow can be followed. */
  readonly #holders = new Map<Operation | undefined, RegionBranchOpInterface | undefined>();
  readonly #returns = new Map<Region, Returns>();

  constructor(scope: Operation, analysis: ValueAnalysis<State>) {
    this.#scope = scope;
    this.#analysis = analysis;
    this.#states = new States(analysis);
    this.#calls = new Calls(scope);
  }

  solve(): DataFlow<State> {
    const [states, reached, pending] = [this.#states, this.#reached, this.#pending];
    if (!this.#scope.info.isIsolated) this.#admitOuterValues();
    for (const region of this.#scope.regions) this.#enter(region.first);
    const revisit = (op: Operation): void => void (reached.has(op.block) && pending.add(op));
    states.propagate(revisit);
    // The iterator of a set goes on to what is added meanwhile, which makes the set a queue without repeats.
    for (const op of pending) {
      pending.delete(op);
      this.#visit(op);
      states.propagate(revisit);
    }
    return { stateOf: (value) => states.get(value), isReachable: (block) => reached.has(block) };
  }

  #admitOuterValues(): void {
    this.#scope.walk(({ operands }) => {
      for (const value of operands) if (!this.#scope.contains(value.block?.parentOp)) this.#states.setUnknown(value);
    });
  }

  /** Those of `all` that the handover does not supply could be anything. */
  #hand(handover: Handover | undefined, all: readonly Value[]): void {
    if (handover) this.#states.link(handover.senders, handover.receivers);
    if (handover?.receivers.length === all.length) return;
    const supplied = new Set(handover?.receivers);
    for (const value of all) if (!supplied.has(value)) this.#states.setUnknown(value);
  }

  #enter(block: Block | undefined, handover?: Handover): void {
    if (!block) return;
    this.#hand(handover, block.arguments);
    if (this.#reached.has(block)) return;
    this.#reached.add(block);
    const { region } = block;
    const isGraph = region !== undefined && !hasSSADominance(region);
    for (let op = block.first; op; op = op.next) {
      this.#pending.add(op);
      if (isGraph) this.#breakCycles(op);
    }
    if (region?.parentOp?.is(CallableOpInterface) && mayLeaveRegion(block)) {
      const { exits, firstResults } = this.#returnsOf(region);
      exits.push(block);
      if (firstResults) this.#returnTo(block, firstResults);
    }
  }

  /** In a graph, ops that wait for each other would never be visited. Every cycle has a use before its definition. */
  #breakCycles(op: Operation): void {
    const comesLater = ({ owner }: { owner: Operation }): boolean => {
      let user: Operation | undefined = owner;
      while (user && user.block !== op.block) user = user.parentOp;
      return user !== undefined && user !== op && op.isBefore(user);
    };
    for (const result of op.results) if (!result.everyUse(comesLater)) this.#states.setUnknown(result);
  }

  #visit(op: Operation): void {
    for (let use = op.firstOperand; use; use = use.nextOperand) if (this.#states.get(use.current) === undefined) return;
    const branch = op.regions.length > 0 ? this.#openRegions(op) : undefined;
    const call = branch ? undefined : this.#calls.resolve(op);
    if (branch) this.#followRegions(branch, op);
    else if (call) this.#followCall(op, call);
    else if (op.resultCount > 0) this.#transfer(op);
    if (op.next || !op.block) return;
    if (op.outgoingEdges.length > 0) this.#followEdges(op);
    const around = this.#holders.get(op.parentOp);
    if (around && mayLeaveRegion(op.block)) this.#followRegions(around, op);
  }

  /** Gives the op as a region branch, or else assumes that its regions may run with any arguments. */
  #openRegions(op: Operation): RegionBranchOpInterface | undefined {
    if (this.#holders.has(op)) return this.#holders.get(op);
    const branch = describedRegionBranch(op);
    this.#holders.set(op, branch);
    if (branch) return branch;
    for (const region of op.regions) if (!this.#calls.hasOnlyKnownCallers(region)) this.#enter(region.first);
    return undefined;
  }

  #transfer(op: Operation): void {
    const { operands, results } = op;
    const stateOf = (value: Value): State => {
      // A change reaches the users of a value in any case. Searching a long list would cost more than it saves.
      if (operands.length > 4 || !operands.includes(value)) this.#states.watch(value, op);
      return this.#states.get(value) ?? this.#analysis.unknown(value);
    };
    const states = this.#analysis.transfer(op, stateOf);
    if (!states) return this.#hand(undefined, results);
    if (states.length !== results.length) {
      throw op.error(`has ${results.length} result(s), but an analysis gave ${states.length} state(s)`);
    }
    results.forEach((result, position) => this.#states.join(result, states[position]));
  }

  #constantOperands({ operands }: Operation): (Attribute | undefined)[] {
    return operands.map((value) => {
      const state = this.#states.get(value);
      return (state === undefined ? undefined : this.#analysis.constantOf?.(state)) ?? constantOf(value);
    });
  }

  /** True the first time that the op is found to take that way. Its links carry all later changes. */
  #takes(op: Operation, way: unknown): boolean {
    let ways = this.#taken.get(op);
    if (!ways) this.#taken.set(op, (ways = new Set()));
    return ways.size !== ways.add(way).size;
  }

  #followEdges(op: Operation): void {
    for (const edge of possibleEdges(op, this.#constantOperands(op))) {
      if (this.#takes(op, edge)) this.#enter(edge.target, handoverAlong(edge));
    }
  }

  #followRegions(branch: RegionBranchOpInterface, from: Operation): void {
    // A terminator can be a region branch too, so its way to the op around it must differ from that to its own results.
    const { operation } = branch;
    for (const successor of possibleRegions(branch, from, this.#constantOperands(from))) {
      if (!this.#takes(from, successor === "parent" ? operation : successor)) continue;
      if (successor === "parent") this.#hand(handoverTo(branch, from, successor), operation.results);
      else if (successor.isEmpty) this.#hand(undefined, operation.results);
      else this.#enter(successor.entry, handoverTo(branch, from, successor));
    }
  }

  #followCall(op: Operation, { body, operands }: Call): void {
    if (!this.#takes(op, body)) return;
    const isClosed = this.#calls.hasOnlyKnownCallers(body);
    this.#enter(body.entry, isClosed ? { senders: operands, receivers: body.entry.arguments } : undefined);
    const returns = this.#returnsOf(body);
    if (returns.firstResults) return this.#states.link(returns.firstResults, op.results);
    returns.firstResults = op.results;
    for (const exit of returns.exits) this.#returnTo(exit, op.results);
  }

  #returnTo(exit: Block, results: readonly Value[]): void {
    this.#states.link(operandsOnExit(exit.last, "parent") ?? [], results);
  }

  #returnsOf(body: Region): Returns {
    let returns = this.#returns.get(body);
    if (!returns) this.#returns.set(body, (returns = { exits: [], firstResults: undefined }));
    return returns;
  }
}

/** Runs an analysis on all that is inside `scope`, through branches, regions and calls. It leaves the IR as it is. */
export function solveDataFlow<State extends NonNullable<unknown>>(
  scope: OpLike,
  analysis: ValueAnalysis<State>,
): DataFlow<State> {
  return new Solver(operationOf(scope), analysis).solve();
}
