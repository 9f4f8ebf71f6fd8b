// An address is a sum of scaled terms. Those that change least often are added first, so that the engine can take their
// sum out of the inner loops, and a constant goes into the instruction.
import type { Code } from "../binary/code.js";
import { Constant, constant, knownValue, type Operand } from "../binary/operands.js";
import { DATA_START } from "../host/manifest.js";

export interface Address {
  readonly base: Operand;
  readonly offset: number;
}

/** An `i32` or `i64`, and what it is multiplied by. */
export type Term = readonly [value: Operand, scale: number | bigint];

/** How many instructions are looked through for one address. */
const MAX_EXPANSIONS = 24;

export const toI32 = (code: Code, value: Operand): Operand =>
  value.type === "i32" ? value : code.op("i32.wrap_i64", value);

/** The terms of which a value is the sum, as far as its low 32 bits go. */
function expand(value: Operand): Term[] | undefined {
  const origin = value instanceof Constant ? undefined : value.origin;
  if (!origin?.opcode || !/^i(32|64)\./.test(origin.opcode.name)) return undefined;
  const [left, right = left] = origin.inputs;
  const [leftValue, rightValue] = [left, right].map(knownValue);
  switch (origin.opcode.name.slice(4)) {
    case "add":
      return [
        [left, 1],
        [right, 1],
      ];
    case "sub":
      return [
        [left, 1],
        [right, -1],
      ];
    case "mul":
      return rightValue !== undefined
        ? [[left, rightValue]]
        : leftValue !== undefined
          ? [[right, leftValue]]
          : undefined;
    case "shl":
      return rightValue !== undefined && rightValue >= 0n && rightValue < 32n ? [[left, 1n << rightValue]] : undefined;
    case "wrap_i64":
    case "extend_i32_s":
    case "extend_i32_u":
      return [[left, 1]];
    default:
      return undefined;
  }
}

export function addressOf(code: Code, terms: readonly Term[]): Address {
  const scales = new Map<Operand, bigint>();
  let sum = 0n;
  let expansions = 0;
  const queue = [...terms];
  for (const [value, factor] of queue) {
    const scale = BigInt.asIntN(32, BigInt(factor));
    const inner = expansions < MAX_EXPANSIONS ? expand(value) : undefined;
    if (value instanceof Constant) sum += value.bits * scale;
    else if (!inner) scales.set(value, (scales.get(value) ?? 0n) + scale);
    else {
      expansions++;
      queue.push(...inner.map(([part, times]): Term => [part, BigInt(times) * scale]));
    }
  }
  sum = BigInt.asIntN(32, sum);
  // What is left of a large constant is the same for neighbouring elements, which can then share their base.
  const offset = sum < 0n ? 0 : Number(sum) % DATA_START;
  const base = [...scales]
    .sort(([a], [b]) => a.depth - b.depth)
    .reduce<Operand>(
      (outer, [value, scale]) => code.op("add", outer, code.op("mul", toI32(code, value), scale)),
      constant("i32", sum - BigInt(offset)),
    );
  return { base, offset };
}

export const addressAt = (code: Code, pointer: Operand): Address => addressOf(code, [[pointer, 1]]);

export const shifted = ({ base, offset }: Address, bytes: number): Address => ({ base, offset: offset + bytes });

export const pointerTo = (code: Code, { base, offset }: Address): Operand => code.op("add", base, offset);
