// Builds what a load or a store of another type, or a memset, makes of a slot's content. Memory is little-endian.
import {
  type Builder,
  constantOf,
  createOrFold,
  type DataLayout,
  IntegerAttr,
  IntegerType,
  isSignlessInteger,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import { MAX_INTEGER_WIDTH } from "ods-ts/authoring";
import {
  AddrSpaceCastOp,
  AndOp,
  BitcastOp,
  ConstantOp,
  IntToPtrOp,
  LLVMArrayType,
  LLVMPointerType,
  LLVMStructType,
  OrOp,
  PtrToIntOp,
  ShlOp,
  TruncOp,
  ZExtOp,
} from "../../../generated/dialects/llvm.js";
import { isCompatibleType } from "./compatibility.js";
import { unsignedConstant } from "./constants.js";

type Bits = IntegerType<number, "signless">;

const bitsType = (width: number): Bits => IntegerType.get(width);
const isBits = (type: Type): type is Bits => isSignlessInteger(type);
const asBits = (value: Value): Value<Bits> => value.as(isBits);

function constant(builder: Builder, type: Bits, bits: bigint): Value<Bits> {
  return ConstantOp.create(builder, { value: IntegerAttr.wrap(type, bits), res: type }).res;
}

/** Whether casts lead from the type to an integer of its size, and back. */
function hasPlainBits(type: Type, layout: DataLayout): boolean {
  if (type instanceof LLVMStructType || type instanceof LLVMArrayType || !layout.supports(type)) return false;
  if (type instanceof VectorType && (type.isScalable || type.elementType instanceof LLVMPointerType)) return false;
  return isCompatibleType(type) && layout.sizeInBits(type) <= MAX_INTEGER_WIDTH;
}

/** Whether an access of one type can be expressed on a slot of another. */
export function fitsInSlot(access: Type, slot: Type, layout: DataLayout): boolean {
  if (access === slot) return true;
  if (!hasPlainBits(access, layout) || !hasPlainBits(slot, layout)) return false;
  const spare = layout.sizeInBits(slot) - layout.sizeInBits(access);
  return access instanceof LLVMPointerType && slot instanceof LLVMPointerType ? spare === 0 : spare >= 0;
}

function toBits(builder: Builder, value: Value, layout: DataLayout): Value<Bits> {
  if (value.is(isBits)) return value;
  const res = bitsType(layout.sizeInBits(value.type));
  if (value.is(LLVMPointerType)) return PtrToIntOp.create(builder, { arg: value, res }).res;
  return asBits(createOrFold(builder, BitcastOp, { arg: value, res })[0]);
}

function fromBits(builder: Builder, arg: Value<Bits>, res: Type): Value {
  if (res instanceof LLVMPointerType) return IntToPtrOp.create(builder, { arg, res }).res;
  return arg.type === res ? arg : createOrFold(builder, BitcastOp, { arg, res })[0];
}

/** What a load of `type` finds at the start of `content`. */
export function readFrom(builder: Builder, content: Value, type: Type, layout: DataLayout): Value {
  if (content.type === type) return content;
  if (content.is(LLVMPointerType) && type instanceof LLVMPointerType) {
    return createOrFold(builder, AddrSpaceCastOp, { arg: content, res: type })[0];
  }
  const whole = toBits(builder, content, layout);
  const res = bitsType(layout.sizeInBits(type));
  return fromBits(builder, whole.type === res ? whole : TruncOp.create(builder, { arg: whole, res }).res, type);
}

/** Whether a store of one type leaves nothing of a slot of another. */
export const replacesWhole = (stored: Type, slot: Type, layout: DataLayout): boolean =>
  stored === slot || layout.sizeInBits(stored) === layout.sizeInBits(slot);

/** The content once `value` is stored at its start. */
export function writeInto(builder: Builder, content: Value, value: Value, layout: DataLayout): Value {
  if (value.type === content.type || layout.sizeInBits(value.type) === layout.sizeInBits(content.type)) {
    return readFrom(builder, value, content.type, layout);
  }
  const former = toBits(builder, content, layout);
  const narrow = toBits(builder, value, layout);
  const widened = asBits(createOrFold(builder, ZExtOp, { arg: narrow, res: former.type })[0]);
  const mask = constant(builder, former.type, -1n << BigInt(narrow.type.width));
  const kept = AndOp.create(builder, { lhs: former, rhs: mask }).res;
  return fromBits(builder, asBits(createOrFold(builder, OrOp, { lhs: kept, rhs: widened })[0]), content.type);
}

/** An integer or a float, each of whose bytes is `byte`. */
export function repeatByte(builder: Builder, byte: Value<Bits>, type: Type, layout: DataLayout): Value {
  const bits = repeatInInteger(builder, byte, bitsType(layout.sizeInBits(type)));
  return bits.type === type ? bits : BitcastOp.create(builder, { arg: bits, res: type }).res;
}

function repeatInInteger(builder: Builder, byte: Value<Bits>, type: Bits): Value<Bits> {
  const known = unsignedConstant(byte, constantOf);
  if (known !== undefined) {
    const oneInEachByte = ((1n << BigInt(type.width)) - 1n) / 0xffn;
    return constant(builder, type, known * oneInEachByte);
  }
  if (byte.type === type) return byte;
  let filled = ZExtOp.create(builder, { arg: byte, res: type }).res;
  for (let width = 8; width < type.width; width *= 2) {
    const shifted = ShlOp.create(builder, { lhs: filled, rhs: constant(builder, type, BigInt(width)) }).res;
    filled = OrOp.create(builder, { lhs: filled, rhs: shifted }).res;
  }
  return filled;
}
