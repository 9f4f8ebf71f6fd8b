// llvm.shufflevector, and the intrinsics whose types depend on one another.
import { type Type, VectorType } from "ods-ts";
import {
  type LlvmHooks,
  LLVMStructType,
  type Masked_gather,
  type Masked_scatter,
} from "../../../generated/dialects/llvm.js";
import { haveSameLanes, isCompatibleVectorType } from "./compatibility.js";
import { structFields } from "./structs.js";

function checkPointers({ operation, ptrs }: Masked_gather | Masked_scatter, data: Type): void {
  if (data instanceof VectorType && haveSameLanes(data, ptrs.type)) return;
  throw operation.error(`needs one pointer for each lane of '${data}', but got '${ptrs.type}'`);
}

export const vectorHooks: Pick<LlvmHooks, "ShuffleVectorOp" | "Masked_gather" | "Masked_scatter" | "SincosOp"> = {
  ShuffleVectorOp: {
    verify({ operation, v1, mask }) {
      if (v1.type.isScalable && mask.some((lane) => lane !== 0))
        throw operation.error("shuffles scalable vectors, so its mask must be all zeros");
    },
    fold: ({ v1, mask, res }) =>
      mask.length === 1 && mask[0] === 0 && v1.type.shape[0] === 1 && v1.type === res.type ? v1 : undefined,
  },
  Masked_gather: { verify: (op) => checkPointers(op, op.res.type) },
  Masked_scatter: { verify: (op) => checkPointers(op, op.value.type) },
  SincosOp: {
    verify({ operation, val, res }) {
      const fields = res.type instanceof LLVMStructType ? structFields(res.type) : [];
      if (fields.length === 2 && fields.every((field) => field === val.type)) return;
      throw operation.error(`must give a struct of two '${val.type}', but gives '${res.type}'`);
    },
  },
};

export const shuffleTypeDirective: LlvmHooks["directives"]["ShuffleType"] = {
  parse(parser, type, mask) {
    const { endOfPrevious } = parser;
    if (!(type instanceof VectorType) || !isCompatibleVectorType(type)) {
      throw parser.error(`a shuffle needs LLVM-compatible vectors, but got '${type}'`, endOfPrevious);
    }
    if (mask.length === 0) throw parser.error("a shuffle needs at least one lane in its mask", endOfPrevious);
    return [VectorType.get([mask.length], type.elementType, { scalableDims: type.scalableDims })];
  },
  print: () => undefined,
};
