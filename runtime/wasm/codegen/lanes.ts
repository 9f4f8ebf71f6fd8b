// Moves lanes within and between 128-bit registers.
import type { Code } from "../binary/code.js";
import { Constant, constant, madeBy, type Operand } from "../binary/operands.js";
import { type Parts, registerCount } from "./types.js";

export interface LaneKind {
  readonly bits: number;
  readonly isFloat?: boolean;
}

/** Such as "f32x4". */
export const shapeOf = ({ bits, isFloat }: LaneKind): string => `${isFloat ? "f" : "i"}${bits}x${128 / bits}`;

const laneType = ({ bits, isFloat }: LaneKind): Operand["type"] => `${isFloat ? "f" : "i"}${bits === 64 ? 64 : 32}`;

const laneOfConstant = (kind: LaneKind, { bits }: Constant, lane: number): Constant =>
  new Constant(laneType(kind), BigInt.asUintN(kind.bits, bits >> BigInt(lane * kind.bits)));

export function extractLane(code: Code, kind: LaneKind, register: Operand, lane: number): Operand {
  if (register instanceof Constant) return laneOfConstant(kind, register, lane);
  const splatted = kind.bits >= 32 ? madeBy(register, `${shapeOf(kind)}.splat`)?.inputs[0] : undefined;
  return splatted ?? code.laneOp(`${shapeOf(kind)}.extract_lane${kind.bits < 32 ? "_u" : ""}`, [lane], register);
}

export function replaceLane(code: Code, kind: LaneKind, register: Operand, lane: number, value: Operand): Operand {
  if (!(register instanceof Constant && value instanceof Constant))
    return code.laneOp(`${shapeOf(kind)}.replace_lane`, [lane], register, value);
  const difference = BigInt.asUintN(kind.bits, laneOfConstant(kind, register, lane).bits ^ value.bits);
  return constant("v128", register.bits ^ (difference << BigInt(lane * kind.bits)));
}

/** How far back a load is looked for, to repeat it as one that fills a register. */
const MAX_LOAD_DISTANCE = 32;

export function splat(code: Code, kind: LaneKind, value: Operand): Operand {
  if (value instanceof Constant) {
    const ones = (2n ** 128n - 1n) / (2n ** BigInt(kind.bits) - 1n);
    return constant("v128", BigInt.asUintN(kind.bits, value.bits) * ones);
  }
  const load = kind.bits >= 32 ? madeBy(value, ".load") : undefined;
  const lastEffect = code.instructions
    .slice(-MAX_LOAD_DISTANCE)
    .findLast((each) => each === load || each.effect === "writes" || each.effect === "barrier");
  if (!load || load !== lastEffect) return code.op(`${shapeOf(kind)}.splat`, value);
  return code.emit(`v128.load${kind.bits}_splat`, load.inputs, ["v128"], "reads", load.immediates)[0];
}

/** The value of every lane, if it is known that all have the same. */
export function splatValue(code: Code, kind: LaneKind, register: Operand): Operand | undefined {
  if (!(register instanceof Constant))
    return madeBy(register, `${shapeOf(kind)}.splat`) || madeBy(register, `load${kind.bits}_splat`)
      ? extractLane(code, kind, register, 0)
      : undefined;
  const first = laneOfConstant(kind, register, 0);
  const whole = splat(code, kind, first);
  return whole instanceof Constant && whole.bits === register.bits ? first : undefined;
}

/**
 * Makes registers of the lanes that `picks` names. Those are numbered through all of `sources`, and a negative one may
 * have any value.
 */
export function pickLanes(code: Code, bits: number, sources: Parts, picks: readonly number[]): Operand[] {
  const size = bits / 8;
  return Array.from({ length: registerCount({ count: picks.length, bits }) }, (_, register) => {
    const wanted = Array.from({ length: 16 }, (__, byte) => {
      const pick = picks.at(Math.floor((16 * register + byte) / size)) ?? -1;
      return pick < 0 ? -1 : pick * size + (byte % size);
    });
    const [first = 0, ...others] = new Set(wanted.filter((byte) => byte >= 0).map((byte) => byte >> 4));
    // Where each byte is in the result so far, if it is there.
    let places = wanted.map((byte, at) => (byte >> 4 === first ? byte & 15 : at));
    let result = sources[first];
    if (others.length === 0 && places.every((place, at) => place === at)) return result;
    for (const other of others.length > 0 ? others : [-2]) {
      const order = wanted.map((byte, at) => (byte >> 4 === other ? 16 + (byte & 15) : places[at]));
      result = code.laneOp("i8x16.shuffle", order, result, other < 0 ? result : sources[other]);
      places = places.map((__, at) => at);
    }
    return result;
  });
}

export const range = (count: number, from: number = 0, step: number = 1): number[] =>
  Array.from({ length: count }, (_, n) => from + n * step);

/** Extends or truncates each integer lane. */
export function resizeLanes(
  code: Code,
  registers: Parts,
  count: number,
  from: number,
  to: number,
  sign: "s" | "u",
): Parts {
  if (to < from) return pickLanes(code, to, registers, range(count, 0, from / to));
  if (to === from) return registers;
  const bits = 2 * from;
  const wider = range(registerCount({ count, bits })).map((n) =>
    code.op(`${shapeOf({ bits })}.extend_${n % 2 === 0 ? "low" : "high"}_${sign}`, registers[n >> 1]),
  );
  return resizeLanes(code, wider, count, bits, to, sign);
}
