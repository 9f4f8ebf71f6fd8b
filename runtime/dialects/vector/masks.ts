// The ops that make masks and apply them.
import {
  constantOf,
  DenseElementsAttr,
  integerConstantOf,
  type Operation,
  type OpView,
  type RewritePattern,
  type Rewriter,
  type Value,
  VectorType,
} from "ods-ts";
import { equal, patternsOn } from "ods-ts/authoring";
import { MaskableOpInterface } from "ods-ts/interfaces";
import { SelectOp } from "ods-ts/dialects/arith";
import { ConstantMaskOp, CreateMaskOp, MaskOp, YieldOp } from "../../../generated/dialects/vector.js";
import { requireCount, requireResults, requireType } from "./rules.js";

/** A mask without dimensions is described like one of one element. */
const cornerShapeOf = ({ shape }: VectorType): readonly number[] => (shape.length > 0 ? shape : [1]);

export function verifyCreateMask(op: CreateMaskOp): void {
  const { type } = op.result;
  requireCount(op, op.operands, cornerShapeOf(type).length, "size", `to describe '${type}'`);
}

export function verifyConstantMask(op: ConstantMaskOp): void {
  const { operation, mask_dim_sizes: sizes } = op;
  const { type } = op.result;
  const shape = cornerShapeOf(type);
  requireCount(op, sizes, shape.length, "size", `to describe '${type}'`);
  sizes.map(Number).forEach((size, dim) => {
    if (size < 0 || size > shape[dim]) throw operation.error(`needs size #${dim} to be from 0 to ${shape[dim]}`);
    if (type.scalableDims[dim] && size % shape[dim] !== 0) {
      throw operation.error(`must take scalable dimension ${dim} whole or not at all`);
    }
  });
  if (sizes.includes(0n) && sizes.some(Boolean)) throw operation.error("needs every size to be 0 if one is");
}

/** The value of every element of a mask, if they are known to be all the same. */
export function uniformValueOf(mask: Value): boolean | undefined {
  const corner = mask.definingOp?.tryAs(ConstantMaskOp);
  if (corner) {
    if (corner.mask_dim_sizes.includes(0n)) return false;
    return equal(corner.mask_dim_sizes.map(Number), cornerShapeOf(corner.result.type)) ? true : undefined;
  }
  const splat = integerConstantOf(constantOf(mask));
  return splat && splat.value !== 0n;
}

export function foldConstantMask({ result }: ConstantMaskOp): DenseElementsAttr | undefined {
  const value = uniformValueOf(result);
  return value === undefined ? undefined : DenseElementsAttr.splat(result.type, value);
}

export const createMaskPatterns: RewritePattern[] = patternsOn(CreateMaskOp, (op, rewriter) => {
  const { type } = op.result;
  const shape = cornerShapeOf(type);
  const constants = op.operands.map((size) => integerConstantOf(size)?.value);
  const isEmpty = constants.some((size) => size !== undefined && size <= 0n);
  if (!isEmpty && (type.isScalable || constants.includes(undefined))) return false;
  const sizes = shape.map((most, dim) => (isEmpty ? 0 : Math.min(most, Number(constants[dim]))));
  rewriter.replaceOp(op, ConstantMaskOp.create(rewriter, { mask_dim_sizes: sizes, result: type }));
  return true;
});

/** The op that a `vector.mask` applies to, if it has one. */
export function maskedOpOf({ maskRegion: { entry } }: MaskOp): Operation | undefined {
  return entry.first === entry.last ? undefined : entry.first;
}

/** The `vector.mask` that applies to an op. A rewrite must leave exactly one maskable op in it. */
export const maskAround = ({ operation }: OpView): MaskOp | undefined => operation.parentOp?.tryAs(MaskOp);

function verifyMaskedOp(op: MaskOp, inner: Operation, yielded: readonly Value[]): void {
  const { operation, mask, passthru } = op;
  const maskable = inner.tryAs(MaskableOpInterface);
  if (!maskable) throw operation.error(`cannot put a mask on '${inner.name}'`);
  if (!equal(yielded, inner.results)) throw operation.error(`must yield the results of '${inner.name}'`);
  if (yielded.filter(({ type }) => type instanceof VectorType).length > 1) {
    throw operation.error("can give at most one vector");
  }
  requireType(op, "a mask", mask.type, maskable.getExpectedMaskType());
  if (passthru && !maskable.supportsPassthru()) throw operation.error(`takes no passthru value for '${inner.name}'`);
}

export function verifyMask(op: MaskOp): void {
  const { operation, passthru, results } = op;
  const terminator = op.maskRegion.entry.last?.tryAs(YieldOp);
  if (!terminator) throw operation.error("must end in 'vector.yield'");
  const inner = maskedOpOf(op);
  if (inner && inner.next !== terminator.operation) throw operation.error("can hold only one op");
  requireResults(
    op,
    terminator.operands.map(({ type }) => type),
  );
  if (inner) verifyMaskedOp(op, inner, terminator.operands);
  if (!passthru) return;
  if (results.length !== 1) throw operation.error("needs exactly one result to go with a passthru value");
  requireType(op, "a passthru value", passthru.type, results[0].type);
}

/** Replaces a `vector.mask` that holds no op, or all of whose lanes are on. */
export function removeIdleMask(op: MaskOp, rewriter: Rewriter): boolean {
  const { mask, passthru, maskRegion } = op;
  const inner = maskedOpOf(op);
  const values = maskRegion.entry.last?.operands ?? [];
  if (uniformValueOf(mask) === true || (!inner && !passthru)) {
    if (inner) rewriter.moveOpBefore(inner, op);
    rewriter.replaceOp(op, values);
    return true;
  }
  if (inner || !passthru?.is(VectorType) || passthru.type.withElementType(mask.type.elementType) !== mask.type)
    return false;
  rewriter.replaceOp(op, SelectOp.create(rewriter, { condition: mask, true_value: values[0], false_value: passthru }));
  return true;
}
