import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import { load } from "ods-ts/loader";

const SOURCE = `func.func private @printI64(i64)
func.func private @scale(i64) -> i64
func.func @main() -> i64 {
  %x = arith.constant 14 : i64
  %r = call @scale(%x) : (i64) -> i64
  return %r : i64
}
func.func @fails(%x: i64) -> i64 {
  call @printI64(%x) : (i64) -> ()
  %zero = arith.subi %x, %x : i64
  %r = arith.divui %x, %zero : i64
  return %r : i64
}`;

const run = (...args: string[]) => runOn(SOURCE, ...args);

function runOn(input: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, ["dist/runtime/cli/ods-run.js", ...args], {
    input,
    encoding: "utf8",
  });
  return { status, stdout, stderr };
}

describe("ods-run", () => {
  let folder: string;
  before(() => (folder = mkdtempSync(join(tmpdir(), "ods run é"))));
  after(() => rmSync(folder, { recursive: true }));

  it("takes host functions and NumPy files, and writes nothing after an error", () => {
    const [module, first, second] = ["host.ts", "a.npy", "b.npy"].map((name) => join(folder, name));
    writeFileSync(module, "export const imports = { scale: (x: bigint) => 3n * x };");
    expect(run("--load", module, "--output", first)).to.eql({ status: 0, stdout: "", stderr: "" });
    const { status, stdout, stderr } = run("-", "-e", "fails", "--input", first, "--output", second);
    expect([status, stdout, existsSync(second)]).to.eql([1, "42", false]);
    expect(stderr).to.contain("<stdin>:11:8: error: 'arith.divui' op divides by zero\n  %r = arith.divui");
  });

  it("saves a module without running it", async () => {
    const path = join(folder, "a.wasm");
    expect(run("--emit-wasm", path)).to.eql({ status: 0, stdout: "", stderr: "" });
    const program = await load(readFileSync(path), { imports: { scale: (x) => -x }, print() {} });
    expect(program.get("main")()).to.equal(-14n);
  });

  it("takes attributes of other dialects only if it is told to", () => {
    const text = "func.func @main() -> i8 { %n = arith.constant {hint = #other.lane<3>} 7 : i8  return %n : i8 }";
    expect(runOn(text).status).to.equal(1);
    expect(runOn(text, "--allow-unregistered-dialect")).to.eql({ status: 0, stdout: "7\n", stderr: "" });
  });

  const FAILURES = {
    "'memref.load' op is out of bounds: the index is 4, but dimension 0 has size 4":
      "%x = memref.load %m[%n] : memref<?xi8>",
    "'func.call' op overflows the stack": "%x = call @main() : () -> i8",
  };
  for (const [message, line] of Object.entries(FAILURES)) {
    it(`says under --checked: ${message}`, () => {
      const start = "func.func @main() -> i8 { %n = arith.constant 4 : index  %m = memref.alloc(%n) : memref<?xi8>";
      const { status, stderr } = runOn(`${start}\n${line}\n%y = arith.muli %x, %x : i8  return %y : i8 }`, "--checked");
      expect([status, stderr.split("\n")[0]]).to.eql([1, `<stdin>:2:6: error: ${message}`]);
    });
  }

  it("has status 2 for a bad command line", () => {
    const stderr =
      "error: unknown option '--cheked'; did you mean '--checked'?\nRun 'ods-run --help' for the options.\n";
    expect(run("--cheked")).to.eql({ status: 2, stdout: "", stderr });
  });
});
