import { type Adaptor, i1, type Operation, type Type } from "ods-ts";
import type { AtomicRMWKind } from "ods-ts/dialects/arith";
import { UnrealizedConversionCastOp } from "ods-ts/dialects/builtin";
import { isCompatibleFloatType } from "ods-ts/dialects/llvm";
import * as llvm from "ods-ts/dialects/llvm";
import { type AtomicRMWOp, AtomicYieldOp, type GenericAtomicRMWOp } from "ods-ts/dialects/memref";
import { isInteger } from "ods-ts/to-llvm";
import { elementAddress } from "./access.js";
import type { Emitter, Lowered } from "./emitter.js";

/** LLVM has no atomic multiplication. */
const BIN_OPS: Readonly<Record<AtomicRMWKind, llvm.AtomicBinOp | undefined>> = {
  addf: "fadd",
  addi: "add",
  andi: "_and",
  assign: "xchg",
  maximumf: "fmaximum",
  maxnumf: "fmax",
  maxs: "max",
  maxu: "umax",
  minimumf: "fminimum",
  minnumf: "fmin",
  mins: "min",
  minu: "umin",
  mulf: undefined,
  muli: undefined,
  ori: "_or",
  xori: "_xor",
};

const isScalar = (type: Type): type is llvm.AtomicRMWOp["val"]["type"] =>
  isInteger(type) || isCompatibleFloatType(type);

export function lowerAtomicRMW(op: AtomicRMWOp, operands: Adaptor<AtomicRMWOp>, emit: Emitter): Lowered {
  const bin_op = BIN_OPS[op.kind];
  if (!bin_op) return `LLVM has no atomic '${op.kind}'`;
  const ptr = elementAddress(emit, op.memref.type, operands);
  const val = operands.value.as(isScalar);
  return llvm.AtomicRMWOp.create(emit.rewriter, { ptr, val, bin_op, ordering: "acq_rel" }).res;
}

const isLoweredOrMemRef = (op: Operation): boolean =>
  ["llvm", "memref"].includes(op.info.dialectName) || op.is(UnrealizedConversionCastOp);

/** The body becomes a loop, which repeats until no other thread has changed the element in the meantime. */
export function lowerGenericAtomicRMW(
  op: GenericAtomicRMWOp,
  operands: Adaptor<GenericAtomicRMWOp>,
  emit: Emitter,
): Lowered {
  const { rewriter } = emit;
  const loop = op.atomic_body.entry;
  const unlowered = loop.operations.find((inner) => !isLoweredOrMemRef(inner));
  if (unlowered) return `'${unlowered.name}' in its body must be lowered first`;
  const yielded = loop.last?.tryAs(AtomicYieldOp);
  if (yielded?.result.block !== loop) return "its body must define the value that it yields";
  const { type } = op.result;
  if (!isInteger(type)) throw op.operation.error(`cannot be lowered: LLVM's compare-and-swap does not take '${type}'`);

  const ptr = elementAddress(emit, op.memref.type, operands);
  const first = emit.load(type, ptr);
  const [cmp, val] = [loop.arguments[0].as(isInteger), yielded.result.as(isInteger)];
  const rest = emit.branchBefore(op, loop, [first]);
  rewriter.inlineRegionBefore(op.atomic_body, rest);
  rewriter.eraseOp(yielded);
  return rewriter.within(loop, () => {
    const container = llvm.AtomicCmpXchgOp.create(rewriter, {
      ptr,
      cmp,
      val,
      success_ordering: "acq_rel",
      failure_ordering: "monotonic",
    }).res;
    const seen = llvm.ExtractValueOp.create(rewriter, { container, position: [0], res: type }).res;
    const condition = llvm.ExtractValueOp.create(rewriter, { container, position: [1], res: i1 }).res;
    llvm.CondBrOp.create(rewriter, { condition, trueDest: rest, falseDest: loop, falseDestOperands: [seen] });
    return seen;
  });
}
