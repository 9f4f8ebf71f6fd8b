import { type Location, unknownLocation } from "../attributes/index.js";
import { InvalidIRError, type MayBe, type Type } from "../types/index.js";
import { Block } from "./block.js";
import { cloneOperation, type IRMapping } from "./clone.js";
import type { Context } from "./context.js";
import type { Operation } from "./operation.js";
import type { Region } from "./region.js";
import type { Value } from "./value.js";

/** Says where new ops go, and which location they get. With no insertion point, they stay outside any block. */
export class Builder {
  readonly context: Context;
  location: Location = unknownLocation;
  #block: Block | undefined = undefined;
  #before: Operation | undefined = undefined;

  constructor(context: Context) {
    this.context = context;
  }

  /** The block that new ops go into. */
  get block(): Block | undefined {
    return this.#block;
  }

  /** The op that new ops go before; undefined at the end of a block. */
  get insertionPoint(): Operation | undefined {
    return this.#before;
  }

  setInsertionPoint(before: Operation): void {
    this.#moveTo(blockBeside(before), before);
  }

  setInsertionPointAfter(op: Operation): void {
    this.#moveTo(blockBeside(op), op.next);
  }

  setInsertionPointToStart(block: Block): void {
    this.#moveTo(block, block.first);
  }

  setInsertionPointToEnd(block: Block): void {
    this.#moveTo(block, undefined);
  }

  clearInsertionPoint(): void {
    this.#moveTo(undefined, undefined);
  }

  /** Runs `build`, then puts the insertion point and the location back. */
  scoped<Result>(build: () => Result): Result {
    const block = this.#block;
    const before = this.#before;
    const { location } = this;
    try {
      return build();
    } finally {
      // The op may have moved to another block, or been erased, in the meantime.
      if (before?.block) this.#moveTo(before.block, before);
      else this.#moveTo(block, undefined);
      this.location = location;
    }
  }

  /** Runs `build` with the insertion point at the end of `block`. */
  within<Result>(block: Block, build: () => Result): Result {
    return this.scoped(() => {
      this.setInsertionPointToEnd(block);
      return build();
    });
  }

  /** Adds a block to `region`, before `before` or at the end. The insertion point stays where it is. */
  createBlock(region: Region, argumentTypes: readonly Type[] = [], before?: Block): Block {
    const block = new Block(argumentTypes, this.location);
    region.insert(block, before);
    return block;
  }

  insert(op: Operation): Operation {
    this.#block?.insert(op, this.#before);
    return op;
  }

  /** Inserts a deep copy of `op`. */
  clone(op: Operation, mapping?: IRMapping): Operation {
    return this.insert(cloneOperation(op, mapping));
  }

  #moveTo(block: Block | undefined, before: Operation | undefined): void {
    this.#block = block;
    this.#before = before;
  }
}

/** @internal The block for what goes beside `op`. */
export function blockBeside(op: Operation): Block {
  if (!op.block) throw new InvalidIRError(`cannot insert beside '${op.name}': it is not in a block`);
  return op.block;
}

/** A value for each of some types. */
export type ValuesOf<Types extends readonly Type[]> = { -readonly [N in keyof Types]: Value<Types[N]> };

/** What may be given where values of some types are wanted. A shape need not be known, but must not provably differ. */
export type ValuesFor<Types extends readonly Type[]> = { -readonly [N in keyof Types]: Value<MayBe<Types[N]>> };

/**
 * What `create` takes for a region: a callback that fills a block without arguments, the result of `withArguments`,
 * or a region whose blocks are to be moved.
 */
export type RegionInput = ((builder: Builder) => void) | EntryBlock | Region;

export interface EntryBlock {
  readonly argumentTypes: readonly Type[];
  readonly build: (builder: Builder, args: readonly Value[]) => void;
}

/** A region's entry block, with a callback that gets its arguments as typed values. */
export function withArguments<const Types extends readonly Type[]>(
  argumentTypes: Types,
  build: (builder: Builder, ...args: ValuesOf<Types>) => void,
): EntryBlock {
  return { argumentTypes, build: (builder, args) => build(builder, ...(args as ValuesOf<Types>)) };
}
