// Turns an element-wise op on tensors, of any dialect, into a `linalg.generic` around the same op on scalars.
import { constantOf, DYNAMIC, type Operation, RankedTensorType, type Rewriter, ShapedType, type Value } from "ods-ts";
import { buildOpLike } from "ods-ts/authoring";
import { buildGeneric } from "ods-ts/dialects/linalg";
import { buildDim, EmptyOp } from "ods-ts/dialects/tensor";

type Tensor = Value<RankedTensorType>;

const isTensor = (value: Value): value is Tensor => value.type instanceof RankedTensorType;

export const isElementwiseOnTensors = (op: Operation): boolean =>
  op.hasTrait("Scalarizable") &&
  op.hasTrait("Tensorizable") &&
  op.regions.length === 0 &&
  op.results.length > 0 &&
  op.results.every(isTensor) &&
  op.operands.some(isTensor) &&
  op.operands.every((operand) => isTensor(operand) || !(operand.type instanceof ShapedType));

export function lowerElementwise(rewriter: Rewriter, op: Operation): void {
  const inputs = op.operands;
  const tensors = inputs.filter(isTensor);
  const types = op.results.map((result) => result.as(RankedTensorType).type);
  const outputs = types.map((type, position): Tensor => {
    // Bufferization can then update an operand in place, if nothing reads it later.
    const reusable = position === 0 && tensors.find((tensor) => tensor.type === type && !constantOf(tensor));
    if (reusable) return reusable;
    const dynamicSizes = type.shape.flatMap((size, dim) =>
      size === DYNAMIC ? [buildDim(rewriter, tensors[0], dim)] : [],
    );
    return EmptyOp.create(rewriter, { dynamicSizes, result: type }).result;
  });
  const elementTypes = types.map(({ elementType }) => elementType);
  const results = buildGeneric(
    rewriter,
    { inputs, outputs },
    (_, ...elements) => buildOpLike(rewriter, op, elementTypes, elements.slice(0, inputs.length)).results,
  );
  rewriter.replaceOp(op, results);
}
