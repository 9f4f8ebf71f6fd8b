// What mem2reg and sroa need to know of an op in order to turn memory into SSA values.
//
// A slot is a pointer together with the type of its content. A blocking use is
// an operand that has to go before the slot can. The reaching definition is the
// content at some point of the program. A method without a builder, other than
// `setupPromotion`, is a question: it leaves the IR alone and may be asked again.

#ifndef MLIR_INTERFACES_MEMORYSLOTINTERFACES
#define MLIR_INTERFACES_MEMORYSLOTINTERFACES

include "mlir/IR/Parts/Bundled.td"

// Parameters, which `!con` joins into lists.
defvar _OdsSlot = (ins "const ::mlir::MemorySlot &":$slot);
defvar _OdsBuilder = (ins "::mlir::OpBuilder &":$builder);
defvar _OdsReachingDef = (ins "::mlir::Value":$reachingDef);
defvar _OdsLayout = (ins "const ::mlir::DataLayout &":$dataLayout);
defvar _OdsHasStores = (ins "bool":$hasValueStores);
defvar _OdsUses =
    (ins "const ::llvm::SmallPtrSetImpl<::mlir::OpOperand *> &":$blockingUses);
defvar _OdsNewUses =
    (ins "::llvm::SmallVectorImpl<::mlir::OpOperand *> &":$newBlockingUses);
defvar _OdsParent =
    (ins "::mlir::OpOperand &":$operand, "const ::mlir::MemorySlot &":$parentSlot);
defvar _OdsAlias = !con(_OdsParent, (ins "const ::mlir::MemorySlot &":$aliasSlot));

defvar _OdsCanRemoveText =
    "Whether the op can do without `blockingUses`. It appends to `newBlockingUses` "
    "any uses of its own results that would have to go as well.";
defvar _OdsRemoveText =
    "Does without `blockingUses`, and says whether the op is to be erased; it "
    "erases nothing itself. The builder is just after the op.";

def PromotableAllocationOpInterface
  : OpInterface<"PromotableAllocationOpInterface">,
    _OdsBundled<"An op that makes memory which SSA values might replace.", [
  _OdsMethod<"getPromotableSlots", (ins), "::llvm::SmallVector<::mlir::MemorySlot>",
    "The candidates, whatever their uses. Each pointer is a result or a region "
    "argument of the op.">,
  _OdsMethod<"getDefaultValue", !con(_OdsSlot, _OdsBuilder), "::mlir::Value",
    "Builds the content before any store. Called at most once for a slot.">,
  _OdsMethod<"handleBlockArgument",
    !con(_OdsSlot, (ins "::mlir::BlockArgument":$argument), _OdsBuilder), "void",
    "Hears of each new block argument that is kept, before any op is erased. The "
    "builder is at the start of its block.">,
  _OdsMethod<"handlePromotionComplete",
    !con(_OdsSlot, (ins "::std::optional<::mlir::Value>":$defaultValue),
         _OdsBuilder),
    "::std::optional<::mlir::PromotableAllocationOpInterface>",
    "Cleans up once the slot is unused; `defaultValue` is absent if none was "
    "built. Gives the allocator that now has the op's other slots, if any.">,
]>;

def PromotableMemOpInterface : OpInterface<"PromotableMemOpInterface">, _OdsBundled<
  "An op that loads from a slot or stores to it. One that does both loads first.", [
  _OdsMethod<"loadsFrom", _OdsSlot, "bool", "Whether the op reads the slot.">,
  _OdsMethod<"storesTo", _OdsSlot, "bool", "Whether the op writes the slot.">,
  _OdsMethod<"getStored", !con(_OdsSlot, _OdsBuilder, _OdsReachingDef, _OdsLayout),
    "::mlir::Value",
    "The whole content after the store, given that before it. Called once, with "
    "the builder just before the op.">,
  _OdsMethod<"canUsesBeRemoved", !con(_OdsSlot, _OdsUses, _OdsNewUses, _OdsLayout),
    "bool", _OdsCanRemoveText>,
  _OdsMethod<"removeBlockingUses",
    !con(_OdsSlot, _OdsUses, _OdsBuilder, _OdsReachingDef, _OdsLayout),
    "::mlir::DeletionKind",
    _OdsRemoveText # " A load replaces its result by `reachingDef`.">,
  _OdsMethod<"overwrites", !con(_OdsSlot, _OdsLayout), "bool",
    "Whether the op's store leaves nothing of the former content, so that "
    "`getStored` makes no use of `reachingDef`.",
    "return false;">,
  _OdsMethod<"ownsEmbeddedBlockingUses", (ins), "bool",
    "Whether the op wraps one access and a terminator, and answers for that "
    "access. It then receives the inner blocking uses, and may add no new ones.",
    "return false;">,
]>;

def PromotableOpInterface : OpInterface<"PromotableOpInterface">, _OdsBundled<
  "An op that uses the pointer of a slot but not its content, such as a view or "
  "a lifetime marker.", [
  _OdsMethod<"canUsesBeRemoved", !con(_OdsUses, _OdsNewUses, _OdsLayout), "bool",
    _OdsCanRemoveText>,
  _OdsMethod<"removeBlockingUses", !con(_OdsUses, _OdsBuilder),
    "::mlir::DeletionKind", _OdsRemoveText>,
  _OdsMethod<"requiresReplacedValues", (ins), "bool",
    "Whether `visitReplacedValues` is to be called.", "return false;">,
  _OdsMethod<"visitReplacedValues",
    !con((ins "::llvm::ArrayRef<std::pair<::mlir::Operation *, ::mlir::Value>>"
                  :$mutatedDefs), _OdsBuilder), "void",
    "Receives each storing op with the value that it stored. It may add ops, but "
    "not erase any. The builder is just after the op.",
    "return;">,
]>;

def PromotableRegionOpInterface : OpInterface<"PromotableRegionOpInterface">,
  _OdsBundled<"An op that can carry the content of a slot through its regions.", [
  _OdsMethod<"isRegionPromotable",
    !con(_OdsSlot, (ins "::mlir::Region *":$region), _OdsHasStores), "bool",
    "Whether the content can be followed through `region`. `hasValueStores` says "
    "that the region stores to the slot, at any depth.">,
  _OdsMethod<"setupPromotion",
    !con(_OdsSlot, _OdsReachingDef, _OdsHasStores,
         (ins "::llvm::DenseMap<::mlir::Region *, ::mlir::Value> &"
                  :$regionsToProcess)), "void",
    "Maps each region to the content on entry to it. It may add operands and "
    "block arguments, but erases nothing and leaves branches alone.">,
  _OdsMethod<"finalizePromotion",
    !con(_OdsSlot, (ins "::mlir::Value":$entryReachingDef), _OdsHasStores,
         (ins "const ::llvm::DenseMap<::mlir::Block *, ::mlir::Value> &"
                  :$reachingAtBlockEnd), _OdsBuilder), "::mlir::Value",
    "Gives the content after the op. The map is for the blocks that may leave a "
    "region; one that it lacks ends with the content on entry to its region. The "
    "op may be rebuilt with more results, its regions moved and never cloned.">,
]>;

def PromotableAliaserInterface : OpInterface<"PromotableAliaserInterface">,
  _OdsBundled<
  "An op whose results are further pointers to a slot. It also has to implement "
  "PromotableOpInterface or PromotableMemOpInterface.", [
  _OdsMethod<"getPromotableSlotAliases",
    !con(_OdsParent, (ins "::llvm::SmallVectorImpl<::mlir::MemorySlot> &":$newSlots)),
    "void",
    "Appends a slot for each result that aliases `parentSlot`, to which `operand` "
    "points.">,
  _OdsMethod<"projectSlotValueToAliasValue",
    !con(_OdsAlias, (ins "::mlir::Value":$slotValue), _OdsBuilder), "::mlir::Value",
    "The content of the parent as the alias sees it.", "return slotValue;">,
  _OdsMethod<"projectAliasValueToSlotValue",
    !con(_OdsAlias, (ins "::mlir::Value":$aliasValue), _OdsReachingDef, _OdsBuilder),
    "::mlir::Value",
    "The content of the parent once `aliasValue` is stored to the alias. "
    "`reachingDef` is its content before, for an alias that covers only a part.",
    "return aliasValue;">,
]>;

//--- Splitting a slot into its fields, as sroa does. By default each op declines.
//
// An attribute of the dialect's choice is the index of a field.

defvar _OdsWhole = (ins "const ::mlir::DestructurableMemorySlot &":$slot);
defvar _OdsSubslots =
    (ins "const ::llvm::DenseMap<::mlir::Attribute, ::mlir::MemorySlot> &":$subslots);
defvar _OdsToCheck =
    (ins "::llvm::SmallVectorImpl<::mlir::MemorySlot> &":$mustBeSafelyUsed);

def DestructurableTypeInterface : TypeInterface<"DestructurableTypeInterface">,
  _OdsBundled<"A type whose fields could each have a slot.", [
  _OdsMethod<"getSubelementIndexMap", (ins),
    "::std::optional<::llvm::DenseMap<::mlir::Attribute, ::mlir::Type>>",
    "The type of each field, in order; nothing if the type is not to be split.",
    "return std::nullopt;">,
  _OdsMethod<"getTypeAtIndex", (ins "::mlir::Attribute":$index),
    "::std::optional<::mlir::Type>", "The type of one field, if there is such a field.",
    "return std::nullopt;">,
]>;

def DestructurableAllocationOpInterface
  : OpInterface<"DestructurableAllocationOpInterface">,
    _OdsBundled<"An op whose slots could be split into their fields.", [
  _OdsMethod<"getDestructurableSlots", (ins),
    "::llvm::SmallVector<::mlir::DestructurableMemorySlot>",
    "The candidates, whatever their uses.", "return {};">,
  _OdsMethod<"destructure",
    !con(_OdsWhole,
         (ins "const ::llvm::SmallPtrSetImpl<::mlir::Attribute> &":$usedIndices),
         _OdsBuilder,
         (ins "::llvm::SmallVectorImpl<::mlir::DestructurableAllocationOpInterface> &"
                  :$newAllocators)),
    "::std::optional<::llvm::DenseMap<::mlir::Attribute, ::mlir::MemorySlot>>",
    "Builds a slot for each of `usedIndices`, and appends the ops that could be "
    "split in turn. The builder is just after the op. To decline, it builds and "
    "gives nothing.",
    "return std::nullopt;">,
  _OdsMethod<"handleDestructuringComplete", !con(_OdsWhole, _OdsBuilder),
    "::std::optional<::mlir::DestructurableAllocationOpInterface>",
    "Cleans up once the slot is unused. Gives the allocator that now has the op's "
    "other slots, if any.",
    "return std::nullopt;">,
]>;

def DestructurableAccessorOpInterface
  : OpInterface<"DestructurableAccessorOpInterface">,
    _OdsBundled<"An op that could use the fields of a split slot.", [
  _OdsMethod<"canRewire",
    !con(_OdsWhole, (ins "::llvm::SmallPtrSetImpl<::mlir::Attribute> &":$usedIndices),
         _OdsToCheck, _OdsLayout), "bool",
    "Whether the op can use fields in place of the slot. It adds those that it "
    "needs to `usedIndices`, and appends each pointer that it derives, with the "
    "type that accesses through it must stay within.",
    "return false;">,
  _OdsMethod<"rewire",
    !con(_OdsWhole, _OdsSubslots, _OdsBuilder, _OdsLayout),
    "::std::optional<::mlir::DeletionKind>",
    "Uses `subslots` in place of the slot, and gives `Delete` if the op is to be "
    "erased; it erases nothing itself. The builder is just after the op.",
    "return std::nullopt;">,
]>;

def SafeMemorySlotAccessOpInterface
  : OpInterface<"SafeMemorySlotAccessOpInterface">,
    _OdsBundled<"An op whose accesses can be shown to stay within a slot.", [
  _OdsMethod<"ensureOnlySafeAccesses", !con(_OdsSlot, _OdsToCheck, _OdsLayout), "bool",
    "Whether the op stays within `slot` and does not let its pointer escape. It "
    "appends each pointer that it derives, for the same check.",
    "return false;">,
]>;

#endif // MLIR_INTERFACES_MEMORYSLOTINTERFACES
