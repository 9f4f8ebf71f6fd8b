// Carries out a plan. The ops on tensors stay until the end, so that each model finds its op as it was.
import {
  type Attribute,
  BaseMemRefType,
  type BufferRewriter,
  type Builder,
  type IndexType,
  MemRefType,
  type Operation,
  type RankedTensorType,
  Rewriter,
  type TensorType,
  type Use,
  type Value,
} from "ods-ts";
import { rebuildOp, typesOf } from "ods-ts/authoring";
import type { Analysis } from "./analysis.js";
import { type Channel, eraseChannels } from "./channels.js";
import { bufferType, commonType } from "./layouts.js";
import type { Plan } from "./plan.js";
import { isTensor, type Operand, type Step, type StepRegion } from "./steps.js";

export type Buffer = Value<BaseMemRefType>;

/** The ops that the driver needs, from whichever dialects have them. */
export interface BufferOps {
  allocate(builder: Builder, type: MemRefType, dynamicSizes: readonly Value<IndexType>[]): Value<MemRefType>;
  /** A new buffer with the same sizes and the identity layout. */
  duplicate(builder: Builder, buffer: Buffer, withElements: boolean): Buffer;
  /** The same memory, under the shape that a tensor's type states. */
  cast(builder: Builder, buffer: Buffer, type: TensorType): Buffer;
  /** The same memory if it can have that type, and else a copy. */
  conform(builder: Builder, buffer: Buffer, type: BaseMemRefType): Buffer;
  toTensor(builder: Builder, buffer: Buffer, type: TensorType): Value;
  toBuffer(builder: Builder, tensor: Value<TensorType>): Buffer;
}

/** By position, for a function whose signature is converted. A tensor result that has no type here is not returned. */
export interface BufferSignature {
  readonly args: readonly (BaseMemRefType | undefined)[];
  readonly results: readonly (BaseMemRefType | undefined)[];
}

export function applyPlan(plan: Plan, ops: BufferOps, signature?: BufferSignature): void {
  new Driver(plan, ops).run(plan.root, signature);
}

class Driver extends Rewriter implements BufferRewriter {
  readonly #analysis: Analysis;
  readonly #ops: BufferOps;
  readonly #buffers = new Map<Use | Value, Buffer>();
  readonly #channelTypes = new Map<Channel, BaseMemRefType>();
  readonly #replaced: Operation[] = [];
  #current: Operation;

  constructor({ root, analysis }: Plan, ops: BufferOps) {
    super(root.context);
    this.#analysis = analysis;
    this.#ops = ops;
    this.#current = root;
  }

  run(root: Operation, signature: BufferSignature | undefined): void {
    const { steps, constantChannels } = this.#analysis;
    signature?.args.forEach((type, index) => type && this.#retype(root.regions[0].entry.arguments[index], type));
    for (const region of steps.regions) this.#visitRegion(region, undefined);
    for (const { use, channel } of steps.operands) {
      const type = channel && this.#channelTypes.get(channel);
      if (type) use.set(this.#conform(use, type));
    }
    for (const { op } of steps.returns) {
      const returned = op.operandUses.flatMap((use) => {
        const type = signature?.results[use.index];
        if (!this.#buffers.has(use)) return use.value;
        return type ? this.#conform(use, type) : [];
      });
      op.setOperands(returned);
    }
    for (const op of this.#replaced) op.dropReferences();
    for (const op of this.#replaced) op.detach();
    eraseChannels(this, [...constantChannels.keys()]);
  }

  bufferOf(tensor: Value<RankedTensorType>): Value<MemRefType>;
  bufferOf(tensor: Value | Use): Buffer;
  bufferOf(tensor: Value | Use): Buffer {
    const buffer = this.#buffers.get(tensor);
    if (buffer) return buffer;
    throw this.#current.error("asks for the buffer of a value that has none yet, or is no tensor");
  }

  allocate(result: Value, dynamicSizes: readonly Value<IndexType>[] = [], memorySpace?: Attribute): Value<MemRefType> {
    const type = isTensor(result) ? bufferType(result.type, memorySpace) : undefined;
    if (!(type instanceof MemRefType)) throw this.#current.error(`cannot allocate a '${result.type}'`);
    const buffer = this.#ops.allocate(this, type, dynamicSizes);
    this.#buffers.set(result, buffer);
    return buffer;
  }

  bind(result: Value, value: Value): void {
    if (!isTensor(result)) return result.replaceAllUsesWith(value);
    if (!value.is<BaseMemRefType>(BaseMemRefType)) throw this.#current.error(`gives a '${value.type}' as a buffer`);
    this.#buffers.set(result, this.#ops.cast(this, value, result.type));
  }

  rebuildOnBuffers(): Operation {
    const op = this.#current;
    const others = op.results.filter((result) => !isTensor(result));
    const operands = op.operandUses.map((use) => this.#buffers.get(use) ?? use.value);
    const rebuilt = rebuildOp(this, op, typesOf(others), operands);
    others.forEach((result, position) => this.bind(result, rebuilt.results[position]));
    return rebuilt;
  }

  #moveBefore(op: Operation): void {
    this.setInsertionPoint(op);
    this.location = op.location;
  }

  #retype(value: Value, type: BaseMemRefType): void {
    value.setType(type);
    this.#buffers.set(value, value.as<BaseMemRefType>(BaseMemRefType));
  }

  #conform(use: Use, type: BaseMemRefType): Buffer {
    this.#moveBefore(use.owner);
    return this.#ops.conform(this, this.bufferOf(use), type);
  }

  #visitRegion({ blocks }: StepRegion, wrapper: Operation | undefined): void {
    for (const { block, steps } of blocks) {
      this.setInsertionPointToStart(block);
      for (const argument of block.arguments) this.#introduce(argument);
      for (const step of steps) this.#visit(step, wrapper);
    }
  }

  /** Copies go before `wrapper`, if there is one. */
  #visit(step: Step, wrapper: Operation | undefined): void {
    const { op, model, operands } = step;
    this.#current = op;
    this.#moveBefore(wrapper ?? op);
    for (const operand of operands) this.#prepare(operand);
    for (const region of step.regions) this.#visitRegion(region, model?.onlyWrapsOps?.() ? (wrapper ?? op) : undefined);

    this.#current = op;
    if (!model) {
      this.setInsertionPointAfter(op);
      for (const result of op.results) this.#introduce(result);
      return;
    }
    this.#moveBefore(op);
    model.bufferize?.(this);
    this.#replaced.push(op);
    for (const result of op.results) {
      if (isTensor(result) ? !this.#buffers.has(result) : result.hasUses) {
        throw op.error(`cannot be bufferized: its 'bufferize' leaves result #${result.index} unbound`);
      }
      const withElements = this.#analysis.placement.copies.get(result);
      if (withElements === undefined) continue;
      this.#moveBefore(op);
      this.#buffers.set(result, this.#ops.duplicate(this, this.bufferOf(result), withElements));
    }
  }

  #prepare({ use, type, role, access }: Operand): void {
    const { steps, placement } = this.#analysis;
    const [original, withElements] = [this.bufferOf(use.value), placement.copies.get(use)];
    const buffer = withElements === undefined ? original : this.#ops.duplicate(this, original, withElements);
    this.#buffers.set(use, buffer);
    if (access.argument) this.#buffers.set(access.argument, buffer);
    if (access.result && !access.isView) this.bind(access.result, buffer);
    if (role === "unconverted" && steps.origins.get(use.value) !== "unconverted") {
      use.set(this.#ops.toTensor(this, buffer, type));
    }
  }

  /** Gives a buffer to a block argument, or to a result of an op without a model. */
  #introduce(value: Value): void {
    if (!isTensor(value)) return;
    const { steps, constantChannels } = this.#analysis;
    const channel = steps.channelOf.get(value);
    const constant = channel && constantChannels.get(channel);
    this.location = value.location;
    if (constant) this.bind(value, this.bufferOf(constant.origin));
    else if (channel) this.#retype(value, this.#typeOf(channel, value.type));
    else if (steps.origins.has(value)) this.#buffers.set(value, this.#ops.toBuffer(this, value));
  }

  /** What a loop sends back is not known yet, so it has to fit the identity layout. */
  #typeOf(channel: Channel, like: TensorType): BaseMemRefType {
    let type = this.#channelTypes.get(channel);
    if (type) return type;
    const sent = channel.senders.flatMap((use) => this.#buffers.get(use)?.type ?? []);
    type = this.#analysis.steps.carried.has(channel)
      ? bufferType(like, sent.at(0)?.memorySpace)
      : commonType(like, sent);
    this.#channelTypes.set(channel, type);
    return type;
  }
}
