import { expect } from "chai";
import { AddIOp, arith, SubIOp } from "../../../runtime/dialects/arith/index.js";
import { cf } from "../../../runtime/dialects/cf/index.js";
import { func } from "../../../runtime/dialects/func/index.js";
import { scf } from "../../../runtime/dialects/scf/index.js";
import * as ods from "../../../runtime/index.js";
import { canonicalize } from "../../../runtime/passes/index.js";

const read = (text) => ods.parseModule(new ods.Context([arith, cf, func, scf]), text);
const runCanonicalize = (module, options = {}) => new ods.PassManager().add(canonicalize(options)).run(module);

describe("canonicalize, on a loop that a constant branch cuts off", () => {
  const bodies = {
    "a sum": "%m = arith.addi %n, %one : i64",
    "a sum with zero": "%zero = arith.subi %one, %one : i64\n%m = arith.addi %n, %zero : i64",
    "casts there and back": "%i = arith.index_cast %n : i64 to index\n%m = arith.index_cast %i : index to i64",
    "a diamond": `cf.cond_br %c, ^left, ^join
      ^left: call @use(%n) : (i64) -> ()\ncf.br ^join
      ^join: %m = arith.muli %n, %k : i64`,
  };
  for (const [name, body] of Object.entries(bodies)) {
    it(`erases one with ${name}`, () => {
      for (const topDown of [true, false]) {
        const module = read(`func.func private @use(i64)
          func.func @cut(%c: i1) {
            %k = arith.constant 7 : i64
            %one = arith.constant 1 : i64
            %skip = arith.cmpi ne, %k, %one : i64
            cf.cond_br %skip, ^out, ^top(%k : i64)
          ^top(%n: i64):
            %stop = arith.cmpi eq, %n, %k : i64
            cf.cond_br %stop, ^out, ^step
          ^step:
            ${body}
            cf.br ^top(%m : i64)
          ^out:
            return
          }`);
        expect(runCanonicalize(module, { topDown })).to.deep.equal([]);
        expect(ods.printOperation(module)).to.contain("@cut(%arg0: i1) {\n    return\n  }");
      }
    });
  }
});

describe("the greedy driver", () => {
  it("goes on to the next function after one that never converges", () => {
    const module = read(`func.func @endless(%a: i32) -> i32 { %0 = arith.addi %a, %a : i32  return %0 : i32 }
      func.func @later(%a: i32) -> i32 { %0 = arith.maxsi %a, %a : i32  return %0 : i32 }`);
    const again = ods.pattern(AddIOp, (op, rewriter) => {
      rewriter.replaceOp(op, AddIOp.create(rewriter, { lhs: op.lhs, rhs: op.rhs }));
      return true;
    });
    const { diagnostics } = ods.applyPatternsGreedily(module, [again]);
    expect(diagnostics).to.have.length(1);
    expect(diagnostics[0].message).to.contain("inside 'func.func' did not converge");
    expect(ods.printOperation(module)).not.to.contain("maxsi");
  });

  it("keeps the locations of a long chain of merged constants short", () => {
    const steps = Array.from({ length: 200 }, (_, n) => `%v${n + 1} = arith.subi %v${n}, %one : i32`);
    const module = read(`func.func @f(%v0: i32) -> i32 {
      %one = arith.constant 1 : i32\n${steps.join("\n")}\nreturn %v200 : i32 }`);
    runCanonicalize(module);
    const [last] = module.operation.findAll(SubIOp);
    expect(ods.integerConstantOf(last.rhs).value).to.equal(200n);
    expect(last.operation.location.locations).to.have.length(16);
  });
});

describe("a loop whose step is not positive", () => {
  const loops = {
    forall: "scf.forall (%i) = (%zero) to (%n) step (%step)",
    parallel: "scf.parallel (%i) = (%zero) to (%n) step (%step)",
    for: "scf.for %i = %zero to %n step %step",
  };
  const program = (step, loop) => `func.func private @use(index)
    func.func @f(%n: index) {
      %zero = arith.constant 0 : index
      %step = ${step} : index
      ${loop} { func.call @use(%i) : (index) -> () }
      return
    }`;
  const errorsOf = (text) => {
    try {
      read(text);
      return "";
    } catch (error) {
      return error.message;
    }
  };

  for (const [name, loop] of Object.entries(loops)) {
    it(`is an error in scf.${name}, also once a fold has shown it`, () => {
      for (const step of [0, -2])
        expect(errorsOf(program(`arith.constant ${step}`, loop))).to.contain(`constant step ${step}`);
      const folded = program("arith.subi %n, %n", loop);
      expect(errorsOf(folded)).to.equal("");
      expect(() => runCanonicalize(read(folded))).to.throw("constant step 0");
    });
  }

  it("is an error as a number of scf.forall", () => {
    expect(errorsOf(program("arith.constant 1", loops.forall.replace("%step", "0")))).to.contain("constant step 0");
  });

  it("is allowed in an scf.for that never takes a step, or that reads it as unsigned", () => {
    expect(errorsOf(program("arith.constant 0", "scf.for %i = %n to %n step %step"))).to.equal("");
    expect(errorsOf(program("arith.constant -2", "scf.for unsigned %i = %zero to %n step %step"))).to.equal("");
  });
});
