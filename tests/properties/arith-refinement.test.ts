// Canonicalizes every small expression over narrow integers, and runs it before and after on every input.
import { expect } from "chai";
import { floatFromInteger } from "../../runtime/core/numbers/float-arithmetic.js";
import { FLOAT_FORMATS } from "../../runtime/core/numbers/float-formats.js";
import { floatToNumber, infinityBits, largestFiniteBits } from "../../runtime/core/numbers/floats.js";
import * as ops from "../../runtime/dialects/arith/index.js";
import { canonicalizationPatterns } from "../../runtime/dialects/arith/patterns.js";
import { func, FuncOp, ReturnOp } from "../../runtime/dialects/func/index.js";
import { PoisonOp, ub } from "../../runtime/dialects/ub/index.js";
import * as ods from "../../runtime/index.js";
import { type Outcome, refines, termOf, widthOf } from "../support/arith-terms.js";

const context = new ods.Context([ops.arith, func, ub]);
const [i1, i2, i3, i4] = [1, 2, 3, 4].map((width) => ods.IntegerType.get(width));
const { index } = ods;

/** Builds a value, or several, from the arguments of a function. */
type Expression = (builder: ods.Builder, args: readonly ods.Value[]) => ods.Value | readonly ods.Value[];

const [x, y, z] = [0, 1, 2].map(
  (position): Expression =>
    (_, args) =>
      args[position],
);
const upTo = (count: number): bigint[] => Array.from({ length: count }, (_, n) => BigInt(n));
const constant =
  (type, bits): Expression =>
  (builder) =>
    ops.buildConstant(builder, type, bits);
const poison =
  (type): Expression =>
  (builder) =>
    PoisonOp.create(builder, { result: type }).result;
const constantsOf = (type): Expression[] => upTo(2 ** type.width).map((bits) => constant(type, bits));

const binary =
  (opClass, extra = {}, pick = (results) => results) =>
  (lhs, rhs): Expression =>
  (builder, args) =>
    pick(opClass.create(builder, { lhs: lhs(builder, args), rhs: rhs(builder, args), ...extra }).operation.results);
const first = (results) => results[0];
const second = (results) => results[1];
const cast =
  (opClass, out, extra = {}) =>
  (input): Expression =>
  (builder, args) =>
    opClass.create(builder, { in: input(builder, args), out, ...extra }).out;
const select =
  (...operands): Expression =>
  (builder, args) => {
    const [condition, true_value, false_value] = operands.map((operand) => operand(builder, args));
    return ops.SelectOp.create(builder, { condition, true_value, false_value }).result;
  };

const FLAG_SETS = [[], ["nsw"], ["nuw"], ["nsw", "nuw"]];
const named = (names: string) => names.split(" ").map((name) => ops[`${name}Op`]);
const withFlags = (names, sets = FLAG_SETS) =>
  named(names).flatMap((opClass) => sets.map((overflowFlags) => binary(opClass, { overflowFlags }, first)));
const plain = (names, extra = {}) => named(names).map((opClass) => binary(opClass, extra, first));

const INEXACT = "DivSI DivUI ShRSI ShRUI";
const UNFLAGGED = [
  ...plain(`AddI SubI MulI ShLI ${INEXACT} CeilDivSI CeilDivUI FloorDivSI RemSI RemUI`),
  ...plain("MaxSI MaxUI MinSI MinUI AndI OrI XOrI"),
];
const ARITHMETIC = [
  ...UNFLAGGED,
  ...withFlags("AddI SubI MulI ShLI", FLAG_SETS.slice(1)),
  ...plain(INEXACT, { isExact: true }),
];
const COMPARISONS = Object.keys(ops.OPPOSITE_PREDICATE).map((predicate) => binary(ops.CmpIOp, { predicate }, first));
const EXTENDED = [undefined, first, second].flatMap((pick) => [
  binary(ops.AddUIExtendedOp, { overflow: i1 }, pick),
  ...named("MulSIExtended MulUIExtended").map((opClass) => binary(opClass, {}, pick)),
]);

/** The type of each cast from `type`, with the cast. */
function castsFrom(type) {
  if (type === index)
    return [i1, i2, i3].flatMap((to) => named("IndexCast IndexCastUI").map((op) => [to, cast(op, to)]));
  return [i1, i2, i3, i4, index].flatMap((to) => {
    if (to === type) return [[to, cast(ops.BitcastOp, to)]];
    if (to.width < type.width) return FLAG_SETS.map((overflowFlags) => [to, cast(ops.TruncIOp, to, { overflowFlags })]);
    return named(to === index ? "IndexCast IndexCastUI" : "ExtSI ExtUI").map((op) => [to, cast(op, to)]);
  });
}

function* combinations(...lists) {
  if (lists.length === 0) yield [];
  else for (const rest of combinations(...lists.slice(1))) for (const item of lists[0]) yield [item, ...rest];
}

/** Each op on each pair of operands. */
const applied = (operators, lefts, rights): Expression[] =>
  Array.from(combinations(operators, lefts, rights), ([operator, lhs, rhs]) => operator(lhs, rhs));
const appliedBothWays = (operators, a, b): Expression[] => [...applied(operators, a, b), ...applied(operators, b, a)];

function inputsFor(argument: ods.Value): Outcome[] {
  const width = widthOf(argument);
  const values = width < 64 ? upTo(2 ** width) : upTo(40).map((n) => BigInt.asUintN(64, n - 20n));
  return [...values, "poison"];
}

const appliedPatterns = new Set<string>();
const patterns = canonicalizationPatterns.map((pattern) => ({
  ...pattern,
  apply: (op, rewriter) => pattern.apply(op, rewriter) && Boolean(appliedPatterns.add(pattern.name)),
}));

/** The first input for which the new value is no refinement of the old one. */
function findCounterexample(before, after, args): string | undefined {
  if (before.text === after.text) return undefined;
  const isRead = (position) => before.reads.includes(position) || after.reads.includes(position);
  for (const input of combinations(...args.map((arg, position) => (isRead(position) ? inputsFor(arg) : [0n])))) {
    const [was, is] = [before.evaluate(input), after.evaluate(input)];
    if (!refines(is, was)) return `${before.text} is ${was} at (${input}), but ${after.text} is ${is}`;
  }
  return undefined;
}

/** A function that returns the value of each expression. */
function buildFunction(argumentTypes, expressions: readonly Expression[]) {
  const builder = new ods.Builder(context);
  const owner = FuncOp.create(builder, { sym_name: "f", function_type: ods.FunctionType.get(argumentTypes, []) });
  const body = builder.createBlock(owner.body, argumentTypes);
  builder.setInsertionPointToEnd(body);
  const exit = ReturnOp.create(builder, { operands: expressions.flatMap((each) => each(builder, body.arguments)) });
  return { owner, results: () => exit.operands };
}

const FLOAT_TESTS = {
  oeq: (a, b) => a === b,
  une: (a, b) => a !== b,
  olt: (a, b) => a < b,
  oge: (a, b) => a >= b,
  ule: (a, b) => !(a > b),
  ord: (a, b) => !Number.isNaN(a) && !Number.isNaN(b),
};

const BATCH = 500;

function expectRefinement(argumentTypes, expressions: readonly Expression[]): void {
  const failures = [];
  let changed = 0;
  for (let start = 0; start < expressions.length; start += BATCH) {
    const { owner, results } = buildFunction(argumentTypes, expressions.slice(start, start + BATCH));
    const before = results().map(termOf);
    expect(ods.applyPatternsGreedily(owner, patterns).converged).to.equal(true);
    results()
      .map(termOf)
      .forEach((after, position) => {
        changed += Number(after.text !== before[position].text);
        failures.push(findCounterexample(before[position], after, owner.body.entry.arguments) ?? []);
      });
  }
  expect(changed, "expressions that were simplified").to.be.above(0);
  expect(failures.flat().slice(0, 5), `${failures.flat().length} of ${expressions.length}`).to.deep.equal([]);
}

describe("arith's integer folds and patterns refine their input", () => {
  for (const type of [i1, i2, i3]) {
    it(`one op on any operands of ${type}`, () => {
      const leaves = [x, y, poison(type), ...constantsOf(type)];
      expectRefinement([type, type], applied([...ARITHMETIC, ...COMPARISONS, ...EXTENDED], leaves, leaves));
    });

    it(`two sums, differences or products with a constant each, of ${type}`, () => {
      for (const flags of FLAG_SETS.slice(1)) {
        const operators = withFlags("AddI SubI MulI", type === i3 ? [flags] : [flags, []]);
        const inner = appliedBothWays(operators, [x], constantsOf(type));
        expectRefinement([type], appliedBothWays(operators, inner, constantsOf(type)));
      }
    });
  }

  for (const type of [i1, i2]) {
    it(`any two ops that share an argument, of ${type}`, () => {
      const inner = [...applied(ARITHMETIC, [x], [y]), ...applied(UNFLAGGED, [x], constantsOf(type))];
      expectRefinement([type, type], appliedBothWays([...ARITHMETIC, ...COMPARISONS], inner, [x, y]));
    });

    it(`any two ops with a constant each, of ${type}`, () => {
      const inner = applied(UNFLAGGED, [x], constantsOf(type));
      expectRefinement([type], applied([...UNFLAGGED, ...COMPARISONS], inner, constantsOf(type)));
    });

    it(`any op on two comparisons, casts or constants, from ${type}`, () => {
      const tests = applied(COMPARISONS, [x], [y]);
      expectRefinement([type, type], appliedBothWays(UNFLAGGED, tests, constantsOf(i1)));
      const widened = (input) => named("ExtSI ExtUI").map((op) => cast(op, i3)(input));
      const others = [...widened(y), ...widened(z), ...constantsOf(i3)];
      const otherType = type === i1 ? i2 : i1;
      expectRefinement([type, type, otherType], applied([...ARITHMETIC, ...COMPARISONS], widened(x), others));
    });

    it(`choices between values of ${type}`, () => {
      const leaves = [x, y, poison(type), ...constantsOf(type)];
      const conditions = [
        ...[z, poison(i1), ...constantsOf(i1)],
        ...applied(plain("XOrI"), [z], constantsOf(i1)),
        ...appliedBothWays(COMPARISONS, [x], [y, constant(type, 1n)]),
      ];
      const arms = [...leaves, select(z, x, y), select(z, y, poison(type)), select(z, constant(type, 1n), x)];
      const choices = Array.from(combinations(conditions, arms, arms), (operands) => select(...operands));
      expectRefinement([type, type, i1], choices);
    });
  }

  for (const type of [i1, i2, i3, i4, index]) {
    it(`two casts in a row, from ${type}`, () => {
      const inputs = [x, poison(type), ...(type === index ? [constant(index, -3n)] : constantsOf(type))];
      const chains = castsFrom(type).flatMap(([middle, inner]) =>
        castsFrom(middle).flatMap(([, outer]) => inputs.map((input) => outer(inner(input)))),
      );
      expectRefinement([type], chains);
    });
  }

  it("a trip through a float of the same width", () => {
    const asFloat = cast(ops.BitcastOp, ods.FloatType.get("f4E2M1FN"));
    expectRefinement([i4], [cast(ops.BitcastOp, i4)(asFloat(x))]);
  });

  it("a cast of any op with a constant", () => {
    const inner = applied(ARITHMETIC, [x], constantsOf(i3));
    expectRefinement(
      [i3],
      castsFrom(i3).flatMap(([, outer]) => inner.map(outer)),
    );
  });

  it("a comparison of a converted integer with a float constant", () => {
    const narrowFloats = Object.keys(FLOAT_FORMATS).filter((name) => FLOAT_FORMATS[name].width <= 8);
    const failures = [];
    for (const [name, type, isSigned] of combinations(narrowFloats, [i3, ods.IntegerType.get(5)], [true, false])) {
      const float = ods.parseType(context, name);
      const converted = upTo(2 ** type.width).map((n) =>
        floatFromInteger(float.format, isSigned ? BigInt.asIntN(type.width, n) : n),
      );
      const bounds = [...new Set([...converted, 1n, infinityBits(float.format), largestFiniteBits(float.format)])];
      const cases = [
        ...combinations(
          Object.keys(FLOAT_TESTS),
          bounds.filter((bits) => bits !== undefined),
        ),
      ];
      const { owner, results } = buildFunction(
        [type],
        cases.map(([predicate, bits]): Expression => (builder, args) => {
          const lhs = cast(isSigned ? ops.SIToFPOp : ops.UIToFPOp, float)(x)(builder, args);
          const rhs = ops.ConstantOp.create(builder, { value: ods.FloatAttr.fromBits(float, bits) }).result;
          return ops.CmpFOp.create(builder, { predicate, lhs, rhs }).result;
        }),
      );
      ods.applyPatternsGreedily(owner, patterns);
      results().forEach((result, position) => {
        if (result.definingOp.is(ops.CmpFOp)) return;
        const [[predicate, bits], after] = [cases[position], termOf(result)];
        const expected = (input) =>
          FLOAT_TESTS[predicate](floatToNumber(float.format, input), floatToNumber(float.format, bits));
        const wrong = converted.findIndex(
          (input, n) => input !== undefined && after.evaluate([BigInt(n)]) !== BigInt(expected(input)),
        );
        if (wrong >= 0)
          failures.push(`${predicate} ${wrong} : ${type}, 0x${bits.toString(16)} : ${name} became ${after.text}`);
      });
    }
    expect(failures.slice(0, 5)).to.deep.equal([]);
    expect(appliedPatterns).to.include("CmpFIntToFPConst");
  });

  after(function () {
    // A run of only some of the tests cannot reach every pattern.
    if (this.test.parent.tests.some(({ state }) => state !== "passed")) return;
    const ofIntegers = canonicalizationPatterns.filter(({ root }) => !root.operationName.endsWith("f"));
    const untried = ofIntegers.map(({ name }) => name).filter((name) => !appliedPatterns.has(name));
    expect(untried, "patterns that no expression reached").to.deep.equal([]);
  });
});
