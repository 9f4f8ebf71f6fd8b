import { expect } from "chai";
import { AddIOp, arith } from "../../../runtime/dialects/arith/index.js";
import { cf } from "../../../runtime/dialects/cf/index.js";
import { func, FuncOp } from "../../../runtime/dialects/func/index.js";
import { scf } from "../../../runtime/dialects/scf/index.js";
import {
  constantPropagation,
  Context,
  integerConstantOf,
  parseModule,
  printOperation,
  solveDataFlow,
} from "../../../runtime/index.js";

const parse = (text) => parseModule(new Context([arith, cf, func, scf], { allowUnregistered: true }), text);

/** What the `x.probe` ops receive, in order. */
function probed(module, analysis = constantPropagation, scope = module) {
  const flow = solveDataFlow(scope, analysis);
  const states = [];
  module.operation.walk((op) => void (op.name === "x.probe" && states.push(...op.operands.map(flow.stateOf))), "pre");
  return states.map((state) => (state?.value ? String(state.value) : state));
}

const probe = (value) => `"x.probe"(${value}) : (i32) -> ()`;
const ONE = "%one = arith.constant 1 : i32";

/** The largest number that a sum of constants can be. Its states can rise without end. */
const upperBound = {
  unknown: () => Infinity,
  join: Math.max,
  transfer(op, stateOf) {
    if (op.is(AddIOp)) return [stateOf(op.operand(0)) + stateOf(op.operand(1))];
    const constant = integerConstantOf(op.results[0]);
    return constant && [Number(constant.value)];
  },
};

describe("data-flow analysis", () => {
  it("joins what reaches a block, and ends although a state keeps rising", () => {
    const module = parse(`func.func @f(%c: i1) {
      ${ONE}
      %two = arith.addi %one, %one : i32
      cf.cond_br %c, ^join(%one : i32), ^join(%two : i32)
    ^join(%either: i32):
      cf.br ^loop(%either : i32)
    ^loop(%count: i32):
      ${probe("%either")}
      ${probe("%count")}
      %next = arith.addi %count, %one : i32
      cf.br ^loop(%next : i32)
    }`);
    expect(probed(module, upperBound)).to.eql([2, Infinity]);
  });

  it("finds no state in what never runs, and leaves the IR alone", () => {
    const module = parse(`func.func private @unused(%x: i32) {
      ${probe("%x")}
      return
    }
    func.func @f(%x: i32) {
      %zero = arith.constant 0 : i32
      %product = arith.muli %zero, %x : i32
      ${probe("%product")}
      return
    }`);
    const before = printOperation(module);
    expect(probed(module)).to.eql([undefined, "0 : i32"]);
    expect(printOperation(module)).to.equal(before);
    const { isReachable } = solveDataFlow(module, constantPropagation);
    expect(module.operation.findAll(FuncOp).map(({ body }) => isReachable(body.entry))).to.eql([false, true]);
  });

  it("assumes nothing of the regions and successors of an unknown op", () => {
    const module = parse(`func.func @f() {
      ${ONE}
      %r = "x.holder"(%one) ({
      ^entry(%a: i32):
        ${probe("%a")}
        "x.jump"(%one)[^next] : (i32) -> ()
      ^next(%b: i32):
        ${probe("%b")}
        "x.yield"(%one) : (i32) -> ()
      }) : (i32) -> i32
      ${probe("%r")}
      return
    }`);
    expect(probed(module)).to.eql(["varying", "varying", "varying"]);
  });

  it("does not take a cycle in a graph for code that never runs", () => {
    const module = parse(`%a = arith.addi %b, %b : i32\n%b = arith.addi %a, %a : i32\n${probe("%a")}`);
    expect(probed(module)).to.eql(["varying"]);
  });

  it("knows neither the callers of its scope nor what lies outside it", () => {
    const module = parse(`func.func private @one() -> i32 {
      ${ONE}
      return %one : i32
    }
    func.func private @f(%x: i32) {
      %r = call @one() : () -> i32
      ${probe("%x")}
      ${probe("%r")}
      call @f(%r) : (i32) -> ()
      return
    }`);
    expect(probed(module, constantPropagation, module.operation.findAll(FuncOp)[1])).to.eql(["varying", "varying"]);
  });

  it("does work in proportion to the length of a chain of blocks or calls", () => {
    const length = 5000;
    const links = (link) => Array.from({ length }, (_, at) => link(at)).reverse();
    const sum = (at) => `%s${at} = arith.addi %v${at}, %one : i32`;
    const module = parse(`func.func @blocks() {
      ${ONE}
      cf.br ^b0(%one : i32)
    ^b${length}(%last: i32):
      %r = call @f0(%last) : (i32) -> i32
      ${probe("%r")}
      return
      ${links((at) => `^b${at}(%v${at}: i32):\n${sum(at)}\ncf.br ^b${at + 1}(%s${at} : i32)`).join("\n")}
    }
    ${links(
      (at) => `func.func private @f${at}(%x: i32) -> i32 {
        %r = call @f${at + 1}(%x) : (i32) -> i32
        return %r : i32
      }`,
    ).join("\n")}
    func.func private @f${length}(%x: i32) -> i32 { return %x : i32 }`);
    let transfers = 0;
    const counting = { ...upperBound, transfer: (op, stateOf) => (transfers++, upperBound.transfer(op, stateOf)) };
    expect(probed(module, counting)).to.eql([length + 1]);
    expect(transfers).to.be.at.most(2 * length);
  });

  it("names the op for which an analysis gives the wrong number of states", () => {
    const wrong = { ...upperBound, transfer: () => [1, 2] };
    expect(() => solveDataFlow(parse(ONE), wrong)).to.throw(
      "'arith.constant' op has 1 result(s), but an analysis gave 2 state(s)",
    );
  });
});
