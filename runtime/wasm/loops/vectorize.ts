// Chooses the loops of a nest whose iterations go into the lanes of vectors.
import { i32, i64, index, type Operation, type Type } from "ods-ts";
import { ForOp } from "ods-ts/dialects/scf";
import { accessesIn, movementOf } from "./accesses.js";
import { LANES_PER_REGISTER, scalarCost, vectorCost } from "./costs.js";
import { hasIndependentIterations } from "./dependences.js";
import {
  boundsOf,
  counterOf,
  countsUpByOne,
  isDefinedIn,
  loopsDirectlyIn,
  loopsIn,
  countOpsIn,
  tripCountOf,
  varyingIn,
} from "./loop-facts.js";
import { type Reduction, reductionsOf } from "./reductions.js";
import { unrollAndJam } from "./unroll.js";
import { widenLoop } from "./widen.js";

const COUNTER_TYPES: readonly Type[] = [index, i64, i32];
const MAX_LANES = 32;
/** With two registers of lanes, the sums of this many rows and their inputs fit the 16 registers of x86-64. */
const JAMMED_ROWS = 4;
/** A longer body gains little from a second register of lanes, and takes longer to compile. */
const SMALL_BODY = 24;
/** Lanes must save this share of the cost to be worth a second copy of the loop. */
const LEAST_GAIN = 0.2;

interface Choice {
  readonly loop: ForOp;
  readonly lanes: number;
  readonly reductions: readonly Reduction[];
  /** The loop around it, if several of its iterations can share loads. */
  readonly rows: ForOp | undefined;
}

const canRunSideBySide = (loop: ForOp): boolean =>
  countsUpByOne(loop) &&
  COUNTER_TYPES.includes(counterOf(loop).type) &&
  hasIndependentIterations(loop, accessesIn(loop));

function rowsAround(loop: ForOp, scope: Operation): ForOp | undefined {
  const rows = loop.operation.parentOp?.tryAs(ForOp);
  if (!rows || !scope.contains(rows.operation) || rows.results.length > 0 || loopsDirectlyIn(rows).length > 1)
    return undefined;
  if ((tripCountOf(rows) ?? Infinity) < JAMMED_ROWS || countOpsIn(rows) > 2 * SMALL_BODY) return undefined;
  if (boundsOf(loop).some((bound) => isDefinedIn(rows, bound)) || !canRunSideBySide(rows)) return undefined;
  const [inRows, inLanes] = [varyingIn(rows), varyingIn(loop)];
  const sharesLoads = loopsDirectlyIn(loop)
    .flatMap(accessesIn)
    .some((access) => movementOf(access, rows, inRows) === "none" && movementOf(access, loop, inLanes) !== "none");
  return sharesLoads ? rows : undefined;
}

/** Enough to fill a register with the narrowest elements that the loop moves. */
function fewestLanesFor(loop: ForOp): number {
  const types = accessesIn(loop).map(({ memref }) => memref.type.elementType);
  return Math.max(2, ...(types.length > 0 ? types : [i32]).map((type) => LANES_PER_REGISTER.get(type) ?? 0));
}

export class Vectorizer {
  readonly #scope: Operation;
  readonly #isExpanded: (op: Operation) => boolean;

  constructor(scope: Operation, isExpanded: (op: Operation) => boolean) {
    this.#scope = scope;
    this.#isExpanded = isExpanded;
  }

  /** False if no loop gains. */
  run(root: ForOp): boolean {
    const { choices } = this.#plan(root);
    for (const { loop, lanes, reductions } of choices) {
      const fewest = fewestLanesFor(loop);
      const hasRest = widenLoop(loop, lanes, reductions);
      if (hasRest && lanes > fewest && (tripCountOf(loop) ?? fewest) >= fewest) widenLoop(loop, fewest, reductions);
    }
    // Jamming copies a loop and may erase it, so all inside that loop has to be done first.
    const jammed = new Set(choices.map(({ rows }) => rows?.operation));
    for (const loop of loopsIn(this.#scope, "post")) if (jammed.has(loop.operation)) unrollAndJam(loop, JAMMED_ROWS);
    return choices.length > 0;
  }

  /** The cheaper of giving this loop lanes, and giving them to loops inside it. */
  #plan(loop: ForOp): { cost: number; choices: Choice[] } {
    const choices: Choice[] = [];
    const cost = scalarCost(loop, (inner) => {
      const plan = this.#plan(inner);
      choices.push(...plan.choices);
      return plan.cost;
    });
    const choice = this.#choiceFor(loop);
    if (!choice) return { cost, choices };
    const lanes = fewestLanesFor(loop);
    const count = tripCountOf(loop);
    const rest = count === undefined ? 0 : (cost * (count % lanes)) / count;
    const own = vectorCost(loop, lanes, this.#isExpanded) + rest;
    return own < cost * (1 - LEAST_GAIN) ? { cost: own, choices: [choice] } : { cost, choices };
  }

  #choiceFor(loop: ForOp): Choice | undefined {
    const reductions = reductionsOf(loop);
    const count = tripCountOf(loop) ?? Infinity;
    let lanes = fewestLanesFor(loop);
    if (!reductions || count < lanes || !canRunSideBySide(loop)) return undefined;
    const rows = rowsAround(loop, this.#scope);
    const varying = varyingIn(loop);
    const isSimple =
      countOpsIn(loop) <= SMALL_BODY &&
      accessesIn(loop).every((access) => movementOf(access, loop, varying) !== "scattered") &&
      loop.operation.walk((op) => (this.#isExpanded(op) ? "interrupt" : undefined));
    const most = Math.min(count, MAX_LANES, lanes * (!isSimple ? 1 : rows ? 2 : 4));
    while (lanes * 2 <= most) lanes *= 2;
    return { loop, lanes, reductions, rows };
  }
}
