// What an op's traits say of which of its values agree in type, shape, rank or element type.
import { type Expression, withoutConversions } from "../cpp/index.js";
import type { Agreement, Constraint, OpModel, Subscript, ValueGroup } from "./op-model.js";

const NATIVE_TRAITS: readonly (readonly [name: string, on: Agreement["on"], hasResults: boolean])[] = [
  ["SameTypeOperands", "type", false],
  // In spite of its name, it lets one type say more of its shape than another.
  ["SameOperandsAndResultType", "shape", true],
  ["SameOperandsAndResultType", "elementType", true],
  ["SameOperandsShape", "shape", false],
  ["SameOperandsAndResultShape", "shape", true],
  ["Elementwise", "elementwise", true],
  ["SameOperandsAndResultRank", "rank", true],
  ["SameOperandsElementType", "elementType", false],
  ["SameOperandsAndResultElementType", "elementType", true],
];

/** One side of an equality, such as the rank of an operand. "length" is the number of values in a group. */
interface Measure {
  readonly on: Agreement["on"] | "length";
  readonly of: ValueGroup;
}

/** Predicates are read as they were translated, so one that is written by hand counts as `AllShapesMatch` does. */
export function agreementsOf(op: OpModel): Agreement[] {
  const traits = [...op.traits.names, ...op.traits.resembled];
  const native = NATIVE_TRAITS.filter(([name]) => traits.includes(name)).map(([, on, hasResults]) => ({
    on,
    members: [...op.operands, ...(hasResults ? op.results : [])],
  }));
  let stated: Agreement[] = [];
  for (const [a, b] of equalMeasures(op, op.traits.checks)) {
    const { on } = a;
    if (on !== b.on || on === "length") continue;
    // Equalities that share a member make one group.
    const joined = stated.filter((each) => each.on === on && each.members.some((it) => it === a.of || it === b.of));
    const members = [...new Set([...joined.flatMap((each) => each.members), a.of, b.of])];
    stated = [...stated.filter((each) => !joined.includes(each)), { on, members }];
  }
  return [...native, ...stated];
}

export function subscriptsOf(op: OpModel, checks = op.traits.checks): Subscript[] {
  return equalMeasures(op, checks).flatMap(([a, b]) => {
    const [count, rank] = a.on === "length" ? [a, b] : [b, a];
    const isList = count.of.kind === "operand" && count.of.arity === "variadic" && !count.of.innerSizes;
    return count.on === "length" && isList && rank.on === "rank" ? { indices: count.of, shaped: rank.of } : [];
  });
}

/** The parts of a test that must all hold. */
function conjuncts(test: Expression): Expression[] {
  return test.kind === "and" || test.kind === "guard" ? test.operands.flatMap(conjuncts) : [test];
}

function equalMeasures(op: OpModel, checks: readonly Constraint[]): [Measure, Measure][] {
  return checks
    .flatMap(({ test }) => conjuncts(test))
    .flatMap((test): [Measure, Measure][] => {
      if (test.kind !== "equal") return [];
      const [a, b] = test.operands.map((side) => measureIn(side, op));
      return a && b ? [[a, b]] : [];
    });
}

function measureIn(expression: Expression, op: OpModel): Measure | undefined {
  const node = withoutConversions(expression);
  if (node.kind !== "field" && node.kind !== "call") return undefined;
  const on = node.kind === "call" && node.name === "elementTypeOrSelf" ? "elementType" : node.name;
  if (on !== "shape" && on !== "rank" && on !== "elementType" && on !== "length") return undefined;
  const owner = withoutConversions(node.operands[0]);
  const isType = owner.kind === "field" && owner.name === "type";
  // The element type of a complex number is not what the compiler's check means by that.
  const { type } = node.operands[0];
  if (type.kind === "type" && type.shape.kind === "builtin" && type.shape.name === "ComplexType") return undefined;
  const group = groupIn(on === "length" ? owner : isType ? owner.operands[0] : undefined, op);
  return group && { on, of: group };
}

function groupIn(expression: Expression | undefined, op: OpModel): ValueGroup | undefined {
  const node = expression && withoutConversions(expression);
  if (node?.kind !== "opMember" || node.operands[0].kind !== "binding") return undefined;
  return [...op.operands, ...op.results].find((group) => group === node.member);
}
