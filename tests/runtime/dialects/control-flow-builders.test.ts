import { expect } from "chai";
import {
  AddIOp,
  arith,
  buildAllOf,
  buildAnyOf,
  buildCombination,
  buildIdentity,
  CmpIOp,
} from "../../../runtime/dialects/arith/index.js";
import { ModuleOp } from "../../../runtime/dialects/builtin/index.js";
import { AssertOp, BranchOp, buildSwitch, cf } from "../../../runtime/dialects/cf/index.js";
import { buildCall, buildFunc, func, ReturnOp } from "../../../runtime/dialects/func/index.js";
import {
  buildFor,
  buildIf,
  buildIndexSwitch,
  buildLoopNest,
  buildWhile,
  scf,
  YieldOp,
} from "../../../runtime/dialects/scf/index.js";
import {
  Builder,
  Context,
  f32,
  i1,
  i8,
  i32,
  index,
  parseModule,
  printOperation,
  verify,
} from "../../../runtime/index.js";

/** Builds a module, which must be valid and equal to the one that `text` spells. */
function expectBuilt(build, text) {
  const context = new Context([arith, cf, func, scf]);
  const { operation } = ModuleOp.create(new Builder(context), { bodyRegion: build });
  expect(verify(operation).diagnostics).to.deep.equal([]);
  expect(printOperation(operation)).to.equal(printOperation(parseModule(context, text).operation));
}

describe("func builders", () => {
  it("declare, define and call functions", () => {
    expectBuilt(
      (b) => {
        const swap = buildFunc(b, { name: "swap", inputs: [i32, f32], results: [f32, i32] });
        buildFunc(b, { name: "f", inputs: [i32, f32], results: [i32] }, (b, n, x) => [buildCall(b, swap, n, x)[1]]);
        buildFunc(b, { name: "empty", visibility: "nested" }, () => {});
      },
      `func.func private @swap(i32, f32) -> (f32, i32)
      func.func @f(%n: i32, %x: f32) -> i32 {
        %r:2 = call @swap(%n, %x) : (i32, f32) -> (f32, i32)
        return %r#1 : i32
      }
      func.func nested @empty() { return }`,
    );
  });

  it("return from the block in which the body leaves the builder, unless it is ended", () => {
    expectBuilt(
      (b) => {
        buildFunc(b, { name: "f", inputs: [i32], results: [i32] }, (b, n) => {
          const dest = b.createBlock(b.block.region);
          BranchOp.create(b, { dest });
          b.setInsertionPointToEnd(dest);
          return [n];
        });
        buildFunc(b, { name: "g" }, (b) => void ReturnOp.create(b));
      },
      `func.func @f(%n: i32) -> i32 { cf.br ^end ^end: return %n : i32 }
      func.func @g() { return }`,
    );
  });
});

describe("buildSwitch", () => {
  const switching = (values) => (b) =>
    buildFunc(b, { name: "f", inputs: [i8] }, (b, flag) => {
      const dest = b.createBlock(b.block.region, [i8]);
      const target = { dest, operands: [flag] };
      buildSwitch(b, { flag, cases: values.map((value) => ({ value, ...target })), default: target });
      b.setInsertionPointToEnd(dest);
    });
  const text = (cases) =>
    `func.func @f(%n: i8) { cf.switch %n : i8, [default: ^a(%n : i8) ${cases}] ^a(%m: i8): return }`;

  it("takes cases", () => expectBuilt(switching([-1, 2n]), text(", 255: ^a(%n : i8), 2: ^a(%n : i8)")));
  it("takes none", () => expectBuilt(switching([]), text("")));
  it("refuses a value out of range", () => {
    expect(() => expectBuilt(switching([256]), "")).to.throw("256 is out of range for 'i8'");
  });
});

describe("scf builders", () => {
  const inFunction = (build, text) =>
    expectBuilt(
      (b) => buildFunc(b, { name: "f", inputs: [i1, i32, index], results: [i32] }, build),
      `func.func @f(%c: i1, %n: i32, %at: index) -> i32 { ${text} \n return %r : i32 }`,
    );

  it("buildFor carries values, and makes constants in the counter's type", () => {
    inFunction(
      (b, _c, n) =>
        buildFor(b, { upperBound: n, step: 2, unsigned: true, carried: [n] }, (b, i, sum) => [
          AddIOp.create(b, { lhs: sum, rhs: i }).result,
        ]),
      `%zero = arith.constant 0 : i32
      %two = arith.constant 2 : i32
      %r = scf.for unsigned %i = %zero to %n step %two iter_args(%sum = %n) -> i32 : i32 {
        %next = arith.addi %sum, %i : i32
        scf.yield %next : i32
      }`,
    );
  });

  it("buildFor counts in index when all bounds are numbers", () => {
    expectBuilt(
      (b) => buildFor(b, { lowerBound: 3, upperBound: 8n }, () => {}),
      `%from = arith.constant 3 : index
      %to = arith.constant 8 : index
      %one = arith.constant 1 : index
      scf.for %i = %from to %to step %one {}`,
    );
  });

  it("buildIf works with and without results", () => {
    inFunction(
      (b, condition, n) => {
        buildIf(b, { condition, then: (b) => void AssertOp.create(b, { arg: condition, msg: "" }) });
        buildIf(b, { condition, then: (b) => void YieldOp.create(b), else: () => {} });
        return buildIf(b, { condition, results: [i32], then: () => [n], else: () => [n] });
      },
      `scf.if %c { cf.assert %c, "" }
      scf.if %c {} else {}
      %r = scf.if %c -> i32 { scf.yield %n : i32 } else { scf.yield %n : i32 }`,
    );
  });

  it("buildIndexSwitch pairs values with regions", () => {
    inFunction(
      (b, _c, n, arg) => {
        const twice = (b) => [AddIOp.create(b, { lhs: n, rhs: n }).result];
        return buildIndexSwitch(b, { arg, results: [i32], cases: [[-4, twice]], default: () => [n] });
      },
      `%r = scf.index_switch %at -> i32
      case -4 { %twice = arith.addi %n, %n : i32  scf.yield %twice : i32 }
      default { scf.yield %n : i32 }`,
    );
  });

  it("buildWhile passes on the carried types, or those that it is given", () => {
    inFunction(
      (b, c, n) => {
        buildWhile(b, { carried: [c], results: [], before: (_b, flag) => [flag], after: () => [c] });
        return buildWhile(b, {
          carried: [n],
          before: (b, k) => [CmpIOp.create(b, { predicate: "ne", lhs: k, rhs: n }).result, k],
          after: (_b, k) => [k],
        });
      },
      `scf.while (%flag = %c) : (i1) -> () { scf.condition(%flag) } do { scf.yield %c : i1 }
      %r = scf.while (%k = %n) : (i32) -> i32 {
        %more = arith.cmpi ne, %k, %n : i32
        scf.condition(%more) %k : i32
      } do { ^bb0(%k: i32): scf.yield %k : i32 }`,
    );
  });
});

describe("builders for lowerings", () => {
  const expectBody = (inputs, build, parameters, body) =>
    expectBuilt(
      (b) => buildFunc(b, { name: "f", inputs, results: [] }, (inner, ...args) => void build(inner, ...args)),
      `func.func @f(${parameters}) {\n${body}\nreturn }`,
    );

  it("nest loops, the first outermost", () => {
    expectBody(
      [index, index],
      (b, m, n) => {
        const ranges = [m, n].map((upperBound) => ({ lowerBound: m, upperBound, step: n }));
        buildLoopNest(b, ranges, (inner, [lhs, rhs]) => AddIOp.create(inner, { lhs, rhs }));
        buildLoopNest(b, [], (inner, counters) => AddIOp.create(inner, { lhs: counters[0] ?? n, rhs: n }));
      },
      "%m: index, %n: index",
      `scf.for %i = %m to %m step %n {
        scf.for %j = %m to %n step %n { %0 = arith.addi %i, %j : index }
      }
      %1 = arith.addi %n, %n : index`,
    );
  });

  it("start and continue a reduction", () => {
    expectBody(
      [i8, f32],
      (b, n, x) => {
        buildCombination(b, "maxs", buildIdentity(b, "maxs", i8), n);
        buildCombination(b, "mulf", buildIdentity(b, "mulf", f32), x, ["nnan"]);
        buildIdentity(b, "mins", index, 16);
      },
      "%n: i8, %x: f32",
      `%least = arith.constant -128 : i8
      %0 = arith.maxsi %least, %n : i8
      %one = arith.constant 1.0 : f32
      %1 = arith.mulf %one, %x fastmath<nnan> : f32
      %most = arith.constant 32767 : index`,
    );
  });

  it("join any number of conditions", () => {
    expectBody(
      [i1, i1],
      (b, p, q) => [buildAllOf, buildAnyOf].forEach((join) => [[], [p], [p, q]].forEach((all) => join(b, all))),
      "%p: i1, %q: i1",
      `%true = arith.constant true
      %0 = arith.andi %p, %q : i1
      %false = arith.constant false
      %1 = arith.ori %p, %q : i1`,
    );
  });
});
