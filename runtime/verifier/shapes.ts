import { DYNAMIC, ShapedType, type Type, VectorType } from "../core/types/index.js";

type Shape = readonly number[];

/** Whether the shapes could all be one at run time. */
export function shapesAgree(shapes: readonly Shape[]): boolean {
  if (shapes.length === 0) return true;
  if (shapes.some(({ length }) => length !== shapes[0].length)) return false;
  return shapes[0].every((_, dimension) => {
    const staticSizes = shapes.map((shape) => shape[dimension]).filter((size) => size !== DYNAMIC);
    return staticSizes.every((size) => size === staticSizes[0]);
  });
}

/** The shapes of those types that have a rank. */
export function knownShapes(types: readonly Type[]): Shape[] {
  return types.flatMap((type) => (type instanceof ShapedType && type.hasRank ? [type.shape] : []));
}

/** Whether none of the types is shaped, or all are, with shapes that could be one. */
export function haveCompatibleShapes(types: readonly Type[]): boolean {
  const allOrNone = (test: (type: Type) => boolean): boolean => types.every(test) || !types.some(test);
  return (
    allOrNone((type) => type instanceof ShapedType) &&
    allOrNone((type) => type instanceof VectorType && type.isScalable) &&
    shapesAgree(knownShapes(types))
  );
}

/** The shape that both stretch to, aligned at their last dimensions; undefined if there is none. */
export function broadcastShapes(first: Shape, second: Shape): Shape | undefined {
  const shape: number[] = [];
  for (let fromEnd = Math.max(first.length, second.length); fromEnd > 0; fromEnd--) {
    const sizes = [first.at(-fromEnd) ?? 1, second.at(-fromEnd) ?? 1].filter((size) => size !== 1);
    if (sizes.includes(DYNAMIC)) shape.push(sizes.find((size) => size > 1) ?? DYNAMIC);
    else if (sizes.length === 2 && sizes[0] !== sizes[1]) return undefined;
    else shape.push(sizes.at(0) ?? 1);
  }
  return shape;
}
