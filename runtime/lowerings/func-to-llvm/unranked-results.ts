// The ranked descriptor behind an unranked memref lives on a stack. To outlive a return, it travels through the heap.
import {
  type Builder,
  i8,
  type Operation,
  StringAttr,
  type SymbolTableCache,
  type UnrankedMemRefType,
  type Value,
} from "ods-ts";
import { AllocaOp, buildCall, MemcpyOp } from "ods-ts/dialects/llvm";
import { declareFunction, isPointer, type LLVMTypeConverter, plainPointer, UnrankedDescriptor } from "ods-ts/to-llvm";

const DEFAULT_POINTER_BITS = 64;

/** From entries such as "p:32:32" and "p3:16:16" in the module's data layout. */
function pointerBitwidths(module: Operation): ReadonlyMap<number, number> {
  const layout = module.attribute("llvm.data_layout");
  const entries = layout instanceof StringAttr ? layout.value.matchAll(/(?:^|-)p[ue]*(\d*)(?:\(\w+\))?:(\d+)/g) : [];
  return new Map([...entries].map(([, space, bits]) => [Number(space), Number(bits)]));
}

export class UnrankedResults {
  readonly #types: LLVMTypeConverter;
  readonly #symbols: SymbolTableCache;
  readonly #pointerBits: ReadonlyMap<number, number>;

  constructor(module: Operation, types: LLVMTypeConverter, symbols: SymbolTableCache) {
    this.#types = types;
    this.#symbols = symbols;
    this.#pointerBits = pointerBitwidths(module);
  }

  /** Copies the ranked descriptor: to the heap before a return, or to the stack after a call, which frees it. */
  copy(builder: Builder, type: UnrankedMemRefType, value: Value, to: "heap" | "stack"): Value {
    const source = new UnrankedDescriptor(builder, value);
    const space = this.#types.pointerType(type)?.addressSpace ?? 0;
    const len = source.rankedByteSize(this.#pointerBits.get(space) ?? this.#pointerBits.get(0) ?? DEFAULT_POINTER_BITS);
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
