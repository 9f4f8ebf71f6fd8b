import { expect } from "chai";
import { ConstantOp } from "../../../generated/dialects/arith.js";
import { AllocaScopeOp } from "../../../generated/dialects/memref.js";
import { i32, IntegerAttr, Rewriter } from "../../../runtime/index.js";
import { expectBody, ifText, read } from "../rewrite/fixture.js";

function start(body) {
  const ir = read(body);
  const heard = [];
  const events = ["opInserted", "opMoved", "opModified", "opReplaced", "opErased", "blockInserted", "blockErased"];
  const listener = Object.fromEntries(
    events.map((event) => [event, (subject) => heard.push(`${event} ${subject.name ?? ""}`.trim())]),
  );
  return { ...ir, heard, rewriter: new Rewriter(ir.context, [listener]) };
}

describe("Rewriter", () => {
  it("replaces an op, and keeps an insertion point that was at it", () => {
    const { module, ops, region, rewriter, heard } = start("%0 = arith.addi %a, %b : i32\nuse %0\nend");
    rewriter.setInsertionPoint(ops[0]);
    rewriter.replaceOp(ops[0], region.entry.arguments[1]);
    expect(heard).to.eql(["opReplaced arith.addi", "opModified x.use", "opErased arith.addi"]);
    expect(rewriter.insertionPoint).to.equal(ops[1]);
    expectBody(module, "use %b\nend");
  });

  it("moves an op to the end of another block, and erases a block without a rewriter", () => {
    const { module, ops, region, rewriter, heard } = start("%0 = arith.addi %a, %b : i32\nend");
    const spare = rewriter.createBlock(region);
    rewriter.moveOpToEnd(ops[0], spare);
    expect([heard.at(-1), spare.last]).to.eql(["opMoved arith.addi", ops[0]]);
    spare.erase();
    expect(region.entry.arguments[0].hasUses).to.equal(false);
    expectBody(module, "end");
  });

  it("refuses another type, another count and the erasure of what is used, and changes nothing", () => {
    const body = "%0 = arith.addi %a, %b : i32\nuse %0\ncf.br ^next\n^next:\nend";
    const { module, ops, region, rewriter, heard } = start(body);
    const [a, b, c] = region.entry.arguments;
    expect(() => rewriter.replaceOp(ops[0], c)).to.throw(/in.mlir:3:6.*'arith.addi' op result of type 'i32'.*'i1'/);
    expect(() => rewriter.replaceAllUsesWith(a, c)).to.throw("'func.func' op block argument");
    expect(() => rewriter.replaceOp(ops[0], [a, b])).to.throw("2 values cannot replace");
    expect(() => rewriter.eraseOp(ops[0])).to.throw("'x.use' uses its result");
    expect(() => rewriter.eraseBlock(region.last)).to.throw("'cf.br' op still refers");
    expect(() => rewriter.mergeBlocks(region.last, region.entry)).to.throw("still branched to");
    expect(heard).to.eql([]);
    expectBody(module, body);
  });

  it("announces each op inside a new, copied or erased one once", () => {
    const { ops, rewriter, heard } = start(`${ifText("", "use %a\nscf.yield", "")}\nend`);
    rewriter.setInsertionPoint(ops[0]);
    AllocaScopeOp.create(rewriter, {
      bodyRegion: (b) => void ConstantOp.create(b, { value: IntegerAttr.get(i32, 1) }),
    });
    expect(heard.splice(0)).to.eql([
      "opInserted memref.alloca_scope",
      "blockInserted",
      "opInserted arith.constant",
      "opInserted memref.alloca_scope.return",
    ]);
    const copy = rewriter.clone(ops[0]);
    expect(heard.splice(0)).to.eql(["opInserted scf.if", "blockInserted", "opInserted x.use", "opInserted scf.yield"]);
    rewriter.eraseOp(copy);
    expect(heard).to.eql(["opErased scf.yield", "opErased x.use", "blockErased", "opErased scf.if"]);
  });

  it("splits, merges and moves", () => {
    const { module, ops, region, rewriter } = start(
      "use %a\nuse %b\ncf.br ^next(%b : i32)\n^next(%x: i32):\nuse %x, %a\nend",
    );
    const last = region.last;
    rewriter.setInsertionPoint(ops[1]);
    const tail = rewriter.splitBlock(region.entry, ops[1]);
    expect([rewriter.block, tail.operations]).to.eql([tail, ops.slice(1)]);
    const passed = ops[2].operands;
    rewriter.eraseOp(ops[2]);
    rewriter.mergeBlocks(last, region.entry, passed);
    rewriter.inlineBlockBefore(tail, region.entry.last);
    expect(rewriter.insertionPoint).to.equal(ops[1]);
    rewriter.moveOpAfter(ops[0], ops[1]);
    expectBody(module, "use %b, %a\nuse %b\nuse %a\nend");
  });
});
