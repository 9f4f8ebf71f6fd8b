import { expect } from "chai";
import { AddIOp, MulIOp, SubIOp } from "../../../generated/dialects/arith.js";
import { arith } from "../../../runtime/dialects/arith/index.js";
import { func } from "../../../runtime/dialects/func/index.js";
import { applyPatternsGreedily, Context, parseModule, pattern, printOperation } from "../../../runtime/index.js";
import { MemoryEffectOpInterface } from "../../../runtime/interfaces/index.js";
import { expectBody, ifText, read } from "./fixture.js";

const ADD = "%0 = arith.addi %a, %b : i32\nuse %0\nend";

const becomes = (from, to, options?) =>
  pattern(
    from,
    (op, rewriter) => {
      rewriter.replaceOp(op, to.create(rewriter, { lhs: op.lhs, rhs: op.rhs }));
      return true;
    },
    options,
  );

describe("applyPatternsGreedily", () => {
  it("tries the highest benefit first, at the op's place and location", () => {
    const { module, ops, region } = read(ADD);
    const result = applyPatternsGreedily(module, [becomes(AddIOp, SubIOp), becomes(AddIOp, MulIOp, { benefit: 2 })]);
    expect(result).to.eql({ changed: true, converged: true, diagnostics: [] });
    expect(region.entry.first.location).to.equal(ops[0].location);
    expectBody(module, ADD.replace("addi", "muli"));
    expect(applyPatternsGreedily(module, []).changed).to.equal(false);
  });

  it("visits the ops of an interface in either order", () => {
    const { module } = read("%0 = arith.addi %a, %b : i32\n%1 = arith.subi %0, %b : i32\nuse %1\nend");
    const seen = [];
    const watch = pattern(MemoryEffectOpInterface, ({ operation }) => seen.push(operation.name) < 0);
    for (const topDown of [true, false]) applyPatternsGreedily(module, [watch], { topDown });
    expect(seen).to.eql(["arith.addi", "arith.subi", "func.return", "func.return", "arith.subi", "arith.addi"]);
  });

  it("comes back to a function that a pattern in a later one has changed", () => {
    const text = (name, op) => `func.func @${name}(%a: i32) -> i32 { %0 = arith.${op} %a, %a : i32  return %0 : i32 }`;
    const module = parseModule(new Context([arith, func]), text("f", "addi") + text("g", "muli"));
    const changeBoth = pattern(MulIOp, (op, rewriter) => {
      for (const each of [op, ...module.operation.findAll(AddIOp)]) {
        rewriter.setInsertionPoint(each.operation);
        rewriter.replaceOp(each, SubIOp.create(rewriter, { lhs: each.lhs, rhs: each.rhs }));
      }
      return true;
    });
    expect(applyPatternsGreedily(module, [changeBoth]).converged).to.equal(true);
    expect(printOperation(module).match(/return %c0_i32/g)).to.have.length(2);
  });

  it("stops patterns that undo each other, and names one", () => {
    const { module } = read(ADD);
    const patterns = [becomes(AddIOp, SubIOp, { name: "forth" }), becomes(SubIOp, AddIOp, { name: "back" })];
    const { converged, diagnostics } = applyPatternsGreedily(module, patterns);
    expect(converged).to.equal(false);
    expect(diagnostics[0].message).to.match(/did not converge within \d+ changes in one iteration/);
    expect(diagnostics[0].notes[0].message).to.match(/by the pattern '(forth|back)'/);
    const limited = applyPatternsGreedily(module, patterns, { maxRewrites: 3, maxIterations: 2 });
    expect(limited.diagnostics[0].message).to.contain("within 2 iterations");
    expectBody(module, ADD);
  });

  it("stops a pattern that claims a change which it does not make", () => {
    const { diagnostics } = applyPatternsGreedily(read(ADD).module, [pattern(AddIOp, () => true)]);
    expect(diagnostics[0].message).to.contain("within 10 iterations");
  });

  it("refuses a pattern that erases its op and reports no change", () => {
    const sly = pattern(AddIOp, (op, rewriter) => Boolean(rewriter.replaceOp(op, op.lhs)), { name: "sly" });
    expect(() => applyPatternsGreedily(read(ADD).module, [sly])).to.throw("was erased by the pattern 'sly'");
  });

  it("erases a region op once the last effect inside it is gone", () => {
    const { module } = read(`${ifText("", "%0 = arith.muli %a, %a : i32\nuse %0\nscf.yield", "")}\nend`);
    const dropUse = pattern(MulIOp, (op, rewriter) => {
      rewriter.eraseOp(op.result.uses[0].owner);
      return true;
    });
    applyPatternsGreedily(module, [dropUse], { maxIterations: 1, regionSimplification: "disabled" });
    expectBody(module, "end");
  });
});
