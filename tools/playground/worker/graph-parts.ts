// Divides IR into parts that are small enough to lay out and to read.
import { type Operation, symbolName } from "ods-ts";
import { MAX_DRAWN_OPS, MAX_OPS_OF_WHOLE_GRAPH } from "../limits.js";
import { countOps } from "./count-ops.js";

export interface GraphPart {
  readonly name: string;
  readonly ops: readonly Operation[];
}

export const childrenOf = (op: Operation): Operation[] =>
  op.regions.flatMap(({ blocks }) => blocks.flatMap(({ operations }) => operations));

/** Runs of ops that fit in one drawing. An op that is too large for one gives its place to the ops inside it. */
function divide(name: string, ops: readonly Operation[]): GraphPart[] {
  const runs: Operation[][] = [];
  let room = 0;
  const add = (op: Operation): void => {
    const size = countOps(op);
    if (size > MAX_DRAWN_OPS) return childrenOf(op).forEach(add);
    if (size > room) [runs[runs.length], room] = [[], MAX_DRAWN_OPS];
    runs[runs.length - 1].push(op);
    room -= size;
  };
  ops.forEach(add);
  return runs.map((run, n) => ({ name: runs.length > 1 ? `${name} (${n + 1} of ${runs.length})` : name, ops: run }));
}

const isFunction = (op: Operation): boolean => symbolName(op) !== undefined && childrenOf(op).length > 0;

function functionsOf(module: Operation): GraphPart[] {
  const children = childrenOf(module);
  const loose = children.filter((op) => symbolName(op) === undefined && !op.hasTrait("SymbolTable"));
  const named = children.flatMap((op) => {
    if (op.hasTrait("SymbolTable")) return functionsOf(op);
    return isFunction(op) ? divide(`@${symbolName(op)}`, [op]) : [];
  });
  return [...named, ...divide("Outside functions", loose)];
}

/** Their names differ. */
export function partsOf(modules: readonly Operation[]): GraphPart[] {
  const functions = modules.flatMap(functionsOf);
  const isSmall = modules.reduce((sum, module) => sum + countOps(module), 0) <= MAX_OPS_OF_WHOLE_GRAPH;
  const whole = { name: "Whole module", ops: modules.flatMap(childrenOf) };
  const seen = new Map<string, number>();
  return [...(isSmall && functions.length !== 1 ? [whole] : []), ...functions].map(({ name, ops }) => {
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return { name: count > 1 ? `${name} #${count}` : name, ops };
  });
}
