// What memrefs become. Each read builds an `llvm.extractvalue`, and each write an `llvm.insertvalue`.
import { type BaseMemRefType, type Builder, InvalidIRError, type MemRefType, type Type, type Value } from "ods-ts";
import { dimensionToBigInt } from "ods-ts/authoring";
import {
  AddOp,
  allocationSize,
  ExtractValueOp,
  InsertValueOp,
  literalStruct,
  LLVMArrayType,
  type LLVMPointerType,
  type LLVMStructType,
  MulOp,
  PoisonOp,
  structFields,
} from "ods-ts/dialects/llvm";
import type { LLVMTypeConverter } from "./type-converter.js";
import { hasStaticLayout } from "ods-ts/dialects/memref";
import {
  type Aggregate,
  indexConstant,
  type Integer,
  isAggregate,
  isInteger,
  isPointer,
  plainPointer,
} from "./values.js";

// The positions of the fields, in a ranked descriptor and in an unranked one.
const ALLOCATED_POINTER_FIELD = 0;
export const ALIGNED_POINTER_FIELD: number = 1;
export const OFFSET_FIELD: number = 2;
export const SIZES_FIELD: number = 3;
const STRIDES_FIELD = 4;
const RANK_FIELD = 0;
const RANKED_DESCRIPTOR_FIELD = 1;

export function rankedDescriptorType(pointer: LLVMPointerType, indexType: Integer, rank: number): LLVMStructType {
  const array = LLVMArrayType.get({ elementType: indexType, numElements: rank });
  return literalStruct([pointer, pointer, indexType, ...(rank === 0 ? [] : [array, array])]);
}

export const unrankedDescriptorType = (indexType: Integer): LLVMStructType => literalStruct([indexType, plainPointer]);

export abstract class Descriptor {
  protected readonly builder: Builder;
  protected readonly fields: readonly Type[];
  #value: Value<Aggregate>;

  /** Reads and writes go where `builder` is at the time. */
  constructor(builder: Builder, value: Value) {
    this.builder = builder;
    this.#value = value.as(isAggregate);
    const { type } = this.#value;
    this.fields = type instanceof LLVMArrayType ? [] : structFields(type);
  }

  /** The struct after the writes so far. */
  get value(): Value<Aggregate> {
    return this.#value;
  }

  protected field<T extends Type>(position: number, isExpected: (type: Type) => type is T): T {
    const type = this.fields.at(position);
    if (type && isExpected(type)) return type;
    throw new InvalidIRError(`'${this.#value.type}' is not the descriptor of a memref`);
  }

  protected read<T extends Type>(res: T, ...position: number[]): Value<T> {
    return ExtractValueOp.create(this.builder, { container: this.#value, position, res }).res;
  }

  protected write(value: Value, ...position: number[]): this {
    this.#value = InsertValueOp.create(this.builder, { container: this.#value, value, position }).res;
    return this;
  }
}

/** The allocated pointer, the aligned pointer, the offset and, above rank 0, the sizes and the strides. */
export class RankedDescriptor extends Descriptor {
  readonly pointerType: LLVMPointerType = this.field(ALIGNED_POINTER_FIELD, isPointer);
  readonly indexType: Integer = this.field(OFFSET_FIELD, isInteger);

  /** One with nothing in it yet. `type` is what the memref type converts to. */
  static poison(builder: Builder, type: Type): RankedDescriptor {
    return new RankedDescriptor(builder, PoisonOp.create(builder, { res: type }).res);
  }

  /** From the values that `unpack` gives. */
  static pack(builder: Builder, type: Type, values: readonly Value[]): RankedDescriptor {
    const [allocated, aligned, offset, ...extents] = values;
    const descriptor = RankedDescriptor.poison(builder, type).setAllocated(allocated).setAligned(aligned);
    const { rank } = descriptor.setOffset(offset);
    for (let dim = 0; dim < rank; dim++) descriptor.setSize(dim, extents[dim]).setStride(dim, extents[rank + dim]);
    return descriptor;
  }

  /** Takes the offset, the sizes and the strides from `memref`, in which none may be dynamic. */
  static ofStaticLayout(
    builder: Builder,
    type: Type,
    memref: MemRefType,
    allocated: Value,
    aligned: Value = allocated,
  ): RankedDescriptor {
    const layout = memref.stridesAndOffset();
    if (!layout || !hasStaticLayout(memref)) throw new InvalidIRError(`'${memref}' has no static layout`);
    const descriptor = RankedDescriptor.poison(builder, type).setAllocated(allocated).setAligned(aligned);
    descriptor.setOffset(layout.offset);
    memref.shape.forEach((size, dim) => descriptor.setSize(dim, size).setStride(dim, layout.strides[dim]));
    return descriptor;
  }

  get rank(): number {
    const sizes = this.fields.at(SIZES_FIELD);
    return sizes instanceof LLVMArrayType ? Number(sizes.numElements) : 0;
  }

  allocated(): Value<LLVMPointerType> {
    return this.read(this.pointerType, ALLOCATED_POINTER_FIELD);
  }

  aligned(): Value<LLVMPointerType> {
    return this.read(this.pointerType, ALIGNED_POINTER_FIELD);
  }

  offset(): Value<Integer> {
    return this.read(this.indexType, OFFSET_FIELD);
  }

  size(dim: number): Value<Integer> {
    return this.read(this.indexType, SIZES_FIELD, dim);
  }

  /** The array of all the sizes, above rank 0. */
  sizes(): Value<Aggregate> {
    return this.read(this.field(SIZES_FIELD, isAggregate), SIZES_FIELD);
  }

  stride(dim: number): Value<Integer> {
    return this.read(this.indexType, STRIDES_FIELD, dim);
  }

  setAllocated(pointer: Value): this {
    return this.write(pointer, ALLOCATED_POINTER_FIELD);
  }

  setAligned(pointer: Value): this {
    return this.write(pointer, ALIGNED_POINTER_FIELD);
  }

  /** Here and below, a number becomes a fresh constant. */
  setOffset(offset: Value | number): this {
    return this.write(this.#valueOf(offset), OFFSET_FIELD);
  }

  setSize(dim: number, size: Value | number): this {
    return this.write(this.#valueOf(size), SIZES_FIELD, dim);
  }

  setStride(dim: number, stride: Value | number): this {
    return this.write(this.#valueOf(stride), STRIDES_FIELD, dim);
  }

  /** Every field, in the order in which a function takes them. */
  unpack(): Value[] {
    const values: Value[] = [this.allocated(), this.aligned(), this.offset()];
    const { rank } = this;
    for (let dim = 0; dim < rank; dim++) values.push(this.size(dim));
    for (let dim = 0; dim < rank; dim++) values.push(this.stride(dim));
    return values;
  }

  #valueOf(extent: Value | number): Value {
    return typeof extent === "number" ? indexConstant(this.builder, this.indexType, dimensionToBigInt(extent)) : extent;
  }
}

/** The rank, and a pointer to a ranked descriptor in memory. */
export class UnrankedDescriptor extends Descriptor {
  readonly indexType: Integer = this.field(RANK_FIELD, isInteger);

  static poison(builder: Builder, type: Type): UnrankedDescriptor {
    return new UnrankedDescriptor(builder, PoisonOp.create(builder, { res: type }).res);
  }

  /** From the values that `unpack` gives. */
  static pack(builder: Builder, type: Type, [rank, ranked]: readonly Value[]): UnrankedDescriptor {
    return UnrankedDescriptor.poison(builder, type).setRank(rank).setRanked(ranked);
  }

  rank(): Value<Integer> {
    return this.read(this.indexType, RANK_FIELD);
  }

  /** The address of the ranked descriptor. */
  ranked(): Value<LLVMPointerType> {
    return this.read(plainPointer, RANKED_DESCRIPTOR_FIELD);
  }

  setRank(rank: Value): this {
    return this.write(rank, RANK_FIELD);
  }

  setRanked(address: Value): this {
    return this.write(address, RANKED_DESCRIPTOR_FIELD);
  }

  unpack(): Value[] {
    return [this.rank(), this.ranked()];
  }

  /** The bytes that the ranked descriptor of such a memref takes: two pointers, and 2 * rank + 1 integers. */
  rankedByteSize(types: LLVMTypeConverter, type: BaseMemRefType): Value<Integer> {
    const { builder, indexType } = this;
    const numbers = [1, 2, allocationSize(indexType, types.dataLayout), types.descriptorPointerBytes(type) / 2];
    const [one, two, indexBytes, pointerBytes] = numbers.map((value) => indexConstant(builder, indexType, value));
    const multiply = (lhs: Value<Integer>, rhs: Value<Integer>): Value<Integer> =>
      MulOp.create(builder, { lhs, rhs }).res;
    const pointers = multiply(two, pointerBytes);
    const count = AddOp.create(builder, { lhs: multiply(two, this.rank()), rhs: one }).res;
    return AddOp.create(builder, { lhs: pointers, rhs: multiply(count, indexBytes) }).res;
  }
}
