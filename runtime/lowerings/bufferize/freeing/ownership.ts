// Follows the owner of each buffer through a function.
//
// Wherever a memref is passed to a block, a region or a result, a flag goes along that tells whether its owner does too.
// A block frees what it owns after the last use, or hands it to a value that leaves the block.
import { Block, Builder, type Operation, type Region, type Use, type Value } from "ods-ts";
import { reversePostorder } from "ods-ts/authoring";
import { BranchOp } from "ods-ts/dialects/cf";
import { ReturnOp } from "ods-ts/dialects/func";
import { BranchOpInterface } from "ods-ts/interfaces";
import {
  appendSender,
  appendTo,
  type Buffer,
  type Channel,
  isIsolated,
  regionFlowOf,
} from "../../../transforms/bufferization/index.js";
import { both, compareAllocations, type Condition, either } from "../conditions.js";
import { asBuffer } from "../sizes.js";
import { type Aliases, isBuffer } from "./aliases.js";
import type { Flags } from "./flags.js";
import { Lifetimes } from "./lifetimes.js";
import { type Owner, Schedule } from "./owners.js";

export interface Managed {
  readonly aliases: Aliases;
  /** The buffers to free. */
  readonly allocations: ReadonlySet<Value>;
  /** The memrefs that may lie in one of those. Two that may lie in the same have the same family. */
  readonly families: ReadonlyMap<Value, Value>;
  isOwnedResult(returned: Use): boolean;
}

/** What the terminators of one op's regions have to do. */
interface Exits {
  readonly channels: readonly Channel[];
  /** By family, the owners from outside the op that its results may depend on. */
  readonly borrowed: Map<Value | undefined, Set<Owner>>;
}

const noExits = (): Exits => ({ channels: [], borrowed: new Map() });

export class Ownership {
  readonly #managed: Managed;
  readonly #flags: Flags;
  readonly #builder: Builder;
  readonly #lifetimes: Lifetimes;
  readonly #ownersOf = new Map<Value, readonly Owner[]>();
  readonly #flagOf = new Map<Value, Condition>();

  constructor(func: Operation, managed: Managed, flags: Flags) {
    this.#managed = managed;
    this.#flags = flags;
    this.#builder = new Builder(func.context);
    this.#lifetimes = new Lifetimes(func.regions[0], (value) => managed.families.has(value));
  }

  followFunction(body: Region): void {
    this.#followRegion(body, [], noExits());
  }

  #isTracked = (value: Value): value is Buffer => this.#managed.families.has(value);

  #hold(value: Value, owners: readonly Owner[]): void {
    this.#ownersOf.set(value, owners);
    for (const owner of owners) owner.holders.push(value);
  }

  /** Gives each value an owner. Those of one family may be one buffer at run time, so each holds on to all their owners. */
  #receive(values: readonly Buffer[], conditions: readonly Condition[], borrowed?: Exits["borrowed"]): Owner[] {
    const { families } = this.#managed;
    const byFamily = new Map<Value | undefined, Owner[]>();
    const owners = values.map((buffer, n): Owner => ({ buffer, condition: conditions[n], holders: [] }));
    for (const owner of owners) appendTo(byFamily, families.get(owner.buffer), owner);
    for (const value of values) {
      const family = families.get(value);
      this.#hold(value, [...(byFamily.get(family) ?? []), ...(borrowed?.get(family) ?? [])]);
    }
    return owners;
  }

  #receiveFlagged(all: readonly Value[], borrowed?: Exits["borrowed"]): Owner[] {
    const values = all.filter((value) => this.#flagOf.has(value)).filter(isBuffer);
    return this.#receive(
      values,
      values.map((value) => this.#flagOf.get(value) ?? false),
      borrowed,
    );
  }

  /** What a block after the entry takes over: its arguments, and the values that are live on the way in. */
  #inputsOf(block: Block): Buffer[] {
    return [...block.arguments, ...this.#lifetimes.liveInto(block)].filter(this.#isTracked);
  }

  #followRegion(region: Region, given: readonly Owner[], exits: Exits): void {
    const blocks = region.hasOneBlock ? region.blocks : [...new Set([...reversePostorder(region), ...region.blocks])];
    const flags = blocks.map((block) =>
      block.isEntry ? [] : this.#inputsOf(block).map(() => this.#flags.addTo(block)),
    );
    blocks.forEach((block, n) => {
      const owners = block.isEntry
        ? [...given, ...this.#receiveFlagged(block.arguments)]
        : this.#receive(this.#inputsOf(block), flags[n]);
      this.#followBlock(block, owners, exits);
    });
  }

  #followBlock(block: Block, owners: readonly Owner[], exits: Exits): void {
    const ops = block.operations;
    const schedule = new Schedule(block, ops, this.#lifetimes);
    const freeDue = (position: number): void => {
      for (const { buffer, condition } of schedule.dueAt(position)) {
        this.#flags.free(buffer, condition, block, ops.at(position + 1));
      }
    };
    for (const owner of owners) schedule.adopt(owner, -1);
    freeDue(-1);
    ops.forEach((op, position) => {
      if (op === block.terminator) return this.#leave(op, schedule.dueAt(position), schedule, exits);
      const made = op.regions.length > 0 && !isIsolated(op) ? this.#followRegions(op, position, schedule) : [];
      for (const owner of made) schedule.adopt(owner, position);
      for (const result of op.results as readonly Value[]) {
        if (!this.#isTracked(result)) continue;
        if (this.#managed.allocations.has(result)) schedule.adopt(this.#receive([result], [true])[0], position);
        else if (!this.#flagOf.has(result)) this.#hold(result, this.#ownersOfSources(result));
        for (const owner of this.#ownersOf.get(result) ?? []) schedule.extend(owner, result);
      }
      freeDue(position);
    });
  }

  #ownersOfSources(value: Value): Owner[] {
    const sources = this.#managed.aliases.sources.get(value) ?? [];
    return [...new Set(sources.flatMap((source) => this.#ownersOf.get(source) ?? []))];
  }

  /** Gives the owners of the op's results. */
  #followRegions(op: Operation, position: number, schedule: Schedule): Owner[] {
    const flow = regionFlowOf(op);
    const channels = flow?.channels.filter(({ receivers }) => receivers.some(this.#isTracked)) ?? [];
    const exits = { channels, borrowed: noExits().borrowed };
    for (const receiver of channels.flatMap(({ receivers }) => receivers)) {
      this.#flagOf.set(receiver, this.#flags.addTo(receiver.definingOp ?? receiver.block));
    }

    // What ends here moves into the op, so that it can be freed there if no result needs it.
    const inits = channels.flatMap(({ senders }) => senders.filter(({ owner }) => owner === op));
    const otherOperands = op.operandUses.filter((use) => !inits.includes(use)).map(({ value }) => value);
    const isOnlyPassed = ({ holders }: Owner): boolean => holders.every((holder) => !otherOperands.includes(holder));
    const ending = channels.length > 0 ? schedule.dueAt(position).filter(isOnlyPassed) : [];
    const isSimpleChoice = flow?.picksOneRegion && inits.length === 0 && op.regions.every((each) => each.hasOneBlock);
    const given = isSimpleChoice ? ending : [];
    for (const owner of given) schedule.release(owner);
    this.#enter(
      op,
      inits.map(({ value }) => value),
      isSimpleChoice ? [] : ending,
      schedule,
      exits,
    );

    for (const region of op.regions) this.#followRegion(region, given, exits);
    return this.#receiveFlagged(op.results, exits.borrowed);
  }

  #enter(op: Operation, inits: readonly Value[], ending: readonly Owner[], schedule: Schedule, exits: Exits): void {
    const { aliases } = this.#managed;
    const blocks = op.regions.flatMap((region) => region.blocks);
    const isUsedInside = (holder: Value): boolean => blocks.some((block) => this.#lifetimes.lastUser(holder, block));
    const moved = new Set<Owner>();
    const conditions = inits.map((init) => {
      const isItsOwner = (each: Owner): boolean =>
        aliases.baseOf(each.buffer) === aliases.baseOf(init) && !moved.has(each);
      const owner = ending.find((each) => isItsOwner(each) && !each.holders.some(isUsedInside));
      if (owner) moved.add(owner);
      return owner?.condition ?? false;
    });
    for (const owner of moved) schedule.release(owner);
    this.#noteBorrowed(inits, (owner) => !moved.has(owner), exits);
    for (const condition of conditions) appendSender(op, this.#flags.flagFor(condition));
  }

  #noteBorrowed(sent: readonly Value[], isBorrowed: (owner: Owner) => boolean, { borrowed }: Exits): void {
    for (const value of sent) {
      const family = this.#managed.families.get(value);
      const owners = borrowed.get(family) ?? new Set();
      for (const owner of this.#ownersOf.get(value) ?? [])
        if (isBorrowed(owner)) borrowed.set(family, owners.add(owner));
    }
  }

  #leave(terminator: Operation, owners: readonly Owner[], schedule: Schedule, exits: Exits): void {
    const handOver = (sent: readonly Value[], before: Operation): Condition[] => {
      this.#noteBorrowed(sent, (owner) => !schedule.has(owner), exits);
      return this.#handOver(owners, sent, before);
    };
    if (terminator.outgoingEdges.length > 0) {
      for (const { index } of terminator.outgoingEdges) this.#branch(terminator, index, owners.length > 0, handOver);
    } else if (terminator.is(ReturnOp)) {
      const uses = terminator.operandUses.filter((use) => this.#managed.isOwnedResult(use));
      const conditions = handOver(
        uses.map(({ value }) => value),
        terminator,
      );
      uses.forEach((use, n) => this.#flags.requireOwned(use, conditions[n]));
    } else {
      const uses = exits.channels.flatMap(({ senders }) => senders.filter(({ owner }) => owner === terminator));
      for (const condition of handOver(
        uses.map(({ value }) => value),
        terminator,
      )) {
        appendSender(terminator, this.#flags.flagFor(condition));
      }
    }
  }

  /** What has to be done on only one of several edges gets a block of its own. */
  #branch(
    terminator: Operation,
    index: number,
    hasOwners: boolean,
    handOver: (sent: readonly Value[], before: Operation) => Condition[],
  ): void {
    const edge = terminator.outgoingEdges[index];
    const { target } = edge;
    const inputs = this.#inputsOf(target);
    if (inputs.length === 0 && !hasOwners) return;
    const { forwarded } = terminator.as(BranchOpInterface).getSuccessorOperands(index);
    const operands = forwarded.values;
    const passedTo = new Map<Value, Value>(operands.map((operand, n) => [target.arguments[n], operand]));
    const sent = inputs.map((input) => passedTo.get(input) ?? input);
    const withFlags = (conditions: Condition[]): Value[] => [
      ...operands,
      ...conditions.map((each) => this.#flags.flagFor(each)),
    ];
    if (terminator.outgoingEdges.length === 1) return forwarded.assign(withFlags(handOver(sent, terminator)));

    const [passage, freeCount] = [new Block(), this.#flags.freeCount];
    this.#builder.setInsertionPointToEnd(passage);
    this.#builder.location = terminator.location;
    const jump = BranchOp.create(this.#builder, { dest: target });
    const passed = withFlags(handOver(sent, jump.operation));
    if (passage.first === passage.last && this.#flags.freeCount === freeCount) {
      jump.operation.erase();
      return forwarded.assign(passed);
    }
    jump.destOperands = passed;
    terminator.region?.insert(passage, terminator.block?.next);
    forwarded.assign([]);
    edge.set(passage);
  }

  /** Gives each owner to the first of `sent` that lies in its allocation, and frees it if none does. */
  #handOver(owners: readonly Owner[], sent: readonly Value[], before: Operation): Condition[] {
    const [builder, { aliases }] = [this.#builder, this.#managed];
    builder.setInsertionPoint(before);
    builder.location = before.location;
    const takers = new Map<Owner, number[]>();
    sent.forEach((value, n) => this.#ownersOf.get(value)?.forEach((owner) => appendTo(takers, owner, n)));
    const conditions = sent.map((): Condition => false);
    for (const owner of owners) {
      const candidates = takers.get(owner) ?? [];
      const sure = candidates.find((n) => aliases.baseOf(sent[n]) === aliases.baseOf(owner.buffer));
      let left = owner.condition;
      for (const n of sure === undefined ? candidates : [sure]) {
        const compare = (predicate: "eq" | "ne"): Condition =>
          n === sure ? predicate === "eq" : compareAllocations(builder, predicate, owner.buffer, asBuffer(sent[n]));
        conditions[n] = either(builder, conditions[n], both(builder, left, compare("eq")));
        left = both(builder, left, compare("ne"));
      }
      if (before.block) this.#flags.free(owner.buffer, left, before.block, before);
    }
    return conditions;
  }
}
