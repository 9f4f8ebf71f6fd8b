import { inspect } from "node:util";
import { expect } from "chai";
import { Block, Builder, Context, i32, parseModule, parseOperation, printOperation, Region } from "ods-ts";
import { AddIOp, arith } from "ods-ts/dialects/arith";
import { func, FuncOp } from "ods-ts/dialects/func";
import { scf } from "ods-ts/dialects/scf";
import { FunctionOpInterface } from "ods-ts/interfaces";

const TEXT = `func.func @f(%a: i32, %c: i1) -> i32 {
  %0 = arith.addi %a, %a : i32
  %pair:2 = scf.if %c -> (i32, i32) {
    scf.yield %0, %a : i32, i32
  } else {
    scf.yield %a, %0 : i32, i32
  }
  return %pair#1 : i32
}`;

const newContext = () => new Context([arith, func, scf]);
function parts(options = {}) {
  const module = parseModule(newContext(), TEXT, options).operation;
  const [fn] = module.findAll(FuncOp);
  const [add, branch, end] = fn.operation.regions[0].entry.operations;
  return { module, fn, add, branch, end };
}

function expectShown(part: object, text: string) {
  expect(String(part)).to.equal(text);
  expect(inspect(part)).to.equal(text);
}

describe("showing IR", () => {
  it("shows ops, views, values, blocks, regions and types", () => {
    const { module, fn, add, branch } = parts();
    const sum = "%0 = arith.addi %arg0, %arg0 : i32";
    for (const part of [add, add.as(AddIOp), add.results[0]]) expectShown(part, sum);
    expectShown(module, printOperation(module).trimEnd());
    expectShown(fn.operation.as(FunctionOpInterface), printOperation(fn));
    expectShown(add.operand(0), "%arg0: i32");
    expectShown(branch.results[1], "%1#1 of %1:2 = scf.if %arg1 -> (i32, i32) {...} else {...}");
    expectShown(branch.regions[0], "{\n  scf.yield %0, %arg0 : i32, i32\n}");
    expectShown(branch.regions[1].entry, "^bb0:\n  scf.yield %arg0, %0 : i32, i32");
    expectShown(i32, "i32");
  });

  it("shows invalid and erased ops in the generic form", () => {
    const { add, end } = parts();
    end.erase();
    expect(String(add)).to.match(/^%0 = "arith.addi"\(%arg0, %arg0\)/);
    expectShown(end, '"func.return"(<<UNKNOWN SSA VALUE>>) : (i32) -> ()');
  });

  it("shows blocks and regions that are in no op", () => {
    const block = new Block([i32]);
    expectShown(block, "^bb0(%arg0: i32):");
    expectShown(block.arguments[0], "%arg0: i32");
    const region = new Region();
    expectShown(region, "{\n}");
    const builder = new Builder(newContext());
    builder.setInsertionPointToEnd(block);
    const value = block.arguments[0].as(i32);
    const add = AddIOp.create(builder, { lhs: value, rhs: value });
    expect(String(add)).to.match(/^%0 = "?arith.addi\W+%arg0, %arg0/);
    expectShown(block, `^bb0(%arg0: i32):\n  ${add}`);
    region.insert(block);
    expectShown(region, `{\n${block}\n}`);
  });
});

describe("keeping the names of values", () => {
  it("prints the text as it was", () => {
    expect(printOperation(parseOperation(newContext(), TEXT, { keepValueNames: true }))).to.equal(`${TEXT}\n`);
  });

  it("gives a new value no name that the text has", () => {
    const { add } = parts({ keepValueNames: true });
    const builder = new Builder(add.context);
    builder.setInsertionPoint(add);
    expect(String(builder.clone(add))).to.equal("%1 = arith.addi %a, %a : i32");
    expect(String(add)).to.equal("%0 = arith.addi %a, %a : i32");
  });

  it("renames only where two values would clash, in both forms", () => {
    const fn = (name: string) => `func.func @${name}(%c: i1) {
      scf.if %c { %x = arith.addi %c, %c : i1  %7 = arith.addi %x, %x : i1 }
      %x = arith.muli %c, %c : i1  %7 = arith.muli %x, %x : i1  return }`;
    const module = parseModule(newContext(), fn("f") + fn("g"), { keepValueNames: true });
    for (const generic of [false, true]) {
      const text = printOperation(module, { generic });
      expect(text.match(/%7 = "?arith.muli\W+%x, %x/g)).to.have.length(2);
      expect(printOperation(parseModule(newContext(), text))).to.equal(
        printOperation(parseModule(newContext(), fn("f") + fn("g"))),
      );
    }
  });
});
