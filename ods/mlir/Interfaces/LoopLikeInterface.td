// Loops, whatever their dialect.

#ifndef MLIR_INTERFACES_LOOPLIKEINTERFACE
#define MLIR_INTERFACES_LOOPLIKEINTERFACE

include "mlir/IR/Parts/Bundled.td"

// The iterations of the op's region may run at the same time.
def HasParallelRegion : _OdsOpTrait;

// A list that only some loops can give.
class _OdsLoopQuery<string name, string element, string text>
    : _OdsMethod<name, (ins), "::std::optional<::llvm::SmallVector<" # element # ">>",
                 text, "return std::nullopt;">;

// The check: the inits, the carried block arguments, the yielded values and the
// results agree in number and in type, as far as the loop tells of them.
def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface">, _OdsBundled<
  "An op that runs some of its regions over and over. It may carry values from "
  "one iteration to the next.", [
  _OdsMethod<"getLoopRegions", (ins), "::llvm::SmallVector<::mlir::Region *>",
    "The regions that repeat.">,
  _OdsMethod<"isDefinedOutsideOfLoop", (ins "::mlir::Value":$value), "bool",
    "Whether `value` comes from outside, so that every iteration sees the same.",
    "return $_op->isAncestor(value.getParentRegion()->getParentOp()) == false;">,
  _OdsMethod<"moveOutOfLoop", (ins "::mlir::Operation *":$invariant), "void",
    "Hoists `invariant` to just before the loop.", "return invariant->moveBefore($_op);">,

  // Counting. Each list has one entry for each dimension.
  _OdsLoopQuery<"getLoopInductionVars", "::mlir::Value", "The counters.">,
  _OdsLoopQuery<"getLoopLowerBounds", "::mlir::OpFoldResult", "Where each counter starts.">,
  _OdsLoopQuery<"getLoopUpperBounds", "::mlir::OpFoldResult", "Where each counter stops.">,
  _OdsLoopQuery<"getLoopSteps", "::mlir::OpFoldResult", "What each counter gains in a turn.">,
  _OdsMethod<"getStaticTripCount", (ins), "::std::optional<::llvm::APInt>",
    "How many iterations there are, if that is a constant.", "return std::nullopt;">,

  // Carried values.
  _OdsMethod<"getInitsMutable", (ins), "::llvm::MutableArrayRef<::mlir::OpOperand>",
    "The operands that the first iteration receives.", "return {};">,
  _OdsMethod<"getRegionIterArgs", (ins), "::mlir::Block::BlockArgListType",
    "The block arguments in which an iteration finds the carried values.",
    "return {};">,
  _OdsLoopQuery<"getYieldedValuesMutable", "::mlir::OpOperand",
    "The operands of the terminator that go on to the next iteration.">,
  _OdsLoopQuery<"getLoopResults", "::mlir::Value",
    "The results that hold the carried values at the end.">,

  // Rewriting. By default a loop declines.
  _OdsMethod<"promoteIfSingleIteration", (ins "::mlir::RewriterBase &":$rewriter),
    "::llvm::LogicalResult",
    "Puts the body in place of a loop that runs exactly once.", "return failure();">,
  _OdsMethod<"replaceWithAdditionalYields",
    (ins "::mlir::RewriterBase &":$rewriter, "::mlir::ValueRange":$newInitOperands,
         "bool":$replaceInitOperandUsesInLoop,
         "const ::mlir::NewYieldValuesFn &":$newYieldValuesFn),
    "::mlir::FailureOr<::mlir::LoopLikeOpInterface>",
    "Swaps the loop for one that carries more values, and gives that one.",
    "return {};">,
]>;

#endif // MLIR_INTERFACES_LOOPLIKEINTERFACE
