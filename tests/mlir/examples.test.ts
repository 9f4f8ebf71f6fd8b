import { expect } from "chai";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execute, mlirOpt, odsOpt, outputOf } from "../support/ir-fixtures.js";
import { example, filesAfter, startProject, tutorialSteps, writeAndGenerate } from "../support/tutorial.js";
import { root } from "../support/user-project.js";

describe("examples/build-ir.ts", () => {
  it("prints what mlir-opt prints back byte for byte", () => {
    const text = execFileSync(process.execPath, ["--import", "tsx", "examples/build-ir.ts"], {
      cwd: root,
      encoding: "utf8",
    });
    expect(text).to.contain("ptr.ptr_add inbounds").and.contain("memref.dealloc");
    expect(mlirOpt([], text).stdout).to.equal(text);
  });
});

describe("examples/series", () => {
  let folder;
  before(() => writeAndGenerate((folder = startProject("series")), filesAfter(tutorialSteps())));

  for (const passes of [[], ["--inline"]]) {
    it(`gives the tutorial's answer ${passes.length > 0 ? "after" : "without"} inlining`, () => {
      const flags = ["--load", join(folder, "series.ts"), ...passes, "--lower-to-llvm"];
      const lowered = outputOf(odsOpt(flags, readFileSync(join(example, "tests/running.mlir"), "utf8")));
      expect(execute(lowered, "i64")).to.equal("5\n");
    });
  }

  it("has a .td that mlir-tblgen accepts", () => {
    const includes = execFileSync("llvm-config-22", ["--includedir"], { encoding: "utf8" }).trim();
    const generate = (action) =>
      execFileSync("mlir-tblgen-22", [action, "-I", includes, join(example, "series.td")], { encoding: "utf8" });
    expect(generate("--gen-op-defs")).to.contain("RotateOp::parse");
    expect(generate("--gen-rewriters")).to.contain("DeltasOfSums");
  });
});
