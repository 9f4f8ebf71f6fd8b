// Ops and block arguments that nothing needs, even where they use each other in a cycle.
import type { Block, Edge } from "../core/ir/block.js";
import { newStamp, type Operation } from "../core/ir/operation.js";
import type { Region } from "../core/ir/region.js";
import type { Rewriter } from "../core/ir/rewriter.js";
import { BlockArgument, type Use, type Value } from "../core/ir/value.js";
import { dropBranchOperands, operandsAlong } from "./branches.js";
import { isErasableIfUnused } from "./effects.js";

/** Assumes that every erasable op and block argument is dead, then revives those that the other ops need. */
class Liveness {
  readonly deadOps: readonly Operation[];
  readonly deadArguments = new Set<BlockArgument>();
  /** What each edge passes, by the index of the argument that receives it. */
  readonly #passed = new Map<Edge, readonly (Use | undefined)[]>();
  readonly #needed: Value[] = [];
  readonly #essentialOps: Operation[] = [];
  readonly #erasableOps: Operation[] = [];
  /** The stamp that marks an erasable op until it turns out to be needed. */
  readonly #unneededStamp = newStamp();

  constructor(scope: Region) {
    this.#survey(scope);
    for (const op of this.#essentialOps) this.#needOperands(op);
    for (let value = this.#needed.pop(); value; value = this.#needed.pop()) {
      const op = value.definingOp;
      if (op?.stamp === this.#unneededStamp) this.#needOperands(op);
      else if (!op && value instanceof BlockArgument && this.deadArguments.delete(value)) this.#needSources(value);
    }
    this.deadOps = this.#erasableOps.filter(({ stamp }) => stamp === this.#unneededStamp);
  }

  #survey(region: Region): void {
    for (let block = region.first; block; block = block.next) {
      // The op around the region decides what its entry block receives.
      if (!block.isEntry) for (const argument of block.arguments) this.deadArguments.add(argument);
      for (let op = block.first; op; op = op.next) {
        const isErasable = isErasableIfUnused(op);
        if (isErasable) op.stamp = this.#unneededStamp;
        (isErasable ? this.#erasableOps : this.#essentialOps).push(op);
        if (op.regions.length > 0 && !op.info.isIsolated) for (const inner of op.regions) this.#survey(inner);
      }
    }
  }

  /** An operand that is only passed on is needed if the argument that receives it is. */
  #needOperands(op: Operation): void {
    op.stamp = 0;
    const passesValues =
      op.outgoingEdges.length > 0 && op.outgoingEdges.some(({ target }) => target.arguments.length > 0);
    const passedOn = passesValues ? new Set<Use | undefined>() : undefined;
    for (const edge of op.outgoingEdges) {
      const passed = this.#passedAlong(edge);
      for (const use of passed) passedOn?.add(use);
      for (const argument of edge.target.arguments) if (!passed[argument.index]) this.#needed.push(argument);
    }
    for (let use = op.firstOperand; use; use = use.nextOperand) if (!passedOn?.has(use)) this.#needed.push(use.value);
  }

  #needSources({ block, index }: BlockArgument): void {
    for (let edge = block.firstEdge; edge; edge = edge.next) {
      const use = this.#passedAlong(edge)[index];
      if (use) this.#needed.push(use.value);
    }
  }

  #passedAlong(edge: Edge): readonly (Use | undefined)[] {
    if (edge.target.arguments.length === 0) return [];
    let uses = this.#passed.get(edge);
    if (!uses) {
      const passed = operandsAlong(edge);
      uses = passed ? [...new Array<undefined>(passed.producedCount ?? 0), ...passed.forwarded.uses] : [];
      this.#passed.set(edge, uses);
    }
    return uses;
  }
}

/** True if an op was erased. As in MLIR, erased arguments alone do not count, so they start no further iteration. */
export function eraseDeadValues(rewriter: Rewriter, scope: Region): boolean {
  const { deadOps, deadArguments } = new Liveness(scope);
  if (deadOps.length === 0 && deadArguments.size === 0) return false;
  const blocks = new Set<Block>(Array.from(deadArguments, ({ block }) => block));
  for (const block of blocks) dropBranchOperands(rewriter, block, (index) => deadArguments.has(block.arguments[index]));
  for (const op of deadOps) op.dropReferences();
  // An op comes before those inside it, which go with it.
  for (const op of deadOps) if (op.block) rewriter.eraseOp(op);
  for (const block of blocks) block.eraseArguments((argument) => deadArguments.has(argument));
  return deadOps.length > 0;
}
