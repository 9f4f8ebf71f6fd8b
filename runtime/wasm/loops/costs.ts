// Rough costs of a loop as it is, and with its iterations in the lanes of vectors.
import { f32, f64, i1, i8, i16, i32, i64, index, type Operation, type Type } from "ods-ts";
import { ForOp, IfOp } from "ods-ts/dialects/scf";
import { accessOf, movementOf } from "./accesses.js";
import { boundsOf, carriedBy, loopsDirectlyIn, statementsOf, tripCountOf, varyingIn } from "./loop-facts.js";
import { mayRunNeedlessly } from "./speculation.js";

/** How many of each type a register holds. A mask is taken to have lanes of 32 bits. */
export const LANES_PER_REGISTER: ReadonlyMap<Type, number> = new Map<Type, number>([
  [i8, 16],
  [i16, 8],
  [i1, 4],
  [i32, 4],
  [f32, 4],
  [i64, 2],
  [index, 2],
  [f64, 2],
]);

const names = (dialect: string, list: string): string[] => list.split(" ").map((name) => `${dialect}.${name}`);

/** The ops that are done on all lanes at once. */
const SIMD_OPS = new Set([
  ...names("arith", "addi subi muli andi ori xori shli shrsi shrui maxsi maxui minsi minui cmpi select"),
  ...names("arith", "addf subf mulf divf negf maximumf minimumf maxnumf minnumf cmpf bitcast"),
  ...names("arith", "extsi extui trunci extf truncf sitofp uitofp fptosi fptoui index_cast index_castui"),
  ...names("math", "absf absi sqrt rsqrt ceil floor trunc round roundeven copysign clampf isnan isinf isfinite"),
]);

const SLOW_OPS = new Set([...names("arith", "divf divsi divui remsi remui"), ...names("math", "sqrt rsqrt")]);
const [SLOW_COST, FUNCTION_COST] = [4, 30];
/** Each turn of a loop costs this, and so does waiting for the float that the turn before computed. */
const TURN_COST = 2;
/** Taking a lane out of one vector and putting it into another. */
const LANE_COST = 1.5;
const ASSUMED_TRIP_COUNT = 64;

const turnsOf = (loop: ForOp): number => tripCountOf(loop) ?? ASSUMED_TRIP_COUNT;
const sum = (costs: readonly number[]): number => costs.reduce((total, cost) => total + cost, 0);
const nestedIn = (op: Operation): Operation[] => op.regions.flatMap(({ first }) => (first ? statementsOf(first) : []));

function ownCost(op: Operation): number {
  // Index arithmetic mostly ends up in addresses.
  if (op.results[0]?.type === index && SIMD_OPS.has(op.name)) return 0;
  if (SLOW_OPS.has(op.name)) return SLOW_COST;
  return op.dialectName === "math" && !SIMD_OPS.has(op.name) ? FUNCTION_COST : 1;
}

/** `costOfLoop` prices each loop directly inside. */
export function scalarCost(loop: ForOp, costOfLoop: (inner: ForOp) => number): number {
  const cost = (op: Operation): number =>
    op.is(ForOp) ? costOfLoop(op.as(ForOp)) : ownCost(op) + sum(nestedIn(op).map(cost));
  const waits = loopsDirectlyIn(loop).length === 0 && carriedBy(loop).some(({ type }) => type === f32 || type === f64);
  return turnsOf(loop) * (TURN_COST * (waits ? 2 : 1) + sum(nestedIn(loop.operation).map(cost)));
}

/** Infinite if some op cannot be given lanes. `isExpanded` tells the math functions that become arithmetic. */
export function vectorCost(loop: ForOp, lanes: number, isExpanded: (op: Operation) => boolean): number {
  const varying = varyingIn(loop);
  const cost = (op: Operation): number => {
    const values = [...op.operands, ...op.results];
    const varied = values.filter((value) => varying.has(value));
    const registers = Math.max(1, ...varied.map(({ type }) => lanes / (LANES_PER_REGISTER.get(type) ?? 0)));
    if (registers === Infinity) return Infinity;
    const inner = op.tryAs(ForOp);
    if (inner) {
      if (boundsOf(inner).some((bound) => varying.has(bound))) return Infinity;
      return turnsOf(inner) * (TURN_COST + sum(nestedIn(op).map(cost)));
    }
    if (op.is(IfOp))
      return mayRunNeedlessly(op) && op.findAll(ForOp).length === 0
        ? registers + sum(nestedIn(op).map(cost))
        : Infinity;
    if (varied.length === 0) return ownCost(op);
    const access = accessOf(op);
    if (access) {
      const { elementType } = access.memref.type;
      const perRegister = LANES_PER_REGISTER.get(elementType);
      if (!perRegister) return Infinity;
      const isWhole = movementOf(access, loop, varying) === "contiguous" && elementType !== i1;
      return isWhole ? Math.max(1, lanes / perRegister) : lanes * (1 + LANE_COST / 2);
    }
    if (!op.hasTrait("Vectorizable") || !values.every(({ type }) => LANES_PER_REGISTER.has(type))) return Infinity;
    if (isExpanded(op)) return (lanes / 2) * ownCost(op);
    return SIMD_OPS.has(op.name) ? registers * ownCost(op) : lanes * (ownCost(op) + LANE_COST);
  };
  const turn = TURN_COST + sum(nestedIn(loop.operation).map(cost));
  const finish = carriedBy(loop).length * lanes * (1 + LANE_COST);
  return Math.floor(turnsOf(loop) / lanes) * turn + finish;
}
