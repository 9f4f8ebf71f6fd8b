// The ops of the memref dialect.

#ifndef MEMREF_OPS_TD
#define MEMREF_OPS_TD

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/MemRef/IR/MemRefBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

// Not used here, but a file that includes this one may count on these.
#ifndef ODS_BUNDLING
include "mlir/Interfaces/AlignmentAttrInterface.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferStridedMetadataInterface.td"
include "mlir/Interfaces/MemOpInterfaces.td"
#endif

class MemRef_Op<string mnemonic, list<Trait> traits = []> : Op<MemRef_Dialect, mnemonic, traits>;

// Results print with a name, such as `%alloc`, and not with a number.
defvar MemRef_NamesResults = DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;

// In bytes, and a power of two.
defvar MemRef_Alignment = OptionalAttr<IntValidAlignment<I64Attr>>;

class MemRef_IsElement<string value>
    : TypesMatchWith<"'" # value # "' has the memref's element type", "memref", value,
                     "::llvm::cast<::mlir::MemRefType>($_self).getElementType()">;

class MemRef_IsIndexed<string memref = "memref", string indices = "indices">
    : PredOpTrait<"'" # indices # "' has one index for each dimension of '" # memref # "'",
                  CPred<"$" # indices # ".size() == " # Rank<memref>.result>>;

// Allocation

class MemRef_AllocationOp<string mnemonic, Resource memory, list<Trait> traits = []>
    : MemRef_Op<mnemonic, [AttrSizedOperandSegments, MemRef_NamesResults] # traits> {
  let arguments = (ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands, MemRef_Alignment:$alignment);
  let results = (outs Res<AnyMemRef, "the new buffer", [MemAlloc<memory, 0, FullEffect>]>:$memref);
  let assemblyFormat = "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def MemRef_AllocOp : MemRef_AllocationOp<"alloc", DefaultResource> {
  let summary = "allocates a buffer on the heap";
  let description = [{
    The buffer starts uninitialized and lives until `memref.dealloc`. It takes one size for each `?` in the shape, and
    in square brackets one value for each symbol of the layout.

    ```mlir
    %rows = memref.alloc(%n) {alignment = 64} : memref<?x8xf32>
    ```
  }];
}

def MemRef_AllocaOp : MemRef_AllocationOp<"alloca", AutomaticAllocationScopeResource,
    [DeclareOpInterfaceMethods<PromotableAllocationOpInterface>]> {
  let summary = "allocates a buffer on the stack";
  let description = [{
    Takes the operands of `memref.alloc`. The buffer goes away by itself when control leaves the closest allocation
    scope, such as a function, and there must be one.

    ```mlir
    %counter = memref.alloca() : memref<i32>
    ```
  }];
}

def MemRef_ReallocOp : MemRef_Op<"realloc"> {
  let summary = "resizes a one-dimensional heap buffer";
  let description = [{
    The result keeps as many of the old elements as fit, and `source` may not be used again. Both have the identity
    layout, one element type and one memory space. A size is given exactly when the result's is `?`.

    ```mlir
    %grown = memref.realloc %old(%n) : memref<16xi8> to memref<?xi8>
    ```
  }];
  defvar buffer = MemRefRankOf<[AnyType], [1]>;
  let arguments = (ins
    Arg<buffer, "the buffer to give up", [MemFreeAt<0, FullEffect>]>:$source,
    Optional<Index>:$dynamicResultSize,
    MemRef_Alignment:$alignment
  );
  let results = (outs Res<buffer, "the new buffer", [MemAlloc<DefaultResource, 1, FullEffect>]>);
  let assemblyFormat = "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def MemRef_DeallocOp : MemRef_Op<"dealloc"> {
  let summary = "frees a heap buffer";
  let description = [{
    Releases what `memref.alloc` gave. Neither the buffer nor any view of it may be accessed afterwards.

    ```mlir
    memref.dealloc %rows : memref<?x8xf32>
    ```
  }];
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "the buffer to free", [MemFreeAt<0, FullEffect>]>:$memref);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_AllocaScopeOp : MemRef_Op<"alloca_scope", [
    AutomaticAllocationScope, NoRegionArguments, SingleBlockImplicitTerminator<"AllocaScopeReturnOp">,
    RecursiveMemoryEffects, DeclareOpInterfaceMethods<RegionBranchOpInterface>
  ]> {
  let summary = "limits the life of stack buffers";
  let description = [{
    Runs its body once, then releases each `memref.alloca` made there.

    ```mlir
    %copy = memref.alloca_scope -> (f32) {
      %cell = memref.alloca() : memref<f32>
      memref.store %x, %cell[] : memref<f32>
      %y = memref.load %cell[] : memref<f32>
      memref.alloca_scope.return %y : f32
    }
    ```
  }];
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def MemRef_AllocaScopeReturnOp : MemRef_Op<"alloca_scope.return",
    [Pure, Terminator, ReturnLike, HasParent<"AllocaScopeOp">]> {
  let summary = "ends a `memref.alloca_scope`";
  let description = "Its operands become the scope's results. When there are none, it need not be written.";
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

// Globals

def MemRefTypeAttr : TypeAttrBase<"::mlir::MemRefType", "memref type attribute"> {
  let constBuilderCall = "::mlir::TypeAttr::get($0)";
}

def MemRef_GlobalOp : MemRef_Op<"global", [Symbol]> {
  let summary = "a named buffer that lives as long as the program";
  let description = [{
    The shape is static. The initial value is an elements attribute or `uninitialized`; with neither, the buffer is
    defined elsewhere. A `constant` buffer may not be written.

    ```mlir
    memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>
    memref.global @scratch : memref<64xi8> = uninitialized
    ```
  }];
  let arguments = (ins
    SymbolNameAttr:$sym_name,
    OptionalAttr<StrAttr>:$sym_visibility,
    MemRefTypeAttr:$type,
    OptionalAttr<AnyAttr>:$initial_value,
    UnitAttr:$constant,
    MemRef_Alignment:$alignment
  );
  let assemblyFormat = "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` "
      # "custom<GlobalMemrefOpTypeAndInitialValue>($type, $initial_value) attr-dict";
  let hasVerifier = 1;
}

def MemRef_GetGlobalOp : MemRef_Op<"get_global", [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "a global buffer as a value";
  let description = [{
    The result has exactly the type of the `memref.global` named.

    ```mlir
    memref.global @scratch : memref<64xi8> = uninitialized
    %bytes = memref.get_global @scratch : memref<64xi8>
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$name);
  let results = (outs AnyStaticShapeMemRef:$result);
  let assemblyFormat = "$name `:` type($result) attr-dict";
}

// Reading and writing

class MemRef_Subscript<Type buffer, list<OpVariableDecorator> effects> {
  dag operands = (ins Arg<buffer, "the buffer that holds the element", effects>:$memref, Variadic<Index>:$indices);
}

defvar MemRef_AccessHints =
    (ins DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal, MemRef_Alignment:$alignment);

def LoadOp : MemRef_Op<"load",
    [MemRef_IsElement<"result">, MemRef_IsIndexed<>, DeclareOpInterfaceMethods<PromotableMemOpInterface>]> {
  let summary = "reads one element";
  let description = [{
    Takes one index for each dimension, all within bounds. `nontemporal` hints that caching the element is of no use.

    ```mlir
    %x = memref.load %rows[%i, %j] : memref<?x8xf32>
    ```
  }];
  let arguments = !con(MemRef_Subscript<AnyMemRef, [MemRead]>.operands, MemRef_AccessHints);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$memref `[` $indices `]` attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_StoreOp : MemRef_Op<"store",
    [MemRef_IsElement<"value">, MemRef_IsIndexed<>,
     DeclareOpInterfaceMethods<PromotableMemOpInterface, ["overwrites"]>]> {
  let summary = "writes one element";
  let description = [{
    Takes one index for each dimension, all within bounds. `nontemporal` hints that caching the element is of no use.

    ```mlir
    memref.store %x, %rows[%i, %j] : memref<?x8xf32>
    ```
  }];
  let arguments = !con((ins AnyType:$value), MemRef_Subscript<AnyMemRef, [MemWrite]>.operands, MemRef_AccessHints);
  let assemblyFormat = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def CopyOp : MemRef_Op<"copy", [SameOperandsElementType, SameOperandsShape]> {
  let summary = "copies every element to another buffer";
  let description = [{
    The shapes and element types agree. The layouts and memory spaces need not.

    ```mlir
    memref.copy %from, %to : memref<8xf32> to memref<8xf32, strided<[2]>>
    ```
  }];
  let arguments = (ins
    Arg<AnyRankedOrUnrankedMemRef, "the buffer read", [MemReadAt<0, FullEffect>]>:$source,
    Arg<AnyRankedOrUnrankedMemRef, "the buffer overwritten", [MemWriteAt<0, FullEffect>]>:$target
  );
  let assemblyFormat = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

// A prefetch counts as a write, so that it is not erased as dead.
def MemRef_PrefetchOp : MemRef_Op<"prefetch", [MemRef_IsIndexed<>]> {
  let summary = "asks for an element to be cached";
  let description = [{
    A hint that a `read` or a `write` is coming, for the `data` or the `instr` cache. Locality runs from 0, used once,
    to 3, worth keeping close.

    ```mlir
    memref.prefetch %rows[%i, %j], read, locality<3>, data : memref<?x8xf32>
    ```
  }];
  let arguments = !con(MemRef_Subscript<AnyMemRef, [MemWrite]>.operands, (ins
    BoolAttr:$isWrite,
    ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint,
    BoolAttr:$isDataCache
  ));
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
}

// Atomic updates

defvar MemRef_Number = AnyTypeOf<[AnySignlessInteger, AnyFloat]>;
defvar MemRef_AtomicElement = MemRef_Subscript<MemRefOf<[AnySignlessInteger, AnyFloat]>, [MemRead, MemWrite]>.operands;

def AtomicRMWOp : MemRef_Op<"atomic_rmw",
    [AllTypesMatch<["value", "result"]>, MemRef_IsElement<"value">, MemRef_IsIndexed<>]> {
  let summary = "updates one element atomically";
  let description = [{
    Combines the element with `value` in the way that `kind` names, which must suit the element type. The result is
    the element as it was read.

    ```mlir
    %before = memref.atomic_rmw addi %one, %counts[%i] : (i32, memref<16xi32>) -> i32
    ```
  }];
  let arguments = !con((ins AtomicRMWKindAttr:$kind, MemRef_Number:$value), MemRef_AtomicElement);
  let results = (outs MemRef_Number:$result);
  let assemblyFormat = "$kind $value `,` $memref `[` $indices `]` attr-dict "
      # "`:` `(` type($value) `,` type($memref) `)` `->` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def GenericAtomicRMWOp : MemRef_Op<"generic_atomic_rmw",
    [SingleBlockImplicitTerminator<"AtomicYieldOp">, MemRef_IsElement<"result">, MemRef_IsIndexed<>]> {
  let summary = "updates one element atomically, by any computation";
  let description = [{
    The body receives the element and yields its replacement. It may run more than once, so nothing in it may have a
    memory effect.

    ```mlir
    %stock = memref.generic_atomic_rmw %shelves[%aisle, %bay] : memref<4x9xi16> {
    ^bb0(%count: i16):
      %fewer = arith.subi %count, %ordered : i16
      %left = arith.maxsi %fewer, %none : i16
      memref.atomic_yield %left : i16
    }
    ```
  }];
  let arguments = MemRef_AtomicElement;
  let results = (outs MemRef_Number:$result);
  let regions = (region AnyRegion:$atomic_body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def AtomicYieldOp : MemRef_Op<"atomic_yield", [Pure, Terminator, ReturnLike, HasParent<"GenericAtomicRMWOp">]> {
  let summary = "ends a `memref.generic_atomic_rmw`";
  let description = "Gives the value to store, which has the element's type.";
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

// Background transfers. They declare no effects, so passes must assume any.

def MemRef_DmaStartOp : MemRef_Op<"dma_start"> {
  let summary = "starts a copy that runs in the background";
  let description = [{
    The operands are, in order: the source and its indices, the destination and its indices, the number of elements,
    and a tag buffer with its indices. A stride and the number of elements in each stride may follow, both or neither.
    `memref.dma_wait` on the same tag waits for the end.

    ```mlir
    memref.dma_start %far[%i], %near[%j], %count, %tag[%k] : memref<256xf32>, memref<32xf32, 1>, memref<1xi32>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
}

def MemRef_DmaWaitOp : MemRef_Op<"dma_wait", [MemRef_IsIndexed<"tagMemRef", "tagIndices">]> {
  let summary = "waits for a background copy";
  let description = [{
    Returns once the `memref.dma_start` with this tag has moved its `numElements` elements.

    ```mlir
    memref.dma_wait %tag[%k], %count : memref<1xi32>
    ```
  }];
  let arguments = (ins AnyMemRef:$tagMemRef, Variadic<Index>:$tagIndices, Index:$numElements);
  let assemblyFormat = "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)";
  let hasFolder = 1;
}

// Views: results that share the memory of an operand

class MemRef_AliasOp<string mnemonic, list<Trait> traits = []>
    : MemRef_Op<mnemonic, [Pure, MemRef_NamesResults, DeclareOpInterfaceMethods<ViewLikeOpInterface>] # traits>;

class MemRef_TypeCastOp<string mnemonic, list<Trait> traits = []>
    : MemRef_AliasOp<mnemonic, traits # [SameOperandsAndResultShape, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs AnyRankedOrUnrankedMemRef:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasFolder = 1;
}

def MemRef_CastOp : MemRef_TypeCastOp<"cast"> {
  let summary = "changes how much a memref's type tells";
  let description = [{
    Trades a static size, stride or offset for `?`, or a rank for `*`, or the other way round. What the new type claims
    must be true at run time. The element type and memory space stay, and at least one side is ranked.

    ```mlir
    %any = memref.cast %eight : memref<8xf32> to memref<?xf32>
    ```
  }];
}

def MemRef_MemorySpaceCastOp : MemRef_TypeCastOp<"memory_space_cast", [SameOperandsAndResultElementType]> {
  let summary = "addresses a buffer through another memory space";
  let description = [{
    Nothing else in the type changes, and no element is copied.

    ```mlir
    %generic = memref.memory_space_cast %shared : memref<8xf32, 3> to memref<8xf32>
    ```
  }];
}

// An entry of a `static_` list is a number, or marks the place of the next operand in the list of the same name.
class MemRef_StridedViewOp<string mnemonic, Type from, Type to, list<string> labels>
    : MemRef_AliasOp<mnemonic, [AttrSizedOperandSegments, OffsetSizeAndStrideOpInterface]> {
  defvar lists = ["offsets", "sizes", "strides"];
  let arguments = !con(
    (ins from:$source),
    !dag(ins, !listsplat(Variadic<Index>, 3), lists),
    !dag(ins, !listsplat(DenseI64ArrayAttr, 3), !foreach(name, lists, "static_" # name)));
  let results = (outs to:$result);
  let assemblyFormat = "$source "
      # !interleave(!foreach(n, !range(lists),
                             labels[n] # " custom<DynamicIndexList>($" # lists[n] # ", $static_" # lists[n] # ")"), " ")
      # " attr-dict `:` type($source) `to` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def SubViewOp : MemRef_StridedViewOp<"subview", AnyMemRef, AnyMemRef, ["``", "", ""]> {
  let summary = "a rectangular part of a memref";
  let description = [{
    For each dimension, takes `size` elements, starting at `offset` and `stride` apart, all counted in the source's
    own indices. The result's layout follows from these, and its type may leave out dimensions of size 1.

    ```mlir
    %row = memref.subview %grid[%i, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<8xf32, strided<[1], offset: ?>>
    ```
  }];
}

def MemRef_ReinterpretCastOp : MemRef_StridedViewOp<"reinterpret_cast", AnyRankedOrUnrankedMemRef, AnyStridedMemRef,
    ["`to` `offset` `` `:`", "`` `,` `sizes` `` `:`", "`` `,` `strides` `` `:`"]> {
  let summary = "gives a buffer a new offset, sizes and strides";
  let description = [{
    Keeps only the source's base address. Unlike those of `memref.subview`, the numbers here replace the old layout
    and do not build on it.

    ```mlir
    %grid = memref.reinterpret_cast %flat to offset: [0], sizes: [4, 8], strides: [8, 1]
        : memref<32xf32> to memref<4x8xf32>
    ```
  }];
}

// `reassociation` has one group for each dimension of the lower rank: the run of dimensions that it stands for.
class MemRef_RegroupOp<string mnemonic, dag shape = (ins), string shapeSyntax = ""> : MemRef_AliasOp<mnemonic> {
  let arguments = !con((ins AnyStridedMemRef:$src, IndexListArrayAttr:$reassociation), shape);
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = "$src $reassociation " # shapeSyntax # " attr-dict `:` type($src) `into` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def MemRef_CollapseShapeOp : MemRef_RegroupOp<"collapse_shape"> {
  let summary = "merges neighbouring dimensions";
  let description = [{
    Each group of source dimensions becomes one, and must be contiguous in memory.

    ```mlir
    %rows = memref.collapse_shape %cube [[0, 1], [2]] : memref<2x3x8xf32> into memref<6x8xf32>
    ```
  }];
}

def MemRef_ExpandShapeOp : MemRef_RegroupOp<"expand_shape",
    (ins Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape),
    "`output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)"> {
  let summary = "splits dimensions";
  let description = [{
    Each source dimension becomes a group whose sizes multiply to its own. `output_shape` lists all the new sizes.

    ```mlir
    %rows = memref.expand_shape %flat [[0, 1]] output_shape [%n, 8] : memref<?xf32> into memref<?x8xf32>
    ```
  }];
}

def MemRef_ReshapeOp : MemRef_AliasOp<"reshape"> {
  let summary = "gives a buffer a shape that is read from memory";
  let description = [{
    The source and the result have the identity layout and as many elements as each other. The length of `shape` is the
    result's rank, so a dynamic length calls for an unranked result.

    ```mlir
    %grid = memref.reshape %flat(%sizes) : (memref<32xf32>, memref<2xindex>) -> memref<?x?xf32>
    ```
  }];
  let arguments = (ins
    AnyRankedOrUnrankedMemRef:$source,
    Arg<MemRefRankOf<[AnySignlessInteger, Index], [1]>, "the new sizes", [MemRead]>:$shape
  );
  let results = (outs AnyRankedOrUnrankedMemRef:$result);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def MemRef_TransposeOp : MemRef_Op<"transpose", [Pure, MemRef_NamesResults]> {
  let summary = "reorders dimensions";
  let description = [{
    Permutes the sizes and strides. No element moves.

    ```mlir
    %columns = memref.transpose %grid (i, j) -> (j, i) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
    ```
  }];
  let arguments = (ins AnyStridedMemRef:$in, AffineMapAttr:$permutation);
  let results = (outs AnyStridedMemRef);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
}

def MemRef_ViewOp : MemRef_AliasOp<"view"> {
  let summary = "treats raw bytes as a typed buffer";
  let description = [{
    The result starts `byte_shift` bytes into the source, and takes one size for each `?` in its shape. Both have the
    identity layout and the same memory space.

    ```mlir
    %rows = memref.view %arena[%start][%n] : memref<4096xi8> to memref<?x8xf32>
    ```
  }];
  let arguments = (ins MemRefRankOf<[I8], [1]>:$source, Index:$byte_shift, Variadic<Index>:$sizes);
  let results = (outs AnyMemRef);
  let assemblyFormat = "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type(results)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

// Promises to the optimizer

def AssumeAlignmentOp : MemRef_AliasOp<"assume_alignment", [SameOperandsAndResultType]> {
  let summary = "promises that a buffer is aligned";
  let description = [{
    Gives the same buffer back, known to start at a multiple of `alignment` bytes, which is a power of two.

    ```mlir
    %aligned = memref.assume_alignment %rows, 64 : memref<?x8xf32>
    ```
  }];
  let arguments = (ins AnyMemRef:$memref, ConfinedAttr<I32Attr, [IntPositive]>:$alignment);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref `,` $alignment attr-dict `:` type($memref)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def DistinctObjectsOp : MemRef_Op<"distinct_objects", [Pure, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = "promises that buffers do not overlap";
  let description = [{
    Gives back one or more buffers, in order, known to share no memory with each other.

    ```mlir
    %text, %tally, %cursor = memref.distinct_objects %bytes, %histogram, %position
        : memref<?xi8>, memref<256xi64>, memref<index>
    ```
  }];
  let arguments = (ins Variadic<AnyMemRef>:$operands);
  let results = (outs Variadic<AnyMemRef>:$results);
  let assemblyFormat = "$operands attr-dict `:` type($operands)";
  let hasVerifier = 1;
}

// Questions about a memref, none of which reads an element

def MemRef_RankOp : MemRef_Op<"rank", [Pure]> {
  let summary = "the number of dimensions";
  let description = "For an unranked memref, the answer is known only at run time.";
  let arguments = (ins AnyRankedOrUnrankedMemRef:$memref);
  let results = (outs Index);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_DimOp : MemRef_Op<"dim",
    [NoMemoryEffect, MemRef_NamesResults, DeclareOpInterfaceMethods<ConditionallySpeculatable>,
     DeclareOpInterfaceMethods<ShapedDimOpInterface>]> {
  let summary = "the size of one dimension";
  let description = [{
    Dimensions count from 0. Asking for one that is not there is undefined behaviour.

    ```mlir
    %height = memref.dim %rows, %zero : memref<?x8xf32>
    ```
  }];
  let arguments = (ins AnyNon0RankedOrUnrankedMemRef:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

defvar MemRef_ExtractionSyntax = "$source `:` type($source) `->` type(results) attr-dict";

def MemRef_ExtractStridedMetadataOp : MemRef_AliasOp<"extract_strided_metadata",
    [SameVariadicResultSize, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = "takes a strided memref apart";
  let description = [{
    Gives the underlying buffer with rank 0, the offset, each size and each stride: all that `memref.reinterpret_cast`
    needs to rebuild it.

    ```mlir
    %base, %offset, %size, %stride = memref.extract_strided_metadata %flat
        : memref<?xf32> -> memref<f32>, index, index, index
    ```
  }];
  let arguments = (ins AnyStridedMemRef:$source);
  let results = (outs
    AnyStridedMemRefOfRank<0>:$base_buffer, Index:$offset, Variadic<Index>:$sizes, Variadic<Index>:$strides);
  let assemblyFormat = MemRef_ExtractionSyntax;
  let hasCanonicalizer = 1;
}

def MemRef_ExtractAlignedPointerAsIndexOp : MemRef_Op<"extract_aligned_pointer_as_index",
    [Pure, MemRef_NamesResults]> {
  let summary = "a buffer's address as a number";
  let description = [{
    The memref's offset is not added.

    ```mlir
    %address = memref.extract_aligned_pointer_as_index %flat : memref<?xf32> -> index
    ```
  }];
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs Index:$aligned_pointer);
  let assemblyFormat = MemRef_ExtractionSyntax;
}

#endif // MEMREF_OPS_TD
