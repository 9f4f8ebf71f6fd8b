import { InvalidIRError, type Type } from "../types/index.js";
import type { Block } from "./block.js";
import { blockBeside, Builder } from "./builder.js";
import type { IRMapping } from "./clone.js";
import type { Context } from "./context.js";
import { notAValue } from "./not-a-value.js";
import type { OpView } from "./op-view.js";
import { Operation } from "./operation.js";
import { areRelated, DeclinedReplacementError, isRefinementOf, usersAccept } from "./refinement.js";
import type { Region } from "./region.js";
import { type Use, Value } from "./value.js";

/** Hears of each change that a rewriter makes. */
export interface RewriteListener {
  /** A new op, once it is in place. Each op inside it is announced separately. */
  opInserted?(op: Operation): void;
  opMoved?(op: Operation): void;
  /** After a change to the op's operands, attributes, successors or the like. */
  opModified?(op: Operation): void;
  /** Before the uses of the op's results are replaced. */
  opReplaced?(op: Operation, replacements: readonly Value[]): void;
  /** Before the op is erased, and after the ops inside it were. */
  opErased?(op: Operation): void;
  /** A new block, or one that has moved. */
  blockInserted?(block: Block): void;
  /** Before the block, by then empty, is erased. */
  blockErased?(block: Block): void;
}

/** An op, or a typed view of one. */
export type OpLike = Operation | OpView;

export const operationOf = (op: OpLike): Operation => (op instanceof Operation ? op : op.operation);

/** A builder that also changes and erases IR, and tells its listeners of all that it does. */
export class Rewriter extends Builder {
  /** @internal How many ops it has changed, moved or erased. New ops do not count. */
  alterationCount: number = 0;
  readonly #listeners: readonly RewriteListener[];

  constructor(context: Context, listeners: readonly RewriteListener[] = []) {
    super(context);
    this.#listeners = listeners;
  }

  override insert(op: Operation): Operation {
    super.insert(op);
    if (this.block) for (const listener of this.#listeners) listener.opInserted?.(op);
    return op;
  }

  override clone(op: OpLike, mapping?: IRMapping): Operation {
    const copy = super.clone(operationOf(op), mapping);
    if (this.block) for (const region of copy.regions) this.#announceContent(region);
    return copy;
  }

  override createBlock(region: Region, argumentTypes?: readonly Type[], before?: Block): Block {
    return this.#announce(super.createBlock(region, argumentTypes, before));
  }

  /** Whether `replacement` has the type of `value`, or a more refined one that all the users of `value` accept. */
  canReplace(value: Value, replacement: Value): boolean {
    return value.type === replacement.type || usersAccept(this.context, [value], [replacement]);
  }

  /** Replaces the op's results by values that `canReplace` allows, or by another op's results, and erases it. */
  replaceOp(op: OpLike, replacement: Value | readonly Value[] | OpLike): void {
    const replaced = operationOf(op);
    const values = valuesOf(replacement);
    replaced.requireResultCount(values.length);
    if (values.some((value, index) => value.type !== replaced.resultAt(index).type)) {
      this.checkReplacements(replaced.results, values);
    }
    for (const listener of this.#listeners) listener.opReplaced?.(replaced, values);
    for (let index = 0; index < values.length; index++) this.#redirectUses(replaced.resultAt(index), values[index]);
    this.eraseOp(replaced);
  }

  /** Erases the op and all inside it. Nothing outside it may use its results. */
  eraseOp(op: OpLike): void {
    const erased = operationOf(op);
    erased.requireUnused();
    this.#destroyOp(erased);
  }

  /** Runs `change`, which alters the op's operands, attributes or the like, and announces it. */
  modifyOpInPlace(op: OpLike, change: () => void): void {
    change();
    this.#modified(operationOf(op));
  }

  replaceAllUsesWith(value: Value, replacement: Value): void {
    if (value.type !== replacement.type) this.checkReplacements([value], [replacement]);
    this.#redirectUses(value, replacement);
  }

  replaceUsesIf(value: Value, replacement: Value, shouldReplace: (use: Use) => boolean): void {
    const uses = value.uses.filter((use) => shouldReplace(use));
    if (value.type !== replacement.type) this.checkReplacements([value], [replacement], uses);
    for (const use of uses) {
      use.set(replacement);
      this.#modified(use.owner);
    }
  }

  /** Makes each branch to `block` go to `replacement`. */
  redirectBranches(block: Block, replacement: Block): void {
    for (const edge of block.incomingEdges) this.modifyOpInPlace(edge.owner, () => edge.set(replacement));
  }

  moveOpBefore(op: OpLike, anchor: OpLike): void {
    const before = operationOf(anchor);
    this.#move(operationOf(op), blockBeside(before), before);
  }

  moveOpAfter(op: OpLike, anchor: OpLike): void {
    const after = operationOf(anchor);
    this.#move(operationOf(op), blockBeside(after), after.next);
  }

  moveOpToEnd(op: OpLike, block: Block): void {
    this.#move(operationOf(op), block, undefined);
  }

  /** Erases a block and its ops. Nothing outside it may branch to it or use its values. */
  eraseBlock(block: Block): void {
    this.eraseBlocks([block]);
  }

  /** Erases blocks that may branch to each other and use each other's values. */
  eraseBlocks(blocks: readonly Block[]): void {
    const erased = new Set<Block | undefined>(blocks);
    const isErased = (user: Operation): boolean => {
      for (let op: Operation | undefined = user; op; op = op.parentOp) if (erased.has(op.block)) return true;
      return false;
    };
    for (const block of blocks) {
      const values = [...block.arguments, ...block.operations.flatMap((op) => op.results)];
      const references = [...block.incomingEdges, ...values.flatMap((value) => value.uses)];
      const outside = references.find(({ owner }) => !isErased(owner));
      if (outside) throw outside.owner.error("still refers to a block that is being erased, or to one of its values");
    }
    for (const block of blocks) this.#destroyBlock(block);
  }

  /** Moves the ops of `source` before `anchor`, replaces its arguments by `values`, and erases it. */
  inlineBlockBefore(source: Block, anchor: OpLike, values: readonly Value[] = []): void {
    const before = operationOf(anchor);
    this.#inline(source, blockBeside(before), before, values);
  }

  /** Moves the ops of `source` to the end of `target`, replaces its arguments by `values`, and erases it. */
  mergeBlocks(source: Block, target: Block, values: readonly Value[] = []): void {
    this.#inline(source, target, undefined, values);
  }

  /** Moves `first` and all after it to a new block that follows `block`. Without `first`, the new block is empty. */
  splitBlock(block: Block, first?: OpLike): Block {
    let op = first && operationOf(first);
    if (!block.region) throw new InvalidIRError("cannot split a block that is in no region");
    if (op && op.block !== block) throw op.error("is not in the block that is to be split");
    const tail = this.createBlock(block.region, [], block.next);
    const followsSplit = op !== undefined && this.block === block;
    while (op) {
      const following: Operation | undefined = op.next;
      tail.insert(op);
      for (const listener of this.#listeners) listener.opMoved?.(op);
      op = following;
    }
    if (followsSplit && this.insertionPoint) this.setInsertionPoint(this.insertionPoint);
    return tail;
  }

  /** Moves all the blocks of `source` before a block, or to the end of a region. */
  inlineRegionBefore(source: Region, position: Block | Region): void {
    const [region, before] = "arguments" in position ? [position.region, position] : [position, undefined];
    if (!region) throw new InvalidIRError("cannot move blocks beside one that is in no region");
    for (const block of source.blocks) {
      region.insert(block, before);
      this.#announce(block);
    }
  }

  /** @internal Is called where some types differ. A rewriter whose job is to change types overrides it. */
  protected checkReplacements(values: readonly Value[], replacements: readonly Value[], uses?: readonly Use[]): void {
    const { context } = this;
    for (const each of replacements) if (!(each instanceof Value)) throw notAValue(each, "a replacement");
    if (usersAccept(context, values, replacements, uses && (() => uses))) return;
    const unrelated = values.findIndex(({ type }, n) => !areRelated(type, replacements[n].type, context));
    const index = unrelated >= 0 ? unrelated : values.findIndex(({ type }, n) => type !== replacements[n].type);
    const [value, { type }] = [values[index], replacements[index]];
    const what = value.definingOp ? "result" : "block argument";
    const reason = isRefinementOf(type, value.type, context) ? ", which not all of its users accept" : "";
    const message = `${what} of type '${value.type}' cannot be replaced by a value of type '${type}'${reason}`;
    const error = (value.definingOp ?? value.block?.parentOp)?.error(message);
    if (!error) throw new InvalidIRError(`a ${message}`);
    throw unrelated >= 0 ? error : new DeclinedReplacementError(error.diagnostics);
  }

  #redirectUses(value: Value, replacement: Value): void {
    if (value === replacement) return;
    for (let use = value.firstUse; use; use = value.firstUse) {
      use.set(replacement);
      this.#modified(use.owner);
    }
  }

  #inline(source: Block, target: Block, before: Operation | undefined, values: readonly Value[]): void {
    if (source === target) throw new InvalidIRError("cannot inline a block into itself");
    if (source.hasPredecessors) throw new InvalidIRError("cannot inline a block that is still branched to");
    if (values.length !== source.arguments.length) {
      throw new InvalidIRError(`cannot inline a block of ${source.arguments.length} arguments with ${values.length}`);
    }
    source.arguments.forEach((argument, index) => this.replaceAllUsesWith(argument, values[index]));
    const point = this.block === source ? (this.insertionPoint ?? before ?? target) : undefined;
    while (source.first) this.#move(source.first, target, before);
    if (point instanceof Operation) this.setInsertionPoint(point);
    else if (point) this.setInsertionPointToEnd(point);
    this.#destroyBlock(source);
  }

  #move(op: Operation, block: Block, before: Operation | undefined): void {
    if (op === before) return;
    this.alterationCount++;
    this.#stepOver(op);
    block.insert(op, before);
    for (const listener of this.#listeners) listener.opMoved?.(op);
  }

  /** Goes backwards, so that listeners mostly hear of a user before they hear of what it uses. */
  #destroyOp(op: Operation): void {
    this.alterationCount++;
    for (let index = op.regions.length - 1; index >= 0; index--) {
      const region = op.regions[index];
      while (region.last) this.#destroyBlock(region.last);
    }
    this.#stepOver(op);
    for (const listener of this.#listeners) listener.opErased?.(op);
    op.dropReferences();
    op.detach();
  }

  #destroyBlock(block: Block): void {
    while (block.last) this.#destroyOp(block.last);
    if (this.block === block) this.clearInsertionPoint();
    for (const listener of this.#listeners) listener.blockErased?.(block);
    block.region?.unlink(block);
  }

  /** Keeps the insertion point where it is when the op that marks it leaves. */
  #stepOver(op: Operation): void {
    if (this.insertionPoint === op) this.setInsertionPointAfter(op);
  }

  #modified(op: Operation): void {
    this.alterationCount++;
    for (const listener of this.#listeners) listener.opModified?.(op);
  }

  #announce(block: Block): Block {
    this.alterationCount++;
    for (const listener of this.#listeners) listener.blockInserted?.(block);
    return block;
  }

  #announceContent(region: Region): void {
    for (let block = region.first; block; block = block.next) {
      this.#announce(block);
      for (let op = block.first; op; op = op.next) {
        for (const listener of this.#listeners) listener.opInserted?.(op);
        for (const inner of op.regions) this.#announceContent(inner);
      }
    }
  }
}

export function valuesOf(replacement: Value | readonly Value[] | OpLike): readonly Value[] {
  if (replacement instanceof Value) return [replacement];
  if (replacement instanceof Operation) return replacement.results;
  if ("operation" in replacement) return replacement.operation.results;
  for (const each of replacement) if (!(each instanceof Value)) throw notAValue(each, "a replacement");
  return replacement;
}
