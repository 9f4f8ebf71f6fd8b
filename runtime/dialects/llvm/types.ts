import { InvalidIRError, type Type } from "ods-ts";
import {
  LLVMFunctionType,
  type LlvmHooks,
  LLVMLabelType,
  LLVMMetadataType,
  LLVMVoidType,
} from "../../../generated/dialects/llvm.js";
import { aggregateLayoutHooks, doubleDoubleLayoutHooks, pointerLayoutHooks } from "./layout.js";
import { checkFields, identityOf, isValidElementType } from "./structs.js";
import { parseStruct, printStruct } from "./type-syntax.js";

/** The results of a function of this type, or of a call to it: none if it returns void. */
export const resultTypesOf = ({ returnType }: LLVMFunctionType): readonly Type[] =>
  returnType instanceof LLVMVoidType ? [] : [returnType];

type Name = "LLVMPointerType" | "LLVMPPCFP128Type" | "LLVMArrayType" | "LLVMStructType" | "LLVMFunctionType";

export const typeHooks: Pick<LlvmHooks, Name> = {
  LLVMPointerType: pointerLayoutHooks,
  LLVMPPCFP128Type: doubleDoubleLayoutHooks,
  LLVMArrayType: {
    ...aggregateLayoutHooks,
    verify({ elementType }) {
      if (!isValidElementType(elementType)) throw new InvalidIRError(`an array cannot hold '${elementType}'`);
    },
  },
  LLVMStructType: {
    ...aggregateLayoutHooks,
    parse: parseStruct,
    print: printStruct,
    verify(type) {
      checkFields(type.body);
      if (type.identity !== undefined && (!identityOf(type) || type.body.length > 0 || type.packed)) {
        throw new InvalidIRError("a struct with an identity must be made by namedStruct");
      }
    },
  },
  LLVMFunctionType: {
    verify({ returnType, params }) {
      if ([LLVMFunctionType, LLVMLabelType, LLVMMetadataType].some((kind) => returnType instanceof kind)) {
        throw new InvalidIRError(`a function cannot return '${returnType}'`);
      }
      const invalid = params.find((type) => type instanceof LLVMVoidType || type instanceof LLVMFunctionType);
      if (invalid) throw new InvalidIRError(`a function cannot take '${invalid}'`);
    },
  },
};
