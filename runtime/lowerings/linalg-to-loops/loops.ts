// Turns a structured op on memrefs into the nest of loops that it stands for.
import { MemRefType, type Rewriter, type Value } from "ods-ts";
import type { IndexValue } from "ods-ts/authoring";
import { expandAffineMap } from "ods-ts/dialects/affine";
import { indexValue } from "ods-ts/dialects/arith";
import { IndexOp, loopRanges, payloadReads, type Structure } from "ods-ts/dialects/linalg";
import { LoadOp, StoreOp } from "ods-ts/dialects/memref";
import { buildLoopNest } from "ods-ts/dialects/scf";

function buildTurn(rewriter: Rewriter, structure: Structure, counters: readonly IndexValue[]): void {
  const { operands, inputs, inits, maps, body } = structure;
  const indices = new Map<number, IndexValue[]>();
  const indicesOf = (position: number): IndexValue[] => {
    const found = indices.get(position) ?? expandAffineMap(rewriter, { map: maps[position], operands: counters });
    indices.set(position, found);
    return found;
  };

  operands.forEach((operand, position) => {
    if (!payloadReads(structure, position)) return;
    const element: Value = operand.is(MemRefType)
      ? LoadOp.create(rewriter, { memref: operand, indices: indicesOf(position) }).result
      : operand;
    body.arguments[position].replaceAllUsesWith(element);
  });
  for (const op of body.operations) {
    const counter = op.tryAs(IndexOp);
    if (counter) {
      counter.result.replaceAllUsesWith(counters[Number(counter.dim)]);
    } else if (op !== body.last) {
      op.detach();
      rewriter.insert(op);
    }
  }
  body.last?.operands.forEach((value, init) => {
    StoreOp.create(rewriter, { value, memref: inits[init].as(MemRefType), indices: indicesOf(inputs.length + init) });
  });
}

export function lowerToLoopNest(rewriter: Rewriter, structure: Structure): void {
  const bounds = loopRanges(rewriter, structure).map((range) => indexValue(rewriter, range));
  const [lowerBound, step] = bounds.length > 0 ? [0, 1].map((number) => indexValue(rewriter, number)) : [];
  const ranges = bounds.map((upperBound) => ({ lowerBound, upperBound, step }));
  buildLoopNest(rewriter, ranges, (_, counters) => buildTurn(rewriter, structure, counters));
  rewriter.eraseOp(structure.operation);
}
