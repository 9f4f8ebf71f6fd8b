// The vector ops that read and write memrefs and tensors.

#ifndef VECTOR_MEMORY_OPS_TD
#define VECTOR_MEMORY_OPS_TD

include "mlir/Dialect/Vector/IR/VectorOpBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/ViewLikeInterface.td"

// Transfers

class Vector_TransferOp<string mnemonic, list<Trait> traits>
    : Vector_Op<mnemonic, [
    AttrSizedOperandSegments,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>, DeclareOpInterfaceMethods<ConditionallySpeculatable>
  ] # traits> {
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Vector_TransferReadOp : Vector_TransferOp<"transfer_read",
    [DeclareOpInterfaceMethods<MaskableOpInterface, ["supportsPassthru"]>]> {
  let summary = "reads a block of a memref or tensor, with padding past its end";
  let description = [{
    The block starts at `indices`. For each dimension of the vector, `permutation_map` names the one of `base` along
    which it runs, or 0 to repeat the same elements. By default those are the last dimensions, in order.

    An element is `padding` if it lies past the end of `base`, or if `mask` is false for it. `in_bounds` promises for a
    dimension of the vector that it never passes the end. The mask has the dimensions that the map names, in the order
    that they have in `base`.

    ```mlir
    %tile = vector.transfer_read %image[%y, %x], %black : memref<?x?xi8>, vector<3x3xi8>
    %column = vector.transfer_read %image[%y, %x], %black {permutation_map = affine_map<(y, x) -> (y)>}
      : memref<?x?xi8>, vector<8xi8>
    ```
  }];
  let arguments = (ins
    AnyShaped:$base, Variadic<Index>:$indices, AffineMapAttr:$permutation_map, AnyType:$padding,
    Optional<Vector_Mask>:$mask, BoolArrayAttr:$in_bounds
  );
  let results = (outs AnyVectorOfAnyRank:$vector);
}

def Vector_TransferWriteOp : Vector_TransferOp<"transfer_write",
    [Vector_Maskable, DeclareOpInterfaceMethods<DestinationStyleOpInterface>]> {
  let summary = "writes a block of a memref or tensor, up to its end";
  let description = [{
    Writes the elements that `vector.transfer_read` would read, and skips those that it would pad. The map cannot
    repeat elements. A tensor stays as it is, and the changed copy is the result.

    ```mlir
    vector.transfer_write %tile, %image[%y, %x] {in_bounds = [true, false]} : vector<3x3xi8>, memref<?x?xi8>
    ```
  }];
  let arguments = (ins
    AnyVectorOfAnyRank:$valueToStore, AnyShaped:$base, Variadic<Index>:$indices, AffineMapAttr:$permutation_map,
    Optional<Vector_Mask>:$mask, BoolArrayAttr:$in_bounds
  );
  let results = (outs Optional<AnyRankedTensor>:$result);
}

// Plain accesses

// Each ends with the promise that the address is a multiple of so many bytes.
class Vector_AccessOp<string mnemonic, dag leading, list<Trait> traits = []> : Vector_Op<mnemonic, traits> {
  let arguments = !con(leading, (ins OptionalAttr<IntValidAlignment<I64Attr>>:$alignment));
  let hasVerifier = 1;
}

defvar Vector_ReadAt = (ins Arg<AnyMemRef, "where to read", [MemRead]>:$base, Variadic<Index>:$indices);
defvar Vector_WriteAt = (ins Arg<AnyMemRef, "where to write", [MemWrite]>:$base, Variadic<Index>:$indices);
defvar Vector_CacheHint = (ins DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal);

def Vector_LoadOp : Vector_AccessOp<"load", !con(Vector_ReadAt, Vector_CacheHint)> {
  let summary = "reads neighbouring elements of a memref";
  let description = [{
    The vector runs along the memref's last dimensions, of which the very last has a stride of 1. Nothing checks that it
    fits. From a memref of vectors, it reads one of them.

    ```mlir
    %four = vector.load %samples[%i] : memref<?xf32>, vector<4xf32>
    ```
  }];
  let results = (outs AnyVectorOfAnyRank:$result);
  let assemblyFormat = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)";
  let hasFolder = 1;
}

def Vector_StoreOp
    : Vector_AccessOp<"store", !con((ins AnyVectorOfAnyRank:$valueToStore), Vector_WriteAt, Vector_CacheHint)> {
  let summary = "writes neighbouring elements of a memref";
  let description = [{
    Writes the elements that `vector.load` would read.

    ```mlir
    vector.store %four, %samples[%i] : memref<?xf32>, vector<4xf32>
    ```
  }];
  let assemblyFormat = "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)";
  let hasFolder = 1;
}

// Accesses under a mask

class Vector_MaskedReadOp<string mnemonic, Type mask>
    : Vector_AccessOp<mnemonic, !con(Vector_ReadAt, (ins mask:$mask, Vector_Grid:$pass_thru))> {
  let results = (outs Vector_Grid:$result);
  let assemblyFormat = [{
    $base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
    `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)
  }];
  let hasCanonicalizer = 1;
}

class Vector_MaskedWriteOp<string mnemonic, Type mask>
    : Vector_AccessOp<mnemonic, !con(Vector_WriteAt, (ins mask:$mask, Vector_Grid:$valueToStore))> {
  let assemblyFormat = [{
    $base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` type($mask) `,` type($valueToStore)
  }];
  let hasCanonicalizer = 1;
}

def Vector_MaskedLoadOp : Vector_MaskedReadOp<"maskedload", Vector_Mask> {
  let summary = "a `vector.load` of the lanes that are on";
  let description = "The other lanes come from `pass_thru`, and may lie outside the memref.";
}

def Vector_MaskedStoreOp : Vector_MaskedWriteOp<"maskedstore", Vector_Mask> {
  let summary = "a `vector.store` of the lanes that are on";
  let description = "The memory of the other lanes is not touched, and may lie outside the memref.";
}

def Vector_ExpandLoadOp : Vector_MaskedReadOp<"expandload", FixedVectorOfNonZeroRankOf<[I1]>> {
  let summary = "spreads neighbouring elements over the lanes that are on";
  let description = "Reads as many elements as the mask has true ones. The other lanes come from `pass_thru`.";
}

def Vector_CompressStoreOp : Vector_MaskedWriteOp<"compressstore", FixedVectorOfNonZeroRankOf<[I1]>> {
  let summary = "writes the lanes that are on, without gaps between them";
  let description = "Writes as many elements as the mask has true ones.";
}

// Accesses at scattered places

defvar Vector_Places = (ins
  TensorOrMemRef<[AnyType]>:$base, Variadic<Index>:$offsets, VectorOfNonZeroRankOf<[AnyInteger, Index]>:$indices,
  Vector_Mask:$mask
);

class Vector_PlacesFormat<string value> {
  string text = "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $" # value
              # " attr-dict `:` type($base) `,` type($indices) `,` type($mask) `,` type($" # value # ")";
}

def Vector_GatherOp : Vector_AccessOp<"gather", !con(Vector_Places, (ins Vector_Grid:$pass_thru)),
    [Vector_Maskable,
     DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "reads one element from a place of its own for each lane";
  let description = [{
    `offsets` name an element of `base`. A lane that is on reads the one that is as many steps further along the last
    dimension as its entry of `indices` says, even past the end of the row. The other lanes come from `pass_thru`.

    ```mlir
    %colours = vector.gather %palette[%c0] [%pixels], %visible, %grey
      : memref<256xi32>, vector<8xi32>, vector<8xi1>, vector<8xi32> into vector<8xi32>
    ```
  }];
  let results = (outs Vector_Grid:$result);
  let assemblyFormat = Vector_PlacesFormat<"pass_thru">.text # " `into` type($result)";
  let hasCanonicalizer = 1;
}

def Vector_ScatterOp : Vector_AccessOp<"scatter", !con(Vector_Places, (ins Vector_Grid:$valueToStore)),
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "writes each lane to a place of its own";
  let description = [{
    Writes the elements that `vector.gather` would read. Of two lanes with one place, the later wins. A tensor stays as
    it is, and the changed copy is the result.
  }];
  let results = (outs Optional<AnyRankedTensor>:$result);
  let assemblyFormat = Vector_PlacesFormat<"valueToStore">.text # " (`->` type($result)^)?";
  let hasCanonicalizer = 1;
}

def Vector_TypeCastOp : Vector_PureOp<"type_cast", [DeclareOpInterfaceMethods<ViewLikeOpInterface>]> {
  let summary = "sees the last dimensions of a memref as those of a vector";
  let description = [{
    The sizes of the memref and then of its elements are the same before and after, and neither has gaps.

    ```mlir
    %rows = vector.type_cast %table : memref<6x4xi32> to memref<6xvector<4xi32>>
    ```
  }];
  let arguments = (ins StaticShapeMemRefOf<[AnyType]>:$memref);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref attr-dict `:` type($memref) `to` type($result)";
  let hasVerifier = 1;
}

#endif // VECTOR_MEMORY_OPS_TD
