import { expect } from "chai";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { odsOpt } from "../../support/ir-fixtures.js";
import { ODS_GEN, odsGen, odsGenSucceeds } from "../../support/ods-gen.js";
import { compileErrors, emptyProject, write } from "../../support/user-project.js";

const dialect = (name, more = "") => `include "mlir/IR/OpBase.td"
def ${name}_Dialect : Dialect { let name = "${name}"; }
def ${name}_NegOp : Op<${name}_Dialect, "neg"> {
  let description = [{
    Négation.
  }];
  let arguments = (ins I32:$input);
  let results = (outs I32:$output);
  let assemblyFormat = "$input attr-dict";
}
${more}`;

describe("ods-gen", () => {
  let folder;
  beforeEach(() => (folder = emptyProject("ods gen")));
  const run = (...args) => odsGen(folder, ...args);
  const read = (path) => readFileSync(join(folder, path), "utf8");
  const succeed = (...args) => odsGenSucceeds(folder, ...args);

  it("needs only a declaration and another run to read and print a new op", () => {
    const text = "func.func @f(%a: i32) { %0 = toy.neg %a\n toy.halt\n return }";
    const load = () => odsOpt(["--load", join(folder, "out/index.ts")], text);
    write(folder, "toy.td", dialect("toy"));
    succeed("toy.td", "-o", "out");
    expect(load().stderr).to.contain("toy.halt");
    write(
      folder,
      "toy.td",
      dialect("toy", 'def HaltOp : Op<toy_Dialect, "halt"> { let assemblyFormat = "attr-dict"; }'),
    );
    succeed("toy.td", "-o", "out", "--report", "report.json");
    expect(load().stdout).to.contain("%0 = toy.neg %arg0\n    toy.halt\n");
    expect(JSON.parse(read("report.json")).ops[0]).to.eql({
      name: "toy.neg",
      syntax: true,
      constraints: true,
      missing: [],
    });
  });

  it("merges files by dialect, imports what is bundled, and finds includes beside the file", () => {
    write(folder, "td/base.td", dialect("toy"));
    const op = (name) => `include "base.td"\ninclude "mlir/Dialect/Arith/IR/ArithBase.td"
      def ${name}Op : Op<toy_Dialect, "${name}"> { let arguments = (ins Arith_FastMathAttr:$flags); }`;
    succeed(write(folder, "td/a.td", op("a")), write(folder, "td/b.td", op("b")), "-o", "out");
    expect(readdirSync(join(folder, "out/dialects"))).to.eql(["toy.ts"]);
    expect(read("out/dialects/toy.ts")).to.contain("ops: { NegOp, AOp, BOp }").and.contain('"ods-ts/dialects/arith"');
    expect(compileErrors([join(folder, "out/index.ts")])).to.eql([]);
  });

  it("writes nothing for bad input, and exits with 1; with 2 for a bad command line", () => {
    write(folder, "toy.td", dialect("toy").replace("I32:$input", "I33:$input"));
    const { status, stderr } = run("toy.td", "-o", "out");
    expect([status, existsSync(join(folder, "out"))]).to.eql([1, false]);
    expect(stderr).to.match(/^toy\.td:7:24: error: .*I33.*\n {2}let arguments.*\n {23}\^\n/);
    expect(run("absent.td").status).to.equal(1);
    for (const args of [[], ["--frobnicate"], ["toy.td", "-o", ""], ["ods.config.json"]])
      expect(run(...args).status, args.join(" ")).to.equal(2);
  });

  it("follows its config, checks, removes what it no longer needs, and spares the user's files", () => {
    write(folder, "one.td", dialect("one"));
    write(folder, "two.td", dialect("two"));
    const configure = (...inputs) => write(folder, "ods.config.json", JSON.stringify({ inputs, output: "out" }));
    configure("one.td", "two.td");
    expect([run("--check").status, existsSync(join(folder, "out"))]).to.eql([1, false]);
    succeed();
    const inode = () => statSync(join(folder, "out/dialects/one.ts")).ino;
    const before = inode();
    write(folder, "out/dialects/mine.ts", "// mine");
    for (const copy of ["two copy.ts", "two.ts.orig"])
      write(folder, `out/dialects/${copy}`, read("out/dialects/two.ts"));
    configure("one.td");
    succeed();
    expect([readdirSync(join(folder, "out/dialects")), inode()]).to.eql([
      ["mine.ts", "one.ts", "two copy.ts", "two.ts.orig"],
      before,
    ]);
    succeed("--check");
    write(folder, "out/index.ts", "// mine");
    expect([run().status, read("out/index.ts")]).to.eql([1, "// mine"]);
    write(folder, "ods.config.json", '{ "input": [] }');
    expect(run().stderr).to.contain("ods.config.json").and.contain('"input"');
  });

  it("replaces only a report with a report, and checks it", () => {
    write(folder, "toy.td", dialect("toy"));
    const { status, stderr } = run("toy.td", "--report", "toy.td");
    expect([status, read("toy.td"), readdirSync(folder)], stderr).to.eql([1, dialect("toy"), ["toy.td"]]);
    write(folder, "report.json", "");
    succeed("toy.td", "--report", "report.json");
    write(folder, "report.json", read("report.json").replace("toy.neg", "toy.old"));
    expect(run("toy.td", "--report", "report.json", "--check").stderr).to.equal("report.json is out of date\n");
    succeed("toy.td", "--report", "report.json");
    expect(read("report.json")).to.contain("toy.neg");
  });

  it("writes a report into a pipe, and leaves the pipe in place", async () => {
    write(folder, "toy.td", dialect("toy"));
    const pipe = join(folder, "pipe");
    execFileSync("mkfifo", [pipe]);
    spawn(process.execPath, [ODS_GEN, "toy.td", "--report", pipe], { cwd: folder, stdio: "ignore" });
    expect(await readFile(pipe, "utf8")).to.contain("toy.neg");
    expect(statSync(pipe).isFIFO()).to.equal(true);
  });

  it("stops reading a pipe at the limit of a file's size", () => {
    const input = Buffer.alloc(2 ** 25, " ");
    const { status, stderr, error } = spawnSync(process.execPath, [ODS_GEN, "-"], { cwd: folder, input });
    expect([status, error?.code]).to.eql([1, "EPIPE"]);
    expect(String(stderr)).to.contain("cannot read '<stdin>': it is larger than the limit");
  });

  it("names the include that a name needs, before any similar name", () => {
    write(folder, "toy.td", dialect("toy", 'def Pure2;\ndef HaltOp : Op<toy_Dialect, "halt", [Pure]>;'));
    expect(run("toy.td").stderr).to.contain(
      `unknown name 'Pure'; it needs: include "mlir/Interfaces/SideEffectInterfaces.td"\n`,
    );
  });

  it("warns if there is nothing to generate", () => {
    write(folder, "toy.td", 'include "mlir/IR/OpBase.td"');
    expect(run("toy.td").stderr).to.match(/^toy.td:1:1: warning: nothing is generated/);
  });
});
