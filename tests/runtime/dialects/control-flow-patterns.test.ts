import { expect } from "chai";
import { cf, CondBranchOp } from "../../../runtime/dialects/cf/index.js";
import { condBranchPatterns } from "../../../runtime/dialects/cf/branch-patterns.js";
import { func } from "../../../runtime/dialects/func/index.js";
import { ifPatterns } from "../../../runtime/dialects/scf/if-patterns.js";
import { IfOp, scf } from "../../../runtime/dialects/scf/index.js";
import { arith } from "../../../runtime/dialects/arith/index.js";
import { applyPatternsGreedily, Context, parseModule, verify } from "../../../runtime/index.js";

describe("the patterns of cf and scf", () => {
  const patterns = [...condBranchPatterns, ...ifPatterns];

  function simplified(dialects, text) {
    const { operation } = parseModule(new Context(dialects), text);
    expect(applyPatternsGreedily(operation, patterns).converged).to.equal(true);
    expect(verify(operation).diagnostics).to.deep.equal([]);
    return operation;
  }

  it("build selects even if arith is not among the dialects given", () => {
    const text = `func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
      %r = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 }
      cf.cond_br %c, ^end(%r : i32), ^end(%a : i32)
    ^end(%x: i32):
      return %x : i32
    }`;
    const branches = (module) => module.findAll(IfOp).length + module.findAll(CondBranchOp).length;
    expect(branches(simplified([func, cf, scf], text))).to.equal(0);
  });

  it("join a long run of ifs, and then replace their condition inside", () => {
    const run = "scf.if %c { func.call @f(%c) : (i1) -> () }\n".repeat(200);
    const [joined, ...others] = simplified([func, scf, arith], `func.func @f(%c: i1) { ${run} return }`).findAll(IfOp);
    expect(others).to.have.length(0);
    expect(joined.thenRegion.entry.operations).to.have.length(201);
    expect(joined.condition.hasOneUse).to.equal(true);
  });
});
