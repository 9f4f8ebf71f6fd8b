// What the ops of the vector dialect have in common.

#ifndef VECTOR_OP_BASE_TD
#define VECTOR_OP_BASE_TD

include "mlir/Dialect/Vector/IR/VectorAttributes.td"
include "mlir/Dialect/Vector/Interfaces/MaskableOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Vector_PureOp<string mnemonic, list<Trait> traits = []> : Vector_Op<mnemonic, [Pure] # traits>;

class Vector_KeepsElementsOf<int operand = 0>
    : PredOpTrait<"the result has the element type of operand #" # operand, TCresVTEtIsSameAsOpBase<0, operand>>;

defvar Vector_Maskable = DeclareOpInterfaceMethods<MaskableOpInterface>;

// A vector of at least one dimension, and one whose elements switch lanes on and off.
defvar Vector_Grid = AnyVectorOfNonZeroRank;
defvar Vector_Mask = VectorOfNonZeroRankOf<[I1]>;

#endif // VECTOR_OP_BASE_TD
