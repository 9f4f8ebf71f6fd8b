// Builds affine expressions in normal form, which is the form that gets printed. Each operator has a table of rules.

import { ceilDivide, fitsSigned, floorDivide } from "../numbers/integers.js";
import { affineConstant, type AffineExpr, type AffineOperator, rawBinary } from "./affine-expr.js";
import { applyFirstRule, type Bindings, type Rule } from "./affine-patterns.js";

export const affineAdd = (lhs: AffineExpr, rhs: AffineExpr): AffineExpr => build("add", lhs, rhs);
export const affineMul = (lhs: AffineExpr, rhs: AffineExpr): AffineExpr => build("mul", lhs, rhs);
export const affineMod = (lhs: AffineExpr, rhs: AffineExpr): AffineExpr => build("mod", lhs, rhs);
export const affineFloorDiv = (lhs: AffineExpr, rhs: AffineExpr): AffineExpr => build("floordiv", lhs, rhs);
export const affineCeilDiv = (lhs: AffineExpr, rhs: AffineExpr): AffineExpr => build("ceildiv", lhs, rhs);
export const affineNegate = (expr: AffineExpr): AffineExpr => affineMul(expr, affineConstant(-1));
export const affineSub = (lhs: AffineExpr, rhs: AffineExpr): AffineExpr => affineAdd(lhs, affineNegate(rhs));

export const AFFINE_OPERATORS: Readonly<Record<AffineOperator, typeof affineAdd>> = {
  add: affineAdd,
  mul: affineMul,
  mod: affineMod,
  floordiv: affineFloorDiv,
  ceildiv: affineCeilDiv,
};

/** Undefined if the value overflows, so that the expression stays as it is written. */
const constant = (value: bigint): AffineExpr | undefined => (fitsSigned(64, value) ? affineConstant(value) : undefined);

function withConstant(operator: AffineOperator, expr: AffineExpr, value: bigint): AffineExpr | undefined {
  const operand = constant(value);
  return operand && build(operator, expr, operand);
}

const unchanged = (): undefined => undefined;
const divides = (divisor: bigint, expr: AffineExpr): boolean => expr.knownDivisor % divisor === 0n;

/** What involves a dimension comes first, then what involves only symbols, then a constant. */
const isOutOfOrder = ({ x, y }: Bindings): boolean => x.kind === "constant" || (x.dimCount === 0 && y.dimCount > 0);

const SUM_RULES: readonly Rule[] = [
  { of: ["a", "b"], gives: ({ a, b }) => constant(a + b) },
  { of: ["x", "y"], where: isOutOfOrder, gives: ({ x, y }) => affineAdd(y, x) },
  { of: ["x", 0n], gives: ({ x }) => x },
  { of: [["add", "x", "a"], "b"], gives: ({ x, a, b }) => withConstant("add", x, a + b) },
  {
    of: [
      ["multiple", "x", "a"],
      ["multiple", "x", "b"],
    ],
    gives: ({ x, a, b }) => withConstant("mul", x, a + b),
  },
  { of: [["add", "x", "a"], "y"], gives: ({ x, y, a }) => withConstant("add", affineAdd(x, y), a) },
  // Taking away the whole multiples of a divisor leaves the remainder.
  { of: ["x", ["mul", ["mul", ["floordiv", "x", "y"], "y"], -1n]], gives: ({ x, y }) => affineMod(x, y) },
  {
    of: ["x", ["mul", ["floordiv", "x", "a"], "b"]],
    where: ({ a, b }) => a > 0n && b === -a,
    gives: ({ x, a }) => withConstant("mod", x, a),
  },
  // A multiple of a quotient may combine with the last term of a longer sum.
  {
    of: [["add", "x", "y"], "z"],
    where: ({ z }) => z.kind === "mul" && z.lhs.kind === "floordiv",
    gives({ x, y, z }) {
      const combined = applyFirstRule(SUM_RULES, y, z);
      return combined && affineAdd(x, combined);
    },
  },
];

const PRODUCT_RULES: readonly Rule[] = [
  { of: ["a", "b"], gives: ({ a, b }) => constant(a * b) },
  { of: ["x", "y"], where: ({ x, y }) => x.dimCount > 0 && y.dimCount > 0, gives: unchanged },
  { of: ["x", "y"], where: isOutOfOrder, gives: ({ x, y }) => affineMul(y, x) },
  { of: ["x", 0n], gives: () => constant(0n) },
  { of: ["x", 1n], gives: ({ x }) => x },
  { of: [["mul", "x", "a"], "b"], gives: ({ x, a, b }) => withConstant("mul", x, a * b) },
  { of: [["mul", "x", "a"], "y"], gives: ({ x, y, a }) => withConstant("mul", affineMul(x, y), a) },
];

const quotientRules = (divide: (a: bigint, b: bigint) => bigint): Rule[] => [
  { of: ["x", 0n], gives: unchanged },
  { of: ["x", 1n], gives: ({ x }) => x },
  { of: ["a", "b"], gives: ({ a, b }) => constant(divide(a, b)) },
  {
    of: [["mul", "x", "a"], "b"],
    where: ({ a, b }) => a % b === 0n,
    gives: ({ x, a, b }) => withConstant("mul", x, a / b),
  },
];

const FLOOR_OF_SUM: Rule = {
  of: [["add", "x", "y"], "b"],
  where: ({ x, y, b }) => divides(b, x) || divides(b, y),
  gives: ({ x, y, b }) => affineAdd(affineFloorDiv(x, affineConstant(b)), affineFloorDiv(y, affineConstant(b))),
};

const REMAINDER_RULES: readonly Rule[] = [
  { of: ["x", "b"], where: ({ b }) => b <= 0n, gives: unchanged },
  { of: ["a", "b"], gives: ({ a, b }) => constant(a - floorDivide(a, b) * b) },
  { of: ["x", "b"], where: ({ x, b }) => divides(b, x), gives: () => constant(0n) },
  { of: [["add", "x", "y"], "b"], where: ({ x, b }) => divides(b, x), gives: ({ y, b }) => withConstant("mod", y, b) },
  { of: [["add", "x", "y"], "b"], where: ({ y, b }) => divides(b, y), gives: ({ x, b }) => withConstant("mod", x, b) },
  {
    of: [["mod", "x", "a"], "b"],
    where: ({ a, b }) => a > 0n && a % b === 0n,
    gives: ({ x, b }) => withConstant("mod", x, b),
  },
];

const RULES: Readonly<Record<AffineOperator, readonly Rule[]>> = {
  add: SUM_RULES,
  mul: PRODUCT_RULES,
  mod: REMAINDER_RULES,
  floordiv: [...quotientRules(floorDivide), FLOOR_OF_SUM],
  ceildiv: quotientRules(ceilDivide),
};

/** Of two lone variables, a dimension comes before a symbol, and a lower position before a higher one. */
function areVariablesOutOfOrder(lhs: AffineExpr, rhs: AffineExpr): boolean {
  if (lhs.kind !== "dim" && lhs.kind !== "symbol") return false;
  return rhs.kind === lhs.kind ? rhs.position < lhs.position : rhs.kind === "dim";
}

function build(operator: AffineOperator, lhs: AffineExpr, rhs: AffineExpr): AffineExpr {
  const simplified = applyFirstRule(RULES[operator], lhs, rhs);
  if (simplified) return simplified;
  const swaps = (operator === "add" || operator === "mul") && areVariablesOutOfOrder(lhs, rhs);
  return swaps ? rawBinary(operator, rhs, lhs) : rawBinary(operator, lhs, rhs);
}
