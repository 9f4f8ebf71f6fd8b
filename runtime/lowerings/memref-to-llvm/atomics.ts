import { type Adaptor, FloatType, i1, IntegerType, type Type, type Value } from "ods-ts";
import { isPowerOfTwo } from "ods-ts/authoring";
import type { AtomicRMWKind } from "ods-ts/dialects/arith";
import { isCompatibleFloatType } from "ods-ts/dialects/llvm";
import * as llvm from "ods-ts/dialects/llvm";
import { type AtomicRMWOp, AtomicYieldOp, type GenericAtomicRMWOp } from "ods-ts/dialects/memref";
import { elementAddress, type Integer, isInteger } from "ods-ts/to-llvm";
import type { Emitter, Lowered } from "./emitter.js";
import { findExit } from "./regions.js";

/** LLVM has no atomic multiplication. */
const ATOMIC_OPERATIONS: Readonly<Record<AtomicRMWKind, llvm.AtomicBinOp | undefined>> = {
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
  const bin_op = ATOMIC_OPERATIONS[op.kind];
  if (!bin_op) return `LLVM has no atomic '${op.kind}'`;
  const { type } = op.value;
  if (bin_op !== "xchg" && type instanceof FloatType && !isCompatibleFloatType(type))
    return `LLVM cannot compute with '${type}'`;
  const ptr = elementAddress(emit, op.memref.type, operands);
  const val = operands.value.as(isScalar);
  return llvm.AtomicRMWOp.create(emit.rewriter, { ptr, val, bin_op, ordering: "acq_rel" }).res;
}

/** The integer that holds an element in memory, if LLVM can compare and swap one of its width. */
function wordFor(width: number): Integer | undefined {
  const bits = Math.max(width, 8);
  return isPowerOfTwo(bits) ? IntegerType.get(bits) : undefined;
}

function fromWord({ rewriter }: Emitter, arg: Value<Integer>, res: Type): Value {
  if (res === arg.type) return arg;
  return (isInteger(res) ? llvm.TruncOp.create(rewriter, { arg, res }) : llvm.BitcastOp.create(rewriter, { arg, res }))
    .res;
}

function toWord({ rewriter }: Emitter, arg: Value, res: Integer): Value<Integer> {
  if (!arg.is(isInteger)) return llvm.BitcastOp.create(rewriter, { arg, res }).res;
  return arg.type === res ? arg : llvm.ZExtOp.create(rewriter, { arg, res }).res;
}

/**
 * The body becomes a loop, which repeats until no other thread has changed the element in the meantime. It compares
 * bits, since a NaN equals nothing and the two zeros equal each other.
 */
export function lowerGenericAtomicRMW(
  op: GenericAtomicRMWOp,
  operands: Adaptor<GenericAtomicRMWOp>,
  emit: Emitter,
): Lowered {
  const { rewriter } = emit;
  const { type } = op.result;
  const word = wordFor(type.width);
  if (!word) return `LLVM's compare-and-swap does not take the ${type.width} bits of '${type}'`;
  const { exit, block: lastBlock } = findExit(op.atomic_body, AtomicYieldOp) ?? {};
  if (!exit || !lastBlock) return "its body does not end in 'memref.atomic_yield'";

  const ptr = elementAddress(emit, op.memref.type, operands);
  const loop = op.atomic_body.entry;
  const rest = emit.branchBefore(op, loop, [emit.load(word, ptr)]);
  rewriter.inlineRegionBefore(op.atomic_body, rest);

  const [element] = loop.arguments;
  rewriter.convertArguments(loop, () => [word]);
  const cmp = loop.arguments[0].as(isInteger);
  rewriter.scoped(() => {
    rewriter.setInsertionPointToStart(loop);
    rewriter.replaceAllUsesWith(element, fromWord(emit, cmp, emit.typeFor(type)));
  });

  const updated = emit.converted(exit.result, exit);
  rewriter.eraseOp(exit);
  return rewriter.within(lastBlock, () => {
    const container = llvm.AtomicCmpXchgOp.create(rewriter, {
      ptr,
      cmp,
      val: toWord(emit, updated, word),
      success_ordering: "acq_rel",
      failure_ordering: "monotonic",
    }).res;
    const seen = llvm.ExtractValueOp.create(rewriter, { container, position: [0], res: word }).res;
    const condition = llvm.ExtractValueOp.create(rewriter, { container, position: [1], res: i1 }).res;
    const result = fromWord(emit, seen, emit.typeFor(type));
    llvm.CondBrOp.create(rewriter, { condition, trueDest: rest, falseDest: loop, falseDestOperands: [seen] });
    return result;
  });
}
