// The rules of the interfaces, which hold for users' structured ops too.
import {
  type AffineMap,
  type Attachment,
  attachVerifier,
  BaseMemRefType,
  DYNAMIC,
  isMemoryEffectFree,
  type Operation,
  TensorType,
  type Value,
} from "ods-ts";
import { counted, evaluateAffine } from "ods-ts/authoring";
import { ContractionOpInterface, FillOpInterface, LinalgOp } from "ods-ts/interfaces";
import { projectedLoops } from "./notation.js";
import {
  axesOfLoops,
  elementTypeOf,
  isArray,
  shapeOf,
  staticSizeOf,
  type Structure,
  structureOf,
} from "./structure.js";

function verifyOperands(op: Operation): void {
  const { operands, regions } = op;
  const unranked = operands.find(({ type }) => isArray(type) && !type.hasRank);
  if (unranked) throw op.error(`needs operands of known rank, but has '${unranked.type}'`);
  const hasTensors = operands.some(({ type }) => type instanceof TensorType);
  if (operands.length > 0 && hasTensors === operands.some(({ type }) => type instanceof BaseMemRefType)) {
    throw op.error("needs either tensors or memrefs as its operands, and not both");
  }
  if (regions.length !== 1 || !regions[0].hasOneBlock) throw op.error("needs a body of one block");
}

function verifyMap({ operation, operands, iterators }: Structure, map: AffineMap, position: number): void {
  const fail = (problem: string): Error => operation.error(`has the map '${map}' for operand ${position}, ${problem}`);
  const rank = shapeOf(operands[position]).length;
  if (map.symbolCount > 0) throw fail("which may have no symbols");
  if (map.dimCount !== iterators.length) throw fail(`but has ${counted(iterators.length, "loop")}`);
  if (map.results.length !== rank) throw fail(`whose rank is ${rank}`);
}

/** As in MLIR, sizes are compared only if the first dimension that each loop indexes is static. */
function verifySizes(structure: Structure): void {
  const { operation, operands, maps } = structure;
  const ranges = axesOfLoops(structure).map((axes, loop) => {
    if (axes.length > 0) return staticSizeOf(axes[0]);
    throw operation.error(`has no extent for the loop d${loop}, since it is not the whole index of any dimension`);
  });
  if (ranges.includes(DYNAMIC)) return;
  const corners = [ranges.map(() => 0n), ranges.map((range) => BigInt(range) - 1n)];
  maps.forEach(({ results }, position) =>
    shapeOf(operands[position]).forEach((size, dim) => {
      if (size === DYNAMIC || size === 0) return;
      const [first, last] = corners.map((corner) => evaluateAffine(results[dim], corner, []));
      const where = `dimension ${dim} of operand ${position}`;
      if (first === undefined || last === undefined) throw operation.error(`has no defined index for ${where}`);
      const [low, high] = first < last ? [first, last] : [last, first];
      if (results[dim].kind === "dim" && last + 1n !== BigInt(size)) {
        throw operation.error(`needs the size ${last + 1n} in ${where}, but it is ${size}`);
      }
      if (low < 0n || high >= size) {
        throw operation.error(`reaches index ${low < 0n ? low : high} in ${where}, whose size is ${size}`);
      }
    }),
  );
}

function verifyStructured(op: Operation): void {
  const structure = structureOf(op.as(LinalgOp));
  const { operands, maps, body } = structure;
  if (maps.length !== operands.length) {
    throw op.error(`has ${counted(operands.length, "operand")}, but ${counted(maps.length, "indexing map")}`);
  }
  maps.forEach((map, position) => verifyMap(structure, map, position));
  verifySizes(structure);
  if (body.arguments.length !== operands.length) {
    throw op.error(`has ${counted(operands.length, "operand")}, but its body takes ${body.arguments.length}`);
  }
  body.arguments.forEach(({ type }, position) => {
    const wanted = elementTypeOf(operands[position]);
    if (type !== wanted) throw op.error(`gives its body '${wanted}' as argument ${position}, but it takes '${type}'`);
  });
}

function beforeConversions(value: Value): Value {
  let source = value;
  for (let op = source.definingOp; op?.operands.length === 1 && isMemoryEffectFree(op); op = source.definingOp) {
    // A value that is defined by itself is an error that is found later.
    if (op.block !== value.block || (op.operand(0).definingOp && !op.operand(0).definingOp?.isBefore(op))) break;
    source = op.operand(0);
  }
  return source;
}

const PRODUCT_OF_SUM: Readonly<Partial<Record<string, string>>> = {
  "arith.addf": "arith.mulf",
  "arith.addi": "arith.muli",
  "arith.ori": "arith.andi",
  "complex.add": "complex.mul",
};

function addsProduct({ body, yielded }: Structure): boolean {
  const [lhs, rhs, out] = body.arguments;
  const sum = yielded.length === 1 ? beforeConversions(yielded[0]).definingOp : undefined;
  const terms = sum?.operands.map(beforeConversions) ?? [];
  const product = terms.find((term) => term !== out)?.definingOp;
  if (!sum || !product || !terms.includes(out) || PRODUCT_OF_SUM[sum.name] !== product.name) return false;
  const factors = product.operands.map(beforeConversions);
  return factors.includes(lhs) && factors.includes(rhs);
}

function verifyContraction(op: Operation): void {
  const structured = op.tryAs(LinalgOp);
  const structure = structured && structureOf(structured);
  if (structure?.inputs.length !== 2 || structure.inits.length !== 1) throw op.error("needs 2 inputs and 1 output");
  const { maps, iterators } = structure;
  if (!iterators.includes("reduction")) throw op.error("needs a loop to sum over");
  if (!maps.every(projectedLoops)) throw op.error("needs maps that list loops, each at most once");
  if (!addsProduct(structure)) throw op.error("needs a body that adds the product of its inputs to its output");
}

function verifyFill(op: Operation): void {
  const { operands } = op;
  if (operands.length !== 2) throw op.error("needs 1 input and 1 output");
  const [{ type }, output] = operands;
  if (type !== elementTypeOf(output)) throw op.error(`cannot fill '${output.type}' with a value of type '${type}'`);
}

export const interfaceRules: readonly Attachment[] = [
  attachVerifier(LinalgOp, verifyOperands),
  attachVerifier(LinalgOp, verifyStructured, "afterRegions"),
  attachVerifier(ContractionOpInterface, verifyContraction, "afterRegions"),
  attachVerifier(FillOpInterface, verifyFill),
];
