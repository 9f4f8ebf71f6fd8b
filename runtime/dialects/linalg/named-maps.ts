// The indexing maps of named ops, and the rules for those that the user gives.
import {
  AffineMap,
  AffineMapAttr,
  ArrayAttr,
  type Attribute,
  DenseElementsAttr,
  IntegerAttr,
  InvalidIRError,
  type Operation,
  type Value,
} from "ods-ts";
import { equal, range } from "ods-ts/authoring";
import { BatchMatmulOp, BatchReduceMatmulOp, ContractOp, MatmulOp } from "../../../generated/dialects/linalg.js";
import { type Attributed, descriptionOf } from "./bodies.js";
import { type NamedOp, namedOp } from "./named-ops.js";
import { mapsOf, projectedLoops } from "./notation.js";
import { elementwiseMaps, impliedIterators, type LoopKind, shapeOf } from "./structure.js";

/** MLIR keeps an op's maps under this name, prints them in the generic form, and trusts them when it reads them. */
export const MEMOIZED_MAPS = "linalg.memoized_indexing_maps";

export const mapsAttr = (maps: readonly AffineMap[]): Attribute => ArrayAttr.get(maps.map(AffineMapAttr.get));

/** Whether the op may be given maps other than its usual ones. */
export const takesMaps = (name: string): boolean =>
  /^linalg\.((batch_|batch_reduce_)?matmul|contract|elementwise)$/.test(name);

function statedMaps(op: Attributed): AffineMap[] | undefined {
  const stated = takesMaps(op.name) ? op.attribute("indexing_maps") : undefined;
  if (!(stated instanceof ArrayAttr)) return undefined;
  return stated.elements.flatMap((element) => (element instanceof AffineMapAttr ? [element.value] : []));
}

/** The attributes that scale the two loops in each index of a sliding window. */
const STEPS = ["strides", "dilations"];

function stepsOf(op: Attributed, name: string): bigint[] | undefined {
  const steps = /conv_\dd_|pooling/.test(op.name) && op.attribute(name);
  if (!(steps instanceof DenseElementsAttr)) return undefined;
  return [...steps.elements()].flatMap((step) => (step instanceof IntegerAttr ? [step.value] : []));
}

const outputRank = (operands: readonly Value[]): number => shapeOf(operands[operands.length - 1]).length;

/** The maps that the op has if no attribute gives it others. */
export function usualMaps(op: Attributed, operands: readonly Value[]): AffineMap[] {
  const description = namedOp(op.name);
  if (!description) return operands.map(() => AffineMap.identity(outputRank(operands)));
  if (!description.notation) return elementwiseMaps(operands, outputRank(operands));
  const steps = STEPS.map((name) => stepsOf(op, name));
  return mapsOf(description.notation, (sum, term) => steps[term]?.at(sum) ?? 1n);
}

export const namedMaps = (op: Operation): AffineMap[] => statedMaps(op) ?? usualMaps(op, op.operands);

export function namedIterators(op: Operation): LoopKind[] {
  const { operands } = op;
  if (op.is(ContractOp)) return impliedIterators(namedMaps(op).slice(-1));
  if (namedOp(op.name)?.notation) return impliedIterators(usualMaps(op, operands).slice(-1));
  return range(outputRank(operands)).map(() => "parallel");
}

/** The loops that each input of a batched product may be indexed by: b, m, n and k are 0 to 3. */
const BATCHED_INPUTS = [
  ["013", "031", "03", "13", "3"],
  ["032", "023", "03", "32", "3"],
];
const PLAIN_INPUTS = [
  ["02", "20", "2"],
  ["21", "12", "2"],
];

function verifyMatmulMaps(op: Operation, maps: readonly AffineMap[]): void {
  (op.is(MatmulOp) ? PLAIN_INPUTS : BATCHED_INPUTS).forEach((allowed, input) => {
    if (allowed.includes(projectedLoops(maps[input])?.join("") ?? "")) return;
    const choices = allowed.map((loops) => `(${[...loops].map((loop) => `d${loop}`).join(", ")})`);
    throw op.error(`cannot index input ${input} by '${maps[input]}': the results must be ${choices.join(" or ")}`);
  });
  const usual = usualMaps(op, op.operands)[2];
  if (!op.is(MatmulOp) && maps[2] !== usual) throw op.error(`must index its output by '${usual}'`);
}

function verifyContractMaps(op: Operation, maps: readonly AffineMap[]): void {
  const [lhs, rhs, output] = maps.map((map) => {
    const loops = projectedLoops(map);
    if (!loops) throw op.error(`needs maps that list loops, each at most once, but has '${map}'`);
    return loops;
  });
  const summed = range(maps[2].dimCount).filter((loop) => !output.includes(loop));
  const stray = summed.find((loop) => !lhs.includes(loop) || !rhs.includes(loop));
  if (stray !== undefined) throw op.error(`has the loop d${stray}, which indexes neither the output nor both inputs`);
  if (summed.length === 0) throw op.error("needs a loop to sum over");
}

export function verifyNamed(op: Operation, inputs: readonly Value[], outputs: readonly Value[]): void {
  let description: NamedOp;
  try {
    description = descriptionOf(op, inputs.length, outputs.length);
  } catch (error) {
    throw error instanceof InvalidIRError ? op.error(error.message) : error;
  }
  const maps = namedMaps(op);
  const zero = STEPS.find((name) => stepsOf(op, name)?.includes(0n));
  if (zero) throw op.error(`cannot have '${zero}' of 0`);
  if (!takesMaps(op.name)) {
    // Stale maps would make MLIR compute something else, so they are replaced whenever the op is verified.
    if (description.notation) op.setAttribute(MEMOIZED_MAPS, mapsAttr(maps));
    return;
  }
  if (maps.length !== inputs.length + 1)
    throw op.error(`needs ${inputs.length + 1} indexing maps, but has ${maps.length}`);
  if (op.is(ContractOp)) verifyContractMaps(op, maps);
  if (op.is(MatmulOp) || op.is(BatchMatmulOp) || op.is(BatchReduceMatmulOp)) verifyMatmulMaps(op, maps);
}

/** Whether the custom form must write the op's maps. */
export const hasUnusualMaps = (op: Operation): boolean =>
  op.is(ContractOp) || !equal(namedMaps(op), usualMaps(op, op.operands));
