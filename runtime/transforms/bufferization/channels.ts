// The ways that values take between blocks, and into and out of regions, as the control-flow interfaces describe them.
import {
  type Block,
  BlockArgument,
  DenseArrayAttr,
  type Operation,
  type Region,
  type RegionSuccessor,
  type Rewriter,
  type Use,
  type Value,
} from "ods-ts";
import { describedRegionBranch, eraseResults } from "ods-ts/authoring";
import {
  BranchOpInterface,
  LoopLikeOpInterface,
  type RegionBranchOpInterface,
  RegionBranchTerminatorOpInterface,
} from "ods-ts/interfaces";

/** Any of the senders may arrive at any of the receivers, as a loop's init and yield do at its argument and result. */
export interface Channel {
  readonly senders: Use[];
  readonly receivers: Value[];
}

export interface RegionFlow {
  readonly channels: readonly Channel[];
  /** Whether exactly one region runs, once. */
  readonly picksOneRegion: boolean;
  /** Whether a region may run after another, or after itself. */
  readonly repeats: boolean;
}

/** A loop's description as a region branch may leave out the ways that its trip count rules out. */
function countedLoopChannels(op: Operation): Channel[] | undefined {
  const loop = op.tryAs(LoopLikeOpInterface);
  const [yielded, results] = [loop?.getYieldedValuesMutable(), loop?.getLoopResults()];
  if (!loop || !yielded || !results) return undefined;
  const args = loop.getRegionIterArgs();
  return loop.getInitsMutable().map((init, n) => ({ senders: [init, yielded[n]], receivers: [args[n], results[n]] }));
}

/** The interface gives values. They are a run of the operands, and the last such run if there are several. */
function entryUses(branch: RegionBranchOpInterface, successor: RegionSuccessor): Use[] {
  const [uses, values] = [branch.operation.operandUses, branch.getEntrySuccessorOperands(successor)];
  const start = uses.findLastIndex((_, at) => values.every((value, n) => uses.at(at + n)?.value === value));
  return uses.slice(start, start + values.length);
}

/** Undefined for an op that does not describe how its regions run. */
export function regionFlowOf(op: Operation): RegionFlow | undefined {
  const branch = op.regions.length > 0 ? describedRegionBranch(op) : undefined;
  if (!branch) return undefined;
  const counted = countedLoopChannels(op);
  if (counted) return { channels: counted, picksOneRegion: false, repeats: true };

  const found = new Map<Use | Value, Channel>();
  const connect = (sender: Use, receiver: Value): void => {
    const channel = found.get(receiver) ?? found.get(sender) ?? { senders: [], receivers: [] };
    const other = found.get(sender) ?? { senders: [sender], receivers: [] };
    if (!found.has(receiver)) found.set(receiver, channel).get(receiver)?.receivers.push(receiver);
    if (other === channel) return;
    channel.senders.push(...other.senders);
    channel.receivers.push(...other.receivers);
    for (const each of [...other.senders, ...other.receivers]) found.set(each, channel);
  };
  const follow = (from: RegionBranchTerminatorOpInterface | undefined): RegionSuccessor[] => {
    const successors: RegionSuccessor[] = [];
    branch.getSuccessorRegions(from?.operation ?? "parent", successors);
    for (const successor of successors) {
      const senders = from ? from.getMutableSuccessorOperands(successor).uses : entryUses(branch, successor);
      const receivers = branch.getSuccessorInputs(successor);
      senders.slice(0, receivers.length).forEach((sender, n) => connect(sender, receivers[n]));
    }
    return successors;
  };
  const maySkip = follow(undefined).includes("parent");
  const exits = op.regions.flatMap(({ blocks }) =>
    blocks.flatMap(({ last }) => last?.tryAs(RegionBranchTerminatorOpInterface) ?? []),
  );
  const repeats = exits.flatMap(follow).some((successor) => successor !== "parent") || op.is(LoopLikeOpInterface);
  return { channels: [...new Set(found.values())], picksOneRegion: !maySkip && !repeats, repeats };
}

/** One channel for each argument after the entry block, unless a branch to it does not say what it passes. */
export function branchChannelsOf(region: Region): Channel[] {
  return region.blocks.slice(1).flatMap((block) => {
    if (block.arguments.length === 0) return [];
    const passed = block.incomingEdges.map(({ owner, index }) => {
      const operands = owner.tryAs(BranchOpInterface)?.getSuccessorOperands(index);
      return operands && !operands.producedCount ? operands.forwarded.uses : [];
    });
    if (passed.some(({ length }) => length !== block.arguments.length)) return [];
    return block.arguments.map((argument, n) => ({ senders: passed.map((uses) => uses[n]), receivers: [argument] }));
  });
}

const SEVERAL = Symbol("several");

/**
 * The channels that only one thing can reach, with that thing. It looks through channels that feed each other, for
 * which `channelOf` tells whose receiver a source is.
 */
export function findSoleSources<Source>(
  channels: readonly Channel[],
  sourceOf: (sender: Use) => Source,
  channelOf: (source: Source) => Channel | undefined,
): Map<Channel, Source> {
  const fed = new Map(channels.map((channel): [Channel, Channel[]] => [channel, []]));
  const arriving: [Channel, Source | typeof SEVERAL][] = [];
  for (const channel of channels) {
    for (const source of channel.senders.map(sourceOf)) {
      const feeder = channelOf(source);
      const targets = feeder && fed.get(feeder);
      if (targets) targets.push(channel);
      else arriving.push([channel, source]);
    }
  }
  const states = new Map<Channel, Source | typeof SEVERAL>();
  for (let next = arriving.pop(); next; next = arriving.pop()) {
    const [channel, source] = next;
    const earlier = states.get(channel);
    if (earlier === source || earlier === SEVERAL) continue;
    const state = earlier === undefined ? source : SEVERAL;
    states.set(channel, state);
    for (const target of fed.get(channel) ?? []) arriving.push([target, state]);
  }
  const sole = new Map<Channel, Source>();
  for (const [channel, state] of states) if (state !== SEVERAL) sole.set(channel, state);
  return sole;
}

/** The same, where the sources are the values that are sent. */
export function findSoleValues(channels: readonly Channel[]): Map<Channel, Value> {
  const byReceiver = new Map(channels.flatMap((channel) => channel.receivers.map((each) => [each, channel] as const)));
  return findSoleSources(
    channels,
    ({ value }) => value,
    (value) => byReceiver.get(value),
  );
}

const SEGMENT_SIZES = "operandSegmentSizes";

/** `resize` is given the range of positions of each operand group, and gives its new size. */
function resizeGroups(op: Operation, resize: (start: number, end: number, isLast: boolean) => number): void {
  const stored = op.attribute(SEGMENT_SIZES);
  if (!(stored instanceof DenseArrayAttr)) return;
  let end = 0;
  const old = stored.numbers;
  const sizes = old.map((size, group) => resize(end, (end += size), group === old.length - 1));
  op.setAttribute(SEGMENT_SIZES, DenseArrayAttr.get(stored.elementType, sizes));
}

/** Adds a value to those that a region branch, or the terminator of one of its regions, passes on. */
export function appendSender(op: Operation, value: Value): void {
  resizeGroups(op, (start, end, isLast) => end - start + Number(isLast));
  op.setOperands([...op.operands, value]);
}

function eraseSenders(op: Operation, erased: ReadonlySet<Use>): void {
  const kept = (uses: readonly Use[]): Value[] => uses.filter((use) => !erased.has(use)).map(({ value }) => value);
  const branch = op.tryAs(BranchOpInterface);
  if (branch) {
    const ranges = op.outgoingEdges.map(({ index }) => branch.getSuccessorOperands(index).forwarded);
    const lists = ranges.map(({ uses }) => kept(uses));
    ranges.forEach((range, index) => range.assign(lists[index]));
  } else {
    const uses = op.operandUses;
    resizeGroups(op, (start, end) => kept(uses.slice(start, end)).length);
    op.setOperands(kept(uses));
  }
}

/** Takes channels out of their ops. Nothing but their own senders may use their receivers. */
export function eraseChannels(rewriter: Rewriter, channels: readonly Channel[]): void {
  const senders = new Set(channels.flatMap((channel) => channel.senders));
  const receivers = new Set(channels.flatMap((channel) => channel.receivers));
  for (const op of new Set(Array.from(senders, ({ owner }) => owner))) eraseSenders(op, senders);
  for (const owner of new Set(Array.from(receivers, ownerOf))) {
    if (owner && "arguments" in owner) {
      owner.eraseArguments((argument) => receivers.has(argument));
    } else if (owner) {
      const { results } = owner;
      rewriter.setInsertionPoint(owner);
      eraseResults(rewriter, owner.view, (position) => receivers.has(results[position]));
    }
  }
}

const ownerOf = (value: Value): Block | Operation | undefined =>
  value instanceof BlockArgument ? value.block : value.definingOp;
