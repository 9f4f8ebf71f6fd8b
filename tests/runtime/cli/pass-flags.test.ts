import { spawnSync } from "node:child_process";
import { expect } from "chai";
import { emptyProject, generatedProject, write } from "../../support/user-project.js";

function opt(args: string[], input = "") {
  const command = ["dist/runtime/cli/ods-opt.js", ...args];
  return spawnSync(process.execPath, command, { input, encoding: "utf8" });
}

const PASSES = `include "mlir/Pass/PassBase.td"
def Tag : Pass<"tag", "ModuleOp"> {
  let summary = "Name the module";
  let options = [Option<"text", "text", "std::string", [{"plain"}], "The name">];
}`;

const HOOKS = `import { i32, IntegerAttr, StringAttr } from "ods-ts";
import { Tag } from "./generated/passes.js";
export default [Tag.implement((op, { text }) => op.setAttribute("sym_name", text ? StringAttr.get(text) : IntegerAttr.get(i32, 0)))];`;

describe("ods-opt's passes", () => {
  let load;
  before(() => {
    const { folder } = generatedProject("pass-flags", {
      inputs: [write(emptyProject("pass-flags-td"), "Tag.td", PASSES)],
    });
    load = `--load=${write(folder, "tag.ts", HOOKS)}`;
  });

  it("run in the order of their flags, a loaded one too", () => {
    const flags = [
      "-cse",
      "--tag=text='a b'",
      "--canonicalize",
      "--mlir-print-ir-after=cse,tag",
      "--mlir-timing",
      load,
    ];
    const { status, stdout, stderr } = opt(flags);
    expect([status, stdout]).to.eql([0, 'module @"a b" {\n}\n\n']);
    expect(stderr).to.match(
      /After CSE \(cse\).*\nmodule \{[^]*After Tag \(tag\).*\nmodule @[^]*Canonicalizer\n.*Output/,
    );
  });

  it("run from a pipeline, and are in the help", () => {
    expect(opt([load, "--pass-pipeline", "builtin.module(builtin.module(tag))"], "module {module {}}").stdout).to.equal(
      "module {\n  module @plain {\n  }\n}\n\n",
    );
    expect(opt([load, "--help"]).stdout).to.match(/--cse [^]*--tag +Name the module\n +text=<string> +The name/);
  });

  it("give no output after leaving invalid IR, unless verification is off", () => {
    expect(opt([load, "--tag=text="])).to.include({ status: 1, stdout: "" });
    expect(opt([load, "--tag=text=", "--verify-each=false"]).stdout).to.contain('"builtin.module"() <{sym_name = 0');
  });

  for (const [args, message] of [
    [["--canonicalise"], "did you mean '--canonicalize'?"],
    [["--canonicalize=topdown=0"], "did you mean 'top-down'?"],
    [["--mlir-print-ir-before=csee"], "did you mean 'cse'?"],
    [["--cse", "--pass-pipeline=any(cse)"], "cannot be combined with '--cse'"],
  ]) {
    it(`refuse ${args}`, () => {
      const { status, stderr } = opt(args);
      expect([status, stderr.split("\n")[0].endsWith(message)], stderr).to.eql([2, true]);
    });
  }
});
