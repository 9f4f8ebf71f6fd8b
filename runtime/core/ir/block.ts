import { type Location, unknownLocation } from "../attributes/index.js";
import { InvalidIRError, type Type } from "../types/index.js";
import { noteChangeIn, noteChangeOf } from "./changes.js";
import { emptyList } from "./empty-list.js";
import type { Operation } from "./operation.js";
import type { Region } from "./region.js";
import { BlockArgument } from "./value.js";
import { INSPECT } from "../types/display.js";
import { blockText } from "./ir-text.js";

/** The room left between order numbers, so that most insertions need no renumbering. */
const ORDER_GAP = 1024;
/** Shared, and never added to. */
const NO_ARGUMENTS: BlockArgument[] = emptyList();
const NO_TYPES: readonly Type[] = emptyList();

/** A list of operations with arguments. */
export class Block {
  /** @internal */
  owner: Region | undefined = undefined;
  /** @internal */
  previousInRegion: Block | undefined = undefined;
  /** @internal */
  nextInRegion: Block | undefined = undefined;
  /** @internal The newest edge into this block. */
  firstEdge: Edge | undefined = undefined;
  /** @internal The place in the printer's table of names. It may be left over from an earlier table. */
  nameIndex: number = 0;
  /** @internal Its place in the list that it last joined. */
  listIndex: number = 0;
  #arguments: BlockArgument[] = NO_ARGUMENTS;
  #first: Operation | undefined = undefined;
  #last: Operation | undefined = undefined;
  #isNumbered = false;

  constructor(argumentTypes: readonly Type[] = NO_TYPES, location: Location = unknownLocation) {
    for (let index = 0; index < argumentTypes.length; index++) this.addArgument(argumentTypes[index], location);
  }

  /** The block's label and ops. */
  toString(): string {
    return blockText(this);
  }

  /** @internal */
  [INSPECT](): string {
    return this.toString();
  }

  get region(): Region | undefined {
    return this.owner;
  }

  get parentOp(): Operation | undefined {
    return this.owner?.parentOp;
  }

  get previous(): Block | undefined {
    return this.previousInRegion;
  }

  get next(): Block | undefined {
    return this.nextInRegion;
  }

  get isEntry(): boolean {
    return this.owner !== undefined && this.previousInRegion === undefined;
  }

  get arguments(): readonly BlockArgument[] {
    return this.#arguments;
  }

  addArgument<T extends Type>(type: T, location: Location = unknownLocation): BlockArgument<T> {
    return this.insertArgument(this.#arguments.length, type, location);
  }

  insertArgument<T extends Type>(index: number, type: T, location: Location = unknownLocation): BlockArgument<T> {
    const argument = new BlockArgument(type, this, index, location);
    // Growing an array reserves room for many more, and most blocks have one argument.
    if (this.#arguments.length === 0) this.#arguments = [argument];
    else if (index === this.#arguments.length) this.#arguments.push(argument);
    else this.#setArguments(this.#arguments.toSpliced(index, 0, argument));
    noteChangeIn(this.parentOp);
    return argument;
  }

  /** Removes the chosen arguments, which must be unused. Branches to the block are left as they are. */
  eraseArguments(shouldErase: (argument: BlockArgument) => boolean): void {
    const kept = this.#arguments.filter((argument) => {
      if (!shouldErase(argument)) return true;
      if (argument.hasUses) throw new InvalidIRError(`cannot erase block argument #${argument.index}: it has uses`);
      return false;
    });
    this.#setArguments(kept);
  }

  /** @internal Leaves the block without arguments. The former ones keep their uses, which the caller must replace. */
  takeArguments(): readonly BlockArgument[] {
    const former = this.#arguments;
    this.#arguments = NO_ARGUMENTS;
    noteChangeIn(this.parentOp);
    return former;
  }

  /** @internal Hands the arguments, with their uses, to a block that has none. */
  giveArgumentsTo(other: Block): void {
    other.#arguments = this.#arguments;
    this.#arguments = NO_ARGUMENTS;
    for (const argument of other.#arguments) (argument as { block: Block }).block = other;
    noteChangeIn(this.parentOp);
    noteChangeIn(other.parentOp);
  }

  #setArguments(list: BlockArgument[]): void {
    list.forEach((argument, index) => (argument.position = index));
    this.#arguments = list;
    noteChangeIn(this.parentOp);
  }

  get first(): Operation | undefined {
    return this.#first;
  }

  get last(): Operation | undefined {
    return this.#last;
  }

  /** The last operation, if it may be a terminator. */
  get terminator(): Operation | undefined {
    return this.#last?.info.mayBeTerminator ? this.#last : undefined;
  }

  /** A snapshot, so the block may change while it is iterated. */
  get operations(): Operation[] {
    const operations: Operation[] = [];
    for (let op = this.#first; op; op = op.nextInBlock) operations.push(op);
    return operations;
  }

  /** Puts `op` before `before`, or at the end, taking it out of the block that it was in. */
  insert(op: Operation, before?: Operation): void {
    if (op === before) return;
    if (before && before.owner !== this) throw new InvalidIRError("the insertion point is not in this block");
    op.owner?.unlink(op);
    const after = before ? before.previousInBlock : this.#last;
    op.owner = this;
    op.previousInBlock = after;
    op.nextInBlock = before;
    if (after) after.nextInBlock = op;
    else this.#first = op;
    if (before) before.previousInBlock = op;
    else this.#last = op;
    if (this.#isNumbered) this.#number(op);
    noteChangeIn(this.parentOp);
  }

  /** @internal */
  unlink(op: Operation): void {
    if (op.previousInBlock) op.previousInBlock.nextInBlock = op.nextInBlock;
    else this.#first = op.nextInBlock;
    if (op.nextInBlock) op.nextInBlock.previousInBlock = op.previousInBlock;
    else this.#last = op.previousInBlock;
    op.owner = op.previousInBlock = op.nextInBlock = undefined;
    noteChangeIn(this.parentOp);
  }

  /** @internal Whether `first` comes before `second`, in amortised constant time. */
  precedes(first: Operation, second: Operation): boolean {
    if (!this.#isNumbered) {
      let order = 0;
      for (let op = this.#first; op; op = op.nextInBlock) op.order = order += ORDER_GAP;
      this.#isNumbered = true;
    }
    return first.order < second.order;
  }

  #number(op: Operation): void {
    const { previousInBlock: previous, nextInBlock: next } = op;
    if (!next) op.order = (previous?.order ?? 0) + ORDER_GAP;
    else if (!previous) op.order = next.order - ORDER_GAP;
    else if (next.order - previous.order > 1) op.order = Math.floor((previous.order + next.order) / 2);
    else this.#isNumbered = false;
  }

  /** @internal Makes a list serve as a set, without hashing. A block can tell only of the list that it joined last. */
  joinList(blocks: Block[]): void {
    this.listIndex = blocks.push(this) - 1;
  }

  /** @internal */
  isListedIn(blocks: readonly Block[]): boolean {
    return this.listIndex < blocks.length && blocks[this.listIndex] === this;
  }

  /** The branches to this block, newest first. One terminator may give several. */
  get incomingEdges(): Edge[] {
    const edges: Edge[] = [];
    for (let edge = this.firstEdge; edge; edge = edge.next) edges.push(edge);
    return edges;
  }

  /** The only way into the block, if there is exactly one. It takes no snapshot. */
  get soleIncomingEdge(): Edge | undefined {
    return this.firstEdge?.next ? undefined : this.firstEdge;
  }

  /** One entry for each incoming edge. */
  get predecessors(): Block[] {
    return this.incomingEdges.flatMap(({ owner }) => owner.block ?? []);
  }

  get hasPredecessors(): boolean {
    return this.firstEdge !== undefined;
  }

  get successors(): Block[] {
    return this.#last?.successors ?? [];
  }

  replaceAllUsesWith(replacement: Block): void {
    if (replacement === this) return;
    while (this.firstEdge) this.firstEdge.set(replacement);
  }

  /** Moves `op` and all that follows it to a new block, which is placed after this one. */
  splitBefore(op: Operation): Block {
    if (op.owner !== this) throw new InvalidIRError("the operation to split at is not in this block");
    const tail = new Block();
    this.owner?.insert(tail, this.nextInRegion);
    for (let moving: Operation | undefined = op; moving;) {
      const following: Operation | undefined = moving.nextInBlock;
      tail.insert(moving);
      moving = following;
    }
    return tail;
  }

  /** Takes the block out of its region and destroys its operations. */
  erase(): void {
    for (let edge = this.firstEdge; edge; edge = edge.next) {
      const source = edge.owner.owner;
      if (source !== this) throw new InvalidIRError("cannot erase a block that is still branched to");
    }
    this.dropReferences();
    while (this.#last) this.unlink(this.#last);
    this.owner?.unlink(this);
  }

  /**
   * Makes the operations inside give up their operands and successors, so that a cycle of blocks can be erased.
   * @internal
   */
  dropReferences(): void {
    for (let op = this.#first; op; op = op.nextInBlock) op.dropReferences();
  }
}

/** One successor of one terminator, linked into the list of its block's incoming edges. */
export class Edge {
  readonly owner: Operation;
  readonly index: number;
  /** @internal */
  next: Edge | undefined = undefined;
  #previous: Edge | undefined = undefined;
  #target: Block;

  /** @internal */
  constructor(owner: Operation, index: number, target: Block) {
    this.owner = owner;
    this.index = index;
    this.#target = target;
    this.set(target);
  }

  get target(): Block {
    return this.#target;
  }

  set(target: Block): void {
    this.unlink();
    this.#target = target;
    this.next = target.firstEdge;
    if (this.next) this.next.#previous = this;
    target.firstEdge = this;
    noteChangeOf(this.owner);
  }

  /** @internal */
  unlink(): void {
    if (this.#previous) this.#previous.next = this.next;
    else if (this.#target.firstEdge === this) this.#target.firstEdge = this.next;
    if (this.next) this.next.#previous = this.#previous;
    this.#previous = this.next = undefined;
  }
}
