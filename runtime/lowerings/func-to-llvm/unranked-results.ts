// The ranked descriptor behind an unranked memref lives on a stack. To outlive a return, it travels through the heap.
import { type Builder, i8, type SymbolTableCache, type UnrankedMemRefType, type Value } from "ods-ts";
import { AllocaOp, buildCall, MemcpyOp } from "ods-ts/dialects/llvm";
import { declareFunction, isPointer, type LLVMTypeConverter, plainPointer, UnrankedDescriptor } from "ods-ts/to-llvm";

export class UnrankedResults {
  readonly #types: LLVMTypeConverter;
  readonly #symbols: SymbolTableCache;

  constructor(types: LLVMTypeConverter, symbols: SymbolTableCache) {
    this.#types = types;
    this.#symbols = symbols;
  }

  /** Copies the ranked descriptor: to the heap before a return, or to the stack after a call, which frees it. */
  copy(builder: Builder, type: UnrankedMemRefType, value: Value, to: "heap" | "stack"): Value {
    const source = new UnrankedDescriptor(builder, value);
    const len = source.rankedByteSize(this.#types, type);
    const [dst] = (
      to === "heap"
        ? buildCall(builder, declareFunction(builder, this.#symbols, "malloc", [len.type], plainPointer), len)
        : AllocaOp.create(builder, { arraySize: len, elem_type: i8, res: plainPointer })
    ).operation.results;
    const src = source.ranked();
    MemcpyOp.create(builder, { dst: dst.as(isPointer), src, len, isVolatile: false });
    if (to === "stack") buildCall(builder, declareFunction(builder, this.#symbols, "free", [plainPointer]), src);
    return UnrankedDescriptor.poison(builder, value.type).setRank(source.rank()).setRanked(dst).value;
  }
}
