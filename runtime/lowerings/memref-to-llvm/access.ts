// The ops that address the elements of a memref.
import { type Adaptor, DYNAMIC, i1, type MemRefType, StringAttr, type Value } from "ods-ts";
import { buildConstant, buildGEP } from "ods-ts/dialects/llvm";
import * as llvm from "ods-ts/dialects/llvm";
import {
  type AssumeAlignmentOp,
  type DistinctObjectsOp,
  hasIdentityLayout,
  type LoadOp,
  type PrefetchOp,
  type StoreOp,
  stridedLayout,
} from "ods-ts/dialects/memref";
import { type Bool, isInteger, type RankedDescriptor } from "ods-ts/to-llvm";
import type { Address, Emitter, Int, Lowered } from "./emitter.js";

/** The converted operands that name one element. */
interface Element {
  readonly memref: Value;
  readonly indices: readonly Value[];
}

/** The flags that tell LLVM that an address computation does not wrap. */
interface NoWrapFlags {
  readonly arithmetic: readonly ("nsw" | "nuw")[];
  readonly address: Parameters<typeof buildGEP>[4];
}

const IN_BOUNDS: NoWrapFlags = { arithmetic: ["nsw", "nuw"], address: ["inbounds", "nuw"] };
/** A step backwards wraps when it is taken as unsigned. */
const IN_BOUNDS_BACKWARDS: NoWrapFlags = { arithmetic: ["nsw"], address: ["inbounds"] };

/** The address of the element whose indices are all 0. */
function firstElement(
  emit: Emitter,
  type: MemRefType,
  descriptor: RankedDescriptor,
  offset: number = stridedLayout(type).offset,
): Address {
  const aligned = descriptor.aligned();
  if (offset === 0) return aligned;
  const distance = offset === DYNAMIC ? descriptor.offset() : emit.constant(offset);
  return emit.addressIn(aligned, emit.typeFor(type.elementType), distance);
}

/** `DYNAMIC` is negative too. Only in the identity layout is such a stride sure to be a product of sizes. */
const mayGoBackwards = (type: MemRefType, strides: readonly number[]): boolean =>
  strides.some((stride) => stride < 0) && !hasIdentityLayout(type);

/** As in MLIR, only a load or a store tells LLVM that its indices are in bounds. */
export function elementAddress(emit: Emitter, type: MemRefType, element: Element, bounds?: "in bounds"): Address {
  const { rewriter } = emit;
  const { strides, offset } = stridedLayout(type);
  const flags = bounds && (mayGoBackwards(type, strides) ? IN_BOUNDS_BACKWARDS : IN_BOUNDS);
  const overflowFlags = flags?.arithmetic;
  const descriptor = emit.ranked(element.memref);
  const first = firstElement(emit, type, descriptor, offset);
  let distance: Int | undefined;
  for (let dim = 0; dim < strides.length; dim++) {
    let step = element.indices[dim].as(isInteger);
    if (strides[dim] !== 1) {
      const rhs = strides[dim] === DYNAMIC ? descriptor.stride(dim) : emit.constant(strides[dim]);
      step = llvm.MulOp.create(rewriter, { lhs: step, rhs, overflowFlags }).res;
    }
    distance = distance ? llvm.AddOp.create(rewriter, { lhs: distance, rhs: step, overflowFlags }).res : step;
  }
  return distance ? buildGEP(rewriter, first, emit.typeFor(type.elementType), [distance], flags?.address) : first;
}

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
  const address = firstElement(emit, op.memref.type, emit.ranked(memref));
  assume(emit, buildConstant(emit.rewriter, i1, true), "align", address, emit.constant(op.alignment));
  return memref;
}

export function lowerDistinctObjects(
  op: DistinctObjectsOp,
  { operands }: Adaptor<DistinctObjectsOp>,
  emit: Emitter,
): Lowered {
  if (operands.length < 2) return operands;
  const addresses = op.operands.map(({ type }, at) => firstElement(emit, type, emit.ranked(operands[at])));
  const always = buildConstant(emit.rewriter, i1, true);
  addresses.forEach((address, at) => {
    for (const later of addresses.slice(at + 1)) assume(emit, always, "separate_storage", address, later);
  });
  return operands;
}
