import {
  type Builder,
  DataLayout,
  i1,
  index,
  type IndexType,
  IntegerType,
  type OpClass,
  type OpView,
  type RewritePattern,
  type Type,
  type Value,
} from "ods-ts";
import { replacementPattern } from "ods-ts/authoring";
import * as arith from "ods-ts/dialects/arith";
import { buildUnrealizedCast } from "ods-ts/dialects/builtin";
import * as ops from "ods-ts/dialects/index";

interface Operands {
  readonly lhs: Value<IndexType>;
  readonly rhs: Value<IndexType>;
}

const BINARY_OPS: readonly (readonly [
  OpClass<OpView & Operands>,
  { create(builder: Builder, operands: Operands): OpView },
])[] = [
  [ops.AddOp, arith.AddIOp],
  [ops.SubOp, arith.SubIOp],
  [ops.MulOp, arith.MulIOp],
  [ops.DivSOp, arith.DivSIOp],
  [ops.DivUOp, arith.DivUIOp],
  [ops.CeilDivSOp, arith.CeilDivSIOp],
  [ops.CeilDivUOp, arith.CeilDivUIOp],
  [ops.FloorDivSOp, arith.FloorDivSIOp],
  [ops.RemSOp, arith.RemSIOp],
  [ops.RemUOp, arith.RemUIOp],
  [ops.MaxSOp, arith.MaxSIOp],
  [ops.MaxUOp, arith.MaxUIOp],
  [ops.MinSOp, arith.MinSIOp],
  [ops.MinUOp, arith.MinUIOp],
  [ops.ShlOp, arith.ShLIOp],
  [ops.ShrSOp, arith.ShRSIOp],
  [ops.ShrUOp, arith.ShRUIOp],
  [ops.AndOp, arith.AndIOp],
  [ops.OrOp, arith.OrIOp],
  [ops.XOrOp, arith.XOrIOp],
];

/** `arith` takes only signless integers, which have the same bits as the others. */
const signless = (type: Type): IndexType | IntegerType<number, "signless"> =>
  type instanceof IntegerType ? IntegerType.get(type.width) : index;

const casting = (
  kind: OpClass<ops.CastSOp | ops.CastUOp>,
  cast: Pick<typeof arith.IndexCastOp | typeof arith.IndexCastUIOp, "create">,
): RewritePattern =>
  replacementPattern(kind, ({ input, output }, rewriter) => {
    const parts = { in: buildUnrealizedCast(rewriter, input, signless(input.type)), out: signless(output.type) };
    return buildUnrealizedCast(rewriter, cast.create(rewriter, parts).out, output.type);
  });

/** With an `indexBitwidth` of 0, `index` is as wide as the data layout around each op says. */
export const indexToArithPatterns = (indexBitwidth: number): RewritePattern[] => [
  ...BINARY_OPS.map(([from, to]) =>
    replacementPattern(from, ({ lhs, rhs }, rewriter) => to.create(rewriter, { lhs, rhs })),
  ),
  casting(ops.CastSOp, arith.IndexCastOp),
  casting(ops.CastUOp, arith.IndexCastUIOp),
  replacementPattern(ops.CmpOp, ({ pred, lhs, rhs }, rewriter) =>
    arith.CmpIOp.create(rewriter, { predicate: pred, lhs, rhs }),
  ),
  replacementPattern(ops.ConstantOp, ({ value }, rewriter) => arith.buildConstant(rewriter, index, value)),
  replacementPattern(ops.BoolConstantOp, ({ value }, rewriter) => arith.buildConstant(rewriter, i1, value)),
  replacementPattern(ops.SizeOfOp, ({ operation }, rewriter) =>
    arith.buildConstant(rewriter, index, indexBitwidth || DataLayout.of(operation).indexBitwidth),
  ),
];
