// Shapes as sets: inclusion, intersection and union.
import { ANY_SHAPE, type Shape, type ShapeArgument } from "../core/value-type.js";

const PARENTS: ReadonlyMap<string, string> = new Map([
  ["VectorType", "ShapedType"],
  ["TensorType", "ShapedType"],
  ["BaseMemRefType", "ShapedType"],
  ["RankedTensorType", "TensorType"],
  ["UnrankedTensorType", "TensorType"],
  ["MemRefType", "BaseMemRefType"],
  ["UnrankedMemRefType", "BaseMemRefType"],
  ["IntegerAttr", "TypedAttr"],
  ["FloatAttr", "TypedAttr"],
  ["StringAttr", "TypedAttr"],
  ["OpaqueAttr", "TypedAttr"],
  ["ElementsAttr", "TypedAttr"],
  ["DenseElementsAttr", "ElementsAttr"],
  ["SparseElementsAttr", "ElementsAttr"],
  ["DenseResourceElementsAttr", "ElementsAttr"],
]);

/** The builtin classes that a dialect's own types and attributes may join. */
export const OPEN_CLASSES: ReadonlySet<string> = new Set([
  "FloatType",
  "ShapedType",
  "TypedAttr",
  "ElementsAttr",
  "LocationAttr",
]);

/** The class and then its ancestors. */
export function lineage(name: string): string[] {
  const parent = PARENTS.get(name);
  return parent === undefined ? [name] : [name, ...lineage(parent)];
}

export const membersOf = (shape: Shape): readonly Shape[] => (shape.kind === "union" ? shape.members : [shape]);

const asShape = (argument: ShapeArgument): Shape | undefined => (typeof argument === "object" ? argument : undefined);

/** Whether all that has the shape `inner` has the shape `outer`. */
export function includes(outer: Shape, inner: Shape): boolean {
  if (outer.kind === "any") return true;
  if (inner.kind === "union") return inner.members.every((member) => includes(outer, member));
  if (outer.kind === "union") return outer.members.some((member) => includes(member, inner));
  if (outer.kind === "definition") return inner.kind === "definition" && inner.definition === outer.definition;
  if (inner.kind !== "builtin" || !lineage(inner.name).includes(outer.name)) return false;
  return outer.arguments.every((wanted, index) => {
    const given = inner.arguments[index];
    return typeof wanted === "object"
      ? includes(wanted, asShape(given) ?? ANY_SHAPE)
      : wanted === undefined || wanted === given;
  });
}

export function union(shapes: readonly Shape[]): Shape {
  let members: Shape[] = [];
  for (const shape of shapes.flatMap(membersOf)) {
    if (members.some((member) => includes(member, shape))) continue;
    members = [...members.filter((member) => !includes(shape, member)), shape];
  }
  return members.length === 1 ? members[0] : { kind: "union", members };
}

/** Admits at least all that has both shapes. */
export function intersection(a: Shape, b: Shape): Shape {
  if (includes(a, b)) return b;
  if (includes(b, a)) return a;
  return union(membersOf(a).flatMap((first) => membersOf(b).flatMap((second) => overlap(first, second) ?? [])));
}

function overlap(a: Shape, b: Shape): Shape | undefined {
  if (a.kind === "definition")
    return includes(a, b) || (b.kind === "builtin" && OPEN_CLASSES.has(b.name)) ? a : undefined;
  if (b.kind === "definition") return overlap(b, a);
  if (a.kind !== "builtin" || b.kind !== "builtin") return a;
  if (!lineage(a.name).includes(b.name)) return lineage(b.name).includes(a.name) ? overlap(b, a) : undefined;
  const merged: ShapeArgument[] = [];
  for (let index = 0; index < Math.max(a.arguments.length, b.arguments.length); index++) {
    const [first, second] = [a.arguments[index], b.arguments[index]];
    if (typeof first === "object" && typeof second === "object") merged.push(intersection(first, second));
    // An ancestor's argument may be outside the bound of the subclass's.
    else if (first === undefined)
      merged.push(a.name === b.name || lineage(a.name).includes("ShapedType") ? second : undefined);
    else if (second === undefined || first === second) merged.push(first);
    else return undefined;
  }
  return { ...a, arguments: merged };
}
