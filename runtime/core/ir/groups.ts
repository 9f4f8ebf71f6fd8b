import { type Attribute, DenseArrayAttr } from "../attributes/index.js";
import { i32 } from "../types/index.js";
import type { GroupSpec } from "./op-spec.js";

/** An op's declared attributes and properties. The list is replaced, never changed, so ops may share it. */
export type Slots = readonly (Attribute | undefined)[];

const SMALL_SIZE_LIMIT = 8;
const SHORT_LIST_LENGTH = 5;
/** Short lists of small sizes, by those sizes as the digits of one number. */
const commonSizes = new Map<number, Attribute>();

export function sizesAttr(sizes: readonly number[]): Attribute {
  if (sizes.length > SHORT_LIST_LENGTH) return DenseArrayAttr.get(i32, sizes);
  let key = 1;
  for (const size of sizes) {
    if (!(size >= 0 && size < SMALL_SIZE_LIMIT)) return DenseArrayAttr.get(i32, sizes);
    key = key * SMALL_SIZE_LIMIT + size;
  }
  let attribute = commonSizes.get(key);
  if (!attribute) commonSizes.set(key, (attribute = DenseArrayAttr.get(i32, sizes)));
  return attribute;
}

/** The numbers in an attribute that holds segment sizes; none if it is of another kind. */
export const sizesIn = (attribute: Attribute | undefined): readonly number[] =>
  attribute instanceof DenseArrayAttr ? attribute.numbers : [];

/** The inner lists of a variadic of variadics. */
export function splitBySizes<Item>(items: readonly Item[], sizes: Attribute | undefined): Item[][] {
  let end = 0;
  return sizesIn(sizes).map((size) => items.slice(end, (end += size)));
}

/** How an op's flat list of operands, results, regions or successors divides into the declared groups. */
export class GroupLayout<Spec extends GroupSpec> {
  readonly groups: readonly Spec[];
  /** The slot of the attribute with each group's size. Without it, all groups of variable size are equally long. */
  readonly segmentSlot: number | undefined;
  readonly fixedCount: number;
  readonly variableCount: number;
  /** How many groups come before the first of variable size. */
  readonly leadingCount: number;
  readonly #variableBefore: readonly number[];

  constructor(groups: readonly Spec[], segmentSlot?: number) {
    this.groups = groups;
    this.segmentSlot = segmentSlot;
    let variable = 0;
    this.#variableBefore = groups.map(({ arity }) => (arity ? variable++ : variable));
    this.variableCount = variable;
    this.fixedCount = groups.length - variable;
    this.leadingCount = variable === 0 ? groups.length : groups.findIndex(({ arity }) => arity);
  }

  start(group: number, total: number, slots: Slots): number {
    if (this.segmentSlot === undefined) {
      const before = this.#variableBefore[group];
      return before === 0 ? group : group + before * (this.#variableSize(total) - 1);
    }
    const sizes = sizesIn(slots[this.segmentSlot]);
    let start = 0;
    for (let earlier = 0; earlier < group; earlier++) start += sizes[earlier];
    return start;
  }

  size(group: number, total: number, slots: Slots): number {
    if (this.segmentSlot !== undefined) return sizesIn(slots[this.segmentSlot])[group];
    return this.groups[group].arity ? this.#variableSize(total) : 1;
  }

  slice<Item>(group: number, items: readonly Item[], slots: Slots): Item[] {
    const start = this.start(group, items.length, slots);
    return items.slice(start, start + this.size(group, items.length, slots));
  }

  #variableSize(total: number): number {
    const rest = total - this.fixedCount;
    return this.variableCount === 1 ? rest : Math.floor(rest / this.variableCount);
  }
}
