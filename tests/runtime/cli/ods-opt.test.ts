import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";

const COMMAND = ["dist/runtime/cli/ods-opt.js"];
const EMPTY = "module {\n}\n\n";

function opt(args: string[], input: string | Buffer = "") {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...COMMAND, ...args], { input, encoding: "latin1" });
  expect(stderr).not.to.match(/^\s+at /m);
  return { status, stdout, stderr };
}

describe("ods-opt", () => {
  let folder: string;
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), "ods opt é"))));
  afterEach(() => rmSync(folder, { recursive: true }));

  function file(name: string, text: string) {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  }

  it("takes flags with one dash or two, and keeps bytes that are not UTF-8", () => {
    const flags = ["-allow-unregistered-dialect", "--mlir-print-op-generic=true", "-mlir-print-debuginfo=0", "-o=-"];
    expect(opt(flags, Buffer.from('"x.a"() {a = #x<"\xff">, b = "\xfe"} : () -> ()', "latin1"))).to.eql({
      status: 0,
      stdout: '"builtin.module"() ({\n  "x.a"() {a = #x<"\xff">, b = "\\FE"} : () -> ()\n}) : () -> ()\n\n',
      stderr: "",
    });
  });

  it("knows every bundled dialect, even one that the input does not plainly name", () => {
    expect(opt([], "lvm.unreachable").stderr).to.contain("did you mean 'llvm.unreachable'?");
    expect(opt([], '%0 = "\\6clvm.mlir.undef"() : () -> i32').stdout).to.contain("%0 = llvm.mlir.undef : i32");
  });

  it("says nothing more on an input that is long enough to tune the engine for", () => {
    expect(opt([], `// ${"-".repeat(2 ** 18)}\n`)).to.eql({ status: 0, stdout: EMPTY, stderr: "" });
  });

  it("goes on after a chunk that fails, with the lines of the whole file", () => {
    expect(opt(["--split-input-file"], "module {}\n// -----\n\n  }\n// ----- }\n// -----\n")).to.eql({
      status: 1,
      stdout: `${EMPTY}// -----\n// -----\n// -----\n${EMPTY}`,
      stderr:
        "<stdin>:4:3: error: expected an operation, but found '}'\n  }\n  ^\n" +
        "<stdin>:5:10: error: expected an operation, but found '}'\n// ----- }\n         ^\n",
    });
  });

  it("locates a chunk's implied module after its marker", () => {
    expect(
      opt(["-split-input-file", "-mlir-print-debuginfo", "-mlir-print-local-scope"], "\n// -----\n").stdout,
    ).to.equal('module {\n} loc("<stdin>":0:0)\n// -----\nmodule {\n} loc("<stdin>":2:9)\n');
  });

  it("succeeds only if the diagnostics are the expected ones", () => {
    const flags = ["-verify-diagnostics", "-split-input-file"];
    const expected = "// -----\n// expected-error @+1 {{expected an operation}}\n}\n";
    expect(opt(flags, expected)).to.include({ status: 0, stderr: "" });
    expect(opt(flags, expected.replace("@+1", "@+2")).status).to.equal(1);
  });

  it("replaces the output file through a link, and never after an error", () => {
    const output = file("out.mlir", "old");
    const link = join(folder, "link");
    symlinkSync(output, link);
    expect(opt(["-o", link, "--split-input-file"], "module {}\n// -----\n}").status).to.equal(1);
    expect(readFileSync(output, "utf8")).to.equal("old");
    expect(opt([file("in.mlir", ""), "-o", link])).to.eql({ status: 0, stdout: "", stderr: "" });
    expect(readFileSync(output, "utf8")).to.equal(EMPTY);
    expect(lstatSync(link).isSymbolicLink()).to.equal(true);
    expect(readdirSync(folder)).to.have.members(["in.mlir", "link", "out.mlir"]);
  });

  it("tells a bad command line from a file that it cannot use", () => {
    const unknown = opt(["-split-input-fil"]);
    expect(unknown.status).to.equal(2);
    expect(unknown.stderr).to.include("--split-input-file");
    expect(opt(["absent.mlir"])).to.include({
      status: 1,
      stderr: "ods-opt: error: cannot read 'absent.mlir': no such file or directory\n",
    });
    expect(opt(["-o", join(folder, "absent/out.mlir")]).stderr).to.include("cannot write");
  });

  it("does not mind a closed pipe", async () => {
    const child = spawn(process.execPath, [...COMMAND, file("in.mlir", "module {}\n".repeat(20_000))]);
    child.stdout.destroy();
    expect(await once(child, "exit")).to.eql([0, null]);
  });

  it("loads TypeScript modules that share its runtime and each other", () => {
    file(
      "ping.ts",
      `import { DialectDefinition, OpView } from "ods-ts";
       class PingOp extends OpView {
         static readonly operationName: string = "mine.ping";
         static define = () => ({ format: { parse() {}, print() {} } });
       }
       export const mine = new DialectDefinition({ name: "mine", ops: { PingOp } }).withHooks({});`,
    );
    const first = file("first.ts", 'import { mine } from "./ping.js"; export default [mine];');
    const second = file("second.js", 'export { mine as default } from "./ping.js";');
    expect(opt(["--load", first, `-load=${second}`], "mine.ping").stdout).to.equal("module {\n  mine.ping\n}\n\n");
    expect(opt(["--load", first, "--show-dialects"]).stdout).to.match(/^Available Dialects: .*builtin,.*mine/);
  });

  it("points to --load for a dialect that it lacks, and to ods-gen for a .td", () => {
    for (const text of ["mine.ping", '"mine.ping"() : () -> ()', "func.func private @f(!mine.t)"])
      expect(opt([], text).stderr).to.include("(--load)");
    expect(opt([], "arith.ping").stderr).not.to.include("--load");
    expect(opt(["--load", file("mine.td", "")]).stderr).to.include("run ods-gen on it");
  });

  it("says why a module cannot be loaded", () => {
    const reasons = [
      ["export default 1;", "its default export must be a dialect"],
      ["\nconst = 1;", "bad.ts:2:7: "],
      ['\n throw new Error("no luck");', "bad.ts:2:8: no luck"],
    ];
    for (const [text, reason] of reasons) {
      const { status, stderr } = opt(["--load", file("bad.ts", text)]);
      expect(status).to.equal(1);
      expect(stderr).to.include("ods-opt: error: cannot load").and.include(reason);
    }
  });

  it("reports a hook that throws, and goes on", () => {
    const module = file(
      "failing.ts",
      `import { IfOp, ScfDialectBase } from "ods-ts/dialects/scf";
      export default ScfDialectBase.withOps({ IfOp }).withSomeHooks({ IfOp: { print() {}, parse() { throw new TypeError("a bug"); } } });`,
    );
    const flags = ["--load", module, "--split-input-file", "--verify-diagnostics"];
    const { status, stdout, stderr } = opt(flags, "scf.if // expected-error {{a bug}}\n// -----\n");
    expect({ status, stdout }).to.eql({ status: 1, stdout: `// -----\n${EMPTY}` });
    expect(stderr).to.include("<stdin>:1:1: error:").and.include("a bug");
    expect(stderr).to.match(/failing\.ts:2:\d+: note: the error came from here/m);
  });
});
