import { expect } from "chai";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { example, filesAfter, startProject, tutorialSteps, writeAndGenerate } from "./support/tutorial.js";
import { compileErrors, FOR_NODE, toJavaScript } from "./support/user-project.js";

const steps = tutorialSteps();

describe("the tutorial", () => {
  let folder;
  before(() => (folder = startProject("tutorial")));
  const run = (program, ...flags) =>
    spawnSync(process.execPath, [...flags, toJavaScript(join(folder, program))], { cwd: folder, encoding: "utf8" });

  for (const [index, { title, runs }] of steps.entries()) {
    it(`compiles and passes its tests after step ${title}`, () => {
      const files = filesAfter(steps.slice(0, index + 1));
      expect(writeAndGenerate(folder, files)).to.equal("");
      const sources = Object.keys(files).flatMap((path) => (path.endsWith(".ts") ? join(folder, path) : []));
      expect(compileErrors(sources, FOR_NODE)).to.eql([]);
      const { status, stdout, stderr } = run("series.test.ts", "--test-reporter=tap");
      expect(status, stdout + stderr).to.equal(0);
      // Each step adds one test file.
      expect(stdout).to.contain(`# pass ${index + 1}\n`);
      for (const { program, printed } of runs) expect(run(program).stdout.trimEnd()).to.equal(printed.trimEnd());
    });
  }

  it("ends with the files of examples/series", () => {
    const paths = readdirSync(example, { recursive: true }).filter(
      (path) => !path.startsWith("generated") && statSync(join(example, path)).isFile(),
    );
    const files = paths.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(example, path), "utf8")]);
    expect(filesAfter(steps)).to.eql(Object.fromEntries(files));
  });

  it("has no cast, no non-null assertion and no any", () => {
    const found = [];
    const visit = (node) => {
      if (ts.isAssertionExpression(node) || ts.isNonNullExpression(node) || node.kind === ts.SyntaxKind.AnyKeyword)
        found.push(node.getText());
      node.forEachChild(visit);
    };
    for (const [path, text] of Object.entries(filesAfter(steps)))
      if (path.endsWith(".ts")) visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true));
    expect(found).to.eql([]);
  });
});
