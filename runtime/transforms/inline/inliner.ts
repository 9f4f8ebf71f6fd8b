import { findDeadSymbols, type Operation, type PassRun } from "ods-ts";
import type { InlinerOptions } from "../../../generated/passes/inline.js";
import { bodyOf, CallGraph } from "./call-graph.js";
import { type CallSite, canInline, findCallSites } from "./call-sites.js";
import { type Callee, describeCallee, countOps } from "./callee.js";
import { inlineCall } from "./splice.js";

/** How many ops may be copied, however small the input is. */
const BASE_COPY_BUDGET = 50_000;
/** A callee of this size without calls is copied whatever the budget. It cannot multiply. */
const SMALL_CALLEE_SIZE = 32;

interface Choice {
  readonly site: CallSite;
  readonly callee: Callee;
}

/** Splitting a block moves all that follows the call, so those calls go last to first. */
const inCheapestOrder = (choices: readonly Choice[]): Choice[] => [
  ...choices.filter(({ callee }) => callee.isStraight),
  ...choices.filter(({ callee }) => !callee.isStraight).reverse(),
];

function eraseDeadFunctions(root: Operation): void {
  for (const dead of findDeadSymbols(root, (symbol) => bodyOf(symbol) !== undefined)) dead.erase();
}

/** One run of the pass. */
export class ModuleInliner {
  readonly #root: Operation;
  readonly #options: InlinerOptions;
  readonly #run: PassRun;
  readonly #simplify: (op: Operation) => void;
  readonly #graph: CallGraph;
  /** Of the functions that have not changed since they were described. */
  readonly #callees = new Map<Operation, Callee | undefined>();
  #recursive: ReadonlySet<Operation> = new Set();
  #budget: number;
  #hasWarned = false;

  constructor(root: Operation, options: InlinerOptions, run: PassRun, simplify: (op: Operation) => void) {
    eraseDeadFunctions(root);
    this.#root = root;
    this.#options = options;
    this.#run = run;
    this.#simplify = simplify;
    this.#graph = new CallGraph(root);
    this.#budget = options.maxGrowth < 0 ? Infinity : BASE_COPY_BUDGET + options.maxGrowth * countOps(root);
  }

  run(): void {
    const graph = this.#graph;
    if (this.#options.inliningThreshold < 0) {
      for (const op of this.#calleesFirst().reverse()) if (graph.has(op)) this.#absorbCallees(op);
    }
    for (const op of this.#calleesFirst()) if (graph.has(op)) this.#inlineInto(op);
    eraseDeadFunctions(this.#root);
  }

  /** Also finds out which functions are recursive. */
  #calleesFirst(): Operation[] {
    const components = this.#graph.components();
    this.#recursive = new Set(components.flatMap(({ nodes, isCycle }) => (isCycle ? nodes : [])));
    return components.flatMap(({ nodes }) => nodes);
  }

  /**
   * Takes in the functions that have no other use, from the top down. From the bottom up, the end of a chain of them
   * would be copied once for each link. A call in a loop or an inner region waits until its callee is simplified.
   */
  #absorbCallees(caller: Operation): void {
    const body = bodyOf(caller);
    if (!body) return;
    let hasChanged = false;
    for (let sites = findCallSites(body); sites.length > 0;) {
      const plain = sites.filter(({ call, frequency }) => frequency === "once" && call.region === body);
      const choices = this.#choose(
        caller,
        plain,
        (callee) => this.#graph.hasOneUse(callee) && callee.name === caller.name,
      );
      hasChanged ||= choices.length > 0;
      sites = inCheapestOrder(choices).flatMap((choice) => this.#inline(caller, choice));
    }
    if (hasChanged) this.#noteChange(caller);
  }

  #inlineInto(caller: Operation): void {
    const { maxIterations, inliningThreshold } = this.#options;
    this.#simplify(caller);
    this.#noteChange(caller);
    for (let iteration = 0; iteration < Math.max(maxIterations, 1); iteration++) {
      const body = bodyOf(caller);
      const sites = body ? findCallSites(body) : [];
      const callerSize = inliningThreshold < 0 ? 0 : countOps(caller) - 1;
      const isSmallEnough = ({ size }: Callee): boolean =>
        inliningThreshold < 0 ||
        (inliningThreshold > 0 && Math.floor((100 * (size - 1)) / callerSize) <= inliningThreshold);
      const choices = this.#choose(
        caller,
        sites,
        (callee) => !this.#recursive.has(callee) || this.#graph.hasOneUse(callee),
      )
        .filter(({ callee }) => isSmallEnough(callee))
        .filter((choice) => this.#affords(choice));
      if (choices.length === 0) return;
      for (const choice of inCheapestOrder(choices)) this.#inline(caller, choice);
      this.#simplify(caller);
      this.#noteChange(caller);
    }
  }

  #choose(caller: Operation, sites: readonly CallSite[], isWanted: (callee: Operation) => boolean): Choice[] {
    const choices = sites.flatMap((site) => {
      const op = this.#graph.calleeOf(site.call);
      const callee = op && isWanted(op) ? this.#describe(op) : undefined;
      // Each level of a recursion would hold on to the callee's stack memory.
      if (!callee || (callee.stack !== "none" && this.#recursive.has(caller))) return [];
      return canInline(site, callee) ? { site, callee } : [];
    });
    // A function that is defined inside the caller must stay as it was described until all its copies are made.
    const local = new Set(choices.map(({ callee }) => callee.op).filter((op) => !this.#graph.has(op)));
    const isInLocal = (op: Operation | undefined): boolean => !!op && (local.has(op) || isInLocal(op.parentOp));
    return local.size === 0 ? choices : choices.filter(({ site }) => !isInLocal(site.call));
  }

  #describe(op: Operation): Callee | undefined {
    if (!this.#graph.has(op)) return describeCallee(op, this.#graph.symbols);
    if (!this.#callees.has(op)) this.#callees.set(op, describeCallee(op, this.#graph.symbols));
    return this.#callees.get(op);
  }

  /** Charges the copy to the budget, which keeps functions that each call the next twice from doubling at each level. */
  #affords({ site, callee }: Choice): boolean {
    if (this.#graph.hasOneUse(callee.op) || (!callee.hasCalls && callee.size <= SMALL_CALLEE_SIZE)) return true;
    if (callee.size <= this.#budget) {
      this.#budget -= callee.size;
      return true;
    }
    if (!this.#hasWarned) {
      const message =
        "this call and maybe others are not inlined, because the program has grown as far as 'max-growth' allows";
      this.#run.report({ severity: "warning", location: site.call.location, message, notes: [] });
    }
    this.#hasWarned = true;
    return false;
  }

  #inline(caller: Operation, { site, callee }: Choice): CallSite[] {
    const isLastUse = this.#graph.hasOneUse(callee.op);
    const copiedCalls = inlineCall(site, callee);
    if (callee.usesSymbols) this.#graph.noteCopy(caller, callee.op);
    if (isLastUse) {
      this.#graph.erase(callee.op);
      this.#callees.delete(callee.op);
    }
    return copiedCalls;
  }

  #noteChange(op: Operation): void {
    this.#graph.update(op);
    this.#callees.delete(op);
  }
}
