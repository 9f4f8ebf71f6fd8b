// A target may leave gaps in a vector that it keeps in memory, where a memref of scalars has none.
import { type Operation, type Rewriter, VectorType } from "ods-ts";
import { isPowerOfTwo } from "ods-ts/authoring";
import { indexValue } from "ods-ts/dialects/arith";
import * as memref from "ods-ts/dialects/memref";
import * as vector from "ods-ts/dialects/vector";
import { packedWidthOf } from "./values.js";

/**
 * Makes the loads and stores of a cast from scalars to vectors reach the scalars themselves, which also spares them the
 * alignment of a vector. Gives the new ops.
 */
export function bypassTypeCast(
  { operation, memref: base, result }: vector.TypeCastOp,
  rewriter: Rewriter,
): Operation[] {
  const type = result.type.elementType;
  if (base.type.elementType instanceof VectorType || !(type instanceof VectorType)) return [];
  const made = result.uses.flatMap(({ owner }) => {
    const access = owner.tryAs(memref.LoadOp) ?? owner.tryAs(memref.StoreOp);
    if (access?.memref !== result) return [];
    rewriter.setInsertionPoint(owner);
    rewriter.location = owner.location;
    const indices = [...access.indices, ...type.shape.map(() => indexValue(rewriter, 0))];
    const replacement =
      access instanceof memref.LoadOp
        ? vector.LoadOp.create(rewriter, { base, indices, result: type })
        : vector.StoreOp.create(rewriter, { base, indices, valueToStore: access.value.as(type) });
    rewriter.replaceOp(access, replacement);
    return [replacement.operation];
  });
  if (!result.hasUses) rewriter.eraseOp(operation);
  else if (!isPowerOfTwo(type.shape.at(-1) ?? 1) || packedWidthOf(type.elementType) !== undefined) {
    throw operation.error(
      `can only be loaded from and stored to, since '${type}' does not lie in memory as its scalars do`,
    );
  }
  return made;
}
