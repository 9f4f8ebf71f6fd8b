import {
  type Adaptor,
  conversionPattern,
  type OpClass,
  type Operation,
  type OpView,
  type PassFactory,
  type RewritePattern,
  UnrankedMemRefType,
} from "ods-ts";
import { LLVMFuncOp } from "ods-ts/dialects/llvm";
import * as memref from "ods-ts/dialects/memref";
import {
  applyLLVMPatterns,
  C_HEAP,
  checkBarePointerFrees,
  GENERIC_HEAP,
  hasBarePointerFunction,
  type LLVMLowering,
  type LLVMTypeConverter,
  lowerEachLayoutScope,
  refuseType,
} from "ods-ts/to-llvm";
import {
  FinalizeMemRefToLLVMConversionPass,
  type FinalizeMemRefToLLVMConversionPassOptions,
} from "../../../generated/passes/finalize-memref-to-llvm.js";
import { lowerAssumeAlignment, lowerDistinctObjects, lowerLoad, lowerPrefetch, lowerStore } from "./access.js";
import { allocLowering, deallocLowering, lowerAlloca, withAlignedAlloc, withMalloc } from "./allocation.js";
import { lowerAtomicRMW, lowerGenericAtomicRMW } from "./atomics.js";
import { lowerCast, lowerMemorySpaceCast } from "./casts.js";
import { lowerCopy } from "./copy.js";
import { Emitter, type Lowered } from "./emitter.js";
import { lowerGetGlobal, lowerGlobal } from "./globals.js";
import { lowerAlignedPointer, lowerDim, lowerRank, lowerStridedMetadata } from "./queries.js";
import { lowerReshape } from "./reshape.js";
import { lowerAllocaScope } from "./scope.js";
import { lowerReinterpretCast, lowerTranspose, lowerView } from "./views.js";

type Lowering<Op> = (op: Op, operands: Adaptor<Op>, emit: Emitter) => Lowered;

/** For an op that reaches the pointers of an unranked memref, whose type converts whatever its memory space. */
const requiringAddressSpace =
  <Op extends OpView>(lower: Lowering<Op>): Lowering<Op> =>
  (op, operands, emit) => {
    const unconvertible = [...op.operation.operands, ...op.operation.results].find(
      ({ type }) => type instanceof UnrankedMemRefType && !emit.types.pointerType(type),
    );
    return unconvertible
      ? `the memory space of '${unconvertible.type}' is not an address space`
      : lower(op, operands, emit);
  };

function lowerMemRef(
  root: Operation,
  types: LLVMTypeConverter,
  { useAlignedAlloc, useGenericFunctions }: FinalizeMemRefToLLVMConversionPassOptions,
): void {
  const heap = useGenericFunctions ? GENERIC_HEAP : C_HEAP;
  let emitter: Emitter | undefined;
  const on = <Op extends OpView>(opClass: OpClass<Op>, lower: Lowering<Op>): RewritePattern =>
    conversionPattern(opClass, (op, operands, rewriter) => {
      const unconvertible = op.operation.resultTypes.find((type) => !types.convert(type));
      if (unconvertible) return refuseType(rewriter, unconvertible);
      const lowered = lower(op, operands, (emitter ??= new Emitter(rewriter, types)));
      if (typeof lowered === "string") return rewriter.refuse(lowered);
      rewriter.replaceOp(op, lowered);
      return true;
    });
  const patterns = [
    on(memref.AllocOp, allocLowering(heap, useAlignedAlloc ? withAlignedAlloc : withMalloc)),
    on(memref.DeallocOp, requiringAddressSpace(deallocLowering(heap))),
    on(memref.AllocaOp, lowerAlloca),
    on(memref.AllocaScopeOp, lowerAllocaScope),
    on(memref.GlobalOp, lowerGlobal),
    on(memref.GetGlobalOp, lowerGetGlobal),
    on(memref.LoadOp, lowerLoad),
    on(memref.StoreOp, lowerStore),
    on(memref.PrefetchOp, lowerPrefetch),
    on(memref.AssumeAlignmentOp, lowerAssumeAlignment),
    on(memref.DistinctObjectsOp, lowerDistinctObjects),
    on(memref.AtomicRMWOp, lowerAtomicRMW),
    on(memref.GenericAtomicRMWOp, lowerGenericAtomicRMW),
    on(memref.CopyOp, lowerCopy),
    on(memref.RankOp, lowerRank),
    on(memref.DimOp, requiringAddressSpace(lowerDim)),
    on(memref.ExtractAlignedPointerAsIndexOp, requiringAddressSpace(lowerAlignedPointer)),
    on(memref.ExtractStridedMetadataOp, lowerStridedMetadata),
    on(memref.CastOp, lowerCast),
    on(memref.MemorySpaceCastOp, requiringAddressSpace(lowerMemorySpaceCast)),
    on(memref.ReinterpretCastOp, requiringAddressSpace(lowerReinterpretCast)),
    on(memref.ReshapeOp, requiringAddressSpace(lowerReshape)),
    on(memref.ViewOp, lowerView),
    on(memref.TransposeOp, lowerTranspose),
  ];
  applyLLVMPatterns(root, types, patterns);
}

export const memrefLowering: LLVMLowering = {
  dialect: "memref",
  lower(root, types, options) {
    // Whoever receives a bare pointer may free it, so it must be the one that the allocator gave.
    const useAlignedAlloc = options.useAlignedAlloc || options.useBarePtrCallConv || hasBarePointerFunction(root);
    lowerMemRef(root, types, { ...options, useAlignedAlloc });
  },
};

/** Lowers the memref dialect to the llvm dialect, and leaves alone the ops that it cannot. */
export const finalizeMemRefToLLVM: PassFactory<FinalizeMemRefToLLVMConversionPassOptions> =
  /* @__PURE__ */ FinalizeMemRefToLLVMConversionPass.implement((root, options) => {
    const followsFunctions = root.regions[0].entry.operations.some(
      (op) => op.is(LLVMFuncOp) || op.hasTrait("SymbolTable"),
    );
    lowerEachLayoutScope(root, options, (scope, types) => lowerMemRef(scope, types, options));
    if (followsFunctions && !options.useAlignedAlloc) checkBarePointerFrees(root);
  });
