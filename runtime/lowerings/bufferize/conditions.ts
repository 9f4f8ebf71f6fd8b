// Conditions that are mostly known at compile time, and the frees that depend on them.
import { type Builder, i1, type Value } from "ods-ts";
import type { IndexValue } from "ods-ts/authoring";
import { AndIOp, buildConstant, CmpIOp, OrIOp } from "ods-ts/dialects/arith";
import { DeallocOp, ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp } from "ods-ts/dialects/memref";
import { buildIf } from "ods-ts/dialects/scf";
import type { Buffer } from "../../transforms/bufferization/index.js";
import { isRanked } from "./sizes.js";

export type Flag = Value<typeof i1>;
export type Condition = boolean | Flag;

export const flagOf = (builder: Builder, condition: Condition): Flag =>
  typeof condition === "boolean" ? buildConstant(builder, i1, condition) : condition;

export function both(builder: Builder, lhs: Condition, rhs: Condition): Condition {
  if (typeof lhs === "boolean") return lhs && rhs;
  return typeof rhs === "boolean" ? rhs && lhs : AndIOp.create(builder, { lhs, rhs }).result;
}

export function either(builder: Builder, lhs: Condition, rhs: Condition): Condition {
  if (typeof lhs === "boolean") return lhs || rhs;
  return typeof rhs === "boolean" ? rhs || lhs : OrIOp.create(builder, { lhs, rhs }).result;
}

const addressOf = (builder: Builder, source: Buffer): IndexValue =>
  ExtractAlignedPointerAsIndexOp.create(builder, { source }).aligned_pointer;

/** Whether two buffers lie in the same allocation, or with "ne", in different ones. */
export const compareAllocations = (builder: Builder, predicate: "eq" | "ne", first: Buffer, second: Buffer): Flag =>
  CmpIOp.create(builder, { predicate, lhs: addressOf(builder, first), rhs: addressOf(builder, second) }).result;

/** Frees the allocation that the buffer lies in. */
export function freeIf(builder: Builder, condition: Condition, buffer: Buffer): void {
  const free = (): void => {
    const isView = isRanked(buffer) && buffer.type.layout && buffer.type.stridesAndOffset();
    const memref = isView ? ExtractStridedMetadataOp.create(builder, { source: buffer }).base_buffer : buffer;
    DeallocOp.create(builder, { memref });
  };
  if (condition === true) free();
  else if (condition !== false) buildIf(builder, { condition, then: free });
}
