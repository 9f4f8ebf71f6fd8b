// How control and values pass between blocks, and into and out of regions.

#ifndef MLIR_INTERFACES_CONTROLFLOWINTERFACES
#define MLIR_INTERFACES_CONTROLFLOWINTERFACES

include "mlir/IR/Parts/Bundled.td"

defvar _OdsAreTypesCompatible = _OdsMethod<"areTypesCompatible",
    (ins "::mlir::Type":$lhs, "::mlir::Type":$rhs), "bool",
    "Whether a value of type `lhs` may be passed where `rhs` is expected.",
    "return lhs == rhs;">;

// The constant of each operand that has one.
defvar _OdsConstantOperands =
    (ins "::llvm::ArrayRef<::std::optional<::mlir::Attribute>>":$operands);
defvar _OdsPossibleRegions = !con(_OdsConstantOperands,
    (ins "::llvm::SmallVectorImpl<::mlir::RegionSuccessor> &":$regions));

//--- Between blocks

def BranchOpInterface : OpInterface<"BranchOpInterface">, _OdsBundled<
  "A terminator that passes operands to the arguments of its successors.", [
  _OdsMethod<"getSuccessorOperands", (ins "unsigned":$index),
    "::mlir::SuccessorOperands", "The operands for the successor at `index`.">,
  _OdsMethod<"getSuccessorForOperands",
    _OdsConstantOperands, "::mlir::Block *",
    "The successor that is sure to be taken, if any. `operands` has the value of "
    "each operand that is constant.",
    "return nullptr;">,
  _OdsAreTypesCompatible,
]>;

def WeightedBranchOpInterface : OpInterface<"WeightedBranchOpInterface">,
  _OdsBundled<
    "An op whose `branch_weights`, if present, say how likely each successor is.">;

//--- Between regions

let verifyWithRegions = true in
def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface">, _OdsBundled<
  "An op that runs its regions in an order that it can describe, as a loop or a "
  "conditional does.", [
  _OdsMethod<"getSuccessorRegions",
    (ins "::mlir::RegionBranchPoint":$point,
         "::llvm::SmallVectorImpl<::mlir::RegionSuccessor> &":$regions), "void",
    "Appends each place where control may go from `point`, which is the start of "
    "the op or a terminator inside. A place is a region or the end of the op.">,
  _OdsMethod<"getSuccessorInputs",
    (ins "::mlir::RegionSuccessor":$successor), "::mlir::ValueRange",
    "The block arguments, or the results, that receive what is passed to "
    "`successor`. A loop's counter is not among them.">,
  _OdsMethod<"getEntrySuccessorOperands",
    (ins "::mlir::RegionSuccessor":$successor), "::mlir::OperandRange",
    "The operands that `successor` receives when control goes there first.",
    "return {};">,
  _OdsMethod<"getEntrySuccessorRegions", _OdsPossibleRegions, "void",
    "Appends the places where control may go first, given the operands that are "
    "constant. To append none leaves all those of `getSuccessorRegions`.",
    "return;">,
  _OdsAreTypesCompatible,
]>;

def RegionBranchTerminatorOpInterface
  : OpInterface<"RegionBranchTerminatorOpInterface">,
    _OdsBundled<"A terminator that leaves its region and takes values along.", [
  _OdsMethod<"getMutableSuccessorOperands", (ins "::mlir::RegionSuccessor":$point),
    "::mlir::MutableOperandRange", "The operands that `point` receives.">,
  _OdsMethod<"getSuccessorRegions", _OdsPossibleRegions, "void",
    "Appends the places where control may go, given the operands that are constant. "
    "To append none leaves all those that the op around it names.",
    "return;">,
]>;

// Supplies `getMutableSuccessorOperands`: all of the operands, wherever to.
def ReturnLike : TraitList<
    [DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>,
     NativeOpTrait<"ReturnLike">]>;

def WeightedRegionBranchOpInterface : OpInterface<"WeightedRegionBranchOpInterface">,
  _OdsBundled<
    "An op whose `region_weights`, if present, say how likely each region is.">;

//--- Without branching

def SelectLikeOpInterface : OpInterface<"SelectLikeOpInterface">, _OdsBundled<
  "An op whose result is one of two operands, unchanged.", [
  _OdsMethod<"getCondition", (ins), "::mlir::Value", "The operand that chooses.">,
  _OdsMethod<"getTrueValue", (ins), "::mlir::Value", "The result if it holds.">,
  _OdsMethod<"getFalseValue", (ins), "::mlir::Value", "The result if it does not.">,
]>;

#endif // MLIR_INTERFACES_CONTROLFLOWINTERFACES
