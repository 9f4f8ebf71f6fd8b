// What the signature of `create` asks of the shapes of its arguments.
import { allowsAnyShape, type SizePattern, sizesImpliedBy } from "../model/cpp/index.js";
import {
  type Agreement,
  agreementsOf,
  type OpModel,
  type Subscript,
  subscriptsOf,
  type TypedMember,
  type ValueGroup,
} from "../model/index.js";

const CHECK_NAMES: Readonly<Record<Agreement["on"], string>> = {
  type: "SameTypeAs",
  shape: "SameShape",
  elementwise: "SameElementwiseShape",
  rank: "SameRank",
  elementType: "SameElementType",
};

/** What need not be checked beside an agreement. */
const IMPLIED: Partial<Record<Agreement["on"], readonly Agreement["on"][]>> = {
  type: ["shape", "elementwise", "rank", "elementType"],
  shape: ["elementwise", "rank"],
};

/** A type of `gen` whose first argument is the static type of `member`, or of each value if that is a list. */
export interface ShapeCheck {
  readonly member: ValueGroup;
  readonly name: string;
  /** The further arguments: a member stands for its static type. */
  readonly against: readonly (ValueGroup | string)[];
}

function emitPatterns(patterns: readonly SizePattern[]): string {
  const tuple = ({ sizes, isOpen }: SizePattern): string =>
    `[${[...sizes.map((size) => size ?? "number"), ...(isOpen ? ["...number[]"] : [])].join(", ")}]`;
  return patterns
    .toSorted((a, b) => a.sizes.length - b.sizes.length)
    .map(tuple)
    .join(" | ");
}

/** The checks that follow from a member's own constraint. Where all its classes allow the same shapes, there is one. */
function ownChecks(member: ValueGroup, byClass: readonly [string, readonly SizePattern[]][]): ShapeCheck[] {
  const limited = byClass.filter(([, patterns]) => !allowsAnyShape(patterns));
  const texts = limited.map(([, patterns]) => emitPatterns(patterns));
  if (limited.length === byClass.length && new Set(texts).size === 1)
    return [{ member, name: "HasShape", against: [texts[0]] }];
  return limited.map(([name], index) => ({ member, name: "HasShape", against: [texts[index], `ods.${name}`] }));
}

/**
 * The checks of the arguments `given` and of the lists of operands. An argument is compared with those before it, and
 * each value of a list with the arguments and with the first of each list up to its own.
 */
export function shapeChecksOf(op: OpModel, given: readonly TypedMember[]): ShapeCheck[] {
  const lists = op.operands.filter(({ arity, innerSizes }) => arity === "variadic" && !innerSizes);
  const groups = [...given.filter((member) => member.kind !== "property"), ...lists];
  const agreements = agreementsOf(op);
  const sizes = new Map(groups.map((member) => [member, sizesImpliedBy(member.constraint.test)]));
  const mayHaveSizes = (member: ValueGroup): boolean => sizes.get(member)?.size !== 0;
  // A trait may relate each pair of members, and each pair is asked about, so a search would take the fourth power.
  const sameTypeAs = new Map(groups.map((member): [TypedMember, Set<TypedMember>] => [member, new Set()]));
  for (const { source, target, transform } of op.traits.relations) if (!transform) sameTypeAs.get(source)?.add(target);
  const between = (other: ValueGroup, member: ValueGroup): ShapeCheck[] => {
    // The relation's own check says it all.
    if (member.kind === "operand" && !lists.includes(member) && sameTypeAs.get(other)?.has(member)) return [];
    const shared = agreements.filter(({ members }) => members.includes(other) && members.includes(member));
    const aspects = new Set(shared.map(({ on }) => on));
    for (const aspect of aspects) for (const implied of IMPLIED[aspect] ?? []) aspects.delete(implied);
    return [...aspects]
      .filter((on) => on === "type" || on === "elementType" || (mayHaveSizes(other) && mayHaveSizes(member)))
      .map((on) => ({ member, name: CHECK_NAMES[on], against: [other] }));
  };
  return groups.flatMap((member, index) => [
    ...ownChecks(member, [...(sizes.get(member) ?? [])]),
    ...groups.slice(0, lists.includes(member) ? index + 1 : index).flatMap((other) => between(other, member)),
  ]);
}

/** The lists of indices whose length the compiler can check. */
export const checkedSubscripts = (op: OpModel, given: readonly TypedMember[]): Subscript[] =>
  subscriptsOf(op).filter(({ shaped }) => given.includes(shaped));
