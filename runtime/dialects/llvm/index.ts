import {
  attachInterface,
  CallFlowInterface,
  DataLayoutDialectInterface,
  type Dialect,
  i1,
  InlinerInterface,
} from "ods-ts";
import { BytecodeInterface } from "ods-ts/authoring";
import { LlvmDialect } from "../../../generated/dialects/llvm.js";
import { addressHooks } from "./addresses.js";
import { aggregateHooks, partTypeDirective } from "./aggregates.js";
import { arithmeticHooks } from "./arithmetic.js";
import { attributeDirectives, attributeHooks } from "./attributes.js";
import { branchDirectives, branchHooks } from "./branches.js";
import { llvmEncoding } from "./bytecode.js";
import { isOpaqueToDataFlow } from "./call-flow.js";
import { bundlesDirective } from "./call-syntax.js";
import { callHooks } from "./calls.js";
import { castHooks } from "./casts.js";
import { comparisonHooks } from "./comparisons.js";
import { isLoadableType } from "./compatibility.js";
import { constantHooks } from "./constants.js";
import { destructuringAttachments } from "./destructuring.js";
import { discardableAttributeHooks } from "./discardable-attributes.js";
import { functionHooks } from "./functions.js";
import { gepHooks, gepIndicesDirective } from "./gep.js";
import { globalHooks } from "./globals.js";
import { inlinerMethods } from "./inlining.js";
import { landingpadHooks } from "./landingpad.js";
import { verifyLayoutEntry } from "./layout-entries.js";
import { linkingHooks } from "./linking.js";
import { intrinsicSlotHooks } from "./memory-slots.js";
import { memoryHooks } from "./memory.js";
import { linkageDirective } from "./op-syntax.js";
import { layoutStatedBy } from "./stated-layout.js";
import { literalStruct } from "./structs.js";
import { typeDirectives } from "./type-syntax.js";
import { typeHooks } from "./types.js";
import { shuffleTypeDirective, vectorHooks } from "./vectors.js";

export * from "../../../generated/dialects/llvm.js";
export {
  buildCall,
  buildConstant,
  buildExtractValue,
  buildFunc,
  buildGEP,
  type FuncArguments,
  type FuncSignature,
} from "./builders.js";
export { isCompatibleFloatType, isCompatibleType } from "./compatibility.js";
export { type GEPIndex, gepIndices, splitGEPIndices } from "./gep.js";
export { allocationSize } from "./layout.js";
export { type PointerLayout, pointerLayout } from "./layout-entries.js";
export {
  isOpaqueStruct,
  isPackedStruct,
  literalStruct,
  namedStruct,
  opaqueStruct,
  setStructBody,
  structFields,
  structName,
  type StructOptions,
} from "./structs.js";

export const llvm: Dialect = LlvmDialect.withHooks({
  ...typeHooks,
  ...attributeHooks,
  ...discardableAttributeHooks,
  ...addressHooks,
  ...aggregateHooks,
  ...arithmeticHooks,
  ...branchHooks,
  ...callHooks,
  ...castHooks,
  ...comparisonHooks,
  ...constantHooks,
  ...functionHooks,
  ...gepHooks,
  ...globalHooks,
  ...intrinsicSlotHooks,
  ...landingpadHooks,
  ...linkingHooks,
  ...memoryHooks,
  ...vectorHooks,
  attachments: [
    attachInterface(InlinerInterface, "llvm", inlinerMethods),
    attachInterface(DataLayoutDialectInterface, "llvm", { layoutStatedBy, verifyEntry: verifyLayoutEntry }),
    attachInterface(BytecodeInterface, "llvm", llvmEncoding),
    attachInterface(CallFlowInterface, "llvm", { isOpaque: isOpaqueToDataFlow }),
    ...destructuringAttachments,
  ],
  directives: {
    ...typeDirectives,
    ...attributeDirectives,
    ...branchDirectives,
    GEPIndices: gepIndicesDirective,
    InsertExtractValueElementType: partTypeDirective,
    LLVMLinkage: linkageDirective,
    OpBundles: bundlesDirective,
    ShuffleType: shuffleTypeDirective,
  },
  functions: {
    isLoadableType,
    getValAndBoolStructType: (type) => literalStruct([type, i1]),
  },
});
