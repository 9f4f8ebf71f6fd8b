// The rules that the .td cannot state.
import {
  DYNAMIC,
  index,
  type Operation,
  type RankedTensorType,
  type Region,
  type ShapedType,
  type Value,
} from "ods-ts";
import {
  checkMixedList,
  checkOutputShape,
  checkRegrouping,
  counted,
  equal,
  findDroppedDims,
  findOverrun,
  formatShape,
  formatTypeList,
  groupsOf,
  mayAllEqual,
  outputShapeOf,
  sliceOf,
  staticSlice,
  typesOf,
  withoutDims,
} from "ods-ts/authoring";
import { InParallelOpInterface } from "ods-ts/interfaces";
import {
  type CollapseShapeOp,
  type ConcatOp,
  type ExpandShapeOp,
  type ExtractSliceOp,
  type GatherOp,
  type PadOp,
  type ParallelInsertSliceOp,
  type ReshapeOp,
  type ScatterOp,
  YieldOp,
} from "../../../generated/dialects/tensor.js";
import { joinedShape, paddedShape, paddingOf, sidesOf, type SliceInsertionOp } from "./shapes.js";

function checkElementType(op: Operation, first: ShapedType, second: ShapedType): void {
  if (first.elementType !== second.elementType)
    throw op.error(`needs one element type, but has '${first}' and '${second}'`);
}

export function checkIndices(op: Operation, { type }: Value<ShapedType>, { length }: readonly Value[]): void {
  if (length !== type.rank) throw op.error(`needs ${counted(type.rank, "subscript")} for '${type}', but has ${length}`);
}

/** The body of a `generate` or a `pad` goes from the indices of an element to its value. */
export function checkElementBody(op: Operation, { entry }: Region, type: RankedTensorType): void {
  const taken = typesOf(entry.arguments);
  if (taken.length !== type.rank || taken.some((argument) => argument !== index)) {
    throw op.error(
      `needs a body with one index for each dimension of '${type}', but it takes ${formatTypeList(taken)}`,
    );
  }
  const given = entry.last?.tryAs(YieldOp)?.value.type;
  if (given !== type.elementType)
    throw op.error(`needs a body that yields '${type.elementType}', but it yields '${given}'`);
}

export function verifySlice(op: ExtractSliceOp | SliceInsertionOp): void {
  const { whole, part } = sidesOf(op);
  const slice = staticSlice(sliceOf(op));
  checkElementType(op.operation, whole.type, part.type);
  if (!findDroppedDims(slice.sizes, part.type.shape)) {
    throw op.operation.error(
      `has the sizes ${formatShape(slice.sizes)}, which do not give '${part.type}' even if some that are 1 are left out`,
    );
  }
  const overrun = findOverrun(whole.type.shape, slice);
  if (overrun) throw op.operation.error(overrun);
}

export function verifyParallelInsert(op: ParallelInsertSliceOp): void {
  if (!op.operation.parentOp?.is(InParallelOpInterface)) {
    throw op.operation.error(
      "must be directly inside the terminator of a parallel loop, such as 'scf.forall.in_parallel'",
    );
  }
  verifySlice(op);
}

export function verifyConcat({ operation, dim, inputs, result: { type } }: ConcatOp): void {
  if (inputs.length === 0) throw operation.error("needs at least one tensor to join");
  if (dim < 0 || dim >= type.rank) throw operation.error(`joins along dimension ${dim}, which '${type}' does not have`);
  const types = inputs.map((input) => input.type);
  for (const input of types) {
    checkElementType(operation, input, type);
    if (input.rank !== type.rank) throw operation.error(`needs one rank, but has '${input}' and '${type}'`);
  }
  const joined = joinedShape(types, Number(dim));
  const misfit = types.find(({ shape }) => !mayAllEqual(shape.with(Number(dim), DYNAMIC), joined));
  if (misfit) throw operation.error(`cannot join '${misfit}' to the others: only dimension ${dim} may differ`);
  if (!mayAllEqual(joined, type.shape))
    throw operation.error(`must give the shape ${formatShape(joined)}, but gives '${type}'`);
}

export function verifyPad(op: PadOp): void {
  const { operation, source, result } = op;
  checkElementType(operation, source.type, result.type);
  for (const side of ["low", "high"] as const) {
    const amounts = op[`static_${side}`];
    if (amounts.length !== source.type.rank) {
      throw operation.error(
        `needs ${counted(source.type.rank, `${side} amount`)} for '${source.type}', but has ${amounts.length}`,
      );
    }
    checkMixedList(operation, `${side} amount`, amounts, op[side]);
  }
  const shape = paddedShape(source.type.shape, paddingOf(op));
  // The result may know more than the operands do, but not less.
  if (
    shape.length === result.type.rank &&
    shape.every((size, dim) => size === DYNAMIC || size === result.type.shape[dim])
  )
    return;
  throw operation.error(`must give the shape ${formatShape(shape)}, but gives '${result.type}'`);
}

/** `parts` must be the type of what `indices` picks from `whole`, along `dims`. */
function checkPicked(
  op: GatherOp | ScatterOp,
  dims: readonly bigint[],
  whole: RankedTensorType,
  parts: RankedTensorType,
): void {
  const { operation, indices } = op;
  const picked = dims.map(Number);
  if (picked.length === 0 || picked.some((dim, n) => dim <= (picked[n - 1] ?? -1) || dim >= whole.rank)) {
    throw operation.error(`needs one or more dimensions of '${whole}' in rising order, but has [${dims.join(", ")}]`);
  }
  if (indices.type.shape.at(-1) !== picked.length) {
    throw operation.error(`needs indices whose last size is ${picked.length}, but has '${indices.type}'`);
  }
  const allowed = [
    whole.shape.map((size, dim) => (picked.includes(dim) ? 1 : size)),
    withoutDims(whole.shape, picked),
  ].map((rest) => whole.withShape([...indices.type.shape.slice(0, -1), ...rest]));
  if (!allowed.includes(parts))
    throw operation.error(`needs '${allowed[0]}' or '${allowed[1]}' for the parts, but has '${parts}'`);
}

export const verifyGather = (op: GatherOp): void => checkPicked(op, op.gather_dims, op.source.type, op.result.type);

export function verifyScatter(op: ScatterOp): void {
  const { operation, source, dest, result } = op;
  checkPicked(op, op.scatter_dims, dest.type, source.type);
  if (!op.unique)
    throw operation.error("must be marked 'unique', since nothing says which of two writes to one place counts");
  checkElementType(operation, dest.type, result.type);
  if (!mayAllEqual(dest.type.shape, result.type.shape))
    throw operation.error(`must give the shape of '${dest.type}', but gives '${result.type}'`);
}

function checkGroups(
  op: CollapseShapeOp | ExpandShapeOp,
  expanded: RankedTensorType,
  collapsed: RankedTensorType,
): void {
  checkElementType(op.operation, op.src.type, op.result.type);
  const groups = groupsOf(op);
  // Beside rank 0, a dynamic size is taken to be 1.
  const known =
    groups.length > 0 ? expanded : expanded.withShape(expanded.shape.map((size) => (size === DYNAMIC ? 1 : size)));
  checkRegrouping(op.operation, groups, known, collapsed);
}

export const verifyCollapseShape = (op: CollapseShapeOp): void => checkGroups(op, op.src.type, op.result.type);

export function verifyExpandShape(op: ExpandShapeOp): void {
  checkGroups(op, op.result.type, op.src.type);
  checkOutputShape(op);
  const negative = outputShapeOf(op).find((size) => typeof size !== "object" && size < 0);
  if (negative !== undefined) throw op.operation.error(`has the negative size ${negative}`);
}

export function verifyReshape({ operation, source: { type: from }, shape, result: { type: to } }: ReshapeOp): void {
  checkElementType(operation, from, to);
  if (from.hasStaticShape && to.hasStaticShape && from.elementCount !== to.elementCount) {
    throw operation.error(`cannot change the number of elements, but goes from '${from}' to '${to}'`);
  }
  if (!to.hasRank || equal(shape.type.shape, [to.rank])) return;
  throw operation.error(`needs a shape of length ${to.rank} for '${to}', but has '${shape.type}'`);
}
