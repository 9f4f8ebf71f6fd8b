// Prepares a function, analyses it, and sums up what its callers need to know.
import { type BufferAccess, type Operation, Rewriter, type Value } from "ods-ts";
import { eraseUnreachableBlocks } from "ods-ts/authoring";
import { Analysis } from "./analysis.js";
import { branchChannelsOf, type Channel, eraseChannels, findSoleValues, regionFlowOf } from "./channels.js";
import { type Place, resolveStorages, type Storage } from "./places.js";
import { carriesTensors, isIsolated, isTensor, type Operand, type Selection, Steps } from "./steps.js";

/** What a function is allowed to do, by the positions of its arguments and results. */
export interface Contract {
  mayWrite(argument: number): boolean;
  /** Otherwise the result is a new buffer. */
  mayReturnInPlace(result: number, argument: number): boolean;
}

/** What a function does. */
export interface Convention {
  readonly args: readonly Pick<BufferAccess, "reads" | "writes" | "keeps">[];
  /** For each result, the argument whose buffer holds it. Undefined if it is a new buffer, or no tensor. */
  readonly results: readonly (number | undefined)[];
}

export interface Plan {
  readonly root: Operation;
  readonly analysis: Analysis;
  readonly convention: Convention;
}

/** Erases the blocks that never run, and stops loops from carrying tensors that they never change. */
export function prepare(root: Operation, { isSelected }: Selection): void {
  const rewriter = new Rewriter(root.context);
  const forward = (all: readonly Channel[], owner?: Operation): void => {
    const channels = all.filter((each) => carriesTensors(each) && each.senders.every((use) => isSelected(use.owner)));
    const sole = [...findSoleValues(channels)].filter(
      ([{ receivers }, value]) => !owner?.contains(value.block?.parentOp) && receivers[0].type === value.type,
    );
    for (const [{ receivers }, value] of sole) for (const receiver of receivers) receiver.replaceAllUsesWith(value);
    eraseChannels(
      rewriter,
      sole.map(([channel]) => channel),
    );
  };
  const simplify = (op: Operation): void => {
    for (const region of op.regions) {
      for (const { operations } of region.blocks) {
        for (const inner of operations) if (inner.regions.length > 0 && !isIsolated(inner)) simplify(inner);
      }
      if (!region.hasOneBlock) forward(branchChannelsOf(region));
    }
    if (op !== root && op.operands.some(isTensor)) forward(regionFlowOf(op)?.channels ?? [], op);
  };
  for (const region of root.regions) eraseUnreachableBlocks(rewriter, region);
  simplify(root);
}

/** Changes nothing. With a contract, `root` is a function whose signature is converted. */
export function planBuffers(root: Operation, selection: Selection, alwaysCopies: boolean, contract?: Contract): Plan {
  const args = contract ? root.regions[0].entry.arguments : [];
  const writable = new Map<Value, boolean>(
    args.filter(isTensor).map((each) => [each, !!contract?.mayWrite(each.index)]),
  );
  const analysis = new Analysis(new Steps(root, selection, contract !== undefined), writable, alwaysCopies);
  const { placement, liveness } = analysis;
  const results = contract ? placeResults(analysis, args, contract) : [];
  const accessOf = (argument: Value): BufferAccess => {
    if (!isTensor(argument)) return {};
    const [{ lastWrite, isKept }] = placement.of(argument).place.storages;
    return { reads: liveness.readsOf(argument).length > 0, writes: lastWrite > 0, keeps: isKept };
  };
  return { root, analysis, convention: { args: args.map(accessOf), results } };
}

/** Finds the results that stay in an argument's buffer, and copies each other one unless it has an allocation to itself. */
function placeResults(
  { steps, placement }: Analysis,
  args: readonly Value[],
  contract: Contract,
): (number | undefined)[] {
  const placeOf = ({ use }: Operand): Place => placement.at(use).place.resolved;
  const free = new Map(args.flatMap((each, n) => (isTensor(each) ? [[placement.of(each).place, n] as const] : [])));
  const results: (number | undefined)[] = [];
  steps.returns.at(0)?.operands.forEach((operand, n) => {
    const argument = free.get(placeOf(operand));
    if (argument === undefined || !contract.mayReturnInPlace(operand.use.index, argument)) return;
    if (steps.returns.some(({ operands }) => placeOf(operands[n]) !== placeOf(operand))) return;
    free.delete(placeOf(operand));
    results[operand.use.index] = argument;
  });

  const own = new Set<Storage>();
  for (const { operands } of steps.returns) {
    const given = new Set<Storage>();
    for (const operand of operands) {
      if (results[operand.use.index] !== undefined) continue;
      const storages = resolveStorages(placement.at(operand.use).place.storages);
      if (storages.some((each) => given.has(each) || each.isKept) || mayBeForeign(storages, own))
        placement.copy(operand);
      else for (const storage of storages) given.add(storage);
    }
  }
  return results;
}

/** `own` remembers the storages that are known not to be. */
function mayBeForeign(storages: readonly Storage[], own: Set<Storage>): boolean {
  const reached = new Set(storages);
  for (const storage of reached) {
    if (storage.isForeign) return true;
    for (const source of storage.takenFrom) if (!own.has(source)) reached.add(source);
  }
  for (const storage of reached) own.add(storage);
  return false;
}
