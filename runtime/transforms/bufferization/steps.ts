// The ops of a function that have to do with tensors, numbered in an order in which definitions come before uses.
import {
  BaseMemRefType,
  type Block,
  type BufferAccess,
  type BufferOrigin,
  type Operation,
  type Region,
  TensorType,
  UnrankedTensorType,
  type Use,
  type Value,
} from "ods-ts";
import { reversePostorder } from "ods-ts/authoring";
import { type BufferizableOpInterface, BranchOpInterface } from "ods-ts/interfaces";
import { branchChannelsOf, type Channel, regionFlowOf } from "./channels.js";

export type Model = Partial<Omit<BufferizableOpInterface, "operation">>;

/** Which ops are bufferized, and how. */
export interface Selection {
  modelOf(op: Operation): Model | undefined;
  /** Whether the op is to be converted at all. */
  isSelected(op: Operation): boolean;
  /** Whether an op that cannot be converted may go on working on tensors. */
  mayStay(op: Operation): boolean;
}

export interface Operand {
  readonly use: Use;
  readonly type: TensorType;
  readonly role: "modelled" | "sent" | "returned" | "unconverted";
  /** That of its op. */
  readonly position: number;
  access: BufferAccess;
  readonly channel?: Channel | undefined;
  /** For a branch, which of its successors the operand goes to. */
  readonly edge?: number | undefined;
}

export interface Step {
  readonly op: Operation;
  /** All that is inside the op lies between these two. */
  readonly start: number;
  readonly end: number;
  readonly model: Model | undefined;
  readonly operands: readonly Operand[];
  readonly regions: readonly StepRegion[];
  readonly channels: readonly Channel[];
  /** Whether a region may run more than once. */
  readonly repeats: boolean;
}

export interface StepRegion {
  readonly blocks: readonly StepBlock[];
  readonly channels: readonly Channel[];
}

export interface StepBlock {
  readonly block: Block;
  readonly start: number;
  readonly end: number;
  readonly steps: readonly Step[];
}

export const isTensor = (value: Value): value is Value<TensorType> => value.type instanceof TensorType;

export const carriesTensors = ({ receivers }: Channel): boolean => isTensor(receivers[0]);

/** Such an op is converted on its own. */
export const isIsolated = (op: Operation): boolean => op.regions.length > 0 && op.hasTrait("IsIsolatedFromAbove");

const UNKNOWN_ACCESS: BufferAccess = { reads: true, keeps: true };
const READ: BufferAccess = { reads: true };
const HANDOVER: BufferAccess = { writes: true };

/** The body of a function or of another isolated op. */
export class Steps {
  readonly regions: readonly StepRegion[];
  readonly operands: Operand[] = [];
  readonly blocks: Map<Block, StepBlock> = new Map();
  /** Of senders and receivers. */
  readonly channelOf: Map<Use | Value, Channel> = new Map();
  /** The channels that go back to the start of a loop. Each takes over the buffer that it is sent. */
  readonly carried: Set<Channel> = new Set();
  /** Of the tensors that live in no operand's buffer. "unconverted" is for those that stay tensors. */
  readonly origins: Map<Value, BufferOrigin | "unconverted"> = new Map();
  /** The terminators that leave a function whose signature is converted. */
  readonly returns: Step[] = [];
  readonly #function: Operation | undefined;
  readonly #selection: Selection;
  readonly #defined = new Set<Value>();
  readonly #received = new Set<Channel>();
  #position = 0;

  constructor(root: Operation, selection: Selection, convertsSignature: boolean) {
    this.#function = convertsSignature ? root : undefined;
    this.#selection = selection;
    if (convertsSignature) for (const argument of root.regions[0].entry.arguments) this.#define(argument, root);
    this.regions = root.regions.map((region) => this.#region(region, root));
    for (const operand of this.operands) {
      if (operand.channel && this.carried.has(operand.channel)) operand.access = HANDOVER;
    }
  }

  #define(value: Value, owner: Operation): void {
    if (!isTensor(value)) return;
    this.#defined.add(value);
    if (BaseMemRefType.isValidElementType(value.type.elementType)) return;
    throw owner.error(`has a '${value.type}', whose elements no memref can hold`);
  }

  /** Defines a value that no access names. */
  #introduce(value: Value, owner: Operation, model?: Model): void {
    if (!isTensor(value) || this.#defined.has(value)) return;
    this.#define(value, owner);
    const channel = this.channelOf.get(value);
    if (channel) this.#received.add(channel);
    else if (model) this.origins.set(value, model.getBufferOrigin?.(value) ?? "new");
    else this.origins.set(value, this.#leave(owner));
  }

  #leave(op: Operation): "unconverted" {
    if (this.#selection.mayStay(op)) return "unconverted";
    if (op.hasTrait("Elementwise") && op.results.some(({ type }) => type instanceof UnrankedTensorType))
      throw op.error("cannot be bufferized: it needs tensors of a known rank");
    const remedy = op.hasTrait("Elementwise")
      ? "run --convert-elementwise-to-linalg first"
      : "it does not implement BufferizableOpInterface";
    throw op.error(`cannot be bufferized: ${remedy}`);
  }

  #open(channels: readonly Channel[]): Channel[] {
    const opened = channels.filter(carriesTensors);
    for (const channel of opened) {
      for (const each of [...channel.senders, ...channel.receivers]) this.channelOf.set(each, channel);
    }
    return opened;
  }

  #region(region: Region, owner: Operation): StepRegion {
    const isSelected = ({ senders }: Channel): boolean => senders.every((use) => this.#selection.isSelected(use.owner));
    const channels = region.hasOneBlock ? [] : this.#open(branchChannelsOf(region).filter(isSelected));
    return { channels, blocks: reversePostorder(region).map((block) => this.#block(block, owner)) };
  }

  #block(block: Block, owner: Operation): StepBlock {
    const start = ++this.#position;
    for (const argument of block.arguments) this.#introduce(argument, owner);
    const steps: Step[] = [];
    for (let op = block.first; op; op = op.next) {
      const step = this.#step(op);
      if (step) steps.push(step);
    }
    const numbered = { block, start, end: ++this.#position, steps };
    this.blocks.set(block, numbered);
    return numbered;
  }

  #step(op: Operation): Step | undefined {
    const uses = op.operandUses.filter(({ value }) => isTensor(value));
    const results = op.results.filter(isTensor);
    const regions = isIsolated(op) ? [] : op.regions;
    if (uses.length + results.length + regions.length === 0) return undefined;

    const start = ++this.#position;
    const isSelected = this.#selection.isSelected(op);
    const model = isSelected ? this.#selection.modelOf(op) : undefined;
    const flow = model || regions.length === 0 ? undefined : regionFlowOf(op);
    const channels = flow && isSelected ? this.#open(flow.channels) : [];
    const edges = edgesOfUses(op);
    const operands = uses.map((use) => this.#operand(use, start, model, edges?.get(use)));
    for (const { access } of operands) if (access.argument) this.#define(access.argument, op);
    const inner = regions.map((region) => this.#region(region, op));
    for (const { access } of operands) if (access.result) this.#define(access.result, op);
    for (const result of results) this.#introduce(result, op, model);

    const isBusy = ({ block, steps }: StepBlock): boolean => steps.length > 0 || block.arguments.some(isTensor);
    if (uses.length + results.length === 0 && !inner.some(({ blocks }) => blocks.some(isBusy))) return undefined;
    const repeats = flow?.repeats ?? !model?.onlyWrapsOps?.();
    const step = { op, start, end: ++this.#position, model, operands, regions: inner, channels, repeats };
    if (operands.some(({ role }) => role === "returned")) this.returns.push(step);
    return step;
  }

  #operand(use: Use, position: number, model: Model | undefined, edge: number | undefined): Operand {
    const { owner, value } = use;
    if (!this.#defined.has(value)) throw owner.error("cannot be bufferized: it uses a tensor before its definition");
    const common = { use, type: value.as<TensorType>(TensorType).type, position, edge };
    const channel = this.channelOf.get(use);
    if (channel && this.#received.has(channel)) this.carried.add(channel);
    let operand: Operand;
    if (channel) operand = { ...common, role: "sent", access: {}, channel };
    else if (model) operand = { ...common, role: "modelled", access: model.getBufferAccess?.(use) ?? READ };
    else if (owner.parentOp === this.#function && owner.hasTrait("ReturnLike")) {
      operand = { ...common, role: "returned", access: READ };
    } else operand = { ...common, role: this.#leave(owner), access: UNKNOWN_ACCESS };
    this.operands.push(operand);
    return operand;
  }
}

function edgesOfUses(op: Operation): Map<Use, number> | undefined {
  const branch = op.outgoingEdges.length > 0 ? op.tryAs(BranchOpInterface) : undefined;
  if (!branch) return undefined;
  const pairs = op.outgoingEdges.flatMap(({ index }) =>
    branch.getSuccessorOperands(index).forwarded.uses.map((use) => [use, index] as const),
  );
  return new Map(pairs);
}
