import { DataLayout, type Operation, type PassFactory } from "ods-ts";
import { PromotableAllocationOpInterface } from "ods-ts/interfaces";
import { Mem2Reg, type Mem2RegOptions } from "../../../generated/passes/mem2reg.js";
import { ControlFlow } from "./control-flow.js";
import { planPromotion } from "./plan.js";
import { promote } from "./promote.js";

/**
 * A chain of pointers, each stored in the next slot, takes a round for every link. After this many rounds, an allocator
 * waits for its blockers to be erased, or for all others to be stuck too, before it is analyzed again.
 */
const EXHAUSTIVE_ROUNDS = 8;

interface Candidate {
  readonly allocator: PromotableAllocationOpInterface;
  readonly layout: DataLayout;
  /** The ops for which its slots were last refused. */
  blockers: Operation[] | undefined;
}

const isInPlace = (op: Operation): boolean => op.block !== undefined;

class PromotionRounds {
  readonly #flow = new ControlFlow();
  #candidates: Candidate[];

  constructor(candidates: Candidate[]) {
    this.#candidates = candidates;
  }

  run(): void {
    let count = 0;
    while ((count >= EXHAUSTIVE_ROUNDS && this.#runRound(false)) || this.#runRound(true)) count++;
  }

  /** Promotes the first promotable slot of each allocator. False if there was none. */
  #runRound(isExhaustive: boolean): boolean {
    let changed = false;
    const remaining: Candidate[] = [];
    for (const candidate of this.#candidates) {
      const waits = !isExhaustive && candidate.blockers?.every(isInPlace);
      const next = waits ? candidate : this.#attempt(candidate);
      if (next) remaining.push(next);
      if (next !== candidate) changed = true;
    }
    this.#candidates = remaining;
    return changed;
  }

  /** Gives the candidate back if it is refused, and otherwise the one that takes its place, if any. */
  #attempt(candidate: Candidate): Candidate | undefined {
    const { allocator, layout } = candidate;
    // A hook may have erased or rebuilt it on behalf of another slot.
    if (!isInPlace(allocator.operation)) return undefined;
    candidate.blockers = [];
    for (const slot of allocator.getPromotableSlots()) {
      if (!slot.ptr.hasUses) continue;
      const verdict = planPromotion(slot, this.#flow, layout);
      if (!("blocker" in verdict)) {
        const successor = promote(allocator, verdict, this.#flow, layout);
        return successor && { allocator: successor, layout, blockers: undefined };
      }
      if (verdict.blocker) candidate.blockers.push(verdict.blocker);
    }
    return candidate;
  }
}

/** No slot reaches into an isolated op, so each is finished by itself, while it is in the processor's cache. */
function promoteInside(scope: Operation, layoutOfScope: DataLayout): void {
  const candidates: Candidate[] = [];
  const visit = (op: Operation, layout: DataLayout): void => {
    for (const region of op.regions) {
      for (let block = region.first; block; block = block.next) {
        for (let inner = block.first; inner; inner = inner.next) {
          if (inner.regions.length > 0) {
            const visitInner = inner.hasTrait("IsIsolatedFromAbove") ? promoteInside : visit;
            visitInner(inner, layout.inside(inner));
          }
          const allocator = inner.tryAs(PromotableAllocationOpInterface);
          if (allocator) candidates.push({ allocator, layout, blockers: undefined });
        }
      }
    }
  };
  visit(scope, layoutOfScope);
  if (candidates.length > 0) new PromotionRounds(candidates).run();
}

/** Replaces memory that is only loaded and stored by SSA values. */
export const mem2reg: PassFactory<Mem2RegOptions> = /* @__PURE__ */ Mem2Reg.implement((scope) =>
  promoteInside(scope, DataLayout.of(scope)),
);
