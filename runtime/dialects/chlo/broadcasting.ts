// The result types of the ops that broadcast their operands.
import {
  DYNAMIC,
  type Operation,
  RankedTensorType,
  type TensorType,
  type Type,
  UnrankedTensorType,
  type Value,
} from "ods-ts";

/** The dimension of a result of rank `rank` that each of an operand's becomes. */
export function placedDimensions(operand: TensorType, rank: number, stated: readonly bigint[] | undefined): number[] {
  return stated && operand.rank < rank ? stated.map(Number) : operand.shape.map((_, dim) => rank - operand.rank + dim);
}

export function broadcastType(
  op: Operation,
  operands: readonly Value<TensorType>[],
  elementType: Type,
  stated?: readonly bigint[],
): TensorType {
  const types = operands.map(({ type }) => type);
  if (types.some(({ hasRank }) => !hasRank)) return UnrankedTensorType.get(elementType);
  const shape = Array<number>(Math.max(...types.map(({ rank }) => rank))).fill(1);
  for (const type of types) {
    const dims = placedDimensions(type, shape.length, stated);
    if (
      dims.length !== type.rank ||
      new Set(dims).size < dims.length ||
      dims.some((dim) => dim < 0 || dim >= shape.length)
    )
      throw op.error(`needs 'broadcast_dimensions' to give each dimension of '${type}' a place of its own`);
    type.shape.forEach((size, dim) => {
      const known = shape[dims[dim]];
      if (known === 1 || (known === DYNAMIC && size !== 1)) shape[dims[dim]] = size;
      else if (size !== 1 && size !== DYNAMIC && size !== known)
        throw op.error(`cannot broadcast the sizes ${known} and ${size} to one`);
    });
  }
  return RankedTensorType.get(shape, elementType);
}

interface BroadcastingOp {
  readonly operation: Operation;
  readonly lhs: Value<TensorType>;
  readonly rhs: Value<TensorType>;
  readonly broadcast_dimensions: readonly bigint[] | undefined;
}

/** `element` gives the result's element type from that of `lhs`. */
export const broadcasting = (
  element: (type: Type) => Type = (type) => type,
): { inferReturnTypes(op: BroadcastingOp): Type[] } => ({
  inferReturnTypes: ({ operation, lhs, rhs, broadcast_dimensions }) => [
    broadcastType(operation, [lhs, rhs], element(lhs.type.elementType), broadcast_dimensions),
  ],
});
