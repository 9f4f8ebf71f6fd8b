import { expect } from "chai";
import { unknownLocation } from "../../../runtime/core/attributes/index.js";
import { Block } from "../../../runtime/core/ir/block.js";
import { OperationState } from "../../../runtime/core/ir/operation-state.js";
import { Region } from "../../../runtime/core/ir/region.js";
import { contextWith, errorsIn, errorsOf, read } from "./harness.js";

const DEFINE = `%x = "t.op"() : () -> i1`;
const USE = `"t.op"(%x) : (i1) -> ()`;
const END = `"t.end"()`;
const within = (name: string, ...lines: string[]) => [`"${name}"() ({`, ...lines, "})"].join("\n");
const scope = (...lines: string[]) => within("t.scope", ...lines);
const NOT_DOMINATED = ["'t.op' op operand #0 does not dominate this use"];

describe("verifying blocks", () => {
  it("wants a terminator last, and nowhere else", () => {
    expect(errorsIn(scope(DEFINE))).to.eql(["'t.op' op ends its block, but is not a terminator"]);
    expect(errorsIn(scope(END, END)).join()).to.contain("must be the last op");
    expect(errorsIn(scope("^empty:")).join()).to.contain("block #0 of region #0 is empty");
    expect(errorsIn(scope(`"unknown.op"()`))).to.be.empty;
    expect(errorsIn(within("unknown.op", DEFINE))).to.be.empty;
    expect(errorsIn(within("unknown.op", DEFINE, "^second:", END))).to.have.length(1);
  });

  it("keeps branches in their region and off its entry", () => {
    expect(errorsIn(scope("^entry:", `"t.end"()[^entry]`)).join()).to.contain("entry block");
    expect(errorsIn(scope(`"unknown.br"()[^a]`, END, "^a:", END)).join()).to.contain("has successors");
    const module = read([scope(END), scope(END, "^other:", END)].join("\n"));
    const [first, second] = module.regions[0].entry.operations.map((op) => op.regions[0].blocks);
    first[0].last?.setSuccessors([second[1]]);
    expect(errorsOf(module).join()).to.contain("not a block of the same region");
  });

  it("applies the structural traits", () => {
    const context = contextWith({
      loop: { regions: [{ key: "r" }], traits: ["SingleBlock", "NoRegionArguments"], implicitTerminator: "t.next" },
      next: { traits: ["IsTerminator"], parents: ["t.loop"] },
    });
    const errors = (text: string) => errorsIn(text, context).join();
    const NEXT = `"t.next"()`;
    expect(errors(within("t.loop", NEXT)) + errors(within("t.loop"))).to.equal("");
    expect(errors(within("t.loop", END))).to.contain("must end with 't.next'");
    expect(errors(within("t.loop", NEXT, "^b:", NEXT))).to.contain("at most one block");
    expect(errors(within("t.loop", "^b(%a: i1):", NEXT))).to.contain("no arguments");
    expect(errors(scope(NEXT))).to.contain("directly inside 't.loop'");
  });
});

describe("verifying uses", () => {
  it("wants a definition first, except in a graph", () => {
    expect(errorsIn(scope(DEFINE, scope(USE, END), END))).to.be.empty;
    expect(errorsIn(scope(USE, DEFINE, END))).to.eql(NOT_DOMINATED);
    expect(errorsIn(scope(scope(USE, END), DEFINE, END))).to.eql(NOT_DOMINATED);
    expect(errorsIn(scope(USE, scope(DEFINE, END), END))).to.eql(NOT_DOMINATED);
    expect(errorsIn(scope(`%x = "t.scope"() ({`, USE, END, "}) : () -> i1", END))).to.eql(NOT_DOMINATED);
    expect(errorsIn([USE, DEFINE].join("\n"))).to.be.empty;
    expect(errorsIn(within("unknown.op", USE, DEFINE))).to.be.empty;
  });

  it("follows control flow, and ignores order where nothing runs", () => {
    const join = (targets: string) => scope(`"t.end"()[${targets}]`, "^a:", DEFINE, `"t.end"()[^b]`, "^b:", USE, END);
    expect(errorsIn(join("^a"))).to.be.empty;
    expect(errorsIn(join("^a, ^b"))).to.eql(NOT_DOMINATED);
    expect(errorsIn(scope(END, "^dead:", USE, DEFINE, END))).to.be.empty;
  });

  it("keeps outer values from an isolated op, also where only a part is verified", () => {
    const module = read([DEFINE, within("t.isolated", scope(USE, END), END), scope(USE, END)].join("\n"));
    const [, isolated, open] = module.regions[0].entry.operations;
    const expected = ["'t.op' op operand #0 comes from outside 't.isolated', which is isolated from above"];
    expect([module, isolated, isolated.regions[0].entry.operations[0]].map(errorsOf)).to.eql([
      expected,
      expected,
      expected,
    ]);
    expect(errorsOf(open)).to.be.empty;
  });

  it("finds values that were erased", () => {
    const module = read(scope("^b(%a: i1):", DEFINE, scope("^c(%b: i1):", END), `"t.op"()`, END));
    const block = module.regions[0].entry.operations[0].regions[0].entry;
    const [definition, inner, user] = block.operations;
    const gone = [definition.results[0], block.arguments[0], inner.regions[0].entry.arguments[0]];
    definition.erase();
    inner.erase();
    block.eraseArguments(() => true);
    for (const value of gone) {
      user.setOperands([value]);
      expect(errorsOf(module).join()).to.contain("operand #0 is a value that was erased");
    }
  });

  it("takes regions nested to any depth", () => {
    const module = read(DEFINE);
    let block = module.regions[0].entry;
    const operands = block.operations[0].results;
    const add = (name: string, regions: Region[]) =>
      block.insert(
        Object.assign(new OperationState(module.context, name, unknownLocation), { operands, regions }).create(),
      );
    for (let depth = 0; depth < 30_000; depth++) {
      const region = new Region();
      region.insert(new Block());
      add("unknown.op", [region]);
      block = region.entry;
    }
    add("t.op", []);
    expect(errorsOf(module)).to.be.empty;
    add("t.end", [new Region()]);
    expect(errorsOf(module)).to.eql(["'t.end' op needs 0 regions, but has 1"]);
  });
});
