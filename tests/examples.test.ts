import { expect } from "chai";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { compileErrors, FOR_NODE, generatedProject, root, toJavaScript } from "./support/user-project.js";

describe("the examples", () => {
  const calc = join(root, "examples/calc");
  let project;
  before(() => {
    const sources = readdirSync(calc).flatMap((name) => (name.endsWith(".ts") ? [[name, join(calc, name)]] : []));
    project = generatedProject("calc", { inputs: [join(calc, "Calc.td")] }, Object.fromEntries(sources));
  });
  const compile = (source) =>
    spawnSync(process.execPath, [toJavaScript(join(project.folder, "main.ts")), source], {
      cwd: root,
      encoding: "utf8",
    });

  it("pass tsc --strict", () => {
    expect(compileErrors([...project.files, join(root, "examples/build-ir.ts")], FOR_NODE)).to.eql([]);
  });

  it("calc folds, applies its pattern and lowers all the way", () => {
    const { stdout, stderr } = compile("sum i from 1 to 2 * 5 of -i * -i");
    const simplified = stderr.split("// ")[2];
    expect(simplified).to.contain("calc.literal 10").and.not.contain("calc.neg");
    expect(new Set(stdout.match(/\b[a-z]+(?=\.[a-z])/g)))
      .to.include("llvm")
      .and.not.include.any.keys("calc", "arith", "scf", "cf", "func");
  });

  it("calc points at a mistake in its input", () => {
    const { status, stderr } = compile("1 + * 2");
    expect([status, stderr]).to.eql([
      1,
      "<expression>:1:5: error: expected a number of at most 18 digits, or a variable\n1 + * 2\n    ^\n",
    ]);
  });
});
