// The positions of `vector.extract` and `vector.insert`, whose indices are each a number or a value.
import { type Builder, type IndexType, type Type, Value, type VectorType } from "ods-ts";
import { DYNAMIC_ENTRY, mergeMixedList, type MixedIndex, valuesIn } from "ods-ts/authoring";
import { ExtractOp, InsertOp } from "../../../generated/dialects/vector.js";

export type Position = readonly MixedIndex[];

/** As an index of `extract`, `insert` or `shuffle`, it gives poison. */
export const POISON_INDEX: bigint = -1n;

export const positionOf = (op: ExtractOp | InsertOp): Position =>
  mergeMixedList(op.static_position, op.dynamic_position, DYNAMIC_ENTRY);

const positionArguments = (
  position: Position,
): { static_position: (number | bigint)[]; dynamic_position: Value<IndexType>[] } => ({
  static_position: position.map((index) => (index instanceof Value ? DYNAMIC_ENTRY : index)),
  dynamic_position: valuesIn(position),
});

export const buildExtractAt = (builder: Builder, source: Value<VectorType>, position: Position, result?: Type): Value =>
  ExtractOp.create(builder, { source, ...positionArguments(position), result }).result;

export const buildInsertAt = <T extends VectorType>(
  builder: Builder,
  valueToStore: Value,
  dest: Value<T>,
  position: Position,
): Value<T> => InsertOp.create(builder, { valueToStore, dest, ...positionArguments(position) }).result;
