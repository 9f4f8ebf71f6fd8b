import { bySignature, elementTypeOrSelf, IntegerAttr, IntegerType, type Type, type Value, VectorType } from "ods-ts";
import { goesWithSlot } from "ods-ts/authoring";
import {
  AddrSpaceCastOp,
  BitcastOp,
  type LlvmHooks,
  LLVMPointerType,
  type SExtOp,
  type ZExtOp,
} from "../../../generated/dialects/llvm.js";
import { haveSameLanes } from "./compatibility.js";
import { unsignedConstant } from "./constants.js";

interface Cast {
  arg: Value;
  readonly res: Value;
}

function refuse({ operation, arg, res }: SExtOp | ZExtOp | BitcastOp, reason: string): never {
  throw operation.error(`cannot cast '${arg.type}' to '${res.type}': ${reason}`);
}

function laneWidth(type: Type): number {
  const lane = elementTypeOrSelf(type);
  return lane instanceof IntegerType ? lane.width : 0;
}

function verifyExtension(op: SExtOp | ZExtOp): void {
  const [from, to] = [op.arg.type, op.res.type];
  const keepsShape =
    from instanceof VectorType ? to instanceof VectorType && haveSameLanes(from, to) : !(to instanceof VectorType);
  if (!keepsShape) refuse(op, "the shapes differ");
  if (laneWidth(to) <= laneWidth(from)) refuse(op, "the result must be wider");
}

function verifyBitcast(op: BitcastOp): void {
  const [from, to] = [elementTypeOrSelf(op.arg.type), elementTypeOrSelf(op.res.type)];
  if (from instanceof LLVMPointerType !== to instanceof LLVMPointerType) refuse(op, "both or neither must be pointers");
  if (!(from instanceof LLVMPointerType)) return;
  if (op.arg.type instanceof VectorType !== op.res.type instanceof VectorType)
    refuse(op, "only one is a vector of pointers");
  if (from !== to) refuse(op, "another address space needs 'llvm.addrspacecast'");
}

/** Drops a cast that changes nothing, and skips an `earlier` one of the same kind that feeds it. */
function foldChain(op: Cast, earlier: Cast | undefined): Value | undefined {
  const { arg, res } = op;
  const source = arg.type === res.type ? arg : earlier?.arg;
  // In unreachable code, a cast can be its own source.
  if (!source || source === res) return undefined;
  if (source.type === res.type) return source;
  if (source === arg) return undefined;
  op.arg = source;
  return res;
}

export const castHooks: Pick<LlvmHooks, "SExtOp" | "ZExtOp" | "BitcastOp" | "AddrSpaceCastOp"> = {
  SExtOp: { verify: bySignature(verifyExtension) },
  ZExtOp: {
    verify: bySignature(verifyExtension),
    fold({ arg, res: { type } }, constantOf) {
      const bits = unsignedConstant(arg, constantOf);
      return bits !== undefined && type instanceof IntegerType ? IntegerAttr.wrap(type, bits) : undefined;
    },
  },
  BitcastOp: {
    ...goesWithSlot,
    verify: bySignature(verifyBitcast),
    fold: (op) => foldChain(op, op.arg.definingOp?.tryAs(BitcastOp)),
  },
  AddrSpaceCastOp: { ...goesWithSlot, fold: (op) => foldChain(op, op.arg.definingOp?.tryAs(AddrSpaceCastOp)) },
};
