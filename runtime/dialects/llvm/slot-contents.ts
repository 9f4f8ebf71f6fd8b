// Builds what a load or a store of another type, or a memset, makes of a slot's content.
import {
  type Builder,
  constantOf,
  createOrFold,
  type DataLayout,
  elementTypeOrSelf,
  IntegerAttr,
  IntegerType,
  isSignlessInteger,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import { MAX_INTEGER_WIDTH } from "ods-ts/authoring";
import {
  AndOp,
  BitcastOp,
  ConstantOp,
  FreezeOp,
  IntToPtrOp,
  LLVMPointerType,
  LShrOp,
  OrOp,
  PoisonOp,
  PtrToIntOp,
  ShlOp,
  TruncOp,
  ZExtOp,
} from "../../../generated/dialects/llvm.js";
import { isCompatibleFloatType, isCompatibleType } from "./compatibility.js";
import { unsignedConstant } from "./constants.js";
import { storageOf } from "./layout.js";
import { nonIntegralKey } from "./layout-entries.js";

type Bits = IntegerType<number, "signless">;

const bitsType = (width: number): Bits => IntegerType.get(width);
const isBits = (type: Type): type is Bits => isSignlessInteger(type);
const asBits = (value: Value): Value<Bits> => value.as(isBits);

function constant(builder: Builder, type: Bits, bits: bigint): Value<Bits> {
  return ConstantOp.create(builder, { value: IntegerAttr.wrap(type, bits), res: type }).res;
}

/** The width of the integer that the type is cast to. Zero if no casts lead there and back. */
function plainWidth(type: Type, layout: DataLayout): number {
  const lane = elementTypeOrSelf(type);
  const isPlain =
    type instanceof LLVMPointerType
      ? !layout.entry(nonIntegralKey(type.addressSpace))
      : isCompatibleType(type) && (isBits(lane) || isCompatibleFloatType(lane));
  const storage = isPlain ? storageOf(type, layout) : undefined;
  return storage && !storage.isScalable && storage.bits <= MAX_INTEGER_WIDTH ? storage.bits : 0;
}

const inWholeBytes = (bits: number): number => 8 * Math.ceil(bits / 8);

/** Whether an access of one type can be expressed on a slot of another. */
export function fitsInSlot(access: Type, slot: Type, layout: DataLayout): boolean {
  if (access === slot) return true;
  const [accessBits, slotBits] = [plainWidth(access, layout), plainWidth(slot, layout)];
  if (accessBits === 0 || accessBits > slotBits) return false;
  if (accessBits === slotBits) return true;
  if (access instanceof LLVMPointerType && slot instanceof LLVMPointerType) return false;
  // In big-endian memory, the first byte of an `i20` holds four bits that the content has no room for.
  return layout.byteOrder === "little" || slotBits % 8 === 0;
}

/** Where an access at the start of a slot has its least significant bit. */
const offsetOfAccess = (accessBits: number, slotBits: number, layout: DataLayout): number =>
  layout.byteOrder === "big" && accessBits < slotBits ? slotBits - inWholeBytes(accessBits) : 0;

function toBits(builder: Builder, value: Value, layout: DataLayout): Value<Bits> {
  if (value.is(isBits)) return value;
  const res = bitsType(plainWidth(value.type, layout));
  if (value.is(LLVMPointerType)) return PtrToIntOp.create(builder, { arg: value, res }).res;
  return asBits(createOrFold(builder, BitcastOp, { arg: value, res })[0]);
}

/** As `toBits`, for a value that is cut up or merged. In memory, poison would not spoil the bytes beside it. */
function toSeparableBits(builder: Builder, val: Value, layout: DataLayout): Value<Bits> {
  const mayBePoison = val.is(VectorType) || val.definingOp?.is(PoisonOp) || val.definingOp?.name === "ub.poison";
  return toBits(builder, mayBePoison ? FreezeOp.create(builder, { val }).res : val, layout);
}

function fromBits(builder: Builder, arg: Value<Bits>, res: Type): Value {
  if (res instanceof LLVMPointerType) return IntToPtrOp.create(builder, { arg, res }).res;
  return arg.type === res ? arg : createOrFold(builder, BitcastOp, { arg, res })[0];
}

/** What a load of `type` finds at the start of `content`. */
export function readFrom(builder: Builder, content: Value, type: Type, layout: DataLayout): Value {
  if (content.type === type) return content;
  // A pointer keeps its bits in another address space too, which an `addrspacecast` does not promise.
  if (replacesWhole(type, content.type, layout)) return fromBits(builder, toBits(builder, content, layout), type);
  const whole = toSeparableBits(builder, content, layout);
  const res = bitsType(plainWidth(type, layout));
  const offset = offsetOfAccess(res.width, whole.type.width, layout);
  const arg =
    offset === 0
      ? whole
      : LShrOp.create(builder, { lhs: whole, rhs: constant(builder, whole.type, BigInt(offset)) }).res;
  return fromBits(builder, TruncOp.create(builder, { arg, res }).res, type);
}

/** Whether a store that fits in a slot leaves nothing of its content. */
export const replacesWhole = (stored: Type, slot: Type, layout: DataLayout): boolean =>
  stored === slot || plainWidth(stored, layout) === plainWidth(slot, layout);

/** The content once `value` is stored at its start. A store writes whole bytes, and fills the last one with zeros. */
export function writeInto(builder: Builder, content: Value, value: Value, layout: DataLayout): Value {
  if (replacesWhole(value.type, content.type, layout)) return readFrom(builder, value, content.type, layout);
  const former = toSeparableBits(builder, content, layout);
  const narrow = toSeparableBits(builder, value, layout);
  const { type } = former;
  const offset = BigInt(offsetOfAccess(narrow.type.width, type.width, layout));
  let placed = asBits(createOrFold(builder, ZExtOp, { arg: narrow, res: type })[0]);
  if (offset > 0n)
    placed = asBits(createOrFold(builder, ShlOp, { lhs: placed, rhs: constant(builder, type, offset) })[0]);
  const written = ((1n << BigInt(inWholeBytes(narrow.type.width))) - 1n) << offset;
  const kept = AndOp.create(builder, { lhs: former, rhs: constant(builder, type, ~written) }).res;
  return fromBits(builder, asBits(createOrFold(builder, OrOp, { lhs: kept, rhs: placed })[0]), content.type);
}

/** An integer or a float, each of whose bytes is `byte`. */
export function repeatByte(builder: Builder, byte: Value<Bits>, type: Type, layout: DataLayout): Value {
  const bits = repeatInInteger(builder, byte, bitsType(layout.sizeInBits(type)));
  return bits.type === type ? bits : BitcastOp.create(builder, { arg: bits, res: type }).res;
}

function repeatInInteger(builder: Builder, byte: Value<Bits>, type: Bits): Value<Bits> {
  const constantByte = unsignedConstant(byte, constantOf);
  if (constantByte !== undefined) {
    const oneInEachByte = ((1n << BigInt(type.width)) - 1n) / 0xffn;
    return constant(builder, type, constantByte * oneInEachByte);
  }
  if (byte.type === type) return byte;
  let filled = ZExtOp.create(builder, { arg: byte, res: type }).res;
  for (let width = 8; width < type.width; width *= 2) {
    const shifted = ShlOp.create(builder, { lhs: filled, rhs: constant(builder, type, BigInt(width)) }).res;
    filled = OrOp.create(builder, { lhs: filled, rhs: shifted }).res;
  }
  return filled;
}
