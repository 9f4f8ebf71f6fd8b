// What a condition tells the compiler of the rank and the sizes of a type.
import { type BinaryOperator, type Expression, withoutCasts } from "./expression.js";
import { pathOf, shapeImpliedBy } from "./infer-shape.js";
import { builtin } from "./nodes.js";
import { intersection, membersOf } from "./shapes.js";

/** The shapes that start with `sizes`, where undefined is any size. Only an open pattern may have more dimensions. */
export interface SizePattern {
  readonly sizes: readonly (number | undefined)[];
  readonly isOpen: boolean;
}

/** The classes whose static types can have sizes. */
const RANKED_CLASSES = ["VectorType", "RankedTensorType", "MemRefType"];

/** Beyond these, a type would be too long to read in a message, so the rule is left to the verifier. */
const MAX_RANK = 16;
const MAX_PATTERNS = 32;

const ANY: readonly SizePattern[] = [{ sizes: [], isOpen: true }];
const anySizes = (rank: number): undefined[] => Array.from({ length: rank }, () => undefined);
const ofRank = (rank: number): SizePattern => ({ sizes: anySizes(rank), isOpen: false });
const fromRank = (rank: number): SizePattern => ({ sizes: anySizes(rank), isOpen: true });
const belowRank = (rank: number): SizePattern[] => anySizes(rank).map((_, each) => ofRank(each));

export const allowsAnyShape = (patterns: readonly SizePattern[]): boolean =>
  patterns.some(({ sizes, isOpen }) => isOpen && sizes.length === 0);

/** For each ranked class that can meet `test`, patterns that admit at least all the shapes with which it does. */
export function sizesImpliedBy(test: Expression): Map<string, readonly SizePattern[]> {
  const entries = RANKED_CLASSES.map((name) => [name, patternsOf(test, name)] as const);
  return new Map(entries.filter(([, patterns]) => patterns.length > 0));
}

function patternsOf(test: Expression, className: string): readonly SizePattern[] {
  switch (test.kind) {
    case "guard":
      return patternsOf(test.operands[0], className);
    case "or":
      return simplified(test.operands.flatMap((operand) => patternsOf(operand, className)));
    case "and":
      return test.operands
        .map((operand) => patternsOf(operand, className))
        .reduce((left, right) => simplified(left.flatMap((a) => right.flatMap((b) => meet(a, b) ?? []))), ANY);
    case "not":
      return pathIn(test.operands[0]) === "self.hasRank" ? [] : ANY;
    case "binary":
      return comparison(test.operator, ...test.operands) ?? ANY;
    default: {
      if (membersOf(intersection(shapeImpliedBy(test), builtin(className))).length === 0) return [];
      if (test.kind !== "equal") return ANY;
      const [a, b] = test.operands;
      return equality(a, b) ?? equality(b, a) ?? ANY;
    }
  }
}

/** The expression without the conversions that change only how a number is held. */
export function withoutConversions(expression: Expression): Expression {
  const node = withoutCasts(expression);
  const isWide = node.type.kind === "int" && node.type.width >= 32;
  return node.kind === "convert" && isWide ? withoutConversions(node.operands[0]) : node;
}

function pathIn(expression: Expression): string | undefined {
  const path = pathOf(withoutConversions(expression));
  return path === "self.shape.length" ? "self.rank" : path;
}

/** Undefined unless it is a literal that a static size could be. */
function sizeIn(expression: Expression, limit = Number.MAX_SAFE_INTEGER): number | undefined {
  const node = withoutConversions(expression);
  if (node.kind !== "literal" || typeof node.value !== "bigint") return undefined;
  return node.value >= 0n && node.value <= limit ? Number(node.value) : undefined;
}

function equality(subject: Expression, value: Expression): SizePattern[] | undefined {
  const path = pathIn(subject);
  const list = withoutConversions(value);
  if (path === "self.shape" && list.kind === "list")
    return [{ sizes: list.operands.map((size) => sizeIn(size)), isOpen: false }];
  const size = sizeIn(value);
  if (size === undefined) return undefined;
  if (path === "self.rank") return size <= MAX_RANK ? [ofRank(size)] : undefined;
  // The compiler cannot multiply, so a count tells the size only where there is one dimension.
  if (path === "self.elementCount")
    return [...(size === 1 ? [ofRank(0)] : []), { sizes: [size], isOpen: false }, fromRank(2)];
  const node = withoutConversions(subject);
  if (node.kind !== "call" || node.name !== "at" || pathIn(node.operands[0]) !== "self.shape") return undefined;
  const dimension = sizeIn(node.operands[1], MAX_RANK);
  return dimension === undefined ? undefined : [{ sizes: [...anySizes(dimension), size], isOpen: true }];
}

function comparison(operator: BinaryOperator, left: Expression, right: Expression): SizePattern[] | undefined {
  const isRankFirst = pathIn(left) === "self.rank";
  const bound = sizeIn(isRankFirst ? right : left, MAX_RANK);
  if (bound === undefined || (!isRankFirst && pathIn(right) !== "self.rank")) return undefined;
  if (!["<", "<=", ">", ">="].includes(operator)) return undefined;
  const includesBound = operator.endsWith("=");
  if (operator.startsWith(">") === isRankFirst) return [fromRank(includesBound ? bound : bound + 1)];
  return belowRank(includesBound ? bound + 1 : bound);
}

/** The shapes that have both patterns, or undefined if there are none. */
function meet(a: SizePattern, b: SizePattern): SizePattern | undefined {
  const [short, long] = a.sizes.length <= b.sizes.length ? [a, b] : [b, a];
  if (!short.isOpen && short.sizes.length < long.sizes.length) return undefined;
  const sizes = long.sizes.map((size, index) => size ?? short.sizes[index]);
  const agrees = short.sizes.every((size, index) => size === undefined || size === sizes[index]);
  return agrees ? { sizes, isOpen: a.isOpen && b.isOpen } : undefined;
}

const keyOf = (pattern: SizePattern | undefined): string | undefined => JSON.stringify(pattern);

/** Leaves out each pattern that another includes. */
function simplified(patterns: readonly SizePattern[]): readonly SizePattern[] {
  const includes = (outer: SizePattern, inner: SizePattern): boolean => keyOf(meet(outer, inner)) === keyOf(inner);
  let kept: SizePattern[] = [];
  for (const pattern of patterns) {
    if (kept.some((other) => includes(other, pattern))) continue;
    kept = [...kept.filter((other) => !includes(pattern, other)), pattern];
    if (kept.length > MAX_PATTERNS) return ANY;
  }
  return kept;
}
