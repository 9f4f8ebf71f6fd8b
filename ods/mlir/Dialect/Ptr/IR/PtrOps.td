// The ops of the ptr dialect.

#ifndef PTR_OPS_TD
#define PTR_OPS_TD

include "mlir/Dialect/Ptr/IR/PtrAttrDefs.td"
include "mlir/Dialect/Ptr/IR/PtrDialect.td"
include "mlir/Dialect/Ptr/IR/PtrEnums.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

// Not used here, but a file that includes this one may count on these.
#ifndef ODS_BUNDLING
include "mlir/IR/OpAsmInterface.td"
#endif

// Constraints

class Ptr_VectorOrTensor<Type element, Pred rank, string description>
    : ShapedContainerType<[element], And<[HasValueSemanticsPred, rank]>, description, "::mlir::ShapedType">;

class Ptr_OneOrMany<Type element>
    : AnyTypeOf<[Ptr_VectorOrTensor<element, HasRankPred, "vector or ranked tensor">, element]>;

class Ptr_Lanes<Type element> : Ptr_VectorOrTensor<element, HasAnyRankOfPred<[1]>, "1-D vector or tensor">;

def Ptr_PtrLikeType : Ptr_OneOrMany<Ptr_PtrType>;
def Ptr_IntLikeType : Ptr_OneOrMany<AnySignlessIntegerOrIndex>;
def Ptr_Any1DType : Ptr_Lanes<AnyType>;
def Ptr_Mask1DType : Ptr_Lanes<I1>;
def Ptr_Ptr1DType : Ptr_Lanes<Ptr_PtrType>;

// In bytes. The verifier asks for a power of two.
def AlignmentProp : OptionalProp<I64Prop>;

// Addresses

def Ptr_ConstantOp : Pointer_Op<"constant", [Pure, ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let summary = "a constant pointer";
  let description = [{
    Gives the null pointer or a fixed address as a value.

    ```mlir
    %port = ptr.constant #ptr.address<4096> : !ptr.ptr<#ptr.generic_space>
    %last = ptr.ptr_add %port, %width : !ptr.ptr<#ptr.generic_space>, i16
    ```
  }];
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs Ptr_PtrType:$result);
  let assemblyFormat = "attr-dict $value";
  let hasFolder = 1;
}

def Ptr_PtrAddOp : Pointer_Op<"ptr_add",
    [Pure, DeclareOpInterfaceMethods<InferTypeOpInterface>, DeclareOpInterfaceMethods<ViewLikeOpInterface>]> {
  let summary = "moves a pointer by a number of bytes";
  let description = [{
    Either operand may be a vector or a tensor, and then so is the result: a scalar on the other side applies to every
    element. Two shaped operands agree in shape and in kind. A flag makes a promise, and the result is poison if it is
    broken: no signed wrap (`nusw`), no unsigned wrap (`nuw`), or no leaving the allocation (`inbounds`).

    ```mlir
    %next = ptr.ptr_add inbounds %p, %bytes : !ptr.ptr<#ptr.generic_space>, i64
    %each = ptr.ptr_add %p, %steps : !ptr.ptr<#ptr.generic_space>, vector<4xindex>
    ```
  }];
  let arguments = (ins
    Ptr_PtrLikeType:$base,
    Ptr_IntLikeType:$offset,
    DefaultValuedProp<EnumProp<Ptr_PtrAddFlags>, "::mlir::ptr::PtrAddFlags::none">:$flags
  );
  let results = (outs Ptr_PtrLikeType:$result);
  let assemblyFormat = "($flags^)? $base `,` $offset attr-dict `:` type($base) `,` type($offset)";
  let hasFolder = 1;
}

def Ptr_PtrDiffOp : Pointer_Op<"ptr_diff", [Pure, SameOperandsAndResultShape, AllTypesMatch<["lhs", "rhs"]>]> {
  let summary = "the distance in bytes between two pointers";
  let description = [{
    Subtracts the address `rhs` from the address `lhs`, element by element if they are shaped. With `nuw` or `nsw`, a
    difference that wraps in that sense is poison.

    ```mlir
    %length = ptr.ptr_diff nuw %end, %start : !ptr.ptr<#ptr.generic_space> -> i64
    ```
  }];
  let arguments = (ins
    Ptr_PtrLikeType:$lhs,
    Ptr_PtrLikeType:$rhs,
    DefaultValuedProp<EnumProp<Ptr_PtrDiffFlags>, "::mlir::ptr::PtrDiffFlags::none">:$flags
  );
  let results = (outs Ptr_IntLikeType:$result);
  let assemblyFormat = "($flags^)? $lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)";
  let hasVerifier = 1;
}

def Ptr_TypeOffsetOp : Pointer_Op<"type_offset", [Pure]> {
  let summary = "the bytes from one array element to the next";
  let description = [{
    Leaves the number to the data layout, so that address arithmetic can be written before the target is known.

    ```mlir
    %stride = ptr.type_offset f64 : index
    ```
  }];
  let arguments = (ins TypeAttr:$elementType);
  let results = (outs AnySignlessIntegerOrIndex:$result);
  let assemblyFormat = "$elementType attr-dict `:` type($result)";
}

// Taking pointer-like values apart, and putting them together

defvar Ptr_MetadataOfSelf = "::mlir::ptr::PtrMetadataType::get(::llvm::cast<::mlir::PtrLikeTypeInterface>($_self))";

def Ptr_ToPtrOp : Pointer_Op<"to_ptr", [Pure]> {
  let summary = "the bare address of a pointer-like value";
  let description = [{
    Drops the metadata of a memref or a similar value. The memory space stays the same.

    ```mlir
    %p = ptr.to_ptr %buffer : memref<?xf32, #ptr.generic_space> -> <#ptr.generic_space>
    ```
  }];
  let arguments = (ins PtrLikeTypeInterface:$ptr);
  let results = (outs Ptr_PtrType:$result);
  let assemblyFormat = "$ptr attr-dict `:` type($ptr) `->` type($result)";
  let hasFolder = 1;
  let hasVerifier = 1;
}

def Ptr_GetMetadataOp : Pointer_Op<"get_metadata",
    [Pure, TypesMatchWith<"the result is the metadata of the operand's type", "ptr", "result", Ptr_MetadataOfSelf>]> {
  let summary = "all of a pointer-like value but its address";
  let description = [{
    Keeps what `ptr.to_ptr` drops, for `ptr.from_ptr` to use later.

    ```mlir
    %layout = ptr.get_metadata %buffer : memref<?xf32, #ptr.generic_space>
    ```
  }];
  let arguments = (ins PtrLikeTypeInterface:$ptr);
  let results = (outs Ptr_PtrMetadata:$result);
  let assemblyFormat = "$ptr attr-dict `:` type($ptr)";
}

def Ptr_FromPtrOp : Pointer_Op<"from_ptr", [
    Pure,
    OptionalTypesMatchWith<"the metadata belongs to the result's type", "result", "metadata", Ptr_MetadataOfSelf>
  ]> {
  let summary = "a pointer-like value made from an address";
  let description = [{
    The inverse of `ptr.to_ptr`, within one memory space. `metadata` supplies what the result's type leaves open.

    ```mlir
    %buffer = ptr.from_ptr %p metadata %layout : <#ptr.generic_space> -> memref<?xf32, #ptr.generic_space>
    ```
  }];
  let arguments = (ins Ptr_PtrType:$ptr, Optional<Ptr_PtrMetadata>:$metadata);
  let results = (outs PtrLikeTypeInterface:$result);
  let assemblyFormat = "$ptr (`metadata` $metadata^)? attr-dict `:` type($ptr) `->` type($result)";
  let hasFolder = 1;
  let hasVerifier = 1;
}

// Accesses. Their effects are computed, since a volatile or atomic access does more than read or write.

class Ptr_AccessOp<string mnemonic, list<Trait> traits = []>
    : Pointer_Op<mnemonic, traits # [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let hasVerifier = 1;
}

// `hints` are the unit properties that differ between a load and a store, and `hintSyntax` their `oilist` clauses.
class Ptr_ScalarAccessOp<string mnemonic, dag operands, string operandSyntax, dag hints, string hintSyntax,
                         string typeSyntax> : Ptr_AccessOp<mnemonic> {
  let arguments = !con(
    operands,
    (ins AlignmentProp:$alignment, UnitProp:$volatile_, UnitProp:$nontemporal),
    hints,
    (ins UnitProp:$invariantGroup,
         DefaultValuedProp<AtomicOrderingProp, "::mlir::ptr::AtomicOrdering::not_atomic">:$ordering,
         OptionalAttr<StrAttr>:$syncscope));
  let assemblyFormat = "(`volatile` $volatile_^)? " # operandSyntax
      # " (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?"
      # " oilist(`nontemporal` $nontemporal | " # hintSyntax
      # "`invariant_group` $invariantGroup | `alignment` `=` $alignment)"
      # " attr-dict `:` " # typeSyntax;
}

def Ptr_LoadOp : Ptr_ScalarAccessOp<"load", (ins Ptr_PtrType:$ptr), "$ptr",
    (ins UnitProp:$invariant), "`invariant` $invariant | ", "qualified(type($ptr)) `->` type($value)"> {
  let summary = "reads a value through a pointer";
  let description = [{
    An atomic load states its alignment, and its ordering is neither `release` nor `acq_rel`. Only an atomic load may
    have a `syncscope`. `invariant` promises that the memory never changes.

    ```mlir
    %x = ptr.load %p : !ptr.ptr<#ptr.generic_space> -> f32
    %ready = ptr.load %p atomic acquire alignment = 4 : !ptr.ptr<#ptr.generic_space> -> i32
    ```
  }];
  let results = (outs AnyType:$value);
}

def Ptr_StoreOp : Ptr_ScalarAccessOp<"store", (ins AnyType:$value, Ptr_PtrType:$ptr), "$value `,` $ptr",
    (ins), "", "type($value) `,` qualified(type($ptr))"> {
  let summary = "writes a value through a pointer";
  let description = [{
    An atomic store states its alignment, and its ordering is neither `acquire` nor `acq_rel`. Only an atomic store may
    have a `syncscope`.

    ```mlir
    ptr.store volatile %x, %p : f32, !ptr.ptr<#ptr.generic_space>
    ```
  }];
}

// An access to those lanes of `data` whose bit in `$mask` is set.
class Ptr_MaskedOp<string mnemonic, string data, dag operands, string operandSyntax, string typeSyntax,
                   list<Trait> traits>
    : Ptr_AccessOp<mnemonic, [
        TypesMatchWith<"the mask has an i1 for each lane", data, "mask",
          "::llvm::cast<::mlir::ShapedType>($_self).clone(::mlir::IntegerType::get($_self.getContext(), 1))">
      ] # traits> {
  let arguments = !con(operands, (ins AlignmentProp:$alignment));
  let assemblyFormat = operandSyntax # " (`alignment` `=` $alignment^)? attr-dict `:` " # typeSyntax;
}

class Ptr_MaskedReadOp<string mnemonic, dag address, string addressSyntax, string addressType, list<Trait> traits = []>
    : Ptr_MaskedOp<mnemonic, "result", !con(address, (ins Ptr_Mask1DType:$mask, Ptr_Any1DType:$passthrough)),
                   addressSyntax # " `,` $mask `,` $passthrough", addressType # " `->` type($result)",
                   [AllTypesMatch<["result", "passthrough"]>] # traits> {
  let results = (outs Ptr_Any1DType:$result);
}

class Ptr_MaskedWriteOp<string mnemonic, dag address, string addressSyntax, string addressType, list<Trait> traits = []>
    : Ptr_MaskedOp<mnemonic, "value", !con((ins Ptr_Any1DType:$value), address, (ins Ptr_Mask1DType:$mask)),
                   "$value `,` " # addressSyntax # " `,` $mask", "type($value) `,` " # addressType, traits>;

def Ptr_MaskedLoadOp : Ptr_MaskedReadOp<"masked_load", (ins Ptr_PtrType:$ptr), "$ptr", "qualified(type($ptr))"> {
  let summary = "reads chosen lanes from consecutive addresses";
  let description = [{
    A lane that the mask turns off touches no memory, and comes from `passthrough` instead.

    ```mlir
    %line = ptr.masked_load %text, %within, %spaces alignment = 2 : !ptr.ptr<#ptr.generic_space> -> vector<24xi8>
    ```
  }];
}

def Ptr_MaskedStoreOp : Ptr_MaskedWriteOp<"masked_store", (ins Ptr_PtrType:$ptr), "$ptr", "qualified(type($ptr))"> {
  let summary = "writes chosen lanes to consecutive addresses";
  let description = [{
    A lane that the mask turns off touches no memory.

    ```mlir
    ptr.masked_store %v, %p, %mask alignment = 16 : vector<4xf32>, !ptr.ptr<#ptr.generic_space>
    ```
  }];
}

def Ptr_GatherOp : Ptr_MaskedReadOp<"gather", (ins Ptr_Ptr1DType:$ptrs), "$ptrs", "type($ptrs)",
    [AllShapesMatch<["result", "ptrs"]>, AllTypeIDsMatch<["result", "ptrs"]>]> {
  let summary = "reads chosen lanes, each through its own pointer";
  let description = [{
    A lane that the mask turns off touches no memory, and comes from `passthrough` instead.

    ```mlir
    %keys = ptr.gather %nodes, %present, %missing : vector<3x!ptr.ptr<#ptr.generic_space>> -> vector<3xi16>
    ```
  }];
}

def Ptr_ScatterOp : Ptr_MaskedWriteOp<"scatter", (ins Ptr_Ptr1DType:$ptrs), "$ptrs", "type($ptrs)",
    [AllShapesMatch<["value", "ptrs"]>, AllTypeIDsMatch<["value", "ptrs"]>]> {
  let summary = "writes chosen lanes, each through its own pointer";
  let description = [{
    A lane that the mask turns off touches no memory.

    ```mlir
    ptr.scatter %keys, %nodes, %present : vector<3xi16>, vector<3x!ptr.ptr<#ptr.generic_space>>
    ```
  }];
}

#endif // PTR_OPS_TD
