// The attributes of the dlti dialect.

#ifndef MLIR_DIALECT_DLTI_DLTIATTRS_TD
#define MLIR_DIALECT_DLTI_DLTIATTRS_TD

include "mlir/Dialect/DLTI/DLTI.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"

class DLTIAttr<string name, list<Trait> traits = [], string base = "::mlir::Attribute">
    : AttrDef<DLTI_Dialect, name, traits, base>;

def DLTI_DataLayoutEntryAttr : DLTIAttr<"DataLayoutEntry", [DataLayoutEntryInterface]> {
  let mnemonic = "dl_entry";
  let summary = "a key with its value";
  let description = [{
    The key is a type or a string. On its own it is written `#dlti.dl_entry<index, 32>`, and in a table `index = 32`.
  }];
  let parameters = (ins "DataLayoutEntryKey":$key, "::mlir::Attribute":$value);
  let hasCustomAssemblyFormat = 1;
}

// Entries with distinct keys, written `<key = value, ...>`.
class DLTI_Table<string name, string keyword, AttrInterface kind> : DLTIAttr<name, [kind]> {
  let mnemonic = keyword;
  let parameters = (ins ArrayRefParameter<"::mlir::DataLayoutEntryAttr">:$entries);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def DLTI_DataLayoutSpecAttr : DLTI_Table<"DataLayoutSpec", "dl_spec", DataLayoutSpecInterface> {
  let summary = "a data layout";
  let description = [{
    `#dlti.dl_spec<"dlti.endianness" = "big", index = 32, i64 = dense<[32, 64]> : vector<2xi64>>` describes a big-endian
    machine with a 32-bit `index`, on which an `i64` must be aligned to 32 bits and is best aligned to 64.
  }];
}

def DLTI_MapAttr : DLTI_Table<"Map", "map", DLTIQueryInterface> {
  let summary = "a table of facts that the dialect gives no meaning";
  let description = [{Tables may hold tables: `#dlti.map<"tile" = #dlti.map<f32 = 8, f64 = 4>>`.}];
}

def DLTI_TargetDeviceSpecAttr : DLTI_Table<"TargetDeviceSpec", "target_device_spec", TargetDeviceSpecInterface> {
  let summary = "the facts about one device";
  let description = [{Its keys are strings: `#dlti.target_device_spec<"cores" = 2>`.}];
}

def DLTI_TargetSystemSpecAttr : DLTI_Table<"TargetSystemSpec", "target_system_spec", TargetSystemSpecInterface> {
  let summary = "the devices of a system, by name";
  let description = [{Written `#dlti.target_system_spec<"host" = #dlti.target_device_spec<"cores" = 2>>`.}];
}

def DLTI_FunctionPointerAlignmentAttr : DLTIAttr<"FunctionPointerAlignment"> {
  let mnemonic = "function_pointer_alignment";
  let summary = "the alignment of the address of a function";
  let description = [{
    It counts bits. With `function_dependent`, the address is also aligned as the function itself asks to be.
  }];
  let parameters = (ins "uint64_t":$alignment, "bool":$function_dependent);
  let assemblyFormat = "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`";
}

#endif // MLIR_DIALECT_DLTI_DLTIATTRS_TD
