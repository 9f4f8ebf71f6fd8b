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

  it("calc folds, applies its pattern and prints the answer", () => {
    const { stdout, stderr } = compile("sum i from 1 to 2 * 5 of -i * -i");
    const simplified = stderr.split("// ")[2];
    expect(simplified).to.contain("calc.literal 10").and.not.contain("calc.neg");
    expect(stdout).to.equal("385\n");
  });

  const answers = {
    "2 * (3 + 4) - 20": -6,
    "1 + sum i from 1 to 3 of sum j from i to 4 of i * j": 50,
    "sum i from 5 to 1 of i": 0,
  };
  for (const [source, answer] of Object.entries(answers))
    it(`calc gives ${answer} for ${source}`, () => expect(compile(source).stdout).to.equal(`${answer}\n`));

  it("calc is what the README's first command runs", () => {
    const { stdout } = spawnSync("npm run --silent example", { cwd: root, encoding: "utf8", shell: true });
    expect(stdout).to.equal("385\n");
  });

  it("calc points at a mistake in its input", () => {
    const { status, stderr } = compile("1 + * 2");
    expect([status, stderr]).to.eql([
      1,
      "<expression>:1:5: error: expected a number of at most 18 digits, or a variable\n1 + * 2\n    ^\n",
    ]);
  });
});
