// Blocks that do the same become one. Where they use different outside values, the branches to it pass those.
import type { Block, Edge } from "../core/ir/block.js";
import type { Region } from "../core/ir/region.js";
import type { Rewriter } from "../core/ir/rewriter.js";
import type { Use, Value } from "../core/ir/value.js";
import { dropBranchOperands, operandsAlong } from "./branches.js";
import { haveSameShape, OperationHasher } from "./equivalence.js";

interface Candidate {
  readonly block: Block;
  /** Blocks that can be merged have the same key. */
  readonly key: string;
  /** The operands that are defined outside the block, in order. */
  readonly outsideUses: readonly Use[];
}

/** Undefined for a block that has regions in it, or whose values other blocks use. */
function describeBlock(block: Block, hasher: OperationHasher): Candidate | undefined {
  const { operations } = block;
  if (block.isEntry || operations.some((op) => op.regions.some((region) => !region.isEmpty))) return undefined;
  const values: Value[] = [...block.arguments, ...operations.flatMap((op) => op.results)];
  if (values.some((value) => value.uses.some(({ owner }) => owner.block !== block))) return undefined;
  const positions = new Map(values.map((value, position) => [value, position]));
  const uses = operations.flatMap((op) => op.operandUses);
  const key = [
    block.successors.map((successor) => hasher.idOf(successor)),
    block.arguments.map(({ type }) => type.uniqueId),
    operations.map((op) => hasher.hashShape(op)),
    uses.map(({ value }) => positions.get(value) ?? `:${value.type.uniqueId}`),
  ].join(";");
  return { block, key, outsideUses: uses.filter(({ value }) => !positions.has(value)) };
}

/** A terminator cannot pass its own result. */
const canBePassed = ({ value }: Use, block: Block): boolean =>
  !value.definingOp?.outgoingEdges.some(({ target }) => target === block);

function canMerge(leader: Candidate, other: Candidate): boolean {
  const [ops, otherOps] = [leader.block.operations, other.block.operations];
  const otherSuccessors = other.block.successors;
  return (
    ops.every((op, index) => haveSameShape(op, otherOps[index])) &&
    leader.block.successors.every((successor, index) => successor === otherSuccessors[index]) &&
    leader.outsideUses.every((use, index) => {
      const otherUse = other.outsideUses[index];
      return use.value === otherUse.value || (canBePassed(use, leader.block) && canBePassed(otherUse, other.block));
    })
  );
}

/** The sets of two or more blocks that could become one. */
function findGroups(blocks: Iterable<Block>): Candidate[][] {
  const hasher = new OperationHasher();
  const byKey = new Map<string, Candidate[][]>();
  for (const block of blocks) {
    const candidate = describeBlock(block, hasher);
    if (!candidate) continue;
    const groups = byKey.get(candidate.key) ?? [];
    const group = groups.find(([leader]) => canMerge(leader, candidate));
    if (group) group.push(candidate);
    else groups.push([candidate]);
    byKey.set(candidate.key, groups);
  }
  return [...byKey.values()].flat().filter((group) => group.length > 1);
}

function merge(rewriter: Rewriter, group: readonly Candidate[]): boolean {
  const [leader, ...others] = group;
  const differing = [...leader.outsideUses.entries()].filter(([index, { value }]) =>
    others.some(({ outsideUses }) => outsideUses[index].value !== value),
  );
  const canPass = (edge: Edge): boolean => operandsAlong(edge) !== undefined;
  if (differing.length > 0 && !group.every(({ block }) => block.incomingEdges.every(canPass))) return false;

  // One argument serves all the operands that have the same value in each of the blocks.
  const numbers = new Map<Value, number>();
  const numberOf = (value: Value): number => numbers.get(value) ?? numbers.set(value, numbers.size).size - 1;
  const added = new Map<string, { readonly argument: Value; readonly sources: readonly Value[] }>();
  for (const [index, use] of differing) {
    const sources = group.map(({ outsideUses }) => outsideUses[index].value);
    const key = sources.map(numberOf).join();
    const entry = added.get(key) ?? { argument: leader.block.addArgument(use.value.type, use.value.location), sources };
    added.set(key, entry);
    rewriter.modifyOpInPlace(use.owner, () => use.set(entry.argument));
  }
  group.forEach(({ block }, member) => {
    const values = Array.from(added.values(), ({ sources }) => sources[member]);
    if (values.length === 0) return;
    for (const edge of block.incomingEdges) {
      rewriter.modifyOpInPlace(edge.owner, () => operandsAlong(edge)?.forwarded.append(...values));
    }
  });
  for (const { block } of others) {
    rewriter.redirectBranches(block, leader.block);
    rewriter.eraseBlock(block);
  }
  return true;
}

export function mergeIdenticalBlocks(rewriter: Rewriter, region: Region): boolean {
  let changed = false;
  for (let again = true; again;) {
    again = false;
    const positions = new Map(region.blocks.map((block, position) => [block, position]));
    const inOrder = (a: Block, b: Block): number => (positions.get(a) ?? 0) - (positions.get(b) ?? 0);
    // A merge mostly enables others among the predecessors, so long chains need no round over the region for each link.
    for (let blocks = region.blocks; blocks.length > 1;) {
      const leaders: Block[] = [];
      for (const found of findGroups(blocks)) {
        // An earlier merge may have given some of these blocks' branches more operands.
        const groups = leaders.length === 0 ? [found] : findGroups(found.map(({ block }) => block));
        for (const group of groups) if (merge(rewriter, group)) leaders.push(group[0].block);
      }
      again ||= leaders.length > 0;
      blocks = [...new Set(leaders.flatMap((leader) => leader.predecessors))].sort(inOrder);
    }
    changed ||= again;
  }
  return changed;
}

/** Replaces each argument for which all branches pass the same value by that value. */
export function eraseRedundantArguments(rewriter: Rewriter, block: Block): boolean {
  if (block.arguments.length === 0 || !block.hasPredecessors) return false;
  const passed = block.incomingEdges.map((edge): (Value | undefined)[] => {
    const operands = operandsAlong(edge);
    return operands ? [...new Array<undefined>(operands.producedCount ?? 0), ...operands.forwarded.values] : [];
  });
  const redundant = new Set<number>();
  const replaced = new Map<Value, Value>();
  const current = (value: Value | undefined): Value | undefined => (value && replaced.get(value)) ?? value;
  for (const argument of block.arguments) {
    const common = current(passed[0][argument.index]);
    if (!common || common === argument || common.type !== argument.type) continue;
    if (passed.some((values) => current(values[argument.index]) !== common)) continue;
    rewriter.replaceAllUsesWith(argument, common);
    replaced.set(argument, common);
    redundant.add(argument.index);
  }
  if (redundant.size === 0) return false;
  dropBranchOperands(rewriter, block, (index) => redundant.has(index));
  block.eraseArguments(({ index }) => redundant.has(index));
  return true;
}
