// Lets an op see the static sizes that a cast of its operands hides.
import {
  DYNAMIC,
  MemRefType,
  type Operation,
  type OpView,
  RankedTensorType,
  type Rewriter,
  type Value,
  verify,
} from "ods-ts";
import { equal, rebuildOp } from "ods-ts/authoring";
import * as memref from "ods-ts/dialects/memref";
import * as tensor from "ods-ts/dialects/tensor";
import { DestinationStyleOpInterface } from "ods-ts/interfaces";
import { shapeOf, tensorTypesOf } from "./structure.js";

function setOperands(op: Operation, operands: readonly Value[]): void {
  op.setOperands(operands);
  const types = tensorTypesOf(op.as(DestinationStyleOpInterface).getDpsInitsMutable().values);
  op.results.forEach((result, position) => result.setType(types[position]));
}

/** The sizes that come to light may contradict each other in code that never runs, or break an op's stricter rules. */
function staysValidWith(op: Operation, operands: readonly Value[]): boolean {
  const former = op.operands;
  setOperands(op, operands);
  const isValid = verify(op).diagnostics.length === 0;
  setOperands(op, former);
  return isValid;
}

/** The op's operands without the casts that hide something, if there are any and the op can do without them. */
function operandsBeforeCasts(op: Operation, sourceOf: (value: Value) => Value | undefined): Value[] | undefined {
  const operands = op.operands.map((value) => {
    const source = sourceOf(value);
    const keepsSizes = source && shapeOf(value).every((size, dim) => size === DYNAMIC || size === shapeOf(source)[dim]);
    return keepsSizes ? source : value;
  });
  return !equal(operands, op.operands) && staysValidWith(op, operands) ? operands : undefined;
}

export function skipMemRefCasts({ operation }: OpView): readonly Value[] | undefined {
  const operands = operandsBeforeCasts(operation, (value) => {
    const source = value.definingOp?.tryAs(memref.CastOp)?.source;
    return source?.is(MemRefType) ? source : undefined;
  });
  if (operands) operation.setOperands(operands);
  return operands && [];
}

export function skipTensorCasts(op: OpView, rewriter: Rewriter): boolean {
  const { operation } = op;
  const operands = operandsBeforeCasts(operation, (value) => {
    const source = value.definingOp?.tryAs(tensor.CastOp)?.source;
    const isPlain =
      source?.is(RankedTensorType) && value.is(RankedTensorType) && source.type.encoding === value.type.encoding;
    return isPlain ? source : undefined;
  });
  if (!operands) return false;
  const { start, length } = operation.as(DestinationStyleOpInterface).getDpsInitsMutable();
  const types = tensorTypesOf(operands.slice(start, start + length));
  return replaceByTensors(rewriter, op, rebuildOp(rewriter, operation, types, operands).results);
}

/** Replaces an op on tensors by values of the same sizes, whose types may know more or less about them. */
export function replaceByTensors(rewriter: Rewriter, { operation }: OpView, values: readonly Value[]): true {
  const cast = (value: Value, position: number): Value =>
    tensor.buildCast(rewriter, value.as(RankedTensorType), operation.results[position].as(RankedTensorType).type);
  rewriter.replaceOp(operation, values.map(cast));
  return true;
}
