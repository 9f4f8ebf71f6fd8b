import { expect } from "chai";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { runTestFile, TestFailure } from "ods-ts/testing";
import { odsOpt } from "../../support/ir-fixtures.js";
import { contentsOf, odsGen, odsGenSucceeds } from "../../support/ods-gen.js";
import { compileErrors, emptyProject, write } from "../../support/user-project.js";

describe("ods-gen init", () => {
  let folder;
  beforeEach(() => (folder = emptyProject("init")));

  it("writes a dialect that generates, compiles and folds", () => {
    odsGenSucceeds(folder, "init", "my_dsp");
    const files = contentsOf(folder);
    expect(JSON.parse(files["package.json"])).to.nested.include({ type: "module", "scripts.gen": "ods-gen" });
    odsGenSucceeds(folder);
    // With no package file of its own, the folder finds ods-ts as this package.
    rmSync(join(folder, "package.json"));
    expect(compileErrors([join(folder, "my_dsp.ts")])).to.eql([]);
    const { stdout, stderr } = odsOpt(["--load", join(folder, "my_dsp.ts"), "--canonicalize"], files["my_dsp.mlir"]);
    expect(stdout, stderr).to.contain("%1 = my_dsp.scale %0 by 6");
    runTestFile(join(folder, "my_dsp.mlir"));
    write(folder, "my_dsp.ts", files["my_dsp.ts"].replace("op.factor === 1", "op.factor === 2"));
    expect(() => runTestFile(join(folder, "my_dsp.mlir"))).to.throw(TestFailure, "CHECK-NEXT finds no match");
  });

  it("writes nothing if a file of the dialect exists, or if package.json is broken", () => {
    for (const path of ["toy.test.ts", "package.json"]) {
      write((folder = emptyProject("init")), path, "mine");
      const { status, stderr } = odsGen(folder, "init", "toy");
      expect([status, stderr.includes(path), contentsOf(folder)]).to.eql([1, true, { [path]: "mine" }]);
    }
  });

  it("keeps the project's files, and only adds to its package.json", () => {
    const own = { scripts: { test: "mine" }, dependencies: { typescript: "5" } };
    write(folder, "package.json", `\uFEFF${JSON.stringify(own, undefined, "\t").replaceAll("\n", "\r\n")}`);
    write(folder, "ods.config.json", "mine");
    expect(odsGenSucceeds(folder, "init", "toy"))
      .to.contain('add "toy.td"')
      .and.contain('kept the script "test"');
    const { "package.json": text, "ods.config.json": config } = contentsOf(folder);
    expect(config).to.equal("mine");
    expect(text).to.contain('"test": "mine",\r\n\t\t"gen": "ods-gen"\r\n');
    expect(JSON.parse(text.slice(1)).devDependencies).to.have.keys("@types/node", "tsx");
  });

  it("refuses a name that cannot be a new dialect's", () => {
    for (const name of ["my-dsp", "../up", "arith"]) expect(odsGen(folder, "init", name).status).to.equal(2);
    expect(contentsOf(folder)).to.eql({});
  });
});
