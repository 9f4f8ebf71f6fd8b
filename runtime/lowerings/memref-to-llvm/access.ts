// The ops that address the elements of a memref.
import { type Adaptor, i1, StringAttr, type Value } from "ods-ts";
import { buildConstant } from "ods-ts/dialects/llvm";
import * as llvm from "ods-ts/dialects/llvm";
import {
  type AssumeAlignmentOp,
  type DistinctObjectsOp,
  type LoadOp,
  type PrefetchOp,
  type StoreOp,
} from "ods-ts/dialects/memref";
import { type Bool, elementAddress, firstElementAddress } from "ods-ts/to-llvm";
import type { Emitter, Lowered } from "./emitter.js";

export function lowerLoad(op: LoadOp, operands: Adaptor<LoadOp>, emit: Emitter): Lowered {
  const { nontemporal, alignment } = op;
  const addr = elementAddress(emit, op.memref.type, operands, "in bounds");
  return llvm.LoadOp.create(emit.rewriter, { addr, nontemporal, alignment, res: emit.typeFor(op.result.type) }).res;
}

export function lowerStore(op: StoreOp, operands: Adaptor<StoreOp>, emit: Emitter): Lowered {
  const { nontemporal, alignment } = op;
  const addr = elementAddress(emit, op.memref.type, operands, "in bounds");
  llvm.StoreOp.create(emit.rewriter, { value: operands.value, addr, nontemporal, alignment });
  return [];
}

export function lowerPrefetch(op: PrefetchOp, operands: Adaptor<PrefetchOp>, emit: Emitter): Lowered {
  llvm.Prefetch.create(emit.rewriter, {
    addr: elementAddress(emit, op.memref.type, operands),
    rw: Number(op.isWrite),
    hint: op.localityHint,
    cache: Number(op.isDataCache),
  });
  return [];
}

function assume({ rewriter }: Emitter, cond: Value<Bool>, fact: string, ...subjects: Value[]): void {
  llvm.AssumeOp.create(rewriter, { cond, op_bundle_operands: [subjects], op_bundle_tags: [StringAttr.get(fact)] });
}

export function lowerAssumeAlignment(
  op: AssumeAlignmentOp,
  { memref }: Adaptor<AssumeAlignmentOp>,
  emit: Emitter,
): Lowered {
  const address = firstElementAddress(emit, op.memref.type, emit.ranked(memref));
  assume(emit, buildConstant(emit.rewriter, i1, true), "align", address, emit.constant(op.alignment));
  return memref;
}

export function lowerDistinctObjects(
  op: DistinctObjectsOp,
  { operands }: Adaptor<DistinctObjectsOp>,
  emit: Emitter,
): Lowered {
  if (operands.length < 2) return operands;
  const addresses = op.operands.map(({ type }, at) => firstElementAddress(emit, type, emit.ranked(operands[at])));
  const always = buildConstant(emit.rewriter, i1, true);
  addresses.forEach((address, at) => {
    for (const later of addresses.slice(at + 1)) assume(emit, always, "separate_storage", address, later);
  });
  return operands;
}
