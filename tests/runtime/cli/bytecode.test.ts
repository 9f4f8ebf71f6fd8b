import { expect } from "chai";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { emptyProject, root, write } from "../../support/user-project.js";

const COMMAND = join(root, "dist/runtime/cli/ods-opt.js");
const run = (flags, input, nodeFlags = []) => spawnSync(process.execPath, [...nodeFlags, COMMAND, ...flags], { input });

const weights = Buffer.from(Array.from({ length: 300_000 }, (_, at) => at * 7))
  .toString("hex")
  .toUpperCase();
const TEXT = `module {\n  memref.global constant @w : memref<300000xi8> = dense<"0x${weights}">\n}\n\n`;

describe("ods-opt with bytecode", () => {
  it("writes it to a file or a pipe, and reads it from either", () => {
    const path = join(emptyProject("cli-bytecode"), "a b.mlirbc");
    expect(run(["--emit-bytecode", "-o", path], TEXT).status).to.equal(0);
    const piped = run([path, "--emit-bytecode", "--verify-roundtrip"]).stdout;
    expect(piped.equals(readFileSync(path))).to.equal(true);
    expect(run([], piped).stdout.toString()).to.equal(TEXT);
  });

  it("writes each of several long weights as text, to a file or a pipe", () => {
    const globals = [1_200_000, 600_000, 700].map((length, index) => {
      const digits = Buffer.alloc(length, `weight ${index}, `).toString("hex").toUpperCase();
      return `  memref.global constant @w${index} : memref<${length}xi8> = dense<"0x${digits}">\n`;
    });
    const text = `module {\n${globals.join("")}}\n\n`;
    const path = write(emptyProject("cli-weights"), "model.mlir", text);
    const piped = spawnSync(process.execPath, [COMMAND, path], { maxBuffer: Infinity }).stdout.toString();
    expect(run([path, "-o", `${path}.out`]).status).to.equal(0);
    expect([piped === text, readFileSync(`${path}.out`, "utf8") === text]).to.eql([true, true]);
  });

  it("leaves the output file as it was if the input is cut off", () => {
    const folder = emptyProject("cli-bytecode-cut");
    const path = write(folder, "out.mlir", "earlier");
    const before = readdirSync(folder);
    const { status, stderr } = run(["-o", path], Buffer.from("ML\xefR\x0dx\0\x04\x21", "latin1"));
    expect(stderr.toString()).to.equal(
      "<stdin>:0:0: error: at offset 7 of the bytecode: the IR section has 16 bytes, but the file only 0 more\n",
    );
    expect([status, readFileSync(path, "utf8"), readdirSync(folder)]).to.eql([1, "earlier", before]);
  });

  it("does not write it to a terminal", () => {
    const { status, stdout, stderr } = run(["--emit-bytecode"], "module {}", [
      "--import=data:text/javascript,process.stdout.isTTY=true",
    ]);
    expect([status, stdout.length]).to.eql([2, 0]);
    expect(stderr.toString()).to.contain("bytecode is not written to a terminal");
  });
});

describe("ods-run with bytecode", () => {
  it("runs it from a file or a pipe", () => {
    const text = "func.func @main() { %0 = arith.constant 42 : i32  vector.print %0 : i32  return }";
    const input = run(["--emit-bytecode"], text).stdout;
    const path = write(emptyProject("cli-bytecode-run"), "main.mlirbc", input);
    const command = join(root, "dist/runtime/cli/ods-run.js");
    for (const file of [path, "-"])
      expect(spawnSync(process.execPath, [command, file], { input }).stdout.toString()).to.equal("42\n");
  });
});
