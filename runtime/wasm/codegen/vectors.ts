// The elements of a vector, whether it is held in registers or in memory.
import type { VectorType } from "ods-ts";
import { constant, knownValue, type Operand } from "../binary/operands.js";
import { MAX_UNROLLED_ELEMENTS } from "../limits.js";
import { type Address, addressOf } from "./addresses.js";
import type { FunctionEmitter } from "./function.js";
import { extractLane, range, replaceLane, splat } from "./lanes.js";
import { loadValue, storeValue } from "./memory.js";
import { type Lanes, lanesOf, type Parts, registerCount } from "./types.js";

export const elementAddress = (fn: FunctionEmitter, type: VectorType, [pointer]: Parts, position: Operand): Address =>
  addressOf(fn.code, [
    [pointer, 1],
    [position, fn.layouts.sizeOf(type.elementType)],
  ]);

/** The element at a row-major position, which must be a constant if the vector is in registers. */
export function elementAt(fn: FunctionEmitter, type: VectorType, vector: Parts, position: Operand): Parts {
  const lanes = lanesOf(type);
  if (!lanes) return loadValue(fn, type.elementType, elementAddress(fn, type, vector, position));
  const [n, each] = [Number(knownValue(position)), 128 / lanes.bits];
  const lane = extractLane(fn.code, lanes, vector[Math.floor(n / each)], n % each);
  return [lanes.isMask ? fn.code.op("and", lane, 1) : lane];
}

const laneFor = ({ code }: FunctionEmitter, { isMask }: Lanes, [element]: Parts): Operand =>
  isMask ? code.op("sub", constant("i32", 0), element) : element;

/** Positions are constants, unless the vector is long and `unrolls` is false. */
export function buildVector(
  fn: FunctionEmitter,
  type: VectorType,
  element: (position: Operand) => Parts,
  unrolls: boolean = false,
): Parts {
  const { code } = fn;
  const [lanes, count] = [lanesOf(type), type.elementCount];
  if (!lanes) {
    const vector = [fn.reserve(fn.layouts.sizeOf(type))];
    const fill = (position: Operand): void => {
      const parts = element(position);
      storeValue(fn, type.elementType, elementAddress(fn, type, vector, position), parts);
    };
    if (count > MAX_UNROLLED_ELEMENTS && !unrolls) code.repeat(constant("i32", count), fill);
    else for (let n = 0; n < count; n++) fill(constant("i32", n));
    return vector;
  }
  const each = 128 / lanes.bits;
  return range(registerCount(lanes), 0, each).map((first) => {
    const values = range(Math.min(each, count - first), first).map((n) =>
      laneFor(fn, lanes, element(constant("i32", n))),
    );
    return values.reduce(
      (register, value, lane) => (value === values[0] ? register : replaceLane(code, lanes, register, lane, value)),
      splat(code, lanes, values[0]),
    );
  });
}

export function broadcast(fn: FunctionEmitter, type: VectorType, element: Parts): Parts {
  const lanes = lanesOf(type);
  if (!lanes) return buildVector(fn, type, () => element);
  return new Array<Operand>(registerCount(lanes)).fill(splat(fn.code, lanes, laneFor(fn, lanes, element)));
}
