// Simplifies the values that pass into, between and out of the regions of an op.
import {
  BlockArgument,
  type OpClass,
  OperandRange,
  type OpView,
  pattern,
  type RewritePattern,
  type Rewriter,
  type Value,
} from "ods-ts";
import { eraseResults } from "ods-ts/authoring";
import { YieldOp } from "../../../generated/dialects/scf.js";
import { isDefinedIn } from "./rewriting.js";

/**
 * A way that values take through an op, such as from the initial values and the yield of a loop to its block arguments
 * and results. All its lists have one length, and a sender's value may arrive at the same position of any receiver.
 */
export interface Channel {
  readonly senders: readonly (readonly [owner: OpView, operands: OperandRange])[];
  /** Each is the results of the op, or arguments of one block. */
  readonly receivers: readonly (readonly Value[])[];
}

export const yieldSender = (op: YieldOp): Channel["senders"][number] => [op, OperandRange.of(op, "results")];

/** The channel of an op whose regions all yield to its results. */
export function yieldsToResults({ operation }: OpView): Channel[] {
  if (operation.results.length === 0) return [];
  const yields = operation.regions.flatMap(({ blocks }) => blocks.flatMap(({ last }) => last?.tryAs(YieldOp) ?? []));
  return yields.length === 0 ? [] : [{ senders: yields.map(yieldSender), receivers: [operation.results] }];
}

/** For each position, what each sender has there. */
function sentValues({ senders }: Channel): Value[][] {
  const lists = senders.map(([, operands]) => operands.values);
  return lists[0].map((_, position) => lists.map((list) => list[position]));
}

/** The origin of a receiver that more than one value can reach. */
const MIXED = Symbol("mixed");

/** The values that reach each receiver, looking through other receivers. An origin changes at most twice. */
function findOrigins(channels: readonly Channel[]): Map<Value, Value | typeof MIXED> {
  const feeds = new Map<Value, Value[]>();
  for (const channel of channels) {
    sentValues(channel).forEach((sources, position) => {
      for (const source of sources) {
        const fed = feeds.get(source) ?? [];
        for (const list of channel.receivers) fed.push(list[position]);
        feeds.set(source, fed);
      }
    });
  }
  const receivers = new Set<Value>();
  for (const channel of channels) for (const list of channel.receivers) for (const value of list) receivers.add(value);
  const origins = new Map<Value, Value | typeof MIXED>();
  const pending = [...feeds.keys()].filter((source) => !receivers.has(source));
  for (let source = pending.pop(); source; source = pending.pop()) {
    const arriving = origins.get(source) ?? source;
    for (const receiver of feeds.get(source) ?? []) {
      const earlier = origins.get(receiver);
      if (earlier === arriving || earlier === MIXED) continue;
      origins.set(receiver, earlier ? MIXED : arriving);
      pending.push(receiver);
    }
  }
  return origins;
}

/** The usual case, which needs no search: at every position, two different values come from outside the channels. */
function isPlainlyMixed({ operation }: OpView, channel: Channel): boolean {
  const mayBeReceiver = (value: Value): boolean => (value.definingOp ?? value.block?.parentOp) === operation;
  return sentValues(channel).every(
    (sources) => !sources.some(mayBeReceiver) && sources.some((source) => source !== sources[0]),
  );
}

function forwardInvariants(op: OpView, channels: readonly Channel[], rewriter: Rewriter): boolean {
  if (channels.every((channel) => isPlainlyMixed(op, channel))) return false;
  let changed = false;
  for (const [receiver, origin] of findOrigins(channels)) {
    if (origin === MIXED || !receiver.hasUses || isDefinedIn(origin, op)) continue;
    rewriter.replaceAllUsesWith(receiver, origin);
    changed = true;
  }
  return changed;
}

/** Two positions at which every sender has equal values are received alike, so the first can serve for both. */
function mergeDuplicates(_op: OpView, channels: readonly Channel[], rewriter: Rewriter): boolean {
  if (channels.every(({ receivers }) => receivers[0].length < 2)) return false;
  let changed = false;
  const numbers = new Map<Value, number>();
  const numberOf = (value: Value): number => numbers.get(value) ?? numbers.set(value, numbers.size).size - 1;
  for (const channel of channels) {
    const firstPositions = new Map<string, number>();
    sentValues(channel).forEach((sources, position) => {
      const key = sources.map(numberOf).join();
      const first = firstPositions.get(key);
      if (first === undefined) return void firstPositions.set(key, position);
      for (const list of channel.receivers) {
        changed ||= list[position].hasUses;
        rewriter.replaceAllUsesWith(list[position], list[first]);
      }
    });
  }
  return changed;
}

function dropUnreceived(op: OpView, channels: readonly Channel[], rewriter: Rewriter): boolean {
  if (channels.every(({ receivers }) => receivers[0].every(({ hasUses }) => hasUses))) return false;
  const dropped = new Set<Value>();
  for (const { senders, receivers } of channels) {
    const isUnused = receivers[0].map((_, position) => receivers.every((list) => !list[position].hasUses));
    if (!isUnused.includes(true)) continue;
    for (const list of receivers) list.forEach((receiver, position) => isUnused[position] && dropped.add(receiver));
    for (const [owner, operands] of senders) {
      rewriter.modifyOpInPlace(owner, () => operands.assign(operands.values.filter((_, at) => !isUnused[at])));
    }
  }
  if (dropped.size === 0) return false;
  const blocks = new Set([...dropped].flatMap((value) => (value instanceof BlockArgument ? value.block : [])));
  for (const block of blocks) rewriter.modifyOpInPlace(op, () => block.eraseArguments((value) => dropped.has(value)));
  const { results } = op.operation;
  if (results.some((result) => dropped.has(result))) eraseResults(rewriter, op, (at) => dropped.has(results[at]));
  return true;
}

export function channelPatterns<Op extends OpView>(
  root: OpClass<Op>,
  channelsOf: (op: Op) => readonly Channel[],
): RewritePattern[] {
  return [forwardInvariants, mergeDuplicates, dropUnreceived].map((simplify) =>
    pattern(
      root,
      (op, rewriter) => {
        const channels = channelsOf(op);
        return channels.length > 0 && simplify(op, channels, rewriter);
      },
      { name: simplify.name },
    ),
  );
}
