import { expect } from "chai";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { Builder, DialectDefinition, i32, PassDefinition } from "ods-ts";
import { buildConstant } from "ods-ts/dialects/arith";
import { MathDialectBase, SinOp } from "ods-ts/dialects/math";
import { buildPipeline, bundledDialects, processInput } from "ods-ts/driver";
import { emptyProject, root, write } from "../../support/user-project.js";

/** The bundled dialects whose code a run of ods-opt reads. */
function importedFor(text, flags = []) {
  const folder = emptyProject("lazy-dialects");
  write(
    folder,
    "hooks.js",
    `import { writeSync } from "node:fs";
    export async function load(url, context, next) {
      const loaded = await next(url, context);
      for (const [, name] of String(loaded.source).matchAll(/^\\/\\/ generated\\/dialects\\/(\\w+)\\.ts$/gm)) writeSync(2, name + "\\n");
      return loaded;
    }`,
  );
  const register = write(
    folder,
    "register.js",
    '(await import("node:module")).register("./hooks.js", import.meta.url);',
  );
  // With a file of flags, the command imports its modules, which the hook sees, and not the script that holds them all.
  const flagFile = write(folder, "flags.txt", flags.join("\n"));
  const command = ["--import", register, join(root, "dist/runtime/cli/ods-opt.js"), `@${flagFile}`];
  const { status, stderr } = spawnSync(process.execPath, command, { input: text, encoding: "utf8" });
  expect(status, stderr).to.equal(0);
  return [...new Set(stderr.trim().split("\n"))].sort();
}

const run = (text, options = {}) => processInput({ name: "in.mlir", text }, options);

describe("the bundled dialects in ods-opt", () => {
  it("are not imported for a name in a string or a comment", () => {
    expect(importedFor('func.func private @"llvm.call\\0A"() // scf.for', ["--cse"])).to.eql(["builtin", "func"]);
  });

  it("are imported with those that they depend on", () => {
    const text = "func.func @f(%x: f32) { %0 = math.sin %x : f32  return }";
    expect(importedFor(text, ["--canonicalize"])).to.eql(["arith", "builtin", "func", "math", "ub"]);
  });

  it("beyond the core are imported for --lower-to-llvm only if the input needs them", () => {
    const lowered = (type) =>
      importedFor(`func.func @f(%x: ${type}) -> ${type} { return %x : ${type} }`, ["--lower-to-llvm"]);
    expect(lowered("f32")).to.eql(["arith", "builtin", "cf", "func", "llvm", "math", "memref", "scf", "ub"]);
    expect(lowered("tensor<f32>")).to.include("linalg");
  });

  it("are found by an escaped name, a type, or the name of an attribute", async () => {
    expect((await run('%0 = "\\75b.poison"() : () -> i8')).output).to.contain("ub.poison : i8");
    const typo = await run("func.func private @f(!llvm.pointer)", { allowUnregisteredDialect: true });
    expect(typo.diagnostics[0].severity).to.equal("error");
    const layout = await run("module attributes {llvm.data_layout = 1} {}");
    expect(layout.diagnostics[0].message).to.contain("llvm.data_layout");
  });

  it("are all asked for the op that may have been meant", async () => {
    expect((await run("lvm.unreachable")).diagnostics[0].message).to.contain("did you mean 'llvm.unreachable'?");
  });

  it("are there for a user's pass, which runs once, even if it declares none", async () => {
    let runs = 0;
    const seed = new PassDefinition({ name: "seed", title: "Seed", summary: "" }).implement((module) => {
      runs++;
      const b = new Builder(module.context);
      b.setInsertionPointToEnd(module.regions[0].entry);
      buildConstant(b, i32, 7);
    });
    const { output } = await run("", { pipeline: await buildPipeline([{ name: "seed" }], [seed]) });
    expect([runs, output.includes("arith.constant 7")]).to.eql([1, true]);
  });

  it("give way to a user's definition of an op, and keep their others", async () => {
    const own = MathDialectBase.withOps({ SinOp }).withSomeHooks({ SinOp: { fold: (op) => op.operand } });
    const text = "func.func @f(%x: f32) -> f32 { %0 = math.sin %x : f32  %1 = math.cos %0 : f32  return %1 : f32 }";
    const { output } = await run(text, { dialects: [own], pipeline: await buildPipeline("any(canonicalize)") });
    expect(output).to.contain("math.cos %arg0").and.not.contain("math.sin");
  });

  it("keep their ops beside a user's dialect of the same name", async () => {
    const dialects = [new DialectDefinition({ name: "ub" }).withHooks({})];
    expect((await run("%0 = ub.poison : i8", { dialects })).diagnostics).to.eql([]);
  });

  it("are each what the registry calls them", async () => {
    for (const { name, load } of bundledDialects) expect((await load()).name).to.equal(name);
  });
});
