import { type BaseMemRefType, i8, MemRefType, type Value } from "ods-ts";
import { allocationSize, literalStruct, type LLVMPointerType } from "ods-ts/dialects/llvm";
import {
  ALIGNED_POINTER_FIELD,
  OFFSET_FIELD,
  type RankedDescriptor,
  SIZES_FIELD,
  UnrankedDescriptor,
} from "ods-ts/to-llvm";
import type { Address, Emitter, Int } from "./emitter.js";

/** The ranked descriptor that an unranked memref points at. Each read is a load, and each write a store. */
export class StoredDescriptor {
  readonly #emit: Emitter;
  readonly #address: Address;
  readonly #pointer: LLVMPointerType;

  constructor(emit: Emitter, address: Address, type: BaseMemRefType) {
    this.#emit = emit;
    this.#address = address;
    this.#pointer = emit.pointerFor(type);
  }

  allocated(): Address {
    return this.#emit.load(this.#pointer, this.#address);
  }

  aligned(): Address {
    return this.#emit.load(this.#pointer, this.#field(ALIGNED_POINTER_FIELD));
  }

  offset(): Int {
    return this.#emit.load(this.#emit.types.indexType, this.offsetAddress());
  }

  setPointers(allocated: Address, aligned: Address): void {
    this.#emit.store(allocated, this.#address);
    this.#emit.store(aligned, this.#field(ALIGNED_POINTER_FIELD));
  }

  /** Where the integers begin: the offset, the sizes, and the strides. */
  offsetAddress(): Address {
    const { dataLayout, indexType } = this.#emit.types;
    const isPadded = (2 * allocationSize(this.#pointer, dataLayout)) % dataLayout.abiAlignment(indexType) !== 0;
    if (!isPadded) return this.#field(OFFSET_FIELD);
    const start = literalStruct([this.#pointer, this.#pointer, indexType]);
    return this.#emit.addressIn(this.#address, start, 0, OFFSET_FIELD);
  }

  sizesAddress(): Address {
    const { indexType } = this.#emit.types;
    const start = literalStruct([this.#pointer, this.#pointer, indexType, indexType]);
    return this.#emit.addressIn(this.#address, start, 0, SIZES_FIELD);
  }

  #field(position: number): Address {
    return this.#emit.addressIn(this.#address, this.#pointer, position);
  }
}

/** Reads the fields that a memref has whether or not it is ranked. */
export function fieldsOf(emit: Emitter, type: BaseMemRefType, descriptor: Value): RankedDescriptor | StoredDescriptor {
  if (type instanceof MemRefType) return emit.ranked(descriptor);
  return new StoredDescriptor(emit, emit.unranked(descriptor).ranked(), type);
}

interface NewUnranked {
  readonly descriptor: Value;
  /** On the stack, and still to be filled. */
  readonly stored: StoredDescriptor;
  readonly storedBytes: Int;
}

export function newUnranked(emit: Emitter, type: BaseMemRefType, rank: Int): NewUnranked {
  const descriptor = UnrankedDescriptor.poison(emit.rewriter, emit.typeFor(type)).setRank(rank);
  const storedBytes = descriptor.rankedByteSize(emit.types, type);
  const address = emit.stackSlots(i8, storedBytes);
  return {
    descriptor: descriptor.setRanked(address).value,
    stored: new StoredDescriptor(emit, address, type),
    storedBytes,
  };
}
