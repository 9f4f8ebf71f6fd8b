// `softmax` and the Winograd transforms, which each stand for several structured ops.
import { BaseMemRefType, DYNAMIC, OperandRange, type OpView, type ShapedType, type Value } from "ods-ts";
import { formatShape, mayAllEqual } from "ods-ts/authoring";
import type {
  LinalgHooks,
  WinogradConv2DFmr,
  WinogradFilterTransformOp,
  WinogradInputTransformOp,
  WinogradOutputTransformOp,
} from "../../../generated/dialects/linalg.js";
import { skipMemRefCasts } from "./casts.js";

function expectOutput({ operation }: OpView, output: Value<ShapedType>, shape: readonly number[]): void {
  if (output.type.hasRank && mayAllEqual(output.type.shape, shape)) return;
  throw operation.error(`needs an output of the shape ${formatShape(shape)}, but has '${output.type}'`);
}

export const softmaxHooks: LinalgHooks["SoftmaxOp"] = {
  fold: skipMemRefCasts,
  getDpsInitsMutable: (op) => OperandRange.of(op, "output"),
  getEffects({ input, output }, effects) {
    if (input.type instanceof BaseMemRefType) effects.push({ kind: "read", value: input });
    if (output.type instanceof BaseMemRefType)
      effects.push({ kind: "read", value: output }, { kind: "write", value: output });
  },
  verify(op) {
    const { operation, input, output, dimension } = op;
    if (!input.type.hasRank || dimension < 0n || dimension >= input.type.rank) {
      throw operation.error(`works along dimension ${dimension}, which '${input.type}' does not have`);
    }
    expectOutput(op, output, input.type.shape);
  },
};

/** The sides of a tile of the output, of the filter, and of a tile of the input. */
export function winogradSizes(fmr: WinogradConv2DFmr): { m: number; r: number; alpha: number } {
  const [m, r] = fmr.split("_").slice(1).map(Number);
  return { m, r, alpha: m + r - 1 };
}

type WinogradOp = WinogradFilterTransformOp | WinogradInputTransformOp | WinogradOutputTransformOp;
const getDpsInitsMutable = (op: WinogradOp): OperandRange => OperandRange.of(op, "output");

export const winogradFilterHooks: LinalgHooks["WinogradFilterTransformOp"] = {
  getDpsInitsMutable,
  verify(op) {
    const { r, alpha } = winogradSizes(op.fmr);
    const [filters, height, width, channels] = op.filter.type.shape;
    const sides = [height, width];
    if (!sides.includes(r) || sides.some((side) => side !== r && side !== 1)) {
      throw op.operation.error(`needs a filter of ${r} by ${r}, ${r} by 1 or 1 by ${r}, but has '${op.filter.type}'`);
    }
    expectOutput(op, op.output, [...sides.map((side) => (side === r ? alpha : 1)), channels, filters]);
  },
};

export const winogradInputHooks: LinalgHooks["WinogradInputTransformOp"] = {
  getDpsInitsMutable,
  verify(op) {
    const { m, r, alpha } = winogradSizes(op.fmr);
    const [batch, height, width, channels] = op.input.type.shape;
    const [rows, columns] = [height, width].map((size, axis) => {
      if (size === DYNAMIC) return { side: alpha, count: DYNAMIC };
      if (op.output.type.shape[axis] === 1) return { side: 1, count: size };
      return { side: alpha, count: Math.trunc((size - r + 1) / m) };
    });
    expectOutput(op, op.output, [rows.side, columns.side, rows.count, columns.count, batch, channels]);
  },
};

export const winogradOutputHooks: LinalgHooks["WinogradOutputTransformOp"] = {
  getDpsInitsMutable,
  verify(op) {
    const { m, alpha } = winogradSizes(op.fmr);
    const shape: readonly number[] = op.value.type.shape;
    const sizes = [0, 1].map((axis) => {
      const [side, count] = [shape[axis], shape[axis + 2]];
      if (side === DYNAMIC || count === DYNAMIC) return DYNAMIC;
      if (side === 1 || side === alpha) return side === 1 ? count : count * m;
      throw op.operation.error(`needs tiles whose sides are ${alpha} or 1, but has '${op.value.type}'`);
    });
    expectOutput(op, op.output, [shape[4], ...sizes, shape[5]]);
  },
};
