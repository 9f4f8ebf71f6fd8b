import type { Operation } from "../core/ir/operation.js";
import type { Analyses, Analysis } from "../core/ir/pass.js";
import { declaredNameOf } from "../core/types/display.js";

interface Entry {
  readonly result: object;
  /** The analyses that it has asked for. It may hold on to them, so it goes when one of them does. */
  readonly sources: ReadonlySet<Analysis>;
}

/** The analyses of an op that a pipeline runs on. The caches form a tree, as the ops do. */
export class AnalysisCache implements Analyses {
  readonly #op: Operation;
  readonly #parent: AnalysisCache | undefined;
  readonly #children = new Map<Operation, AnalysisCache>();
  readonly #entries = new Map<Analysis, Entry>();
  readonly #beingMade = new Set<Analysis>();

  constructor(op: Operation, parent?: AnalysisCache) {
    this.#op = op;
    this.#parent = parent;
  }

  /** The cache of an op directly inside. */
  nested(op: Operation): AnalysisCache {
    let child = this.#children.get(op);
    if (!child) this.#children.set(op, (child = new AnalysisCache(op, this)));
    return child;
  }

  get<Result extends object>(analysis: Analysis<Result>): Result {
    const cached = this.getCached(analysis);
    if (cached) return cached;
    if (this.#beingMade.has(analysis))
      throw this.#op.error(`has an analysis, '${declaredNameOf(analysis)}', that needs itself`);
    const sources = new Set<Analysis>();
    this.#beingMade.add(analysis);
    try {
      const result = new analysis(this.#op, this.#recordingInto(sources));
      this.#entries.set(analysis, { result, sources });
      return result;
    } finally {
      this.#beingMade.delete(analysis);
    }
  }

  getCached<Result extends object>(analysis: Analysis<Result>): Result | undefined {
    // An entry is only ever filed under the class that made it.
    return this.#entries.get(analysis)?.result as Result | undefined;
  }

  invalidate(...analyses: readonly Analysis[]): void {
    this.keepOnly((analysis) => analyses.length > 0 && !analyses.includes(analysis));
  }

  /** A change inside the op bears on the analyses of the ops within it and around it too, but not of those beside it. */
  keepOnly(isKept: (analysis: Analysis) => boolean): void {
    this.#forgetWithin(isKept);
    for (let outer = this.#parent; outer; outer = outer.#parent) outer.#forgetOwn(isKept);
  }

  #forgetWithin(isKept: (analysis: Analysis) => boolean): void {
    this.#forgetOwn(isKept);
    for (const [op, child] of this.#children) {
      child.#forgetWithin(isKept);
      if (op.parentOp !== this.#op || child.#entries.size + child.#children.size === 0) this.#children.delete(op);
    }
  }

  #forgetOwn(isKept: (analysis: Analysis) => boolean): void {
    const entries = this.#entries;
    for (let before = Infinity; entries.size < before;) {
      before = entries.size;
      for (const [analysis, { sources }] of entries) {
        if (!isKept(analysis) || [...sources].some((source) => !entries.has(source))) entries.delete(analysis);
      }
    }
  }

  #recordingInto(sources: Set<Analysis>): Analyses {
    const record = <Result>(analysis: Analysis, result: Result): Result => {
      if (result) sources.add(analysis);
      return result;
    };
    return {
      get: (analysis) => record(analysis, this.get(analysis)),
      getCached: (analysis) => record(analysis, this.getCached(analysis)),
      invalidate: (...analyses) => this.invalidate(...analyses),
    };
  }
}
