import type { Attribute, Location } from "../attributes/index.js";
import type { Diagnostic, DiagnosticError } from "../syntax/index.js";
import { InvalidIRError, type Type } from "../types/index.js";
import { type Block, Edge } from "./block.js";
import { noteChangeOf } from "./changes.js";
import type { Context } from "./context.js";
import { errorAbout } from "./diagnosed-ops.js";
import { emptyList } from "./empty-list.js";
import type { Slots } from "./groups.js";
import type { OpInterface } from "./interface.js";
import { countNewOp } from "./growth.js";
import type { OpInfo } from "./op-info.js";
import { operandUseAt, replaceOperands } from "./operand-list.js";
import type { OpClass, OpView } from "./op-view.js";
import type { Region } from "./region.js";
import type { TraitName } from "./traits.js";
import { OpResult, type Use, type Value } from "./value.js";
import { walk, type WalkCallback, type WalkOrder } from "./walk.js";
import { INSPECT } from "../types/display.js";

/** A generated op class or op interface. */
export type OpKind<T extends OpView> = OpClass<T> | OpInterface<T>;

const NOTHING: readonly never[] = emptyList();
/** @internal Attribute maps are replaced, never changed, so operations may share them. */
export const NO_ATTRIBUTES: ReadonlyMap<string, Attribute> = new Map();

let lastStamp = 0;

/** @internal A number that no op bears yet. An op bears one at a time, so a later set may take it from an earlier. */
export const newStamp = (): number => ++lastStamp;

// These are not private methods, which would take a word in every op.

function dropOwnReferences({ firstOperand, outgoingEdges }: Operation): void {
  for (let use = firstOperand; use; use = use.nextOperand) use.unlink();
  for (let index = 0; index < outgoingEdges.length; index++) outgoingEdges[index].unlink();
}

function adopt(op: Operation, regions: readonly Region[]): Region[] {
  const own = new Array<Region>(regions.length);
  for (let index = 0; index < own.length; index++) (own[index] = regions[index]).owner = op;
  return own;
}

/** An operation of any kind. The generated classes are typed views of it: see `as`. */
export class Operation {
  /** @internal */
  readonly info: OpInfo;
  location: Location;
  readonly regions: readonly Region[];
  /** The attributes that the op's definition does not declare. `setAttribute` changes them. */
  readonly discardableAttributes: ReadonlyMap<string, Attribute> = NO_ATTRIBUTES;
  /** @internal The declared attributes and properties, in the order of `info.properties`. */
  slots: Slots;
  /** @internal */
  owner: Block | undefined = undefined;
  /** @internal */
  previousInBlock: Operation | undefined = undefined;
  /** @internal */
  nextInBlock: Operation | undefined = undefined;
  /** @internal Kept by the block. */
  order = 0;
  /** @internal A stamp from `newStamp`, which puts the op in a set without hashing it. */
  stamp = 0;
  /** @internal Set by the verifier. */
  hasValidSignature = false;
  /** @internal The others are linked to it. An array would be two more objects for each op. */
  firstOperand: Use | undefined = undefined;
  /** @internal */
  operandCount = 0;
  /** @internal */
  resultCount = 0;
  /** Most ops have one result, and keep no list. */
  #results: readonly OpResult[] | OpResult = NOTHING;
  #edges: readonly Edge[] = NOTHING;
  #view: OpView | undefined = undefined;

  /** @internal */
  constructor(info: OpInfo, location: Location, slots: Slots, regions: readonly Region[]) {
    countNewOp(info.dialectName);
    this.info = info;
    this.location = location;
    this.slots = slots;
    this.regions = regions.length === 0 ? NOTHING : adopt(this, regions);
  }

  get name(): string {
    return this.info.name;
  }

  /** The part of its name before the first dot. */
  get dialectName(): string {
    return this.info.dialectName;
  }

  get context(): Context {
    return this.info.context;
  }

  get isRegistered(): boolean {
    return this.info.isRegistered;
  }

  hasTrait(trait: TraitName): boolean {
    return this.info.traits.has(trait);
  }

  is(kind: OpKind<OpView>): boolean {
    return typeof kind === "function" ? this.info.opClass === kind : this.info.implements(kind);
  }

  /** The op as a generated class or interface, or undefined if it is of another kind. */
  tryAs<T extends OpView>(kind: OpKind<T>): T | undefined {
    if (typeof kind !== "function") return this.info.interfaceView(kind, this);
    return this.info.opClass === kind ? (this.view as T) : undefined;
  }

  /** The op as a generated class or interface. Throws if it is of another kind. */
  as<T extends OpView>(kind: OpKind<T>): T {
    const view = this.tryAs(kind);
    if (view) return view;
    throw this.error(typeof kind === "function" ? `is not a '${kind.operationName}'` : `lacks ${kind.name}`);
  }

  /** The instance of the op's own class, which hooks receive. */
  get view(): OpView {
    return (this.#view ??= new this.info.opClass(this));
  }

  /** A snapshot. */
  get operandUses(): Use[] {
    const uses = new Array<Use>(this.operandCount);
    for (let use = this.firstOperand; use; use = use.nextOperand) uses[use.position] = use;
    return uses;
  }

  /** A snapshot. */
  get operands(): Value[] {
    const values = new Array<Value>(this.operandCount);
    for (let use = this.firstOperand; use; use = use.nextOperand) values[use.position] = use.current;
    return values;
  }

  /** Throws if there is no such operand. */
  operand(index: number): Value {
    const use = operandUseAt(this, index);
    if (!use) throw this.error(`has no operand #${index}`);
    return use.current;
  }

  /** Replaces the flat list. Unlike the setters of a generated class, this leaves segment sizes alone. */
  setOperands(values: readonly Value[]): void {
    replaceOperands(this, values);
  }

  get results(): readonly OpResult[] {
    return this.#results instanceof OpResult ? [this.#results] : this.#results;
  }

  /** @internal The index must be below `resultCount`. */
  resultAt(index: number): OpResult {
    return this.resultCount === 1 ? (this.#results as OpResult) : (this.#results as OpResult[])[index];
  }

  get resultTypes(): Type[] {
    return this.resultCount === 1 ? [this.resultAt(0).type] : this.results.map((result) => result.type);
  }

  /** @internal Results come last, since their types may be inferred from the rest of the op. */
  createResults(types: readonly Type[]): void {
    if (types.length === 1) this.#results = new OpResult(types[0], this, 0);
    else if (types.length > 1) this.#results = types.map((type, index) => new OpResult(type, this, index));
    this.resultCount = types.length;
    this.hasValidSignature = false;
  }

  /** Adds a last result. Like `setOperands`, this leaves segment sizes alone. */
  addResult<T extends Type>(type: T): OpResult<T> {
    const result = new OpResult(type, this, this.resultCount);
    this.#results = this.resultCount++ === 0 ? result : this.results.concat(result);
    this.signatureChanged();
    return result;
  }

  get hasUses(): boolean {
    for (let index = 0; index < this.resultCount; index++) if (this.resultAt(index).hasUses) return true;
    return false;
  }

  replaceAllUsesWith(values: readonly Value[]): void {
    this.requireResultCount(values.length);
    for (let index = 0; index < values.length; index++) this.resultAt(index).replaceAllUsesWith(values[index]);
  }

  /** @internal Throws unless that many values can replace the results. */
  requireResultCount(count: number): void {
    if (count === this.resultCount) return;
    throw this.error(`has ${this.resultCount} results, so ${count} values cannot replace them`);
  }

  get outgoingEdges(): readonly Edge[] {
    return this.#edges;
  }

  /** A snapshot. */
  get successors(): Block[] {
    return this.#edges.map((edge) => edge.target);
  }

  setSuccessors(blocks: readonly Block[]): void {
    for (const edge of this.#edges) edge.unlink();
    const edges = new Array<Edge>(blocks.length);
    for (let index = 0; index < edges.length; index++) edges[index] = new Edge(this, index, blocks[index]);
    this.#edges = edges.length === 0 ? NOTHING : edges;
    this.signatureChanged();
  }

  /** A declared attribute or property in its attribute form, or else a discardable attribute. */
  attribute(name: string): Attribute | undefined {
    const slot = this.info.slotOf(name);
    return slot === undefined ? this.discardableAttributes.get(name) : this.slots[slot];
  }

  /** Sets, or with undefined removes, what `attribute` reads. */
  setAttribute(name: string, value: Attribute | undefined): void {
    const slot = this.info.slotOf(name);
    if (slot !== undefined) return this.setSlot(slot, value);
    const attributes = new Map(this.discardableAttributes);
    if (value) attributes.set(name, value);
    else attributes.delete(name);
    this.setDiscardableAttributes(attributes);
  }

  /** @internal Ops may share the map, which is never changed. */
  setDiscardableAttributes(attributes: ReadonlyMap<string, Attribute>): void {
    (this as { discardableAttributes: typeof attributes }).discardableAttributes = attributes;
    noteChangeOf(this);
  }

  /** @internal */
  setSlot(slot: number, value: Attribute | undefined): void {
    const slots = this.slots.slice();
    slots[slot] = value;
    this.slots = slots;
    this.signatureChanged();
  }

  /** @internal Follows any change to the op's types, slots or counts. */
  signatureChanged(): void {
    this.hasValidSignature = false;
    noteChangeOf(this);
  }

  /** A snapshot of all that `attribute` reads. */
  get attributes(): Map<string, Attribute> {
    const attributes = new Map(this.discardableAttributes);
    this.info.properties.forEach(({ name }, slot) => {
      const value = this.slots[slot];
      if (value) attributes.set(name, value);
    });
    return attributes;
  }

  get block(): Block | undefined {
    return this.owner;
  }

  get region(): Region | undefined {
    return this.owner?.owner;
  }

  get parentOp(): Operation | undefined {
    return this.owner?.owner?.owner;
  }

  get previous(): Operation | undefined {
    return this.previousInBlock;
  }

  get next(): Operation | undefined {
    return this.nextInBlock;
  }

  /** The nearest enclosing op of a kind. */
  findParent<T extends OpView>(kind: OpKind<T>): T | undefined {
    for (let op = this.parentOp; op; op = op.parentOp) if (op.is(kind)) return op.as(kind);
    return undefined;
  }

  /** Whether `other` is this op or lies inside it, at any depth. */
  contains(other: Operation | undefined): boolean {
    for (let op = other; op; op = op.parentOp) if (op === this) return true;
    return false;
  }

  isBefore(other: Operation): boolean {
    if (!this.owner || this.owner !== other.owner) throw new InvalidIRError("the operations are not in one block");
    return this.owner.precedes(this, other);
  }

  /**
   * Visits this op and all inside it. The callback may erase the op that it is given; in pre-order it must then
   * return "skip". Returns false if it was interrupted.
   */
  walk(callback: WalkCallback, order: WalkOrder = "post"): boolean {
    return walk(this, callback, order);
  }

  /** The ops of a kind among this op and all inside it, in the order of the text. */
  findAll<T extends OpView>(kind: OpKind<T>): T[] {
    const found: T[] = [];
    walk(this, (op) => void (op.is(kind) && found.push(op.as(kind))), "pre");
    return found;
  }

  /** Moves the op to just before `anchor`. In a pattern, use the rewriter's `moveOpBefore`. */
  moveBefore(anchor: Operation): void {
    if (!anchor.owner) throw anchor.error("is in no block, so no op can be moved before it");
    anchor.owner.insert(this, anchor);
  }

  /** Takes the op out of its block, whole, so that it can be inserted elsewhere. */
  detach(): void {
    this.owner?.unlink(this);
  }

  /** Destroys the op and all inside it. Nothing outside it may use its results. */
  erase(): void {
    this.requireUnused();
    this.dropReferences();
    this.detach();
  }

  /** @internal Throws if anything outside the op uses its results. */
  requireUnused(): void {
    for (let index = 0; index < this.resultCount; index++) {
      for (let use = this.resultAt(index).firstUse; use; use = use.next) {
        if (!this.contains(use.owner)) throw this.error(`cannot be erased: '${use.owner.name}' uses its result`);
      }
    }
  }

  /**
   * Gives up the operands and successors of this op and all inside it, so that a cycle of ops can be erased.
   */
  dropReferences(): void {
    noteChangeOf(this);
    if (this.regions.length === 0) dropOwnReferences(this);
    else walk(this, dropOwnReferences, "pre");
  }

  /** An error at this op, to be thrown. The message follows "'dialect.name' op ". */
  error(message: string, notes?: readonly Diagnostic[]): DiagnosticError {
    return errorAbout(this, message, notes);
  }

  /** The op's text, in the generic form if the IR around it does not verify. */
  toString(): string {
    return this.context.textOf(this);
  }

  /** @internal */
  [INSPECT](): string {
    return this.toString();
  }
}
