// Decides, in one pass over a function, which writes go into the buffer of their operand.
//
// A write may, if its storage is writable and holds no tensor that is read later. A loop takes over the buffers that it
// carries, as a write would, and its body writes to no other buffer from outside. So nothing has to be looked at twice.
import type { Use, Value } from "ods-ts";
import { type Channel, findSoleSources } from "./channels.js";
import { appendTo } from "./lists.js";
import { type Frame, Liveness } from "./liveness.js";
import { Placement } from "./placement.js";
import { Place, resolveStorages, type Storage } from "./places.js";
import { isTensor, type Operand, type Step, type StepRegion, type Steps } from "./steps.js";

export class Analysis {
  readonly steps: Steps;
  readonly liveness: Liveness;
  readonly placement: Placement;
  /** The channels that always carry one memref from outside. */
  readonly constantChannels: Map<Channel, Place> = new Map();
  readonly #alwaysCopies: boolean;
  readonly #senders = new Map<Channel, Operand[]>();
  readonly #channelOfPlace = new Map<Place, Channel>();
  readonly #carriedStorages = new Map<Channel, Storage>();
  /** The operands whose buffer may be taken over only because an insertion will replace that part of it. */
  readonly #lent = new Set<Operand>();
  #frame: Frame | undefined = undefined;
  /** The start of the innermost op whose regions repeat. */
  #loopStart = -1;

  /** `args` are those of a function whose signature is converted, each with whether it may be written. */
  constructor(steps: Steps, args: ReadonlyMap<Value, boolean>, alwaysCopies: boolean) {
    this.steps = steps;
    this.liveness = new Liveness(steps);
    this.placement = new Placement(this.liveness);
    this.#alwaysCopies = alwaysCopies;
    for (const operand of steps.operands) if (operand.channel) appendTo(this.#senders, operand.channel, operand);
    for (const [argument, isWritable] of args) {
      Object.assign(this.placement.putInNewStorage(argument, 0), { isWritable, isForeign: true });
    }
    for (const region of steps.regions) this.#visitRegion(region, Infinity);
  }

  #visitRegion({ blocks, channels }: StepRegion, exit: number): void {
    const outer = this.#frame;
    for (const block of blocks) {
      this.#frame = { block, exit, outer };
      for (const argument of block.block.arguments) this.#introduce(argument, block.start);
      for (const step of block.steps) this.#visit(step);
    }
    this.#frame = outer;
    this.#close(channels, Infinity);
  }

  #visit(step: Step): void {
    const { operands } = step;
    for (const operand of operands) if (operand.access.writes) this.#decideWrite(step, operand);
    for (const { access, use } of operands) {
      if (access.keeps) for (const storage of this.placement.at(use).place.storages) storage.keep();
    }
    if (step.regions.length > 0) this.#visitRegions(step);

    const sources = new Map<Value, Operand[]>();
    for (const operand of operands) if (operand.access.result) appendTo(sources, operand.access.result, operand);
    for (const [result, each] of sources) this.#placeResult(result, each, step.end);
    for (const result of step.op.results) this.#introduce(result, step.end);
  }

  #visitRegions(step: Step): void {
    for (const { access, use } of step.operands) {
      if (!access.argument) continue;
      // Only an insertion at the end keeps the rest of the shared buffer from being written.
      const isWritable = this.liveness
        .readsOf(access.argument)
        .some((read) => read.access.inserted && !read.access.result);
      const takenFrom = this.placement.at(use).place.storages;
      const storage = this.placement.putInNewStorage(access.argument, step.regions[0].blocks[0].start);
      Object.assign(storage, { isWritable, isShared: true, takenFrom });
    }
    const outerStart = this.#loopStart;
    if (step.repeats) this.#loopStart = step.start;
    for (const region of step.regions) this.#visitRegion(region, step.end);
    this.#loopStart = outerStart;
    this.#close(step.channels, step.start);
  }

  #placeResult(result: Value, sources: readonly Operand[], position: number): void {
    const { placement } = this;
    const [{ access, use }] = sources;
    const { place } = placement.at(use);
    if (sources.some((source) => placement.at(source.use).place !== place))
      placement.putInAnyOf(result, sources, position);
    else if (access.isView) placement.putInView(result, sources[0]);
    else placement.put(result, place, access.writes ? placement.writeCount : placement.oldestOf(sources));
  }

  /** Places a value that no access names. */
  #introduce(value: Value, position: number): void {
    if (!isTensor(value)) return;
    const [origin, channel] = [this.steps.origins.get(value), this.steps.channelOf.get(value)];
    if (channel) return this.#receive(value, channel, position);
    if (!origin) return;
    const storage = this.placement.putInNewStorage(value, position);
    storage.isForeign = origin !== "new" && origin !== "empty";
    storage.isWritable = !storage.isForeign || origin === "borrowed";
  }

  #receive(value: Value, channel: Channel, position: number): void {
    const { placement } = this;
    const senders = this.#senders.get(channel) ?? [];
    const [constant, storage] = [this.constantChannels.get(channel), this.#carriedStorages.get(channel)];
    const isCarried = this.steps.carried.has(channel);
    if (constant) return placement.put(value, constant, isCarried ? placement.writeCount : placement.oldestOf(senders));
    if (storage) placement.put(value, new Place(value, position, [storage]));
    else if (isCarried) this.#carriedStorages.set(channel, placement.putInNewStorage(value, position));
    else placement.putInAnyOf(value, senders, position);
    this.#channelOfPlace.set(placement.of(value).place, channel);
  }

  /** Once all their senders are known, finds the channels that only one place from before `start` can reach. */
  #close(channels: readonly Channel[], start: number): void {
    if (channels.length === 0) return;
    const { placement } = this;
    const placeAt = (use: Use): Place => placement.at(use).place.resolved;
    const sole = findSoleSources(channels, placeAt, (place) => this.#channelOfPlace.get(place));
    for (const [channel, place] of sole) if (place.createdAt <= start) this.constantChannels.set(channel, place);
    for (const channel of channels) {
      const [constant, storage] = [this.constantChannels.get(channel), this.#carriedStorages.get(channel)];
      if (!constant)
        for (const sender of this.#senders.get(channel) ?? []) if (this.#lent.has(sender)) placement.copy(sender);
      if (storage) storage.takenFrom = channel.senders.flatMap((use) => placement.at(use).place.storages);
    }
    for (const channel of channels) {
      const [constant, storage] = [this.constantChannels.get(channel), this.#carriedStorages.get(channel)];
      if (storage?.isKept) storage.keep();
      if (!constant) continue;
      if (storage) storage.sameAs = resolveStorages(constant.storages);
      for (const each of channel.receivers) if (!each.definingOp) placement.of(each).place.turnOutToBe(constant);
    }
  }

  #decideWrite(step: Step, operand: Operand): void {
    const { placement } = this;
    const { access, use } = operand;
    const source = step.operands.find((other) => other !== operand && other.use.value === access.inserted);
    const isParallel = source !== undefined && !access.result;
    if (!isParallel && !this.#makeRoom(step, operand, source)) placement.copy(operand);

    const { place } = placement.at(use);
    if (source) {
      const from = placement.at(source.use).place;
      const isAtRisk = from.overlaps(place) || (isParallel && from.storages.some(({ isShared }) => isShared));
      if (isAtRisk && !place.hasAsPart(from, step.op)) placement.copy(source);
    }
    placement.writeCount++;
    for (const storage of place.storages) storage.lastWrite = placement.writeCount;
  }

  /** Whether the operand's buffer may be written. Slices of it that are still needed are made copies to that end. */
  #makeRoom(step: Step, operand: Operand, source: Operand | undefined): boolean {
    const { placement, liveness } = this;
    const { place, since } = placement.of(operand.use.value);
    // An operand that is not read has not kept its buffer from being handed to another tensor.
    const isAvailable = ({ isWritable, isKept, createdAt, lastWrite }: Storage): boolean =>
      isWritable && !isKept && createdAt > this.#loopStart && (lastWrite <= since || liveness.isRead(operand));
    if (this.#alwaysCopies || !place.storages.every(isAvailable)) return false;

    const slices = new Set<Place>();
    const canMoveAway = (other: Place): boolean => {
      const slice = place.detachableSlice(other);
      if (slice) slices.add(slice);
      return slice !== undefined;
    };
    for (const other of step.operands) {
      if (other === operand || other === source || !liveness.isRead(other)) continue;
      const otherPlace = placement.at(other.use).place;
      if (other.edge !== operand.edge || !otherPlace.overlaps(place)) continue;
      if (otherPlace === place && !other.access.writes && step.model?.mayShareBuffer?.(other.use, operand.use))
        continue;
      if (!canMoveAway(otherPlace)) return false;
    }

    const from = source && placement.at(source.use).place;
    const unchanged = from && place.hasAsPart(from, step.op) ? from : undefined;
    const target = operand.edge === undefined ? undefined : step.op.outgoingEdges[operand.edge].target;
    let isLent = false;
    for (const storage of place.storages) {
      for (const tenant of storage.remainingTenants((each) => liveness.hasEnded(each, step.start))) {
        const held = placement.of(tenant).place;
        const isHarmless = ({ access, use }: Operand): boolean => {
          const isReplaced = !target && access.inserted !== undefined && held.losesAllOf(place, use.owner);
          isLent ||= isReplaced;
          return isReplaced;
        };
        if (held === unchanged || !liveness.isReadAfter(tenant, step, this.#frame, target, isHarmless)) continue;
        if (!canMoveAway(held)) return false;
      }
    }
    if (slices.size > 0) placement.detach(slices);
    if (isLent) this.#lent.add(operand);
    return true;
  }
}
