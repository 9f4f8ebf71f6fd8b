// The rules for regions that work on single elements.
import {
  type Block,
  ComplexType,
  FloatType,
  i1,
  IntegerType,
  type Operation,
  RankedTensorType,
  type Type,
} from "ods-ts";
import { counted, formatTypeList, mayAllEqual, mayEqual } from "ods-ts/authoring";
import { argumentTypes, returnedTypes } from "./checks.js";
import { widthOf } from "./elementwise.js";
import { elementsAgree, isQuantized } from "./quantized-types.js";
import { haveCompatibleExtents, scalarOf } from "./sizes.js";

/** Whether two element types agree, where any two floats do. */
export const areAlike = (a: Type, b: Type): boolean =>
  elementsAgree(a, b) || (a instanceof FloatType && b instanceof FloatType);

/** Whether values of `from` may be combined in the type `to`. */
function widensTo(from: Type, to: Type): boolean {
  if (from instanceof FloatType) return to instanceof FloatType;
  const isSameKind = isQuantized(from)
    ? isQuantized(to) && from.expressedType === to.expressedType
    : [IntegerType, ComplexType].some((kind) => from instanceof kind && to instanceof kind);
  return isSameKind && widthOf(from) <= widthOf(to);
}

function tensorsIn(op: Operation, verb: string, types: readonly Type[], count: number): RankedTensorType[] {
  const tensors = types.filter((type) => type instanceof RankedTensorType);
  if (types.length !== count || tensors.length !== count)
    throw op.error(`needs a region that ${verb} ${counted(count, "tensor")}, not ${formatTypeList(types)}`);
  return tensors;
}

function isSubsequence(sizes: readonly number[], of: readonly number[]): boolean {
  let matched = 0;
  for (const size of of) if (matched < sizes.length && mayEqual(size, sizes[matched])) matched++;
  return matched === sizes.length;
}

/**
 * Checks a region that takes some totals and as many elements, and gives new totals. Its arguments may be slices whose
 * sizes are among `keptSizes`. Gives the totals' element types.
 */
export function checkReducer(
  op: Operation,
  body: Block,
  inputs: readonly RankedTensorType[],
  initial: readonly RankedTensorType[] = inputs.map(({ elementType }) => scalarOf(elementType)),
  keptSizes: readonly number[] = [],
): Type[] {
  const args = tensorsIn(op, "takes", argumentTypes(body), 2 * inputs.length);
  return tensorsIn(op, "gives", returnedTypes(body), inputs.length).map((total, n) => {
    const [before, next] = [args[n], args[inputs.length + n]];
    const isUniform =
      elementsAgree(total.elementType, before.elementType) &&
      areAlike(total.elementType, next.elementType) &&
      [before, next].every((arg) => haveCompatibleExtents(total, arg));
    if (!isUniform)
      throw op.error(`has a region that combines '${before}' and '${next}' into '${total}', which differ`);
    if (!mayAllEqual(total.shape, initial[n].shape) || !widensTo(initial[n].elementType, total.elementType))
      throw op.error(`cannot start a total of the type '${total}' with '${initial[n]}'`);
    if (!widensTo(inputs[n].elementType, next.elementType) || !isSubsequence(next.shape, keptSizes))
      throw op.error(`cannot pass a part of '${inputs[n]}' to its region as '${next}'`);
    return total.elementType;
  });
}

/** The region takes tensors of rank 0 with these elements. */
export function checkTakesScalars(
  op: Operation,
  body: Block,
  elements: readonly Type[],
  agree: (a: Type, b: Type) => boolean = (a, b) => a === b,
): void {
  const args = tensorsIn(op, "takes", argumentTypes(body), elements.length);
  if (args.some(({ rank, elementType }, n) => rank > 0 || !agree(elementType, elements[n])))
    throw op.error(`needs a region that takes ${formatTypeList(elements.map(scalarOf))}, not ${formatTypeList(args)}`);
}

export function checkGivesBoolean(op: Operation, body: Block): void {
  const [result] = tensorsIn(op, "gives", returnedTypes(body), 1);
  if (result.rank > 0 || result.elementType !== i1)
    throw op.error(`needs a region that gives 'tensor<i1>', not '${result}'`);
}

export function scalarGivenBy(op: Operation, body: Block): Type {
  const [result] = tensorsIn(op, "gives", returnedTypes(body), 1);
  if (result.rank > 0) throw op.error(`needs a region that gives a tensor of rank 0, not '${result}'`);
  return result.elementType;
}
