// The traits of StableHLO's Base.td, which let quantized types differ in ways that the compiler cannot see.
import type { CppFacts } from "../model/index.js";

export const STABLEHLO: CppFacts = {
  traits: {
    "mlir::hlo::OpTrait::AddableOperandsAndResultType": ["SameOperandsAndResultType"],
    "mlir::hlo::OpTrait::CompatibleOperandsAndResultType": ["SameOperandsAndResultType"],
    "mlir::hlo::OpTrait::CompatibleOperandsAndResultElementType": ["SameOperandsAndResultElementType"],
    "mlir::hlo::OpTrait::CompatibleOperandsElementType": ["SameOperandsElementType"],
  },
};
