// What a condition or a transformer tells the compiler.
import { ANY_SHAPE, type Shape } from "../core/value-type.js";
import { type Expression, withoutCasts } from "./expression.js";
import { builtin } from "./nodes.js";
import { includes, intersection, lineage, membersOf, union } from "./shapes.js";

/** The field whose type is the class's type argument, and the bound of that argument. */
const INNER: ReadonlyMap<string, readonly [field: string, bound: Shape]> = new Map([
  ["ShapedType", ["elementType", ANY_SHAPE]],
  ["ComplexType", ["elementType", ANY_SHAPE]],
  ["TypeAttr", ["value", ANY_SHAPE]],
  ["ElementsAttr", ["type", builtin("ShapedType")]],
  ["IntegerAttr", ["type", union([builtin("IntegerType"), builtin("IndexType")])]],
  ["FloatAttr", ["type", builtin("FloatType")]],
]);

/** Such as "self.elementType". */
export function pathOf(expression: Expression): string | undefined {
  const node = withoutCasts(expression);
  if (node.kind === "binding") return node.name;
  const owner = node.kind === "field" ? pathOf(node.operands[0]) : undefined;
  return node.kind === "field" && owner !== undefined ? `${owner}.${node.name}` : undefined;
}

/** A shape that the value at `path` has whenever `test` holds. */
export function shapeImpliedBy(test: Expression, path = "self"): Shape {
  switch (test.kind) {
    case "is":
      return pathOf(test.operands[0]) === path ? test.shape : ANY_SHAPE;
    case "call":
      return test.implies && pathOf(test.operands[0]) === path ? test.implies : ANY_SHAPE;
    case "equal": {
      const [a, b] = test.operands;
      const other = pathOf(a) === path ? b : pathOf(b) === path ? a : undefined;
      return other && "shape" in other.type ? other.type.shape : ANY_SHAPE;
    }
    case "or":
      return union(test.operands.map((operand) => shapeImpliedBy(operand, path)));
    case "and": {
      const outer = test.operands.map((operand) => shapeImpliedBy(operand, path)).reduce(intersection);
      return union(membersOf(outer).map((member) => withInner(member, test, path)));
    }
    default:
      return ANY_SHAPE;
  }
}

function withInner(shape: Shape, test: Expression, path: string): Shape {
  if (shape.kind !== "builtin") return shape;
  const inner = lineage(shape.name)
    .map((name) => INNER.get(name))
    .find(Boolean);
  if (!inner) return shape;
  const [known] = shape.arguments;
  const [field, bound] = inner;
  const innerPath = `${path}.${field}`;
  const stated = intersection(typeof known === "object" ? known : ANY_SHAPE, shapeImpliedBy(test, innerPath));
  // The type of an elements attribute is shaped, though no test says so, and a test may go on to its element type.
  const start = stated.kind === "any" ? bound : stated;
  const refined = field === "type" ? withInner(start, test, innerPath) : start;
  const argument = refined === bound ? stated : refined;
  return argument.kind !== "any" && includes(bound, argument) ? builtin(shape.name, argument) : shape;
}

export type Transform = { readonly kind: "element" } | { readonly kind: "withElement"; readonly element: Shape };

/** Recognises the element type of `$_self`, and `$_self` with another element type. */
export function describeTransform(expression: Expression): Transform | undefined {
  const node = withoutCasts(expression);
  if (pathOf(node) === "self.elementType") {
    const owner = node.kind === "field" ? node.operands[0].type : undefined;
    return owner?.kind === "type" && includes(builtin("ShapedType"), owner.shape) ? { kind: "element" } : undefined;
  }
  if (node.kind !== "call" || node.operands.length === 0 || pathOf(node.operands[0]) !== "self") return undefined;
  if (node.name === "elementTypeOrSelf") return { kind: "element" };
  const element = node.name === "withElementType" ? node.operands[1].type : undefined;
  return element?.kind === "type" ? { kind: "withElement", element: element.shape } : undefined;
}
