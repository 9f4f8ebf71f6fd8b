import { expect } from "chai";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { MAX_CHUNKS } from "../../runtime/driver/limits.js";
import { bundledDialects } from "../support/bundled.js";
import * as ods from "../../runtime/index.js";
import { canonicalize, cse } from "../../runtime/passes/index.js";
import { MAX_LINES, MAX_SPELLED_PARTS, MAX_VALUE_SIZE } from "../../runtime/core/syntax/limits.js";
import { root } from "../support/user-project.js";

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const read = (text) =>
  ods.parseModule(new ods.Context(bundledDialects, { allowUnregistered: true }), text, { fileName: "a.mlir" })
    .operation;

function odsOptWithHeap(megabytes, input, ...flags) {
  const args = [`--max-old-space-size=${megabytes}`, join(root, "dist/runtime/cli/ods-opt.js"), ...flags];
  return spawnSync(process.execPath, args, { input, encoding: "utf8" });
}

describe("a long input is refused under a heap of 1 GB", () => {
  for (const [limit, what, text, ...flags] of [
    [MAX_VALUE_SIZE, "types and attributes", (count) => `#a = [${lines(count, (n) => `${n},`)} 0]`],
    [MAX_LINES, "lines", (count) => `${"\n".repeat(count)}module {}`],
    [MAX_CHUNKS, "chunks", (count) => "// -----\n".repeat(count), "--split-input-file"],
  ]) {
    it(`for its ${what}`, () => {
      const { status, stderr } = odsOptWithHeap(1024, text(limit + 1), ...flags);
      expect(stderr).to.match(new RegExp(`^<stdin>:\\d+:\\d+: error: .* limit of ${limit} ${what}\\n`));
      expect(status).to.equal(1);
    });
  }
});

describe("an input that would exhaust the heap is refused first", () => {
  const sums = lines(1000, (n) => `%v${n + 1} = arith.addi %v${n}, %v0 : i32`);
  const numbers = (first) => lines(1000, (n) => `${first + n},`);
  const texts = {
    ops: () => lines(700, (n) => `func.func @f${n}(%v0: i32) {\n${sums}\nreturn }`),
    blocks: () => `func.func @f() {\n${lines(1_500_000, (n) => `^b${n}:`)}\n}`,
    attributes: () => lines(2500, (n) => `#a${n} = [${numbers(n * 1000)} 0]`),
  };
  for (const [what, text] of Object.entries(texts)) {
    it(`for its ${what}`, () => {
      const { status, stderr } = odsOptWithHeap(200, text());
      expect(stderr).to.match(/^<stdin>:\d+:\d+: error: .* more than the limit of 60% of the heap/);
      expect(status).to.equal(1);
    });
  }
});

describe("values that share their parts", () => {
  const doubling = (first, next, use) =>
    `#a0 = ${first}\n${lines(60, (n) => `#a${n + 1} = ${next(`#a${n}`)}`)}\n${use}`;
  const callSite = (part) => `loc(callsite(${part} at ${part}))`;
  const texts = {
    "an op's location": doubling('loc("a.mlir":62:1)', callSite, '"x.a"() : () -> () loc(#a60)'),
    "a location as an attribute": doubling('loc("a")', callSite, '"x.a"() {a = #a60} : () -> ()'),
  };
  for (const [name, text] of Object.entries(texts)) {
    it(`are printed with aliases, and refused without: ${name}`, () => {
      const module = read(text);
      expect(ods.printOperation(module, { debugInfo: true })).to.have.length.below(10_000);
      expect(() => ods.printOperation(module, { debugInfo: true, localScope: true })).to.throw(
        ods.DiagnosticError,
        new RegExp(`^a.mlir:62:1: error: .*limit of ${MAX_SPELLED_PARTS}`),
      );
    });
  }
});

describe("IR that the API has nested too deeply", () => {
  const DEPTH = 50_000;

  it("is verified, and refused by the printer and the passes, if it is regions", () => {
    const module = read("module {}");
    let inner = read("module {}");
    for (let depth = 0; depth < DEPTH; depth++) {
      const outer = ods.cloneOperation(module);
      outer.regions[0].entry.insert(inner);
      inner = outer;
    }
    expect(ods.verify(inner).diagnostics).to.eql([]);
    const refusal = /^a.mlir:1:1: error: .* too deeply/;
    expect(() => ods.printOperation(inner)).to.throw(ods.DiagnosticError, refusal);
    expect(() => new ods.PassManager().add(cse()).run(inner)).to.throw(ods.DiagnosticError, refusal);
  });

  it("is refused by the printer, if it is an attribute", () => {
    let attribute = ods.UnitAttr.get();
    for (let depth = 0; depth < DEPTH; depth++) attribute = ods.ArrayAttr.get([attribute]);
    const module = read("module {}");
    module.setAttribute("x.a", attribute);
    expect(() => ods.printOperation(module)).to.throw(ods.DiagnosticError, /^a.mlir:1:1: error: .* too deeply/);
  });
});

describe("a huge splat", () => {
  it("stays a splat when it is folded", () => {
    const of = (element) => `tensor<1000000x1000000x${element}>`;
    const module = read(`func.func @f() -> ${of("f32")} {
      %a = arith.constant dense<3> : ${of("i32")}
      %b = arith.muli %a, %a : ${of("i32")}
      %less = arith.cmpi slt, %a, %b : ${of("i32")}
      %c = arith.select %less, %b, %a : ${of("i1")}, ${of("i32")}
      %d = arith.sitofp %c : ${of("i32")} to ${of("f32")}
      return %d : ${of("f32")}
    }`);
    new ods.PassManager().add(canonicalize()).run(module);
    expect(ods.printOperation(module)).to.include(`dense<9.000000e+00> : ${of("f32")}\n    return %cst`);
  });
});

describe("ods-opt on many chunks", () => {
  it("frees the values of each", () => {
    const chunk = (n) => `#unused = [${lines(300, (item) => `[[${n * 300 + item}]],`)} unit]\n// -----`;
    const { status, stderr } = odsOptWithHeap(80, lines(700, chunk), "--split-input-file");
    expect(status, stderr.slice(0, 1000)).to.equal(0);
  });
});

describe("a pass that would exhaust the heap", () => {
  it("is stopped with an error that names it", () => {
    const type = "memref<?x?x?x?xf32>";
    const loads = lines(60_000, (n) => `%v${n} = memref.load %m[%i, %i, %i, %i] : ${type}`);
    const text = `func.func @f(%m: ${type}, %i: index) {\n${loads}\nreturn }`;
    const { status, stderr } = odsOptWithHeap(128, text, "--finalize-memref-to-llvm");
    expect(stderr).to.match(/^<stdin>:\d+:\d+: error: .* ran out of memory in the pass 'finalize-memref-to-llvm'/);
    expect(status).to.equal(1);
  });
});
