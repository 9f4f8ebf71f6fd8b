import { InvalidIRError } from "../types/index.js";
import type { Block } from "./block.js";
import { noteChangeIn } from "./changes.js";
import type { Operation } from "./operation.js";
import { INSPECT } from "../types/display.js";
import { regionText } from "./ir-text.js";

/** A list of blocks, held by an operation. */
export class Region {
  /** @internal */
  owner: Operation | undefined = undefined;
  /** @internal How many regions the verifier last found around it, itself included. */
  depth: number = 0;
  #first: Block | undefined = undefined;
  #last: Block | undefined = undefined;

  /** The region's blocks, in braces. */
  toString(): string {
    return regionText(this);
  }

  /** @internal */
  [INSPECT](): string {
    return this.toString();
  }

  get parentOp(): Operation | undefined {
    return this.owner;
  }

  /** The position among its operation's regions, or -1. */
  get index(): number {
    return this.owner?.regions.indexOf(this) ?? -1;
  }

  get first(): Block | undefined {
    return this.#first;
  }

  get last(): Block | undefined {
    return this.#last;
  }

  /** The first block. Throws if the region is empty. */
  get entry(): Block {
    if (!this.#first) throw new InvalidIRError("an empty region has no entry block");
    return this.#first;
  }

  get isEmpty(): boolean {
    return this.#first === undefined;
  }

  get hasOneBlock(): boolean {
    return this.#first !== undefined && this.#first === this.#last;
  }

  /** A snapshot, so the region may change while it is iterated. */
  get blocks(): Block[] {
    const blocks: Block[] = [];
    for (let block = this.#first; block; block = block.nextInRegion) blocks.push(block);
    return blocks;
  }

  /** Puts `block` before `before`, or at the end, taking it out of the region that it was in. */
  insert(block: Block, before?: Block): void {
    if (block === before) return;
    if (before && before.owner !== this) throw new InvalidIRError("the insertion point is not in this region");
    block.owner?.unlink(block);
    const after = before ? before.previousInRegion : this.#last;
    block.owner = this;
    block.previousInRegion = after;
    block.nextInRegion = before;
    if (after) after.nextInRegion = block;
    else this.#first = block;
    if (before) before.previousInRegion = block;
    else this.#last = block;
    noteChangeIn(this.owner);
  }

  /** @internal */
  unlink(block: Block): void {
    if (block.previousInRegion) block.previousInRegion.nextInRegion = block.nextInRegion;
    else this.#first = block.nextInRegion;
    if (block.nextInRegion) block.nextInRegion.previousInRegion = block.previousInRegion;
    else this.#last = block.previousInRegion;
    block.owner = block.previousInRegion = block.nextInRegion = undefined;
    noteChangeIn(this.owner);
  }

  /** Moves all the blocks of `source` here, before `before` or to the end. */
  takeBlocks(source: Region, before?: Block): void {
    for (const block of source.blocks) this.insert(block, before);
  }

  /** Whether `other` is this region or lies inside it, at any depth. */
  contains(other: Region | undefined): boolean {
    for (let region = other; region; region = region.owner?.region) if (region === this) return true;
    return false;
  }
}
