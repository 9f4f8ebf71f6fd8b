import { Block } from "../core/ir/block.js";
import type { Context } from "../core/ir/context.js";
import { invoke } from "../core/ir/hooks.js";
import type { Operation } from "../core/ir/operation.js";
import { Region } from "../core/ir/region.js";
import type { Value } from "../core/ir/value.js";
import { sanitizeName } from "./identifiers.js";
import { type BlockName, NameTable } from "./name-table.js";
import { styleOf } from "./op-style.js";
import { SourceNames } from "./source-names.js";

/** A name that is not a number. */
interface Word {
  /** With its `%`. */
  readonly text: string;
  /** Its place among the names in scope. It may have left the scope since. */
  place: number;
}

/** Names that differ by a number, each made once. */
class Series {
  readonly #prefix: string;
  readonly #texts: string[] = [];

  constructor(prefix: string) {
    this.#prefix = prefix;
  }

  at(number: number): string {
    const texts = this.#texts;
    while (texts.length <= number) texts.push(this.#prefix + texts.length);
    return texts[number];
  }
}

/** How far the numbering had come when a region's parent was finished. */
interface Counters {
  readonly value: number;
  readonly argument: number;
  readonly conflict: number;
  readonly takenCount: number;
}

const UNKNOWN_BLOCK: BlockName = { block: undefined, text: "^INVALIDBLOCK", index: -1 };

/**
 * The names of all values and blocks under one op. A region is numbered whole before the regions inside it, and those
 * last to first. In custom form sibling regions reuse numbers; in generic form none is reused, and hooks are not asked.
 */
export class Names {
  readonly #generic: boolean;
  /** Undefined unless the parser kept some. */
  readonly #sourceNames: SourceNames | undefined;
  readonly #table = new NameTable();
  readonly #numbers = new Series("%");
  readonly #argumentNames = new Series("arg");
  readonly #blockNames = new Series("^bb");
  /** What stands before the `=` of an op with several results. */
  readonly #resultLists = new Map<Operation, string>();
  readonly #suggestedBlockNames = new Map<Block, string>();
  readonly #labels = new Map<Region, Set<string>>();
  /** The first `#takenCount` are the names in scope. */
  readonly #taken: Word[] = [];
  #takenCount: number = 0;
  /** By their spelling as it was suggested, and as it is printed. */
  readonly #words = new Map<string, Word>();
  readonly #keptWords = new Map<string, Word>();
  /** The regions of isolated ops are named when they are printed, so that they are brought into the cache once. */
  readonly #postponed = new Map<Region, Counters>();
  #nextValue: number = 0;
  #nextArgument: number = 0;
  #nextConflict: number = 0;

  constructor(context: Context, root: Operation | Region | Block, generic: boolean) {
    this.#generic = generic;
    const sourceNames = context.storage(SourceNames);
    this.#sourceNames = sourceNames.isEmpty ? undefined : sourceNames;
    const inner: Region[] = [];
    if (root instanceof Region) inner.push(root);
    else if (root instanceof Block) this.#nameBlock(root, 0, false, inner);
    else {
      this.#nameOp(root);
      for (const region of root.regions) inner.push(region);
    }
    this.#nameRegions(inner);
  }

  ofValue(value: Value): string {
    return this.#table.get(value) ?? (this.#nameAround(value.region) ? this.ofValue(value) : "<<UNKNOWN SSA VALUE>>");
  }

  ofResults(op: Operation): string {
    const first = this.ofValue(op.resultAt(0));
    return (op.resultCount > 1 ? this.#resultLists.get(op) : undefined) ?? first;
  }

  ofBlock(block: Block): BlockName {
    return this.#table.getBlock(block) ?? (this.#nameAround(block.region) ? this.ofBlock(block) : UNKNOWN_BLOCK);
  }

  get #counters(): Counters {
    const takenCount = this.#takenCount;
    return { value: this.#nextValue, argument: this.#nextArgument, conflict: this.#nextConflict, takenCount };
  }

  set #counters({ value, argument, conflict, takenCount }: Counters) {
    this.#nextValue = value;
    this.#nextArgument = argument;
    this.#nextConflict = conflict;
    this.#takenCount = takenCount;
  }

  /** Names a postponed region that is, or is around, `inner`. False if there is none. */
  #nameAround(inner: Region | undefined): boolean {
    for (let region = inner; region; region = region.parentOp?.region) {
      const start = this.#postponed.get(region);
      if (!start) continue;
      this.#postponed.delete(region);
      this.#counters = start;
      const pending: Region[] = [];
      this.#nameRegion(region, pending);
      this.#nameRegions(pending);
      return true;
    }
    return false;
  }

  #nameRegions(pending: Region[]): void {
    const starts: Counters[] = [];
    for (;;) {
      if (starts.length < pending.length) {
        const counters = this.#counters;
        while (starts.length < pending.length) starts.push(counters);
      }
      const region = pending.pop();
      const start = starts.pop();
      if (!region || !start) break;
      // The names in scope are not kept for later, so there must be none.
      if (!this.#generic && start.takenCount === 0 && region.parentOp?.info.isIsolated) {
        this.#postponed.set(region, start);
        continue;
      }
      if (!this.#generic) this.#counters = start;
      else if (this.#sourceNames) this.#takenCount = start.takenCount;
      this.#nameRegion(region, pending);
    }
  }

  /** Adds the regions directly inside to `inner`. */
  #nameRegion(region: Region, inner: Region[]): void {
    const { parentOp } = region;
    const nameArguments = parentOp && !this.#generic && styleOf(parentOp.info).nameBlockArguments;
    if (nameArguments) invoke(nameArguments, parentOp.view, region, this.#suggest);
    let index = 0;
    for (let block = region.first; block; block = block.next) this.#nameBlock(block, index++, !!nameArguments, inner);
  }

  #nameBlock(block: Block, index: number, mayHaveNames: boolean, inner: Region[]): void {
    const suggested = this.#suggestedBlockNames.size > 0 ? this.#suggestedBlockNames.get(block) : undefined;
    this.#table.setBlock(block, suggested ?? this.#blockNames.at(index), index);
    for (const argument of block.arguments) {
      if (mayHaveNames && this.#isNamed(argument)) continue;
      this.#suggest(argument, index === 0 ? this.#argumentNames.at(this.#nextArgument++) : "");
    }
    for (let op = block.first; op; op = op.next) {
      this.#nameOp(op);
      if (op.regions.length > 0) for (const nested of op.regions) inner.push(nested);
    }
  }

  #nameOp(op: Operation): void {
    const { resultCount } = op;
    const style = this.#generic ? undefined : styleOf(op.info);
    if (style?.nameBlocks) invoke(style.nameBlocks, op.view, this.#suggestBlock);
    if (resultCount === 0) return;
    if (this.#sourceNames?.of(op.resultAt(0)) !== undefined) {
      for (const result of op.results) if (this.#sourceNames.of(result) !== undefined) this.#suggest(result, "");
    } else {
      if (style?.nameResults) invoke(style.nameResults, op.view, this.#suggest);
      if (!style?.nameResults || !this.#isNamed(op.resultAt(0))) this.#table.set(op.resultAt(0), this.#number());
    }
    if (resultCount > 1) this.#groupResults(op);
  }

  /** Each result that has a name starts a group, which takes in the unnamed ones after it. */
  #groupResults(op: Operation): void {
    const { results } = op;
    const groups: string[] = [];
    for (let start = 0, end = 1; start < results.length; start = end++) {
      while (end < results.length && !this.#isNamed(results[end])) end++;
      const name = this.ofValue(results[start]);
      groups.push(end - start === 1 ? name : `${name}:${end - start}`);
      if (end - start > 1) for (let n = start; n < end; n++) this.#table.set(results[n], `${name}#${n - start}`);
    }
    this.#resultLists.set(op, groups.join(", "));
  }

  readonly #suggest = (value: Value, name: string): void => {
    const kept = this.#sourceNames?.of(value);
    if (kept !== undefined) this.#table.set(value, this.#keep(kept));
    else this.#table.set(value, name === "" ? this.#number() : this.#unique(name));
  };

  readonly #suggestBlock = (block: Block, name: string): void => {
    const text = sanitizeName(name);
    // A label that could clash with a numbered one, or with a sibling's, would not read back.
    if (text === "" || /^bb\d+$/.test(text) || !block.region) return;
    const labels = this.#labels.get(block.region) ?? new Set<string>();
    if (!labels.has(text)) this.#suggestedBlockNames.set(block, `^${text}`);
    this.#labels.set(block.region, labels.add(text));
  };

  #isNamed(value: Value): boolean {
    return this.#table.get(value) !== undefined;
  }

  #number(): string {
    let text = this.#numbers.at(this.#nextValue++);
    while (this.#sourceNames?.includes(text)) text = this.#numbers.at(this.#nextValue++);
    return text;
  }

  /** A name from the source stays, unless another value in scope has it too. */
  #keep(text: string): string {
    const word = this.#keptWords.get(text) ?? { text, place: 0 };
    this.#keptWords.set(text, word);
    if (!this.#isTaken(word)) return this.#take(word);
    return /^%\d/.test(text) ? this.#number() : this.#unique(text.slice(1));
  }

  #isTaken(word: Word): boolean {
    return word.place < this.#takenCount && this.#taken[word.place] === word;
  }

  #unique(suggested: string): string {
    const wanted = this.#word(suggested);
    let word = wanted;
    while (this.#isTaken(word) || this.#sourceNames?.includes(word.text)) {
      word = this.#word(`${wanted.text.slice(1)}_${this.#nextConflict++}`);
    }
    return this.#take(word);
  }

  #take(word: Word): string {
    word.place = this.#takenCount++;
    this.#taken[word.place] = word;
    return word.text;
  }

  #word(suggested: string): Word {
    let word = this.#words.get(suggested);
    if (word) return word;
    const spelling = sanitizeName(suggested);
    word = this.#words.get(spelling) ?? { text: `%${spelling}`, place: 0 };
    this.#words.set(suggested, word).set(spelling, word);
    return word;
  }
}
