// The stablehlo dialect, and the classes that its ops are made from.

#ifndef STABLEHLO_DIALECT_PARTS_DIALECT
#define STABLEHLO_DIALECT_PARTS_DIALECT

include "stablehlo/dialect/Base.td"

// With these declared, the generated classes know every element type that they allow.
#ifdef ODS_BUNDLING
include "mlir/Dialect/Quant/IR/QuantTypes.td"
#endif

def StableHLO_Dialect : Dialect {
  let name = "stablehlo";
  let cppNamespace = "::mlir::stablehlo";
  let summary = "the operations on whole tensors that JAX, PyTorch/XLA and TensorFlow export";
  let description = [{
    Every number is a tensor, and a scalar is one of rank 0. A signless integer is signed, and `ui32` and its kin are
    unsigned. Nothing is broadcast unless an op says so.

    A size may be dynamic, with a bound in the tensor's encoding: `tensor<?xf32, #stablehlo.bounds<8>>`. Where two sizes
    must agree, a dynamic one agrees with any that its bound allows.

    A region takes and gives tensors of rank 0 where it works on single elements, and ends in `stablehlo.return`.
  }];
  let dependentDialects = ["::mlir::func::FuncDialect", "::mlir::quant::QuantDialect"];
  let hasConstantMaterializer = 1;
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

class StableHLO_Op<string mnemonic, list<Trait> traits = []>
    : Op<StableHLO_Dialect, mnemonic, traits # [HLO_ValidQuantization]>;

// One hook works out the result types for `create`, and checks the op's rules on the way. The verifier runs it too.
defvar HLO_Inferred = DeclareOpInterfaceMethods<InferTypeOpInterface, ["isCompatibleReturnTypes"]>;

// An op that only computes. It may run ahead of its guard if all its sizes are static.
class StableHLO_PureOp<string mnemonic, string meaning, list<Trait> traits = []>
    : StableHLO_Op<mnemonic, traits # [ConditionallySpeculatable, NoMemoryEffect]> {
  let summary = meaning;
}

// The same, with the effects of whatever its regions hold.
class StableHLO_RegionOp<string mnemonic, string meaning, list<Trait> traits = []>
    : StableHLO_Op<mnemonic, traits # [HLO_Inferred, ConditionallySpeculatable, RecursiveMemoryEffects]> {
  let summary = meaning;
}

defvar StableHLO_EndsInReturn = SingleBlockImplicitTerminator<"ReturnOp">;

// Formats end in the op's whole signature, or in one type where that says it all.
class StableHLO_Signature<string start> { string text = start # " attr-dict `:` functional-type(operands, results)"; }
class StableHLO_OneType<string start, list<string> values> {
  string text = start # " attr-dict `:` custom<SameOperandsAndResultType>("
              # !interleave(!foreach(value, values, "type($" # value # ")"), ", ") # ")";
}

defvar StableHLO_Dimension = ConfinedAttr<I64Attr, [IntNonNegative]>;
defvar StableHLO_Count = ConfinedAttr<I64Attr, [IntPositive]>;
defvar StableHLO_Flag = DefaultValuedOptionalAttr<BoolAttr, "false">;
defvar StableHLO_OptionalList = OptionalAttr<DenseI64ArrayAttr>;

class StableHLO_OnePerDimension<string entries, string tensor>
    : PredOpTrait<"'" # entries # "' has an entry for each dimension of '" # tensor # "'",
                  CPred<"(int64_t)$" # entries # ".size() == " # Rank<tensor>.result>>;

class StableHLO_IsDimensionOf<string attribute, string tensor>
    : PredOpTrait<"'" # attribute # "' is a dimension of '" # tensor # "'",
                  CPred<"(int64_t)$" # attribute # " < " # Rank<tensor>.result>>;

class StableHLO_IsScalar<string tensor>
    : PredOpTrait<"'" # tensor # "' has rank 0", CPred<Rank<tensor>.result # " == 0">>;

#endif // STABLEHLO_DIALECT_PARTS_DIALECT
