// The ops that compute addresses, and convert them to and from other pointer-like values.
import {
  BaseMemRefType,
  integerConstantOf,
  type Operation,
  ShapedType,
  tryInterface,
  type Type,
  type Value,
} from "ods-ts";
import { equal } from "ods-ts/authoring";
import { PtrLikeTypeInterface } from "ods-ts/interfaces";
import { FromPtrOp, GetMetadataOp, type PtrHooks, PtrType, ToPtrOp } from "../../../generated/dialects/ptr.js";
import { hasMetadata } from "./definitions.js";

function checkConversion(op: Operation, pointer: PtrType, other: Type): void {
  if (other instanceof PtrType) throw op.error(`has nothing to convert: '${other}' is a bare pointer already`);
  const space =
    other instanceof BaseMemRefType
      ? other.memorySpace
      : tryInterface(other, PtrLikeTypeInterface, op.context)?.getMemorySpace();
  if (space !== pointer.memorySpace) throw op.error(`needs '${pointer}' and '${other}' to be in one memory space`);
}

/** The value that `op` puts back together, if it was taken apart and nothing was lost on the way. */
function reassembled(op: FromPtrOp): Value | undefined {
  const whole = op.ptr.definingOp?.tryAs(ToPtrOp)?.ptr;
  if (whole?.type !== op.result.type) return undefined;
  const keepsMetadata = op.metadata
    ? op.metadata.definingOp?.tryAs(GetMetadataOp)?.ptr === whole
    : !hasMetadata(whole.type, op.operation.context);
  return keepsMetadata ? whole : undefined;
}

export const addressHooks: Pick<PtrHooks, "ConstantOp" | "PtrAddOp" | "PtrDiffOp" | "ToPtrOp" | "FromPtrOp"> = {
  ConstantOp: { fold: (op) => op.value },
  PtrAddOp: {
    inferReturnTypes({ operation, base: { type: base }, offset: { type: offset } }) {
      if (!(offset instanceof ShapedType)) return [base];
      if (!(base instanceof ShapedType)) return [offset.withElementType(base)];
      const found = `but got '${base}' and '${offset}'`;
      if (base.typeName !== offset.typeName) throw operation.error(`the shaped containers type must match, ${found}`);
      if (!equal(base.shape, offset.shape)) throw operation.error(`shapes of base and offset must match, ${found}`);
      return [base];
    },
    getViewSource: (op) => op.base,
    // With a scalar base and a shaped offset, even a zero broadcasts.
    fold: ({ base, offset, result }, constantOf) =>
      base.type === result.type && integerConstantOf(constantOf(offset))?.value === 0n ? base : undefined,
  },
  PtrDiffOp: {
    verify({ operation, lhs, result }) {
      const container = (type: Type): string | undefined => (type instanceof ShapedType ? type.typeName : undefined);
      if (container(lhs.type) === container(result.type)) return;
      throw operation.error(`needs one kind of container on both sides, but has '${lhs.type}' and '${result.type}'`);
    },
  },
  ToPtrOp: {
    verify: (op) => checkConversion(op.operation, op.result.type, op.ptr.type),
    fold: (op) => op.ptr.definingOp?.tryAs(FromPtrOp)?.ptr,
  },
  FromPtrOp: {
    verify: (op) => checkConversion(op.operation, op.ptr.type, op.result.type),
    fold: reassembled,
  },
};
