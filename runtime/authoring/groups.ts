// The groups of dimensions that an `expand_shape` splits, or a `collapse_shape` merges.
import {
  type ConstantLookup,
  DenseElementsAttr,
  DYNAMIC,
  type FoldResult,
  InvalidIRError,
  type Operation,
  type ShapedType,
  type Value,
} from "../base.js";
import { equal } from "../codegen/predicates/lists.js";
import { formatDimension } from "../core/types/dimensions.js";
import { counted } from "../verifier/messages.js";
import {
  checkMixedList,
  DYNAMIC_ENTRY,
  type IndexValue,
  mergeMixedList,
  type MixedIndex,
  staticList,
  staticPart,
  valuesIn,
} from "./mixed-lists.js";
import { isSettledByCount, multiplySizes } from "./sizes.js";

/** For each dimension of the lower rank, the run of dimensions of the higher rank that it stands for. */
export type Groups = readonly (readonly number[])[];

export const groupsOf = (op: { readonly reassociation: readonly (readonly bigint[])[] }): Groups =>
  op.reassociation.map((group) => group.map(Number));

/** Whether the groups list the dimensions of `shape` in order. With no groups, all its sizes must be 1. */
export function coversShape(groups: Groups, shape: readonly number[]): boolean {
  if (groups.length === 0) return shape.every((size) => size === 1);
  const dims = groups.flat();
  return dims.length === shape.length && dims.every((dim, n) => dim === n) && groups.every(({ length }) => length > 0);
}

export const collapsedShape = (shape: readonly number[], groups: Groups): number[] =>
  groups.map((group) => {
    const sizes = group.map((dim) => shape[dim]);
    return sizes.includes(DYNAMIC) ? DYNAMIC : sizes.reduce(multiplySizes, 1);
  });

/** An `expand_shape` or a `collapse_shape`, of any dialect. */
export interface RegroupingOp {
  readonly operation: Operation;
  readonly src: Value<ShapedType>;
  readonly reassociation: readonly (readonly bigint[])[];
  readonly result: Value<ShapedType>;
}

export interface OutputShape {
  readonly output_shape: readonly IndexValue[];
  readonly static_output_shape: readonly bigint[];
}

export const isExpansion = (op: RegroupingOp): op is RegroupingOp & OutputShape => "static_output_shape" in op;

/** Every size of the result, static or not. Where the result's type has a number, that counts. */
export const outputShapeOf = (op: RegroupingOp & OutputShape): MixedIndex[] =>
  mergeMixedList(op.static_output_shape, op.output_shape, DYNAMIC_ENTRY).map((entry, dim) => {
    const stated = op.result.type.shape[dim];
    return stated === DYNAMIC || stated === staticPart(entry) ? entry : BigInt(stated);
  });

/** The sizes as `create` takes them. */
export const outputShapeArguments = (sizes: readonly MixedIndex[]): OutputShape => ({
  output_shape: valuesIn(sizes),
  static_output_shape: staticList(sizes),
});

/** For a builder: throws unless the groups cover the shape. */
export function requireGroups(groups: Groups, shape: readonly number[]): void {
  if (coversShape(groups, shape)) return;
  throw new InvalidIRError(`the groups ${JSON.stringify(groups)} must list ${shape.length} dimension(s) in order`);
}

/** For a builder: the static part of `sizes`. Throws unless their groups multiply to the shape of `source`. */
export function expandedShape(source: ShapedType, groups: Groups, sizes: readonly MixedIndex[]): number[] {
  const shape = sizes.map(staticPart);
  requireGroups(groups, shape);
  if (equal(collapsedShape(shape, groups), source.shape)) return shape;
  throw new InvalidIRError(`the groups of the output shape do not multiply to the sizes of '${source}'`);
}

/** Throws unless the groups lead from the shape of `expanded` to that of `collapsed`. */
export function checkRegrouping(op: Operation, groups: Groups, expanded: ShapedType, collapsed: ShapedType): void {
  if (expanded.rank < collapsed.rank) throw op.error(`needs '${expanded}' to have at least the rank of '${collapsed}'`);
  if (groups.length !== collapsed.rank) {
    throw op.error(`needs ${counted(collapsed.rank, "group")} for '${collapsed}', but has ${groups.length}`);
  }
  if (!coversShape(groups, expanded.shape)) {
    throw op.error(
      groups.length === 0
        ? `has no groups, so every size of '${expanded}' must be 1`
        : `needs groups that list each dimension of '${expanded}' once, in order`,
    );
  }
  const products = collapsedShape(expanded.shape, groups);
  const wrong = products.findIndex((size, dim) => size !== collapsed.shape[dim]);
  if (wrong < 0) return;
  const [product, size] = [products[wrong], collapsed.shape[wrong]].map(formatDimension);
  throw op.error(`has sizes that multiply to ${product} in group #${wrong}, but '${collapsed}' has ${size} there`);
}

/** Throws unless `output_shape` has one entry for each dimension. */
export function checkOutputShape(op: RegroupingOp & OutputShape): void {
  const { operation, static_output_shape: sizes } = op;
  const { rank } = op.result.type;
  if (sizes.length !== rank) {
    throw operation.error(`needs ${counted(rank, "size")} in its output shape, but has ${sizes.length}`);
  }
  checkMixedList(operation, "size", sizes, op.output_shape);
}

/** Whether `outer` restores the source of `inner`. Equal types show that only if the count settles the sizes. */
function isRoundTrip(inner: RegroupingOp, outer: RegroupingOp): boolean {
  if (inner.src.type !== outer.result.type) return false;
  const { shape } = outer.result.type;
  if (isSettledByCount(shape)) return true;
  const groups = groupsOf(outer);
  if (!equal(groups, groupsOf(inner))) return false;
  return !isExpansion(outer) || groups.every((group) => isSettledByCount(group.map((dim) => shape[dim])));
}

/** Folds an op that changes nothing, regroups a constant, or undoes the op of the `opposite` kind that makes its operand. */
export function foldRegrouping(
  op: RegroupingOp,
  opposite: RegroupingOp | undefined,
  constantOf: ConstantLookup,
): FoldResult | undefined {
  const { src, result } = op;
  if (src.type === result.type) return src;
  const constant = constantOf(src);
  if (constant instanceof DenseElementsAttr && result.type.hasStaticShape) return constant.reshape(result.type);
  return opposite && isRoundTrip(opposite, op) ? opposite.src : undefined;
}
