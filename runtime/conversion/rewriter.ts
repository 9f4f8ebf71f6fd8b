import type { Block } from "../core/ir/block.js";
import type { Context } from "../core/ir/context.js";
import type { Operation } from "../core/ir/operation.js";
import type { Region } from "../core/ir/region.js";
import { type OpLike, operationOf, Rewriter, valuesOf } from "../core/ir/rewriter.js";
import type { BlockArgument, Value } from "../core/ir/value.js";
import type { Type } from "../core/types/index.js";
import { haveTypes } from "./casts.js";
import { type Replacement, Replacements } from "./replacements.js";
import type { TypeConverter } from "./type-converter.js";

/**
 * A rewriter that may replace a value by values of other types. A replaced op leaves its block at once, but its
 * results keep their uses until the conversion ends. Nothing is undone, so a pattern checks before it changes.
 */
export class ConversionRewriter extends Rewriter {
  readonly typeConverter: TypeConverter | undefined;
  /** @internal The ops that were made or changed since the driver last looked. */
  touched: Operation[] = [];
  /** @internal Why the last pattern did not apply. */
  refusal: string | undefined = undefined;
  /** @internal */
  readonly replacements: Replacements;
  #removed: Operation[] = [];

  /** @internal */
  constructor(context: Context, typeConverter: TypeConverter | undefined) {
    const touch = (op: Operation): void => void this.touched.push(op);
    super(context, [{ opInserted: touch, opModified: touch }]);
    this.typeConverter = typeConverter;
    this.replacements = new Replacements(context);
  }

  /** For `return rewriter.refuse(...)`. The reason is shown if the op cannot be converted at all. */
  refuse(reason: string): false {
    this.refusal = reason;
    return false;
  }

  /** What stands for a value, in the types that it converts to. Undefined if its type cannot be converted. */
  converted(value: Value, user: OpLike): readonly Value[] | undefined {
    if (!this.typeConverter) return this.replacements.latest(value);
    const types = this.typeConverter.convertToMany(value.type);
    return types && this.replacements.asTypes(value, types, operationOf(user));
  }

  override replaceOp(op: OpLike, replacement: Value | readonly Value[] | OpLike): void {
    this.#replace(operationOf(op), valuesOf(replacement));
  }

  /** Replaces each result by any number of values. */
  replaceOpWithMany(op: OpLike, replacements: readonly (readonly Value[])[]): void {
    this.#replace(operationOf(op), replacements.map(valuesOf));
  }

  /** The op's results may still have users, if those are converted too. */
  override eraseOp(op: OpLike): void {
    const erased = operationOf(op);
    if (this.insertionPoint === erased) this.setInsertionPointAfter(erased);
    if (erased.outgoingEdges.length > 0) erased.setSuccessors([]);
    erased.detach();
    this.#removed.push(erased);
  }

  override replaceAllUsesWith(value: Value, replacement: Value): void {
    this.replacements.set(value, replacement);
  }

  /**
   * Gives a block new arguments, for each old one the types that `typesOf` or else the type converter says. False, with
   * nothing changed, if one cannot be converted. Branches to the block are left to their own patterns.
   */
  convertArguments(block: Block, typesOf?: (argument: BlockArgument) => readonly Type[] | undefined): boolean {
    const types = block.arguments.map((argument) => (typesOf ? typesOf(argument) : this.#typesFor(argument)));
    if (!types.every((each) => each !== undefined))
      return this.refuse("the type of a block argument cannot be converted");
    if (block.arguments.every((argument, index) => haveTypes([argument], types[index]))) return true;
    block.takeArguments().forEach((argument, index) => {
      this.replacements.set(
        argument,
        types[index].map((type) => block.addArgument(type, argument.location)),
      );
    });
    return true;
  }

  /** `convertArguments` for every block, or for none. */
  convertRegionTypes(region: Region): boolean {
    const { blocks } = region;
    if (blocks.some((block) => block.arguments.some((argument) => !this.#typesFor(argument)))) {
      return this.refuse("the type of a block argument cannot be converted");
    }
    return blocks.every((block) => this.convertArguments(block));
  }

  /**
   * Splits the op's block in two, with the op first in `tail`. Either may be the old block: only the shorter side moves,
   * so that splitting a block many times stays cheap. `head` has the arguments and the predecessors, and no terminator.
   */
  splitAt(first: OpLike): { readonly head: Block; readonly tail: Block } {
    const op = operationOf(first);
    const { block, region } = op;
    if (!block || !region) throw op.error("is not in a region, so its block cannot be split");
    let [earlier, later] = [op.previous, op.next];
    while (earlier && later) [earlier, later] = [earlier.previous, later.next];
    if (!later) return { head: block, tail: this.splitBlock(block, op) };
    const head = this.createBlock(region, [], block);
    block.giveArgumentsTo(head);
    block.replaceAllUsesWith(head);
    while (block.first && block.first !== op) head.insert(block.first);
    return { head, tail: block };
  }

  /** @internal Whether all the ops that still use a replaced or erased value have `stamp`. */
  isOnlyUsedBy(stamp: number): boolean {
    for (const op of this.#removed) op.dropReferences();
    for (const op of this.#removed) {
      for (let index = 0; index < op.resultCount; index++) {
        if (op.resultAt(index).hasUses && !this.replacements.has(op.resultAt(index))) return false;
      }
    }
    return this.replacements.areOnlyUsedBy(stamp);
  }

  /** @internal Makes all replacements so far take effect. */
  commit(): void {
    for (const op of this.#removed) op.dropReferences();
    this.replacements.commit(this.typeConverter);
    for (const op of this.#removed) {
      for (let index = 0; index < op.resultCount; index++) {
        const { firstUse } = op.resultAt(index);
        if (firstUse) throw op.error(`was erased by a pattern, but '${firstUse.owner.name}' still uses its result`);
      }
    }
    this.#removed = [];
  }

  /** @internal */
  protected override checkReplacements(): void {
    // A conversion may replace a value by one of another type.
  }

  #replace(op: Operation, replacements: readonly Replacement[]): void {
    op.requireResultCount(replacements.length);
    for (let index = 0; index < op.resultCount; index++) this.replacements.set(op.resultAt(index), replacements[index]);
    this.eraseOp(op);
  }

  #typesFor({ type }: Value): readonly Type[] | undefined {
    return this.typeConverter ? this.typeConverter.convertToMany(type) : [type];
  }
}
