// Which casts are valid, looking through them, and adding one where a rewrite makes a type more static.
import { BaseMemRefType, DYNAMIC, MemRefType, type OpView, type Rewriter, type Type, type Value } from "ods-ts";
import { equal, mayAllEqual } from "ods-ts/authoring";
import { CastOp } from "../../../generated/dialects/memref.js";
import { layoutNumbers, mayBeRounded } from "./layouts.js";

export type Ranked = Value<MemRefType>;

/** Whether one memref could have both types at run time. */
export function canCast(from: Type, to: Type): boolean {
  if (!(from instanceof BaseMemRefType && to instanceof BaseMemRefType)) return false;
  if (from.elementType !== to.elementType || from.memorySpace !== to.memorySpace) return false;
  if (!(from instanceof MemRefType && to instanceof MemRefType)) return from.hasRank || to.hasRank;
  if (!mayAllEqual(from.shape, to.shape)) return false;
  if (from.layout === to.layout) return true;
  const [before, after] = [layoutNumbers(from), layoutNumbers(to)];
  return before !== undefined && after !== undefined && mayAllEqual(before, after);
}

export function differOnlyInSpace(from: Type, to: Type): boolean {
  if (!(from instanceof BaseMemRefType && to instanceof BaseMemRefType)) return false;
  if (from.elementType !== to.elementType) return false;
  if (!(from instanceof MemRefType && to instanceof MemRefType)) return from.hasRank === to.hasRank;
  return from.layout === to.layout && equal(from.shape, to.shape);
}

/** What `value` was cast from, if that has a rank. */
export function sourceOfCast(value: Value): Ranked | undefined {
  const source: Value | undefined = value.definingOp?.tryAs(CastOp)?.source;
  return source?.is<MemRefType>(MemRefType) ? source : undefined;
}

const keepsNumbers = (before: readonly number[] | undefined, after: readonly number[] | undefined): boolean =>
  before !== undefined && after?.every((entry, n) => entry === DYNAMIC || before[n] !== DYNAMIC) === true;

/** What `value` was cast from, if the cast makes no size, stride or offset static that was dynamic. */
export function sourceOfGeneralizingCast(value: Value): Ranked | undefined {
  const source = sourceOfCast(value);
  if (!source || !(value.type instanceof MemRefType)) return undefined;
  const [from, to] = [source.type, value.type];
  return keepsNumbers(from.shape, to.shape) && keepsNumbers(layoutNumbers(from), layoutNumbers(to))
    ? source
    : undefined;
}

/** Makes the op use what its operands, other than `data`, were cast from. Gives the answer of a fold in place. */
export function skipCasts({ operation }: OpView, data?: Value): readonly Value[] | undefined {
  let changed = false;
  for (const use of operation.operandUses) {
    const source = use.value === data ? undefined : sourceOfCast(use.value);
    if (!source) continue;
    use.set(source);
    changed = true;
  }
  return changed ? operation.results : undefined;
}

export function foldCast(op: CastOp): Value | undefined {
  const source = sourceOfCast(op.source);
  // Two casts can claim what one cannot: that 4 elements are 8, say.
  if (!source || !canCast(source.type, op.dest.type)) return undefined;
  op.source = source;
  return op.dest;
}

/**
 * Replaces `old` by the value of type `type` that `build` makes, cast back to the old type.
 * Does nothing if the types contradict each other, as they may in code that never runs, or if `type` may be inexact.
 */
export function replaceThroughCast(
  rewriter: Rewriter,
  old: Value<BaseMemRefType>,
  type: MemRefType,
  build: (type: MemRefType) => Value<BaseMemRefType>,
): boolean {
  if (!old.definingOp || !canCast(type, old.type) || (type !== old.type && mayBeRounded(type))) return false;
  const source = build(type);
  rewriter.replaceOp(old.definingOp, type === old.type ? source : CastOp.create(rewriter, { source, dest: old.type }));
  return true;
}
