// The passes that lower the bundled dialects to the llvm dialect.

#ifndef MLIR_CONVERSION_PASSES
#define MLIR_CONVERSION_PASSES

include "mlir/Pass/PassBase.td"

class IndexBitwidthOption
    : Option<"indexBitwidth", "index-bitwidth", "unsigned", "0",
             "The width of the integer that `index` becomes; 0 for that of the data layout">;

class BarePointerOption
    : Option<"useBarePtrCallConv", "use-bare-ptr-memref-call-conv", "bool", "false",
             "Pass and return each memref as one pointer; its shape must be static">;

class AlignedAllocOption
    : Option<"useAlignedAlloc", "use-aligned-alloc", "bool", "false",
             "Call `aligned_alloc`, not `malloc`">;

class GenericFunctionsOption
    : Option<"useGenericFunctions", "use-generic-functions", "bool", "false",
             "Prefix the allocator's functions with `_mlir_memref_to_llvm_`">;

def SCFToControlFlowPass : Pass<"convert-scf-to-cf"> {
  let summary = "Turn loops and conditionals into blocks and branches";
  let description = [{
    Replaces the ops of `scf` by branches of `cf`, with `arith` for counting.
    The iterations of `scf.parallel` and `scf.forall` run one after another.
  }];
  let dependentDialects = ["arith::ArithDialect", "cf::ControlFlowDialect"];
  let options = [
    Option<"allowPatternRollback", "allow-pattern-rollback", "bool", "true",
           "Has no effect; accepted because mlir-opt takes it">,
  ];
}

def ArithToLLVMConversionPass : Pass<"convert-arith-to-llvm"> {
  let summary = "Lower arith to the llvm dialect";
  let description = [{
    Converts arithmetic on scalars and vectors. A vector of higher rank becomes
    arrays of rows, and is computed row by row. Ops on tensors stay, as does
    arithmetic on the float formats that LLVM lacks.
  }];
  let dependentDialects = ["LLVM::LLVMDialect"];
  let options = [IndexBitwidthOption<>];
}

def ConvertControlFlowToLLVMPass : Pass<"convert-cf-to-llvm", "ModuleOp"> {
  let summary = "Lower cf to the llvm dialect";
  let description = [{
    Converts branches, and the arguments of the blocks that they lead to.
    A `cf.assert` that fails prints its message with `puts` and calls `abort`.
  }];
  let dependentDialects = ["LLVM::LLVMDialect"];
  let options = [IndexBitwidthOption<>];
}

def ConvertFuncToLLVMPass : Pass<"convert-func-to-llvm", "ModuleOp"> {
  let summary = "Lower func to the llvm dialect";
  let description = [{
    Converts functions, calls and returns. Several results become one struct,
    and a memref argument becomes one argument for each field of its descriptor.
    A function marked `llvm.emit_c_interface` gets a companion, `_mlir_ciface_`
    and its name, which takes pointers to descriptors.
  }];
  let dependentDialects = ["LLVM::LLVMDialect"];
  let options = [BarePointerOption<>, IndexBitwidthOption<>];
}

def UBToLLVMConversionPass : Pass<"convert-ub-to-llvm"> {
  let summary = "Lower ub to the llvm dialect";
  let description = [{
    Converts `ub.poison` to `llvm.mlir.poison`, and `ub.unreachable` to
    `llvm.unreachable`.
  }];
  let dependentDialects = ["LLVM::LLVMDialect"];
  let options = [IndexBitwidthOption<>];
}

def ExpandStridedMetadataPass : Pass<"expand-strided-metadata"> {
  let summary = "Spell out the layouts of views in arith";
  let description = [{
    Replaces `memref.subview`, `memref.expand_shape` and `memref.collapse_shape`
    by a `memref.reinterpret_cast` of the underlying buffer. The new offset, sizes
    and strides are computed by `arith` ops from what
    `memref.extract_strided_metadata` gives. Ops are folded along the way, and
    dead ones are erased.
  }];
  let dependentDialects = ["arith::ArithDialect", "memref::MemRefDialect"];
}

def ExpandReallocPass : Pass<"expand-realloc"> {
  let summary = "Turn memref.realloc into an allocation and a copy";
  let description = [{
    A buffer that grows, or that must have an alignment, is copied to a new one.
    Any other is kept, and seen with its new size. Where a size is dynamic, an
    `scf.if` decides.
  }];
  let options = [
    Option<"emitDeallocs", "emit-deallocs", "bool", "true", "Free the old buffer once it is copied">,
  ];
  let dependentDialects = ["arith::ArithDialect", "memref::MemRefDialect", "scf::SCFDialect"];
}

def FinalizeMemRefToLLVMConversionPass : Pass<"finalize-memref-to-llvm", "ModuleOp"> {
  let summary = "Lower memref to the llvm dialect";
  let description = [{
    A memref becomes a descriptor: a struct of the allocated pointer, the
    aligned pointer, the offset, the sizes and the strides. The functions that
    allocate and free are declared at the top of the module. The ops that
    `expand-strided-metadata` and `expand-realloc` take are left as they are.
  }];
  let dependentDialects = ["LLVM::LLVMDialect"];
  let options = [AlignedAllocOption<>, IndexBitwidthOption<>, GenericFunctionsOption<>];
}

def ReconcileUnrealizedCastsPass : Pass<"reconcile-unrealized-casts"> {
  let summary = "Remove the casts that conversions leave between them";
  let description = [{
    Where a chain of `builtin.unrealized_conversion_cast` comes back to the
    types that it began with, its users get the first values. Casts that nothing
    then needs are erased, and the others stay.
  }];
}

def LowerToLLVMPass : Pass<"lower-to-llvm", "ModuleOp"> {
  let summary = "Lower all the way to the llvm dialect, or say what is left";
  let description = [{
    Runs the lowering of each dialect that has ops in the module, until none has
    work left, and then reconciles the casts. Each op that is still outside the
    llvm dialect gets an error.
  }];
  let dependentDialects = ["LLVM::LLVMDialect"];
  let options = [
    IndexBitwidthOption<>, BarePointerOption<>, AlignedAllocOption<>, GenericFunctionsOption<>,
  ];
}

#endif // MLIR_CONVERSION_PASSES
