import { spawnSync } from "node:child_process";
import { expect } from "chai";
import { emptyProject, generatedProject, write } from "../../support/user-project.js";

const opt = (args: string[], input = "") =>
  spawnSync(process.execPath, ["dist/runtime/cli/ods-opt.js", ...args], { input, encoding: "utf8" });

const FOLDS =
  "func.func @f(%a: i32) -> i32 {\n%z = arith.constant 0 : i32\n%b = arith.addi %a, %z : i32\nreturn %b : i32 }";
const BAD_RETURN = "func.func @f(%a: i32) {\nreturn %a : i32 }";
const EMPTY = "module {\n}\n\n";
const headings = (stderr: string) => [...stderr.matchAll(/IR Dump (.*) \/\/-/g)].map(([, heading]) => heading);

const TD = `include "mlir/IR/OpBase.td"
include "mlir/Pass/PassBase.td"
def Lab_Dialect : Dialect { let name = "lab"; }
def Lab_LossyOp : Op<Lab_Dialect, "lossy"> { let hasCustomAssemblyFormat = 1; }
def Lab_NoisyOp : Op<Lab_Dialect, "noisy"> { let hasCustomAssemblyFormat = 1; }
def Lab_ShyOp : Op<Lab_Dialect, "shy"> { let hasVerifier = 1; }
def Crash : Pass<"crash"> { let options = [Option<"how", "how", "std::string", [{""}], "How">]; }`;

const HOOKS = `import { applyPatternsGreedily, MemRefType, note, pattern } from "ods-ts";
import { AddIOp } from "ods-ts/dialects/arith";
import { LabDialect } from "./generated/dialects/lab.js";
import { Crash } from "./generated/passes.js";
import { widen as other } from "./other.js";
function widen(add) { add.lhs.as(MemRefType); return other(); }
function misspell(widen) { return widen.left(); }
export default [
  LabDialect.withHooks({
    LossyOp: { parse() {}, print() {} },
    NoisyOp: { parse() {}, print(_, printer) { printer.write(" )"); } },
    ShyOp: { verify(op) { throw op.operation.error("is " + op, [note(op.operation.location, "mine")]); } },
  }),
  Crash.implement((op, { how }) => {
    if (how === "break") op.findAll(AddIOp)[0].operation.next.erase();
    else applyPatternsGreedily(op, [pattern(AddIOp, how ? misspell : widen)], { fold: false });
  }),
];`;

describe("ods-opt's flags for tests and debugging", () => {
  let load: string;
  before(() => {
    const { folder } = generatedProject("debugging", { inputs: [write(emptyProject("debugging-td"), "Lab.td", TD)] });
    write(folder, "other.ts", "export function widen() { return false; }");
    load = `--load=${write(folder, "lab.ts", HOOKS)}`;
  });

  it("names a pattern that throws, with no name of a bundler's", () => {
    const { status, stderr } = opt([load, "--crash", "--verify-diagnostics=only-expected"], FOLDS);
    expect(status).to.equal(1);
    expect(stderr).to.include(
      "<stdin>:3:6: error: 'arith.addi' op made the pattern 'widen' throw: a value of type i32 does not match MemRefType\n",
    );
    expect(stderr).to.match(/lab\.ts:6:\d+: note: the error came from here/);
    expect(opt([load, "--crash=how=typo"], FOLDS).stderr).to.include("'misspell' throw: widen.left is not a function");
  });

  it("traces patterns and prints after changes", () => {
    const { stderr } = opt(
      ["--cse", "--canonicalize", "--cse", "--trace-patterns", "--mlir-print-ir-after-change"],
      FOLDS,
    );
    expect(stderr).to.include("// <stdin>:3:6: folding rewrote 'arith.addi' (canonicalize)\n");
    expect(headings(stderr)).to.eql(["After Canonicalizer (canonicalize)"]);
  });

  it("prints after a failure alone, in the generic form unless told otherwise", () => {
    const flags = [load, "--cse", "--crash=how=break", "--mlir-print-ir-after-all", "--mlir-print-ir-after-failure"];
    const { status, stderr } = opt(flags, FOLDS);
    expect([status, headings(stderr)]).to.eql([1, ["After Crash Failed (crash)"]]);
    expect(stderr).to.include('= "arith.addi"(');
    expect(opt([...flags, "--mlir-print-assume-verified"], FOLDS).stderr).to.include("= arith.addi %arg0");
  });

  it("counts ops", () => {
    const input = '"x"() : () -> ()  "x"() : () -> ()  "a.b\\22"() : () -> ()';
    const stats = (flag: string) => opt([flag, "--allow-unregistered-dialect"], input).stderr;
    expect(stats("--print-op-stats").split("\n").slice(2)).to.eql([
      '        a.b"     , 1',
      "  builtin.module , 1",
      "          x      , 2",
      "",
    ]);
    expect(JSON.parse(stats("--print-op-stats=json"))).to.eql({ 'a.b"': 1, "builtin.module": 1, x: 2 });
  });

  it("draws a graph in which the input's text stays text", () => {
    const input = '%0 = "a.b\\22\\\\N\\0A"() {t = "&lt;"} : () -> i1  "a.c"(%0) : (i1) -> ()';
    const graph = (flag: string) => opt([flag, "--allow-unregistered-dialect"], input).stderr;
    const plain = graph("--view-op-graph");
    expect(plain).to.include('n1 [label = "a.b\\"\\\\N\uFFFD\\lt = \\"&amp;lt;\\"\\l-> i1\\l"');
    expect(plain.match(/n\d -> .*/g)).to.eql(["n1 -> n2;"]);
    const flow = graph("--view-op-graph=print-data-flow-edges=0 print-control-flow-edges max-label-len=2");
    expect(flow.match(/n\d -> .*/g)).to.eql(["n1 -> n2 [style = dashed];"]);
    expect(flow).to.include('t = \\"&amp;...\\l');
  });

  it("reads response files, and -p", () => {
    const folder = emptyProject("response-files");
    const inner = write(folder, "in ner.rsp", "\uFEFF--keep-value-names\r\n--mlir-disable-threading\r\n");
    const outer = write(folder, "outer.rsp", `-p 'builtin.module( cse, '"canonicalize"\\ ) "@${inner}"`);
    expect(opt([`@${outer}`], FOLDS).stdout).to.include("{\n    return %a : i32");
    const loop = write(folder, "loop.rsp", `"@${folder}/loop.rsp"`);
    expect(opt([`@${loop}`]))
      .to.include({ status: 2 })
      .and.have.property("stderr")
      .that.includes("includes itself");
    expect(opt(["@absent"]).stderr).to.include("cannot read '@absent'");
  });

  it("splits at a marker of one's own", () => {
    const { stdout, stderr } = opt(["--split-input-file=// ==", "--output-split-marker=//X"], "\n// ==\n// == %");
    expect(stdout).to.equal(`${EMPTY}//X\n${EMPTY}//X\n`);
    expect(stderr).to.match(/^<stdin>:3:7: error/);
  });

  it("verifies all diagnostics or only the expected, and asks for no note that MLIR lacks", () => {
    const status = (level: string, input: string) => opt([load, `--verify-diagnostics${level}`], input).status;
    expect([status("=all", BAD_RETURN), status("=only-expected", BAD_RETURN), status("=some", "")]).to.eql([1, 0, 2]);
    expect(status("=only-expected", "// expected-error {{absent}}")).to.equal(1);
    expect(status("", `${BAD_RETURN} // expected-error {{operand}}`)).to.equal(0);
    expect(status("", `// expected-note @+1 {{function}}\n${BAD_RETURN} // expected-error {{operand}}`)).to.equal(0);
    const shy = '"lab.shy"() : () -> () // expected-error {{is "lab.shy"() : () -> ()}}';
    expect(status("", shy)).to.equal(1);
    expect(status("", `// expected-note @+1 {{mine}}\n${shy}`)).to.equal(0);
  });

  it("finds syntax that does not read back", () => {
    const run = (input: string) => opt([load, "--verify-roundtrip"], input);
    expect(run(`${FOLDS} lab.lossy`)).to.include({ status: 0, stderr: "" });
    expect(run('\n"lab.lossy"() {a} : () -> ()').stderr).to.include(
      "<stdin>:2:1: error: 'lab.lossy' op is not read back the same from its custom form",
    );
    expect(run("lab.noisy").stderr).to.include("cannot be read").and.include("the printed line is: lab.noisy )");
  });

  it("puts no module around the input", () => {
    const run = (input: string, ...flags: string[]) => opt(["--no-implicit-module", ...flags], input);
    expect(run(FOLDS, "-p=func.func(cse)", "--mlir-print-skip-regions").stdout).to.equal(
      "func.func @f(%arg0: i32) -> i32 {...}\n\n",
    );
    expect(run("module {} module {}").stderr).to.include("a single top-level operation, but has 2");
    expect(run("%a = arith.constant 1 : i1", "--cse").stderr).to.include("is not isolated from above");
    expect(opt(["--no-implicit-module=false"]).stdout).to.equal(EMPTY);
  });

  it("elides large attributes", () => {
    const input = `module attributes {x.a = dense<[1, 2]> : tensor<2xi8>, x.b = [dense<[1, 2, 3]> : tensor<3xi8>],
      x.c = dense<1> : tensor<9xi8>, x.d = sparse<[[0], [1], [2]], 1> : tensor<9xi8>} {}`;
    expect(opt(["--mlir-elide-elementsattrs-if-larger=2"], input).stdout).to.include(
      "{x.a = dense<[1, 2]> : tensor<2xi8>, x.b = [dense_resource<__elided__> : tensor<3xi8>], " +
        "x.c = dense<1> : tensor<9xi8>, x.d = dense_resource<__elided__> : tensor<9xi8>}",
    );
    expect(opt(["--mlir-elide-elementsattrs-if-larger=-1"]).status).to.equal(2);
  });

  it("shows the op of an error", () => {
    const shown = '<stdin>:2:1: note: see current operation: "func.return"(%arg0) : (i32) -> ()';
    expect(opt(["--mlir-print-op-on-diagnostic"], BAD_RETURN).stderr).to.include(shown);
    expect(opt(["--mlir-print-op-on-diagnostic=false"], BAD_RETURN).stderr).not.to.include("see current");
  });
});
