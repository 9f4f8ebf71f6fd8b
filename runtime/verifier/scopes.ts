// Which values an op may use: dominance and isolation, in constant time for each operand.
import { DominanceInfo, hasSSADominance } from "../analysis/dominance.js";
import type { Block } from "../core/ir/block.js";
import type { Operation } from "../core/ir/operation.js";
import type { Region } from "../core/ir/region.js";
import { BlockArgument, type Use, type Value } from "../core/ir/value.js";
import { type DiagnosticError, hint, note } from "../core/syntax/index.js";

/** A region that the walk is inside, with its place there. */
export interface Scope {
  readonly outer: Scope | undefined;
  readonly owner: Operation;
  readonly regionIndex: number;
  readonly region: Region;
  readonly depth: number;
  /** The depth of the closest region that is isolated from above; 0 if there is none. */
  readonly isolatedDepth: number;
  block: Block;
  /** The op being checked, or the one around it. Undefined at the start of a block. */
  op: Operation | undefined;
}

export class Scopes {
  readonly #dominance = new DominanceInfo();
  /** By depth. */
  readonly #open: (Scope | undefined)[] = [undefined];

  /** Opens the regions around `op`, whose values the ops inside it may use. */
  openAround(op: Operation): Scope | undefined {
    const chain: Operation[] = [];
    for (let inner = op; inner.parentOp; inner = inner.parentOp) chain.push(inner);
    let scope: Scope | undefined;
    for (const inner of chain.reverse()) {
      const { parentOp, region, block } = inner;
      if (!parentOp || !region || !block) continue;
      scope = this.open(scope, parentOp, region.index);
      scope.block = block;
      scope.op = inner;
    }
    return scope;
  }

  /** The region must have a block. */
  open(outer: Scope | undefined, owner: Operation, regionIndex: number): Scope {
    const region = owner.regions[regionIndex];
    const depth = (region.depth = (outer?.depth ?? 0) + 1);
    const isolatedDepth = owner.info.isIsolated ? depth : (outer?.isolatedDepth ?? 0);
    const scope = { outer, owner, regionIndex, region, depth, isolatedDepth, block: region.entry, op: undefined };
    return (this.#open[depth] = scope);
  }

  close({ region, depth }: Scope): void {
    this.#open[depth] = undefined;
    if (region.first !== region.last) this.#dominance.invalidate(region);
  }

  /** The first operand that `op`, the current op of `scope`, may not use. */
  firstMisuse(op: Operation, scope: Scope): Use | undefined {
    const { block } = scope;
    for (let use = op.firstOperand; use; use = use.nextOperand) {
      const { definingOp } = use.current;
      if (definingOp && definingOp.owner === block && block.precedes(definingOp, op)) continue;
      if (this.#problem(use.current, scope)) return use;
    }
    return undefined;
  }

  misuseError({ owner, index, value }: Use, scope: Scope): DiagnosticError {
    const problem = this.#problem(value, scope);
    // MLIR points at the definition only for a use that it does not dominate.
    const pointAt = problem === NOT_DOMINATED ? note : hint;
    return owner.error(`operand #${index} ${problem}`, [pointAt(value.location, "it is defined here")]);
  }

  #problem(value: Value, scope: Scope): string | undefined {
    const { definingOp } = value;
    const block = definingOp ? definingOp.owner : blockWithArgument(value);
    if (!block) return DANGLING;
    const region = block.owner;
    const home = region === scope.region ? scope : region && this.#open[region.depth];
    if (!home || home.region !== region) return strayProblem(block, scope, this.#dominance);
    if (home.depth < scope.isolatedDepth) return isolationProblem(scope);
    const dominates =
      block === home.block
        ? !definingOp || (home.op && block.precedes(definingOp, home.op)) || !hasSSADominance(home.region)
        : block === home.region.first || this.#dominance.blockDominates(block, home.block);
    return dominates ? undefined : orderProblem(scope, this.#dominance);
  }
}

function blockWithArgument(value: Value): Block | undefined {
  return value instanceof BlockArgument && value.block.arguments[value.position] === value ? value.block : undefined;
}

/** Nothing runs in an unreachable block, so order means nothing there. */
function orderProblem({ block }: Scope, dominance: DominanceInfo): string | undefined {
  return dominance.isReachable(block) ? NOT_DOMINATED : undefined;
}

const NOT_DOMINATED = "does not dominate this use";
const DANGLING = "is a value that was erased, or is in no block";

function isolatedScope(scope: Scope): Scope | undefined {
  let outer: Scope | undefined = scope;
  while (outer && outer.depth !== scope.isolatedDepth) outer = outer.outer;
  return outer;
}

function isolationProblem(scope: Scope): string {
  return `comes from outside '${isolatedScope(scope)?.owner.name}', which is isolated from above`;
}

/** For a value of a region that is not around the use. */
function strayProblem(block: Block, scope: Scope, dominance: DominanceInfo): string | undefined {
  let top = block.parentOp;
  while (top?.parentOp) top = top.parentOp;
  if (!top?.contains(scope.owner)) return "is a value that was erased, or belongs to other IR";
  const isolated = isolatedScope(scope);
  if (isolated && !isolated.region.contains(block.region)) return isolationProblem(scope);
  return orderProblem(scope, dominance);
}
