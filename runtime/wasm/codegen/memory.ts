// Loads and stores of a value of any type.
import { ComplexType, IntegerType, FloatType, type Type, VectorType } from "ods-ts";
import type { Code } from "../binary/code.js";
import { constant, type Operand } from "../binary/operands.js";
import { type Address, pointerTo, shifted } from "./addresses.js";
import type { FunctionEmitter } from "./function.js";
import { extractLane, replaceLane, resizeLanes } from "./lanes.js";
import { type Field, type Lanes, lanesOf, type Parts, registerCount } from "./types.js";

type Access = Pick<Field, "type" | "bytes">;

const loadField = (code: Code, { type, bytes }: Access, { base, offset }: Address): Operand =>
  code.load(bytes < 4 ? `i32.load${8 * bytes}_u` : `${type}.load`, base, offset);

const storeField = (code: Code, { type, bytes }: Access, { base, offset }: Address, value: Operand): void =>
  code.store(bytes < 4 ? `i32.store${8 * bytes}` : `${type}.store`, base, offset, value);

/** The accesses that cover fewer bytes than a register has, the widest first, with their places. */
function piecesOf(bytes: number): Field[] {
  const sizes = [8, 4, 2, 1].filter((size) => bytes & size);
  return sizes.map((size) => ({ type: size === 8 ? "i64" : "i32", bytes: size, at: bytes & -(2 * size) }));
}

/** Reads no byte past the end. */
export function loadRegisters(code: Code, address: Address, bytes: number): Operand[] {
  return Array.from({ length: Math.ceil(bytes / 16) }, (_, n) => {
    const here = shifted(address, 16 * n);
    if (bytes >= 16 * (n + 1)) return code.load("v128.load", here.base, here.offset);
    return piecesOf(bytes % 16).reduce<Operand>(
      (register, piece) =>
        replaceLane(
          code,
          { bits: 8 * piece.bytes },
          register,
          piece.at / piece.bytes,
          loadField(code, piece, shifted(here, piece.at)),
        ),
      constant("v128", 0),
    );
  });
}

export function storeRegisters(code: Code, address: Address, bytes: number, registers: Parts): void {
  registers.forEach((register, n) => {
    const here = shifted(address, 16 * n);
    if (bytes >= 16 * (n + 1)) return code.store("v128.store", here.base, here.offset, register);
    for (const piece of piecesOf(bytes % 16))
      storeField(
        code,
        piece,
        shifted(here, piece.at),
        extractLane(code, { bits: 8 * piece.bytes }, register, piece.at / piece.bytes),
      );
  });
}

/** In memory an `i1` is a byte. */
function registersFromBytes(code: Code, lanes: Lanes, stored: Parts): Parts {
  if (!lanes.isMask) return stored;
  const full = stored.map((register) => code.op("i8x16.neg", register));
  return resizeLanes(code, full, lanes.count, 8, lanes.bits, "s");
}

function bytesFromRegisters(code: Code, lanes: Lanes, registers: Parts): Parts {
  if (!lanes.isMask) return registers;
  return resizeLanes(code, registers, lanes.count, lanes.bits, 8, "s").map((register) =>
    code.op("i8x16.neg", register),
  );
}

/** The width of numbers that may not fill their bytes. Through a view, the other bits could be anything. */
function partialWidth(type: Type): number | undefined {
  const scalar = type instanceof ComplexType ? type.elementType : type;
  return (scalar instanceof IntegerType || scalar instanceof FloatType) && scalar.width < 64 ? scalar.width : undefined;
}

export function loadValue(fn: FunctionEmitter, type: Type, address: Address): Parts {
  const { code, layouts } = fn;
  if (type instanceof VectorType) {
    const lanes = lanesOf(type);
    if (!lanes) return fn.ownCopy(type, [pointerTo(code, address)]);
    return registersFromBytes(code, lanes, loadRegisters(code, address, layouts.sizeOf(type))).slice(
      0,
      registerCount(lanes),
    );
  }
  const width = partialWidth(type);
  return layouts.fieldsOf(type).map((field) => {
    const value = field.known ?? loadField(code, field, shifted(address, field.at));
    return width !== undefined && width < 8 * field.bytes ? code.op("and", value, (1n << BigInt(width)) - 1n) : value;
  });
}

export function storeValue(fn: FunctionEmitter, type: Type, address: Address, parts: Parts): void {
  const { code, layouts } = fn;
  if (!(type instanceof VectorType))
    return layouts.fieldsOf(type).forEach((field, n) => storeField(code, field, shifted(address, field.at), parts[n]));
  const lanes = lanesOf(type);
  if (lanes) storeRegisters(code, address, layouts.sizeOf(type), bytesFromRegisters(code, lanes, parts));
  else code.copyBytes(pointerTo(code, address), parts[0], layouts.sizeOf(type));
}
