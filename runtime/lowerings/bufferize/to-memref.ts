// Lowers the ops of the bufferization dialect that work on memrefs alone.
import {
  type BaseMemRefType,
  type Builder,
  integerConstantOf,
  type Operation,
  type PassFactory,
  Rewriter,
} from "ods-ts";
import { mayAllEqual, rewriteEach } from "ods-ts/authoring";
import { XOrIOp } from "ods-ts/dialects/arith";
import { CloneOp, DeallocOp } from "ods-ts/dialects/bufferization";
import { AllocOp, CopyOp } from "ods-ts/dialects/memref";
import { ConvertBufferizationToMemRefPass } from "../../../generated/passes/convert-bufferization-to-memref.js";
import type { Buffer } from "../../transforms/bufferization/index.js";
import { type Allocate, allocateLike } from "./allocation.js";
import { both, compareAllocations, type Condition, either, flagOf, freeIf } from "./conditions.js";

const allocate: Allocate = (builder, memref, dynamicSizes) => AllocOp.create(builder, { memref, dynamicSizes }).memref;

export function buildClone(builder: Builder, source: Buffer, type: BaseMemRefType): Buffer {
  const target = allocateLike(builder, allocate, source, type);
  CopyOp.create(builder, { source, target });
  return target;
}

function lowerClone(op: CloneOp, rewriter: Rewriter): void {
  const [from, to] = [op.input.type, op.output.type];
  if (from.elementType !== to.elementType || (from.hasRank && to.hasRank && !mayAllEqual(from.shape, to.shape))) {
    throw op.operation.error(`cannot copy a '${from}' to a '${to}'`);
  }
  rewriter.replaceOp(op, buildClone(rewriter, op.input, to));
}

const not = (builder: Builder, condition: Condition): Condition =>
  typeof condition === "boolean"
    ? !condition
    : XOrIOp.create(builder, { lhs: condition, rhs: flagOf(builder, true) }).result;

function lowerDealloc(op: DeallocOp, rewriter: Rewriter): void {
  const { memrefs, retained } = op;
  const owned = op.conditions.map((flag): Condition => {
    const constant = integerConstantOf(flag);
    return constant ? constant.value !== 0n : flag;
  });
  const isOwnedIn = (position: number, other: Buffer): Condition =>
    owned[position] !== false &&
    both(
      rewriter,
      owned[position],
      memrefs[position] === other || compareAllocations(rewriter, "eq", memrefs[position], other),
    );
  const any = (conditions: Condition[]): Condition => conditions.reduce((a, b) => either(rewriter, a, b), false);

  const spared = memrefs.map((_, position) => retained.map((other) => isOwnedIn(position, other)));
  const freed = memrefs.map((buffer, position) => {
    const isFreedEarlier = memrefs.slice(0, position).map((_, earlier) => isOwnedIn(earlier, buffer));
    return both(rewriter, owned[position], not(rewriter, any([...spared[position], ...isFreedEarlier])));
  });
  memrefs.forEach((buffer, position) => freeIf(rewriter, freed[position], buffer));
  rewriter.replaceOp(
    op,
    retained.map((_, n) => flagOf(rewriter, any(spared.map((row) => row[n])))),
  );
}

export function lowerToMemRef(root: Operation): void {
  rewriteEach(
    root,
    (op) => op.is(CloneOp) || op.is(DeallocOp),
    (op, rewriter) =>
      op.is(CloneOp) ? lowerClone(op.as(CloneOp), rewriter) : lowerDealloc(op.as(DeallocOp), rewriter),
  );
}

/** Lowers `bufferization.clone` and `bufferization.dealloc`. */
export const convertBufferizationToMemRef: PassFactory = /* @__PURE__ */ ConvertBufferizationToMemRefPass.implement(
  (root) => lowerToMemRef(root),
);
