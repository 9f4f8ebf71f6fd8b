// The ptr dialect and its types.

#ifndef PTR_DIALECT_TD
#define PTR_DIALECT_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"

def Ptr_Dialect : Dialect {
  let name = "ptr";
  let cppNamespace = "::mlir::ptr";
  let summary = "Untyped pointers: arithmetic, loads and stores";
  let description = [{
    A `!ptr.ptr` says which memory space it points into, but not what it points at. Each access names its own value
    type, and the memory space decides which accesses are legal. Offsets count bytes.
  }];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

class Pointer_Op<string mnemonic, list<Trait> traits = []> : Op<Ptr_Dialect, mnemonic, traits>;

class Ptr_Type<string name, string keyword, list<Trait> traits = []> : TypeDef<Ptr_Dialect, name, traits> {
  let mnemonic = keyword;
}

def Ptr_PtrType : Ptr_Type<"Ptr", "ptr",
    [PtrLikeTypeInterface, MemRefElementTypeInterface, VectorElementTypeInterface,
     DeclareTypeInterfaceMethods<DataLayoutTypeInterface>]> {
  let summary = "pointer type";
  let description = [{
    An address in a memory space, such as `!ptr.ptr<#ptr.generic_space>`. Vectors and memrefs may hold pointers.
  }];
  let parameters = (ins "::mlir::ptr::MemorySpaceAttrInterface":$memorySpace);
  let assemblyFormat = "`<` $memorySpace `>`";
}

def Ptr_PtrMetadata : Ptr_Type<"PtrMetadata", "ptr_metadata"> {
  let summary = "pointer metadata type";
  let description = [{
    All that a pointer-like value carries beside its address: for a memref, the offset, sizes and strides. The
    parameter must be a type that has such data, so `!ptr.ptr` itself is refused.
  }];
  let parameters = (ins "::mlir::PtrLikeTypeInterface":$type);
  let assemblyFormat = "`<` $type `>`";
  let genVerifyDecl = 1;
}

#endif // PTR_DIALECT_TD
