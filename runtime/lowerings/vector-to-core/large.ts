// Ops of the core on large vectors. A target would spell out each row, so they become loops too.
import { elementTypeOrSelf, type Operation, type Value, VectorType } from "ods-ts";
import { buildOpLike, greatestCommonDivisor } from "ods-ts/authoring";
import { multiplyIndices } from "ods-ts/dialects/arith";
import * as vector from "ods-ts/dialects/vector";
import { combine } from "./combining.js";
import { Emitter, isLarge, type Site } from "./emitter.js";
import { lowerBitCast } from "./moves.js";
import { rowType, elementCountOf } from "./values.js";

export const isLargeElementwise = (op: Operation): boolean =>
  op.results.length > 0 && op.regions.length === 0 && op.hasTrait("Scalarizable") && op.results.every(isLarge);

export function lowerElementwise(op: Operation, site: Site): Value[] {
  const { b } = site;
  const emit = new Emitter(site);
  const inputs = op.operands.map((operand) => emit.read(operand));
  const outputs = op.results.map(({ type }) => emit.write(type));
  emit.forEach([elementCountOf(op.results[0])], ([position]) => {
    const operands = inputs.map((input) => input.get(position));
    const results = op.is(vector.FMAOp)
      ? [combine(b, "add", combine(b, "mul", operands[0], operands[1]), operands[2])]
      : buildOpLike(b, op, op.resultTypes.map(elementTypeOrSelf), operands).results;
    results.forEach((result, n) => outputs[n].set(position, result));
  });
  return outputs.map((output) => output.finish());
}

/** Casts the shortest runs of elements that have the same number of bits before and after. */
export function lowerLargeBitCast(op: vector.BitCastOp, site: Site): Value[] | undefined {
  const { source, result } = op;
  const ofIndices = lowerBitCast(op, site);
  if (ofIndices || site.keepsLargeOps || !(isLarge(source) || isLarge(result))) return ofIndices;
  const emit = new Emitter(site);
  const runs = Number(greatestCommonDivisor(BigInt(elementCountOf(source)), BigInt(elementCountOf(result))));
  const [from, to] = [source, result].map((value) => rowType(elementCountOf(value) / runs, value.type));
  const [input, output] = [emit.read(source), emit.write(result.type)];
  emit.forEach([runs], ([run]) => {
    const bits = input.get(multiplyIndices(site.b, run, from.elementCount), from).as(VectorType);
    const cast = vector.BitCastOp.create(site.b, { source: bits, result: to });
    output.set(multiplyIndices(site.b, run, to.elementCount), cast.result);
  });
  return [output.finish()];
}
