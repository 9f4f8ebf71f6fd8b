// How much memory a value takes, and where it may be placed.

#ifndef MLIR_DATALAYOUTINTERFACES
#define MLIR_DATALAYOUTINTERFACES

include "mlir/IR/Parts/Bundled.td"

// The layout that asks, which can answer for the types inside this one.
defvar _OdsAskingLayout = (ins "const ::mlir::DataLayout &":$dataLayout);

def DataLayoutTypeInterface : TypeInterface<"DataLayoutTypeInterface">,
  _OdsBundled<"A type that knows its size and alignment.", [
  _OdsMethod<"getTypeSizeInBits", _OdsAskingLayout, "size_t",
    "How many bits a value takes.">,
  _OdsMethod<"getABIAlignment", _OdsAskingLayout, "size_t",
    "The alignment in bytes that a value must have.">,
  _OdsMethod<"getPreferredAlignment", _OdsAskingLayout, "size_t",
    "The alignment in bytes at which a value is fastest to reach.">,
]>;

//--- Layouts stated in the IR. A dialect reads its own through DataLayoutDialectInterface.

def DataLayoutOpInterface : OpInterface<"DataLayoutOpInterface">,
  _OdsBundled<"Marks an op that may state a layout for the IR inside it, as any symbol table may.">;

def DLTIQueryInterface : AttrInterface<"DLTIQueryInterface">,
  _OdsBundled<"Marks an attribute that holds facts about a target, by key.">;

def DataLayoutEntryInterface : AttrInterface<"DataLayoutEntryInterface">,
  _OdsBundled<"Marks an attribute that is one key of a layout with its value.">;

def DataLayoutSpecInterface
  : AttrInterface<"DataLayoutSpecInterface", [DLTIQueryInterface]>,
    _OdsBundled<"Marks an attribute that is a whole layout.">;

def TargetDeviceSpecInterface
  : AttrInterface<"TargetDeviceSpecInterface", [DLTIQueryInterface]>,
    _OdsBundled<"Marks an attribute that describes one device.">;

def TargetSystemSpecInterface
  : AttrInterface<"TargetSystemSpecInterface", [DLTIQueryInterface]>,
    _OdsBundled<"Marks an attribute that describes all the devices of a system.">;

#endif // MLIR_DATALAYOUTINTERFACES
