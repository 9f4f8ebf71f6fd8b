import { expect } from "chai";
import { arith } from "../../../runtime/dialects/arith/index.js";
import { cf } from "../../../runtime/dialects/cf/index.js";
import { func, FuncOp } from "../../../runtime/dialects/func/index.js";
import {
  attachVerifier,
  Block,
  Context,
  f32,
  FunctionType,
  i32,
  parseModule,
  PassManager,
  StringAttr,
  TypeAttr,
} from "../../../runtime/index.js";

const TEXT = `
  func.func @callee(%x: i32) -> i32 {
    %twice = arith.addi %x, %x : i32
    %thrice = arith.addi %twice, %x : i32
    cf.br ^end(%thrice : i32)
  ^end(%result: i32):
    return %result : i32
  }
  func.func @caller(%x: i32) -> i32 {
    %y = call @callee(%x) : (i32) -> i32
    %z = arith.addi %y, %y : i32
    return %z : i32
  }`;

const pass = (run) => ({ definition: { name: "probe", title: "Probe", summary: "" }, run });

/** Runs `change` as a second pass, and gives the functions that were verified after it. */
function verifiedAfter(change) {
  const verified = new Set();
  const spy = attachVerifier("IsCommutative", (op) => void verified.add(op.findParent(FuncOp).sym_name));
  const module = parseModule(new Context([func, arith, cf, spy]), TEXT).operation;
  const [callee, caller] = module.findAll(FuncOp);
  const [entry, end] = callee.body.blocks;
  const [twice, thrice, branch] = entry.operations;
  const second = pass(() => {
    verified.clear();
    change({ callee, caller, entry, end, twice, thrice, branch });
  });
  let afterSecond;
  new PassManager()
    .add(
      pass(() => undefined),
      second,
      pass((_op, run) => {
        afterSecond = [...verified];
        run.markUnchanged();
      }),
    )
    .run(module);
  expect([...verified], "the final IR").to.have.members(["callee", "caller"]);
  return afterSecond;
}

const BREAKAGES = {
  "a move": ({ twice, thrice }) => thrice.moveBefore(twice),
  "a detached op": ({ branch }) => branch.detach(),
  "a use": ({ twice, thrice }) => twice.operandUses[0].set(thrice.results[0]),
  "a use from another function": ({ twice, caller }) => twice.operandUses[0].set(caller.body.entry.arguments[0]),
  "new operands": ({ twice }) => twice.setOperands([]),
  "a new result": ({ twice }) => twice.addResult(i32),
  "a result's type": ({ twice }) => twice.results[0].setType(f32),
  "an argument's type": ({ end }) => end.arguments[0].setType(f32),
  "a new argument": ({ end }) => end.addArgument(i32),
  "a declared attribute": ({ twice }) => twice.setAttribute("overflowFlags", StringAttr.get("none")),
  "new successors": ({ branch }) => branch.setSuccessors([]),
  "an edge": ({ branch, entry }) => branch.outgoingEdges[0].set(entry),
  "a new block": ({ callee }) => callee.body.insert(new Block()),
  "a block that is taken away": ({ end, caller }) => caller.body.insert(end),
  "an erased callee": ({ callee }) => callee.operation.erase(),
  "a renamed callee": ({ callee }) => callee.operation.setAttribute("sym_name", StringAttr.get("other")),
  "a callee's signature": ({ callee, entry }) => {
    entry.addArgument(i32);
    callee.operation.setAttribute("function_type", TypeAttr.get(FunctionType.get([i32, i32], [i32])));
  },
};

describe("verification between passes", () => {
  it("leaves out the functions that have not changed", () => {
    expect(verifiedAfter(() => undefined)).to.eql([]);
    expect(verifiedAfter(({ twice }) => twice.setAttribute("note", StringAttr.get("a")))).to.eql(["callee"]);
  });

  it("takes in all functions when a symbol or the module has changed", () => {
    const note = (op) => op.setAttribute("my.note", StringAttr.get("a"));
    expect(verifiedAfter(({ callee }) => note(callee.operation))).to.eql(["callee", "caller"]);
    expect(verifiedAfter(({ callee }) => note(callee.operation.parentOp))).to.eql(["callee", "caller"]);
  });

  for (const [title, change] of Object.entries(BREAKAGES)) {
    it(`finds what ${title} breaks`, () => {
      const thrown = expect(() => verifiedAfter(change)).to.throw();
      thrown.with.nested
        .property("diagnostics[0].notes")
        .that.satisfies((notes) => /left the IR invalid/.test(notes.at(-1).message));
    });
  }
});
