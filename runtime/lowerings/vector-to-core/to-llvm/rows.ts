// In LLVM a vector is one row, or nested arrays of rows. One without dimensions is a row of one element.
import { type Builder, i64, type Type, type Value, VectorType } from "ods-ts";
import * as llvm from "ods-ts/dialects/llvm";
import { isAggregate, requireType } from "ods-ts/to-llvm";

export type Row = Value<VectorType>;

/** One element of a row. */
export interface Lane {
  readonly row: Row;
  readonly lane: number;
}

/** With so few lanes to take from a row, moving each is less code than shuffling. */
const MOST_SINGLE_LANES = 2;

export const rowSizeOf = ({ shape }: VectorType): number => shape.at(-1) ?? 1;

export const poisonOf = <T extends Type>(b: Builder, res: T): Value<T> => llvm.PoisonOp.create(b, { res }).res;

export const partOf = (b: Builder, whole: Value, position: readonly (number | bigint)[]): Value =>
  position.length > 0 ? llvm.buildExtractValue(b, whole.as(isAggregate), position) : whole;

export const withPart = (b: Builder, whole: Value, position: readonly (number | bigint)[], value: Value): Value =>
  position.length > 0 ? llvm.InsertValueOp.create(b, { container: whole.as(isAggregate), value, position }).res : value;

export const laneOf = (b: Builder, { row, lane }: Lane): Value =>
  llvm.ExtractElementOp.create(b, { vector: row, position: llvm.buildConstant(b, i64, lane) }).res;

export const withLane = (b: Builder, { row, lane }: Lane, value: Value): Row =>
  llvm.InsertElementOp.create(b, { vector: row, value, position: llvm.buildConstant(b, i64, lane) }).res;

/** The position of each row of a converted type, in order. */
function positionsIn(type: Type): number[][] {
  if (!(type instanceof llvm.LLVMArrayType)) return [[]];
  const inner = positionsIn(type.elementType);
  return Array.from({ length: Number(type.numElements) }, (_, n) => inner.map((rest) => [n, ...rest])).flat();
}

const rowTypeOf = (type: Type): VectorType =>
  type instanceof llvm.LLVMArrayType
    ? rowTypeOf(type.elementType)
    : requireType(type, (row) => row instanceof VectorType);

export const rowsOf = (b: Builder, whole: Value): { row: Row; position: number[] }[] =>
  positionsIn(whole.type).map((position) => ({ row: partOf(b, whole, position).as(VectorType), position }));

/** A value of a converted type, with the rows that `make` gives. */
export function assemble(
  b: Builder,
  type: Type,
  make: (type: VectorType, n: number, position: number[]) => Value,
): Value {
  if (type instanceof VectorType) return make(type, 0, []);
  const row = rowTypeOf(type);
  return positionsIn(type).reduce<Value>(
    (whole, position, n) => withPart(b, whole, position, make(row, n, position)),
    poisonOf(b, type),
  );
}

export const shuffleRows = (b: Builder, v1: Row, v2: Row, mask: readonly number[]): Row =>
  llvm.ShuffleVectorOp.create(b, { v1, v2, mask, res: v1.type.withShape([mask.length]) }).res;

/** A row with these lanes. One that is undefined is poison. */
export function gatherRow(b: Builder, type: VectorType, lanes: readonly (Lane | undefined)[]): Row {
  const sources = [...new Set(lanes.flatMap((each) => each?.row ?? []))];
  const [first, second = first] = sources;
  if (sources.length === 1 && first.type === type && lanes.every((each, n) => each?.lane === n)) return first;
  if (sources.length > 0 && sources.length <= 2 && first.type === second.type) {
    const start = (row: Row): number => (row === first ? 0 : rowSizeOf(first.type));
    return shuffleRows(
      b,
      first,
      second,
      lanes.map((each) => (each ? start(each.row) + each.lane : -1)),
    );
  }
  return sources.reduce(
    (row, source) => {
      const own = lanes.flatMap((each, lane) => (each?.row === source ? [{ from: each, lane }] : []));
      if (own.length <= MOST_SINGLE_LANES)
        return own.reduce((so, { from, lane }) => withLane(b, { row: so, lane }, laneOf(b, from)), row);
      // Both operands of a shuffle have one type, so the lanes first move to their places in a row of the right length.
      const placed = shuffleRows(
        b,
        source,
        source,
        lanes.map((each) => (each?.row === source ? each.lane : -1)),
      );
      return shuffleRows(
        b,
        row,
        placed,
        lanes.map((each, lane) => (each?.row === source ? lanes.length + lane : lane)),
      );
    },
    poisonOf(b, type),
  );
}
