// Where branches lead.
import { type Block, BlockArgument, type OpView, type Rewriter, type Value } from "ods-ts";
import { BranchOp } from "../../../generated/dialects/cf.js";

export interface Target {
  readonly dest: Block;
  readonly operands: readonly Value[];
}

export const targetOf = ({ dest, destOperands }: BranchOp): Target => ({ dest, operands: destOperands });

export const areSameTarget = (a: Target, b: Target): boolean =>
  a.dest === b.dest && a.operands.every((value, position) => value === b.operands[position]);

export function replaceWithJump(rewriter: Rewriter, op: OpView, { dest, operands }: Target): true {
  rewriter.replaceOp(op, BranchOp.create(rewriter, { dest, destOperands: operands }));
  return true;
}

/** The jump of a block that does nothing else, and whose arguments no later block uses. */
function forwardingJump(block: Block): BranchOp | undefined {
  const jump = block.first?.tryAs(BranchOp);
  if (!jump) return undefined;
  return block.arguments.every(({ uses }) => uses.every(({ owner }) => owner === jump.operation)) ? jump : undefined;
}

/** Whether unconditional jumps from `start` go on for ever. */
function leadsIntoCycle(start: Block): boolean {
  const seen = new Set<Block>();
  for (let block: Block | undefined = start; block; block = block.last?.tryAs(BranchOp)?.dest) {
    if (seen.has(block)) return true;
    seen.add(block);
  }
  return false;
}

/** Where a branch to `target` goes next, by the jump that its block holds. */
function through({ dest, operands }: Target, jump: BranchOp): Target {
  const passOn = (value: Value): Value =>
    value instanceof BlockArgument && value.block === dest ? operands[value.index] : value;
  return { dest: jump.dest, operands: jump.destOperands.map(passOn) };
}

/** Many branches may enter a chain of forwarding blocks. One longer than this is cut short for them all at once. */
const LONG_CHAIN = 16;

/**
 * Where a branch ends up after the blocks that only forward it. If there are none, it gives `target` itself and
 * changes nothing.
 */
export function skipForwarding<T extends Target>(rewriter: Rewriter, target: T): T {
  const chain: BranchOp[] = [];
  const first = forwardingJump(target.dest);
  if (!first || leadsIntoCycle(target.dest)) return target;
  for (let jump: BranchOp | undefined = first; jump; jump = forwardingJump(jump.dest)) chain.push(jump);
  if (chain.length <= LONG_CHAIN) return { ...target, ...chain.reduce<Target>(through, target) };
  chain.reduceRight((later, jump) => {
    const { dest, operands } = through(targetOf(jump), later);
    rewriter.modifyOpInPlace(jump, () => ([jump.dest, jump.destOperands] = [dest, operands]));
    return jump;
  });
  return { ...target, ...through(target, first) };
}
