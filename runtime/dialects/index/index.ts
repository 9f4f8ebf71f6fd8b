import {
  attachInterface,
  type Attribute,
  type Builder,
  createOrFold,
  type Dialect,
  i1,
  index as indexType,
  InlinerInterface,
  IntegerAttr,
  integerConstantOf,
  type OpClass,
  type OpView,
  type Rewriter,
  type Type,
  type Value,
} from "ods-ts";
import { ceilDivide, floorDivide } from "ods-ts/authoring";
import * as ops from "../../../generated/dialects/index.js";
import { casting, dividing, foldCmp, folding, shifting, signed, unsigned } from "./folds.js";

export * from "../../../generated/dialects/index.js";

function materializeConstant(builder: Builder, attribute: Attribute, type: Type): Value | undefined {
  if (!(attribute instanceof IntegerAttr) || attribute.type !== type) return undefined;
  const { value } = attribute;
  if (type === i1) return ops.BoolConstantOp.create(builder, { value: value !== 0n }).result;
  return type === indexType ? ops.ConstantOp.create(builder, { value }).result : undefined;
}

type Operands = Pick<ops.AddOp, "lhs" | "rhs">;
type Combination = OpView & Operands;

/** `(x + 1) + 2` becomes `x + (1 + 2)`, and likewise for the other ops whose grouping does not matter. */
const regrouping = (
  kind: OpClass<Combination> & { create(builder: Builder, operands: Operands): Combination },
): { canonicalize(op: Combination, rewriter: Rewriter): boolean } => ({
  canonicalize(op, rewriter) {
    const inner = op.lhs.definingOp?.tryAs(kind);
    if (!inner || !integerConstantOf(op.rhs) || !integerConstantOf(inner.rhs) || integerConstantOf(inner.lhs))
      return false;
    const [combined] = createOrFold(rewriter, kind, { lhs: inner.rhs, rhs: op.rhs });
    rewriter.replaceOp(op, kind.create(rewriter, { lhs: inner.lhs, rhs: combined.as(indexType) }));
    return true;
  },
});

/** `x - y == 0` is `x == y`. No order can be told so, since the difference may wrap. */
function compareWithoutDifference(op: ops.CmpOp, rewriter: Rewriter): boolean {
  if (op.pred !== "eq" && op.pred !== "ne") return false;
  const [side, other] = integerConstantOf(op.lhs) ? [op.rhs, op.lhs] : [op.lhs, op.rhs];
  const difference = side.definingOp?.tryAs(ops.SubOp);
  if (!difference || integerConstantOf(other)?.value !== 0n) return false;
  rewriter.modifyOpInPlace(op, () => ([op.lhs, op.rhs] = [difference.lhs, difference.rhs]));
  return true;
}

const areCastCompatible = ([from]: readonly Type[], [to]: readonly Type[]): boolean =>
  (from === indexType) !== (to === indexType);

const greater = (lhs: bigint, rhs: bigint): bigint => (lhs > rhs ? lhs : rhs);
const lesser = (lhs: bigint, rhs: bigint): bigint => (lhs < rhs ? lhs : rhs);
const quotient = (lhs: bigint, rhs: bigint): bigint => lhs / rhs;
const remainder = (lhs: bigint, rhs: bigint): bigint => lhs % rhs;

export const index: Dialect = ops.IndexDialect.withHooks({
  attachments: [attachInterface(InlinerInterface, "index", {})],
  materializeConstant,
  AddOp: { ...regrouping(ops.AddOp), ...folding(signed, (x, y) => x + y, { neutral: 0n }) },
  MulOp: { ...regrouping(ops.MulOp), ...folding(signed, (x, y) => x * y, { neutral: 1n, absorbing: 0n }) },
  AndOp: { ...regrouping(ops.AndOp), ...folding(signed, (x, y) => x & y, { neutral: -1n, absorbing: 0n }) },
  OrOp: { ...regrouping(ops.OrOp), ...folding(signed, (x, y) => x | y, { neutral: 0n, absorbing: -1n }) },
  XOrOp: { ...regrouping(ops.XOrOp), ...folding(signed, (x, y) => x ^ y, { neutral: 0n }) },
  MaxSOp: { ...regrouping(ops.MaxSOp), ...folding(signed, greater) },
  MaxUOp: { ...regrouping(ops.MaxUOp), ...folding(unsigned, greater, { neutral: 0n }) },
  MinSOp: { ...regrouping(ops.MinSOp), ...folding(signed, lesser) },
  MinUOp: { ...regrouping(ops.MinUOp), ...folding(unsigned, lesser, { absorbing: 0n }) },
  SubOp: folding(signed, (x, y) => x - y, { neutral: 0n }),
  DivSOp: folding(signed, dividing(signed, quotient), { neutral: 1n }),
  DivUOp: folding(unsigned, dividing(unsigned, quotient), { neutral: 1n }),
  CeilDivSOp: folding(signed, dividing(signed, ceilDivide), { neutral: 1n }),
  CeilDivUOp: folding(unsigned, dividing(unsigned, ceilDivide), { neutral: 1n }),
  FloorDivSOp: folding(signed, dividing(signed, floorDivide), { neutral: 1n }),
  RemSOp: folding(signed, dividing(signed, remainder)),
  RemUOp: folding(unsigned, dividing(unsigned, remainder)),
  ShlOp: folding(
    unsigned,
    shifting((x, y) => x << y),
    { neutral: 0n },
  ),
  ShrSOp: folding(
    signed,
    shifting((x, y) => x >> y),
    { neutral: 0n },
  ),
  ShrUOp: folding(
    unsigned,
    shifting((x, y) => x >> y),
    { neutral: 0n },
  ),
  CastSOp: { areCastCompatible, fold: casting(signed) },
  CastUOp: { areCastCompatible, fold: casting(unsigned) },
  CmpOp: { fold: foldCmp, canonicalize: compareWithoutDifference },
  ConstantOp: {
    fold: ({ value }) => IntegerAttr.get(indexType, value),
    getAsmResultNames: ({ result, value }, setName) => setName(result, `idx${value}`),
  },
  BoolConstantOp: {
    fold: ({ value }) => IntegerAttr.bool(value),
    getAsmResultNames: ({ result, value }, setName) => setName(result, String(value)),
  },
});
