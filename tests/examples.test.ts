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
    const others = ["build-ir.ts", "stablehlo/main.ts"].map((name) => join(root, "examples", name));
    expect(compileErrors([...project.files, ...others], FOR_NODE)).to.eql([]);
  });

  it("stablehlo rewrites a model from JAX, and gives what XLA gave", () => {
    const options = { cwd: root, encoding: "utf8" };
    const { stdout, stderr } = spawnSync(process.execPath, ["--import=tsx", "examples/stablehlo/main.ts"], options);
    expect(stderr + stdout).to.equal(`Exported: add broadcast_in_dim constant divide dot_general exponential negate tanh
Rewritten: add broadcast_in_dim constant dot_general logistic tanh
(0, 0) is inside with a chance of 0.998
(0.5, -0.5) is inside with a chance of 0.952
(1, 1) is inside with a chance of 0.003
`);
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
