import { expect } from "chai";
import { func, FuncOp } from "../../../runtime/dialects/func/index.js";
import { Context, DominanceInfo, parseModule, PassManager } from "../../../runtime/index.js";
import { canonicalize, cse } from "../../../runtime/passes/index.js";

const TEXT = "func.func @a() { return }\nfunc.func @b() { return }";
const pass = (body) => ({ definition: { name: "probe", title: "Probe", summary: "" }, run: (_op, run) => body(run) });

describe("the analyses of passes", () => {
  let made;
  class Name {
    constructor(op) {
      made.push(op.tryAs(FuncOp)?.sym_name ?? "module");
    }
  }
  class Derived {
    constructor(_op, analyses) {
      analyses.get(Name);
      made.push("derived");
    }
  }
  const reads = (analysis = Name) =>
    pass((run) => {
      run.analyses.get(analysis);
      run.markUnchanged();
    });
  const changes = (...kept) => pass((run) => run.preserve(...kept));

  /** What was made, in order. */
  function madeBy(fill) {
    made = [];
    const manager = new PassManager();
    fill(manager);
    manager.run(parseModule(new Context([func]), TEXT));
    return made.join(" ");
  }

  it("are kept until a pass changes the IR and does not preserve them", () => {
    expect(madeBy((all) => all.add(reads(), reads(), changes(Name), reads()))).to.equal("module");
    expect(madeBy((all) => all.add(reads(), changes(Derived), reads()))).to.equal("module module");
  });

  it("go with those that they were made from", () => {
    const around = (change) => madeBy((all) => all.add(reads(Derived), change, reads(Derived)));
    expect(around(changes(Derived, Name))).to.equal("module derived");
    expect(around(changes(Name))).to.equal("module derived derived");
    expect(around(changes(Derived))).to.equal("module derived module derived");
  });

  it("are forgotten for the ops inside and around a change", () => {
    const inside = (between) =>
      madeBy((all) => [all.nest(FuncOp).add(reads()), all.add(between), all.nest(FuncOp).add(reads())]);
    expect(inside(changes(Name))).to.equal("a b");
    expect(inside(changes())).to.equal("a b a b");
    const around = (between) => madeBy((all) => [all.add(reads()).nest(FuncOp).add(between), all.add(reads())]);
    expect(around(changes(Name))).to.equal("module");
    expect(around(changes())).to.equal("module module");
  });

  it("are forgotten on request, and before a pass runs others", () => {
    const forgets = pass((run) => [run.analyses.invalidate(Name), run.markUnchanged()]);
    expect(madeBy((all) => all.add(reads(), forgets, reads()))).to.equal("module module");
    expect(
      madeBy((all) =>
        all.add(
          reads(),
          pass((run) => run.runPasses([reads()])),
        ),
      ),
    ).to.equal("module module");
  });

  it("may not need themselves", () => {
    class Circular {
      constructor(_op, analyses) {
        analyses.get(Circular);
      }
    }
    expect(() => madeBy((all) => all.add(reads(Circular)))).to.throw("'Circular', that needs itself");
  });

  it("include the dominance that cse leaves behind", () => {
    const notes = pass((run) => made.push(run.analyses.getCached(DominanceInfo) ? "cached" : "absent"));
    expect(madeBy((all) => all.add(cse(), notes, cse(), canonicalize(), notes))).to.equal("cached absent");
  });
});
