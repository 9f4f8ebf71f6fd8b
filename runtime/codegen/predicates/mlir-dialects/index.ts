import {
  isLlvmFloat,
  isLlvmOuterType,
  isLlvmType,
  isLlvmVector,
  llvmAddressSpace,
  llvmPointerType,
  llvmStructBody,
  llvmStructType,
  llvmTokenType,
} from "../llvm.js";
import {
  isEmitCFloat,
  isEmitCInteger,
  isEmitCType,
  isSparseSlice,
  isSymbolTable,
  isWithin,
  sparseEncoding,
} from "./functions.js";
import { isQuantizedAs, isQuantizedType, isSignedQuantized, quantizedStorage, quantizedWidth } from "./quantized.js";
import { askBeyond, isNamed, typeFromText, typeInText, wordInText } from "./text.js";

/**
 * For generated code only: the C++ of MLIR's own dialects. It stands apart from `generatedCodeV1`, which a bundler keeps whole,
 * so that programs that use none of it are spared it.
 */
export const generatedCodeV1Mlir = {
  askBeyond,
  isEmitCFloat,
  isEmitCInteger,
  isEmitCType,
  isLlvmFloat,
  isLlvmOuterType,
  isLlvmType,
  isLlvmVector,
  isNamed,
  isQuantizedAs,
  isQuantizedType,
  isSignedQuantized,
  isSparseSlice,
  isSymbolTable,
  isWithin,
  llvmAddressSpace,
  llvmPointerType,
  llvmStructBody,
  llvmStructType,
  llvmTokenType,
  quantizedStorage,
  quantizedWidth,
  sparseEncoding,
  typeFromText,
  typeInText,
  wordInText,
} as const;
