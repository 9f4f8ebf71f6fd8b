import { expect } from "chai";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { Context, parseModule, printOperation } from "ods-ts";
import { readBytecode, writeBytecode } from "ods-ts/bytecode";
import { processInput } from "ods-ts/driver";
import { bundledDialects } from "../support/bundled.js";
import { storedBytes } from "../support/bytecode.js";
import { includeFolder } from "../support/installed-dialects.js";
import { chunksOf, mlirFixtures, SEPARATOR } from "../support/ir-fixtures.js";
import { generatedProject } from "../support/user-project.js";

const EXACT = ["--mlir-print-op-generic", "--mlir-print-debuginfo", "--mlir-print-local-scope"];
const printOptions = { generic: true, debugInfo: true, localScope: true };

function mlirOpt(flags, input) {
  const { status, stdout, stderr } = spawnSync("mlir-opt-22", ["--allow-unregistered-dialect", ...flags], {
    input,
    maxBuffer: 2 ** 28,
  });
  expect(status, stderr.toString()).to.equal(0);
  return stdout;
}

const shown = (input) => mlirOpt(EXACT, input).toString().trim();

async function ours(bytes, options) {
  const outcome = await processInput({ name: "<stdin>", bytes }, { ...options, allowUnregisteredDialect: true });
  expect(outcome.diagnostics.map(({ message }) => message)).to.eql([]);
  return outcome;
}

async function expectBothWays(text) {
  const theirs = mlirOpt(["--emit-bytecode"], text);
  const expected = shown(theirs);
  expect((await ours(theirs, { printOptions })).output.trim()).to.equal(expected);
  expect(shown((await ours(Buffer.from(text), { emitBytecode: true })).bytecode)).to.equal(expected);
}

describe("bytecode beside mlir-opt's", () => {
  it("is the same IR for the sample", () => {
    // mlir-opt refuses a file that asks for more alignment than its buffer happens to have, which is 16 bytes or more.
    const text = Buffer.from(storedBytes("sample.mlir")).toString();
    return expectBothWays(text.replace('weights: "0x40', 'weights: "0x10'));
  });

  for (const { name, text } of mlirFixtures("valid")) {
    it(`is the same IR for ${name}`, () => {
      const shared = chunksOf(text).filter((chunk) => !chunk.includes("// DIFFERS:"));
      const chunks = chunksOf(mlirOpt([...EXACT, "--split-input-file"], shared.join(SEPARATOR)).toString());
      // The chunks become one file, in which a struct's name must have one body.
      return expectBothWays(chunks.map((chunk, index) => chunk.replaceAll('struct<"', `struct<"${index}.`)).join("\n"));
    });
  }

  it("is the same IR for dialects that are generated from MLIR's own .td and have no hooks", async () => {
    const include = includeFolder();
    const inputs = ["Ptr/IR/PtrOps.td", "Async/IR/AsyncOps.td", "Tosa/IR/TosaOps.td"].map((path) =>
      join(include, "mlir/Dialect", path),
    );
    const project = generatedProject("bytecode-installed", { inputs, includes: [include] });
    const own = (await project.load("generated/index.ts")).default;
    const context = () => new Context([...own, ...bundledDialects.filter(({ name }) => name === "func")]);
    const text = shown(`func.func @f(%p: !ptr.ptr<#ptr.generic_space>, %i: i32, %t: tensor<2x3xf32>, %k: !async.token) {
      %0 = ptr.ptr_add inbounds %p, %i : !ptr.ptr<#ptr.generic_space>, i32
      %1 = ptr.load volatile %0 atomic syncscope("s") acquire alignment = 8 : !ptr.ptr<#ptr.generic_space> -> i32
      %2 = tosa.clamp %t {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2x3xf32>
      %3 = async.execute [%k] { async.yield }
      return
    }`);
    expect(printOperation(readBytecode(context(), mlirOpt(["--emit-bytecode"], text)), printOptions)).to.equal(text);
    expect(shown(writeBytecode(parseModule(context(), text)))).to.equal(text);
  });
});
