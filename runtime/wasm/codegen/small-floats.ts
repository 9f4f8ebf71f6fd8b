// Floats of fewer than 32 bits. Each is held as its bits, and computed on as an `f64`, which has so many more digits
// that rounding twice does no harm.
import type { FloatType } from "ods-ts";
import { narrowToSmallFloat, type NumberCode, widenSmallFloat } from "ods-ts/authoring";
import type { Code } from "../binary/code.js";
import { constant, type Operand } from "../binary/operands.js";
import type { FunctionEmitter } from "./function.js";
import { nativeFloat } from "./types.js";

const numberCode = (code: Code): NumberCode<Operand> => ({
  constant,
  op: (name, first, second) => (second === undefined ? code.op(name, first) : code.op(name, first, second)),
  select: (condition, ifTrue, otherwise) => code.select(condition, ifTrue, otherwise),
  reinterpret: (type, value) => code.reinterpret(type, value),
});

/** The value as an `f32` or an `f64`. */
export function toNative({ code, program }: FunctionEmitter, type: FloatType, value: Operand): Operand {
  if (nativeFloat(type)) return value;
  if (type.name === "bf16") return toF64(code, code.reinterpret("f32", code.op("shl", value, 16)));
  return program.callHelper(code, `from ${type.name}`, ["f64"], [value], (own, bits) => [
    widenSmallFloat(numberCode(own), type.format, bits),
  ])[0];
}

export const toF64 = (code: Code, value: Operand): Operand =>
  value.type === "f64" ? value : code.op("f64.promote_f32", value);

/** Rounds an `f32` or an `f64` to a type. */
export function fromNative({ code, program }: FunctionEmitter, type: FloatType, value: Operand): Operand {
  if (type.name === "f64") return toF64(code, value);
  if (type.name === "f32") return value.type === "f32" ? value : code.op("f32.demote_f64", value);
  return program.callHelper(code, `to ${type.name}`, ["i32"], [toF64(code, value)], (own, wide) => [
    narrowToSmallFloat(numberCode(own), type.format, wide),
  ])[0];
}
