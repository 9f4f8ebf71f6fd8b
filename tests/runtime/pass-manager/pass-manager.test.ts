import { expect } from "chai";
import { FuncOp } from "../../../generated/dialects/func.js";
import { bundledDialects } from "../../support/bundled.js";
import { Context, parseModule, PassDefinition, PassManager, PipelineError, Timer } from "../../../runtime/index.js";
import { convertUBToLLVM, cse } from "../../../runtime/passes/index.js";
import { contextWith, functionText } from "../rewrite/fixture.js";

describe("PassManager", () => {
  let ran, module;
  beforeEach(() => {
    ran = [];
    const text = `${functionText("use %a\nend")}module @inner {\n${functionText("end", "g")}}\n${functionText("end", "h")}`;
    module = parseModule(contextWith(), text);
  });

  const define = (name, body, rest = {}) =>
    new PassDefinition({ name, title: name.toUpperCase(), summary: "", ...rest }).implement(body);
  const logger = (name, rest?) =>
    define(name, (op) => ran.push(`${name}:${op.attribute("sym_name")?.value ?? "top"}`), rest);
  const [one, two] = [logger("one"), logger("two")];
  const onFunctions = logger("funcs", { anchor: "func.func" });
  const option = (flag, kind, rest = {}) => ({ key: flag, flag, kind, description: "", ...rest });
  const tunable = define("tunable", (_, options) => ran.push(options), {
    options: [
      option("quick", "bool", { default: false }),
      option("size", "integer", { default: 4 }),
      option("note", "string", { default: "" }),
      option("sizes", "integer", { isList: true, default: [] }),
      option("mode", "enum", { default: "slow", cases: ["slow", "fast"].map((name) => ({ name, description: "" })) }),
    ],
  });
  const parse = (text) => PassManager.parse(text, [one, two, onFunctions, tunable]);

  it("runs a nested pipeline on each op directly inside, in turn", () => {
    parse(" builtin.module ( one, func.func(one,two), builtin.module(any(two)), any(funcs), any() )\n").run(module);
    expect(ran.join(" ")).to.equal("one:top one:f two:f one:h two:h two:g funcs:f funcs:h");
  });

  it("nests a pass that is declared for another op or for an interface", () => {
    const onInterface = logger("any-function", { anchorInterface: "mlir::FunctionOpInterface" });
    const manager = new PassManager().add(onFunctions(), onInterface());
    manager.nest(FuncOp).add(define("both", (_op, _options, run) => run.runPasses([one(), two()]))());
    manager.run(module);
    expect(ran.join(" ")).to.equal("funcs:f funcs:h any-function:f any-function:h one:f two:f one:h two:h");
  });

  it("reads options", () => {
    parse(`any(tunable, tunable{quick size=-2 note="a, (b) }" sizes=1,0x10 sizes={3} mode=fast})`).run(module);
    expect(ran).to.eql([
      { quick: false, size: 4, note: "", sizes: [], mode: "slow" },
      { quick: true, size: -2, note: "a, (b) }", sizes: [1, 16, 3], mode: "fast" },
    ]);
  });

  for (const [text, message] of [
    ["one", "starts with the op that it runs on"],
    ["any(tunabel)", "no pass 'tunabel'; did you mean 'tunable'?"],
    ["any(__proto__)", "no pass '__proto__'"],
    ["any(tunable{sise=1})", "no option 'sise'; did you mean 'size'?"],
    ["any(tunable{size=1.5})", "takes an integer, but got '1.5'"],
    ["any(tunable{size=99999999999999999999})", "at most 53 bits"],
    ["any(tunable{quick=yes})", "takes true or false"],
    ["any(tunable{mode=fest})", "did you mean 'fast'?"],
    ["any(tunable{note='a})", "never closed"],
    ["any(tunable{quick)", "expected '}' at the end"],
    ["any(one two)", "expected ',' or ')' at character 9"],
    ["any(one,)", "expected the name of a pass"],
    ["any(one))", "expected nothing more"],
    ["builtin.module(funcs)", "write 'func.func(funcs)'"],
    ["any(".repeat(5000), "nest only 100 deep"],
  ]) {
    it(`refuses ${text.slice(0, 40)}`, () => expect(() => parse(text)).to.throw(PipelineError, message));
  }

  it("refuses an anchor that cannot run, before any pass does", () => {
    expect(() => parse("func.func(one)").run(module)).to.throw("cannot run a pipeline for 'func.func'");
    expect(() => parse("any(one, func.fun(one))").run(module)).to.throw("did you mean 'func.func'?");
    expect(() => parse("any(one, func.func(scf.if(one)))").run(module)).to.throw("not isolated from above");
    expect(ran).to.eql([]);
  });

  it("blames the pass that leaves invalid IR, unless told not to verify", () => {
    const breaker = define("breaker", (op) => op.regions[0].entry.last?.erase(), { anchor: "func.func" });
    const manager = new PassManager().add(breaker(), one());
    expect(() => manager.run(module)).to.throw("the pass 'breaker' left the IR invalid");
    expect(ran).to.eql([]);
    manager.run(module, { verifyEach: false });
    expect(ran).to.eql(["one:top"]);
  });

  it("verifies after a pass unless it has changed nothing", () => {
    const verifies = (pass, body) => {
      const timer = new Timer();
      new PassManager()
        .add(pass())
        .run(parseModule(new Context(bundledDialects), `func.func @f(%a: i32) { ${body} return }`), { timer });
      return String(timer).includes("Verifier");
    };
    const sum = "%0 = arith.addi %a, %a : i32";
    expect([verifies(cse, ""), verifies(cse, sum)]).to.eql([false, true]);
    expect([verifies(convertUBToLLVM, ""), verifies(convertUBToLLVM, "%0 = ub.poison : i32")]).to.eql([false, true]);
    expect(verifies(convertUBToLLVM, "%0 = arith.subi %a, %a : i32\n%1 = arith.andi %a, %a : i32")).to.equal(true);
  });

  it("keeps the warnings from before a failure", () => {
    const grumpy = define("grumpy", (op, _, run) => {
      run.report({ severity: "warning", message: "first this", location: op.location, notes: [] });
      throw op.error("then that");
    });
    expect(() => new PassManager().add(grumpy()).run(module)).to.throw(/warning: first this\n.*error: .*then that/);
  });

  it("prints around the chosen passes, and times them", () => {
    const [printed, timer] = [[], new Timer()];
    const log = (text) => printed.push(text.split("\n", 2).join(" ").slice(0, 52));
    parse("any(one, builtin.module(two))").run(module, { printBefore: ["two"], printAfter: "all", log, timer });
    expect(printed).to.eql([
      "// -----// IR Dump After ONE (one) //----- // module",
      "// -----// IR Dump Before TWO (two) //----- // modul",
      "// -----// IR Dump After TWO (two) //----- // module",
    ]);
    expect(timer.toString()).to.match(
      /%\) {2}ONE\n[^]*%\) {2}'builtin.module' Pipeline\n.*%\) {4}TWO\n[^]*\(100.0%\) {2}Total\n$/,
    );
  });
});
