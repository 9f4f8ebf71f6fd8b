// What the runtime shares, remembers or batches for speed must not show.
import { expect } from "chai";
import { AddIOp, arith } from "../../runtime/dialects/arith/index.js";
import { func } from "../../runtime/dialects/func/index.js";
import { Context, f32, i32, i64, IntegerAttr, parseModule, printOperation, verify } from "../../runtime/index.js";

const parse = (text) => parseModule(new Context([arith, func]), text, { verify: false }).operation;
const errorsIn = (op) => verify(op).diagnostics.map(({ message }) => message);

const sums = `func.func @f(%a: i32) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %a, %a : i32
  return
}`;

describe("shortcuts", () => {
  it("changes an attribute of one op alone", () => {
    const [first, second] = parse(sums).findAll(AddIOp);
    first.overflowFlags = "nsw";
    expect([first.overflowFlags, second.overflowFlags]).to.eql([["nsw"], []]);
  });

  it("checks an op again once its types, attributes or operand count differ from those that were valid", () => {
    const changes = [
      (op) => op.results[0].setType(f32),
      (op) => op.setAttribute("overflowFlags", IntegerAttr.get(i32, 0)),
      (op) => op.setOperands([op.operand(0)]),
      (op) => op.addResult(i32),
      (op) => op.operandUses[1].set(op.block.addArgument(f32)),
      (op) => op.block.arguments[0].replaceUsesIf(op.block.addArgument(i64), ({ owner }) => owner === op),
      (op) => op.setSuccessors([op.block]),
    ];
    for (const change of changes) {
      const module = parse(sums);
      expect(errorsIn(module)).to.eql([]);
      change(module.findAll(AddIOp)[1].operation);
      expect(errorsIn(module).filter((message) => message.includes("arith.addi"))).to.have.length(1);
    }
  });

  it("checks the users of a value again once its type has changed", () => {
    const module = parse(sums);
    expect(errorsIn(module)).to.eql([]);
    module.findAll(AddIOp)[0].lhs.setType(f32);
    expect(errorsIn(module).filter((message) => message.includes("arith.addi"))).to.have.length(2);
  });

  it("does not take an op for valid because an equal one broke a rule that only its hook knows", () => {
    const select = (name) => `%${name} = "arith.select"(%c, %v, %v) : (vector<2xi1>, i32, i32) -> i32`;
    const module = parse(`func.func @f(%c: vector<2xi1>, %v: i32) { ${select("a")} ${select("b")} return }`);
    expect([errorsIn(module).length, errorsIn(module).length]).to.eql([2, 2]);
  });

  it("gives the same errors wherever they stand in a large module", () => {
    const valid = Array.from({ length: 400 }, (_, n) => `func.func @f${n}() { return }`);
    const badHook = "func.func @hook() -> i32 { return }";
    const badType = 'func.func @type(%a: f32) { %0 = "arith.addi"(%a, %a) : (f32, f32) -> f32 return }';
    const expected = errorsIn(parse([badHook, badType].join("\n")));
    expect(expected).to.have.length(2);
    for (const functions of [
      [badHook, ...valid, badType],
      [...valid, badHook, badType],
      [badHook, badType, ...valid],
    ])
      expect(errorsIn(parse(functions.join("\n")))).to.eql(expected);
  });

  it("tells apart names with one hash", () => {
    const text = "func.func @f(%Aa: i32, %BB: i64) -> (i64, i32) { return %BB, %Aa : i64, i32 }";
    expect(printOperation(parse(text))).to.contain("return %arg1, %arg0 : i64, i32");
  });

  it("interns integers exactly, whatever their size, and across turns of the event loop", async () => {
    const values = [0n, 1n, -1n, 2n ** 40n - 1n, 2n ** 40n, 2n ** 53n, 2n ** 53n + 1n, -(2n ** 63n)];
    const attributes = values.map((value) => IntegerAttr.get(i64, value));
    expect(attributes.map(({ value }) => value)).to.eql(values);
    await new Promise(setImmediate);
    values.forEach((value, n) => expect(IntegerAttr.get(i64, value)).to.equal(attributes[n]));
  });
});
