// The second stage: the core of the vector dialect becomes llvm.
import {
  type Adaptor,
  conversionPattern,
  type ConversionRewriter,
  type MemRefType,
  type OpClass,
  type OpView,
  type RewritePattern,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import { arith } from "ods-ts/dialects/arith";
import * as llvm from "ods-ts/dialects/llvm";
import { memref } from "ods-ts/dialects/memref";
import { scf } from "ods-ts/dialects/scf";
import { ub } from "ods-ts/dialects/ub";
import * as vector from "ods-ts/dialects/vector";
import {
  elementAddress,
  elementwisePattern,
  indexConstant,
  isFloatLike,
  isInteger,
  type LLVMLowering,
  type LLVMTypeConverter,
  MAX_VECTOR_ROWS,
  RankedDescriptor,
  refuseType,
  replaceElementwise,
} from "ods-ts/to-llvm";
import { lowerToCore } from "../driver.js";
import { printPattern } from "./printing.js";
import * as rows from "./rows.js";

/** What the lowering of one op is given. */
interface Target {
  readonly rewriter: ConversionRewriter;
  readonly types: LLVMTypeConverter;
  /** What the op's first result becomes. */
  readonly type: Type;
}

/** Gives what replaces the op's results or, with nothing built, the reason to leave the op alone. */
type Lowering<Op> = (op: Op, operands: Adaptor<Op>, target: Target) => Value | readonly Value[] | string;

const NOT_FOR_SCALABLE = "it has this form only for scalable vectors, for which there is no lowering";

function repeat(b: ConversionRewriter, scalar: Value, type: Type): Value {
  if (type instanceof llvm.LLVMArrayType) {
    const part = repeat(b, scalar, type.elementType);
    const positions = Array.from({ length: Number(type.numElements) }, (_, n) => [n]);
    return positions.reduce<Value>(
      (whole, position) => rows.withPart(b, whole, position, part),
      rows.poisonOf(b, type),
    );
  }
  const empty = rows.poisonOf(b, type).as(VectorType);
  const mask = new Array<number>(rows.rowSizeOf(empty.type)).fill(0);
  return rows.shuffleRows(b, rows.withLane(b, { row: empty, lane: 0 }, scalar), empty, mask);
}

const lowerBroadcast: Lowering<vector.BroadcastOp> = (op, { source }, { rewriter, type }) =>
  op.source.type instanceof VectorType ? NOT_FOR_SCALABLE : repeat(rewriter, source, type);

const isPlainPosition = (op: vector.ExtractOp | vector.InsertOp, part: Type, whole: VectorType): boolean =>
  op.static_position.every((index) => index >= 0n) &&
  op.static_position.length + vector.shapeOf(part).length === whole.rank;

const lowerExtract: Lowering<vector.ExtractOp> = (op, { source }, { rewriter: b }) => {
  const position = op.static_position.map(Number);
  if (!isPlainPosition(op, op.result.type, op.source.type)) return NOT_FOR_SCALABLE;
  if (op.result.type instanceof VectorType) return rows.partOf(b, source, position);
  return rows.laneOf(b, { lane: position.pop() ?? 0, row: rows.partOf(b, source, position).as(VectorType) });
};

const lowerInsert: Lowering<vector.InsertOp> = (op, { valueToStore, dest }, { rewriter: b }) => {
  const position = op.static_position.map(Number);
  if (!isPlainPosition(op, op.valueToStore.type, op.dest.type)) return NOT_FOR_SCALABLE;
  if (op.valueToStore.type instanceof VectorType) return rows.withPart(b, dest, position, valueToStore);
  const lane = { lane: position.pop() ?? 0, row: rows.partOf(b, dest, position).as(VectorType) };
  return rows.withPart(b, dest, position, rows.withLane(b, lane, valueToStore));
};

const lanesOf = (b: ConversionRewriter, whole: Value): rows.Lane[] =>
  rows
    .rowsOf(b, whole)
    .flatMap(({ row }) => Array.from({ length: rows.rowSizeOf(row.type) }, (_, lane) => ({ row, lane })));

const lowerToElements: Lowering<vector.ToElementsOp> = (_op, { source }, { rewriter: b }) =>
  lanesOf(b, source).map((lane) => rows.laneOf(b, lane));

const rowAt = <Item>(items: readonly Item[], type: VectorType, n: number): Item[] =>
  items.slice(n * rows.rowSizeOf(type), (n + 1) * rows.rowSizeOf(type));

const lowerFromElements: Lowering<vector.FromElementsOp> = (_op, { elements }, { rewriter: b, type }) =>
  rows.assemble(b, type, (rowType, n) =>
    rowAt(elements, rowType, n).reduce<rows.Row>(
      (row, element, lane) => rows.withLane(b, { row, lane }, element),
      rows.poisonOf(b, rowType),
    ),
  );

const lowerShapeCast: Lowering<vector.ShapeCastOp> = (op, { source }, { rewriter: b, type }) => {
  const [from, to] = [op.source.type, op.result.type];
  if (from.isScalable && rows.rowSizeOf(from) !== rows.rowSizeOf(to)) return NOT_FOR_SCALABLE;
  const lanes = lanesOf(b, source);
  return rows.assemble(b, type, (rowType, n) => rows.gatherRow(b, rowType, rowAt(lanes, rowType, n)));
};

const lowerShuffle: Lowering<vector.ShuffleOp> = (op, { v1, v2 }, { rewriter: b, type }) => {
  const lanes = [...lanesOf(b, v1), ...lanesOf(b, v2)];
  return rows.assemble(b, type, (rowType) =>
    rows.gatherRow(
      b,
      rowType,
      op.mask.map((index) => lanes[Number(index)]),
    ),
  );
};

type Access = vector.LoadOp | vector.StoreOp;

/** What `llvm.load` and `llvm.store` take for the row at a position. */
function rowAccess(
  op: Access,
  { base, indices }: Adaptor<vector.LoadOp>,
  target: Target,
  position: readonly number[],
): Pick<llvm.LoadOp, "addr" | "nontemporal" | "alignment"> {
  const { rewriter, types } = target;
  const type: MemRefType = op.base.type;
  const first = indices.length - 1 - position.length;
  const moved = indices.map((lhs, dim) => {
    const steps = position[dim - first];
    return steps
      ? llvm.AddOp.create(rewriter, { lhs: lhs.as(isInteger), rhs: indexConstant(rewriter, types.indexType, steps) })
          .res
      : lhs;
  });
  // Without a promise, which holds for the first row alone, a row is aligned only as its elements are.
  const promised = position.some(Boolean) ? undefined : op.alignment;
  const alignment =
    promised ?? BigInt(types.dataLayout.abiAlignment(types.convert(type.elementType) ?? type.elementType));
  return {
    addr: elementAddress(target, type, { memref: base, indices: moved }),
    nontemporal: op.nontemporal,
    alignment,
  };
}

const lowerLoad: Lowering<vector.LoadOp> = (op, operands, target) =>
  op.base.type.elementType instanceof VectorType
    ? NOT_FOR_SCALABLE
    : rows.assemble(
        target.rewriter,
        target.type,
        (res, _n, position) =>
          llvm.LoadOp.create(target.rewriter, { ...rowAccess(op, operands, target, position), res }).res,
      );

const lowerStore: Lowering<vector.StoreOp> = (op, operands, target) => {
  if (op.base.type.elementType instanceof VectorType) return NOT_FOR_SCALABLE;
  for (const { row, position } of rows.rowsOf(target.rewriter, operands.valueToStore)) {
    llvm.StoreOp.create(target.rewriter, { ...rowAccess(op, operands, target, position), value: row });
  }
  return [];
};

const lowerTypeCast: Lowering<vector.TypeCastOp> = (op, operands, { rewriter, type }) => {
  const source = new RankedDescriptor(rewriter, operands.memref);
  return RankedDescriptor.ofStaticLayout(rewriter, type, op.result.type, source.allocated(), source.aligned()).value;
};

const hasTooManyRows = (type: Type): boolean => vector.countOf(vector.shapeOf(type).slice(0, -1)) > MAX_VECTOR_ROWS;

/** They expect that the first stage has run. */
export function corePatterns(types: LLVMTypeConverter): RewritePattern[] {
  const on = <Op extends OpView>(opClass: OpClass<Op>, lower: Lowering<Op>): RewritePattern =>
    conversionPattern(opClass, (op, operands, rewriter) => {
      const all = [...op.operation.results, ...op.operation.operands].map(({ type }) => type);
      const [type, huge] = [types.convert(all[0]), all.find(hasTooManyRows)];
      if (!type) return refuseType(rewriter, all[0]);
      if (huge) return rewriter.refuse(`'${huge}' has more than ${MAX_VECTOR_ROWS} rows`);
      const lowered = lower(op, operands, { rewriter, types, type });
      if (typeof lowered === "string") return rewriter.refuse(lowered);
      rewriter.replaceOp(op, lowered);
      return true;
    });
  return [
    on(vector.BroadcastOp, lowerBroadcast),
    on(vector.ExtractOp, lowerExtract),
    on(vector.InsertOp, lowerInsert),
    on(vector.FromElementsOp, lowerFromElements),
    on(vector.ToElementsOp, lowerToElements),
    on(vector.ShapeCastOp, lowerShapeCast),
    on(vector.ShuffleOp, lowerShuffle),
    on(vector.LoadOp, lowerLoad),
    on(vector.StoreOp, lowerStore),
    on(vector.TypeCastOp, lowerTypeCast),
    on(vector.VectorScaleOp, (_op, _operands, { rewriter, type }) => llvm.Vscale.create(rewriter, { res: type }).res),
    elementwisePattern(vector.FMAOp, (b, { lhs, rhs, acc }) =>
      llvm.FMulAddOp.create(b, { a: lhs.as(isFloatLike), b: rhs.as(isFloatLike), c: acc.as(isFloatLike) }),
    ),
    conversionPattern(vector.BitCastOp, (op, operands, rewriter) =>
      replaceElementwise(op, operands, rewriter, (b, { source }, _op, res) =>
        llvm.BitcastOp.create(b, { arg: source, res }),
      ),
    ),
    printPattern(),
  ];
}

export const vectorLowering: LLVMLowering = {
  dialect: "vector",
  dependentDialects: [arith, memref, scf, ub],
  lower: (root) => void lowerToCore(root, { keepsLargeOps: true }),
  patterns: corePatterns,
};
