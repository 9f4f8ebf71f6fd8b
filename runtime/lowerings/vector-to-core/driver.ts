// Rewrites each vector op into ops of the core, which no rule rewrites again.
import {
  InvalidIRError,
  isTriviallyDead,
  type OpClass,
  type Operation,
  type OpView,
  Rewriter,
  type Value,
  VectorType,
} from "ods-ts";
import { findOps } from "ods-ts/authoring";
import * as vector from "ods-ts/dialects/vector";
import { BufferPool } from "./buffer-pool.js";
import { isLarge, type Site } from "./emitter.js";
import { isLargeElementwise, lowerElementwise, lowerLargeBitCast } from "./large.js";
import { MAX_FULLY_UNROLLED_ELEMENTS, MAX_UNROLLED_ELEMENTS } from "./limits.js";
import { applyMask, lowerConstantMask, lowerCreateMask, lowerStep } from "./masks.js";
import * as moves from "./moves.js";
import { lowerPrint } from "./printing.js";
import * as reductions from "./reductions.js";
import * as scattered from "./scattered.js";
import * as transfers from "./transfers.js";
import { bypassTypeCast } from "./type-casts.js";

/** Gives the values that replace the op's results. Gives undefined, with nothing built, to leave the op as it is. */
type Lowering<Op> = (op: Op, site: Site, mask: Value | undefined) => readonly Value[] | undefined;

type Rule = readonly [name: string, lower: Lowering<Operation>];

const rule = <Op extends OpView>(kind: OpClass<Op>, lower: Lowering<Op>): Rule => [
  kind.operationName,
  (op, site, mask) => lower(op.as(kind), site, mask),
];

const TRANSFERS_AND_PRINTING: readonly Rule[] = [
  rule(vector.TransferReadOp, transfers.lowerTransferRead),
  rule(vector.TransferWriteOp, transfers.lowerTransferWrite),
  rule(vector.PrintOp, lowerPrint),
];

const ALL_RULES: readonly Rule[] = [
  ...TRANSFERS_AND_PRINTING,
  rule(vector.LoadOp, transfers.lowerLoad),
  rule(vector.StoreOp, transfers.lowerStore),
  rule(vector.MaskedLoadOp, transfers.lowerMaskedLoad),
  rule(vector.MaskedStoreOp, transfers.lowerMaskedStore),
  rule(vector.GatherOp, scattered.lowerGather),
  rule(vector.ScatterOp, scattered.lowerScatter),
  rule(vector.ExpandLoadOp, scattered.lowerExpandLoad),
  rule(vector.CompressStoreOp, scattered.lowerCompressStore),
  rule(vector.ReductionOp, reductions.lowerReduction),
  rule(vector.MultiDimReductionOp, reductions.lowerMultiReduction),
  rule(vector.ContractionOp, reductions.lowerContraction),
  rule(vector.OuterProductOp, reductions.lowerOuterProduct),
  rule(vector.ScanOp, reductions.lowerScan),
  rule(vector.CreateMaskOp, lowerCreateMask),
  rule(vector.ConstantMaskOp, lowerConstantMask),
  rule(vector.StepOp, lowerStep),
  rule(vector.BroadcastOp, moves.lowerBroadcast),
  rule(vector.ShapeCastOp, moves.lowerShapeCast),
  rule(vector.BitCastOp, lowerLargeBitCast),
  rule(vector.ExtractOp, moves.lowerExtract),
  rule(vector.InsertOp, moves.lowerInsert),
  rule(vector.ShuffleOp, moves.lowerShuffle),
  rule(vector.TransposeOp, moves.lowerMove),
  rule(vector.InterleaveOp, moves.lowerMove),
  rule(vector.DeinterleaveOp, moves.lowerMove),
  rule(vector.ExtractStridedSliceOp, moves.lowerMove),
  rule(vector.InsertStridedSliceOp, moves.lowerMove),
];

export interface CoreOptions {
  /** Leaves every op but transfers and `vector.print`. */
  readonly onlyTransfers?: boolean;
  readonly fullUnroll?: boolean;
  /** Lets every reduction of floats change their order. */
  readonly reassociate?: boolean;
  /** Leaves the ops of the core however large their vectors are, as a second run must. */
  readonly keepsLargeOps?: boolean;
}

const hasScalableVectors = ({ operands, results }: Operation): boolean =>
  [...operands, ...results].some(({ type }) => type instanceof VectorType && type.isScalable);

/** Removes each `vector.mask` that the op inside can do without. False if there was none. */
export function applyMasks(root: Operation, rewriter: Rewriter = new Rewriter(root.context)): boolean {
  return root
    .findAll(vector.MaskOp)
    .map((op) => applyMask(op, rewriter))
    .includes(true);
}

/** Leaves alone the ops on tensors and on scalable vectors. False if nothing changed. */
export function lowerToCore(
  root: Operation,
  { onlyTransfers, fullUnroll, reassociate = false, keepsLargeOps = false }: CoreOptions = {},
): boolean {
  const rules = new Map(onlyTransfers ? TRANSFERS_AND_PRINTING : ALL_RULES);
  const ruleFor = (op: Operation): Lowering<Operation> | undefined =>
    rules.get(op.name) ?? (!onlyTransfers && !keepsLargeOps && isLargeElementwise(op) ? lowerElementwise : undefined);
  /** The ops that may be left without a use. */
  const suspects: Operation[] = [];
  const b = new Rewriter(root.context, [{ opInserted: (op) => suspects.push(op) }]);
  const shared = {
    b,
    keepsLargeOps,
    maxUnrolled: fullUnroll ? MAX_FULLY_UNROLLED_ELEMENTS : MAX_UNROLLED_ELEMENTS,
    reassociate,
  };
  let changed = applyMasks(root, b);

  function lower(op: Operation, buffers: BufferPool): void {
    const mask = op.parentOp?.tryAs(vector.MaskOp);
    const replaced = mask?.operation ?? op;
    b.setInsertionPoint(replaced);
    b.location = op.location;
    for (const operand of op.operands) if (operand.definingOp && isLarge(operand)) suspects.push(operand.definingOp);
    try {
      const values = ruleFor(op)?.(op, { ...shared, op: replaced, buffers }, mask?.mask);
      if (values) b.replaceOp(replaced, values);
      changed ||= values !== undefined;
    } catch (error) {
      throw error instanceof InvalidIRError ? op.error(`cannot be lowered: ${error.message}`) : error;
    }
  }

  const found = findOps(root, (op) => op !== root && ruleFor(op) !== undefined && !hasScalableVectors(op));
  const pool = new BufferPool(b);
  for (const op of found) lower(op, pool);
  const casts = onlyTransfers ? [] : root.findAll(vector.TypeCastOp);
  // These ops come out of turn, so they cannot take over the buffers of others.
  for (const op of casts.flatMap((cast) => bypassTypeCast(cast, b))) lower(op, new BufferPool(b));
  // Above all, this drops the load of a large result whose users all read its buffer.
  for (const op of suspects.reverse()) if (op.block && op.regions.length === 0 && isTriviallyDead(op)) b.eraseOp(op);
  return changed || casts.length > 0;
}
