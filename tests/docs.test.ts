// A page's `tablegen` blocks are one .td file, and its `ts` blocks one program, which must print its `mlir output` blocks.
import { expect } from "chai";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { odsOpt } from "./support/ir-fixtures.js";
import {
  compileErrors,
  emptyProject,
  FOR_NODE,
  generatedProject,
  root,
  toJavaScript,
  write,
} from "./support/user-project.js";

const pages = ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith(".md"),
);

describe("the code in the docs", () => {
  for (const page of pages) {
    const fences = [...readFileSync(join(root, page), "utf8").matchAll(/^```(.*)\n([^]*?)^```$/gm)];
    const blocks = (kind) => fences.filter(([, info]) => info === kind).map(([, , code]) => code);
    const name = basename(page, ".md");

    if (blocks("ts").length > 0) {
      it(`${page} compiles and runs`, () => {
        const declarations = blocks("tablegen").join("\n");
        const inputs = declarations ? [write(emptyProject(`docs-${name}-td`), "Example.td", declarations)] : [];
        const { folder } = generatedProject(`docs-${name}`, { inputs });
        const program = write(folder, "main.ts", blocks("ts").join("\n"));
        expect(compileErrors([program], FOR_NODE)).to.eql([]);
        const printed = execFileSync(process.execPath, [toJavaScript(program)], { cwd: root, encoding: "utf8" });
        for (const output of blocks("mlir output")) expect(printed).to.contain(output.trimEnd());
      });
    }

    for (const [index, text] of blocks("mlir").entries()) {
      it(`${page} has valid IR in block ${index + 1}`, () => {
        const { status, stderr } = odsOpt(["--verify-diagnostics", "--allow-unregistered-dialect"], text);
        expect(status, stderr).to.equal(0);
      });
    }
  }
});

describe("the links in the docs", () => {
  const proseOf = (page) => readFileSync(join(root, page), "utf8").replace(/^```[^]*?^```$/gm, "");
  const linksOf = (page) =>
    Array.from(
      proseOf(page)
        .replace(/`[^`]*`/g, "")
        .matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g),
      ([, path, anchor]) => ({
        target: path ? join(dirname(page), path) : page,
        anchor,
      }),
    );
  const anchorsOf = (page) =>
    Array.from(proseOf(page).matchAll(/^#+ (.*)$/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );

  it("lead to files and headings that exist", () => {
    const isWhole = ({ target, anchor }) =>
      existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor));
    const broken = [...pages, "CHANGELOG.md"].flatMap((page) =>
      linksOf(page).flatMap((link) => (isWhole(link) ? [] : `${page}: ${link.target}#${link.anchor}`)),
    );
    expect(broken).to.eql([]);
  });

  it("lead from the README to every page", () => {
    expect(["README.md", ...linksOf("README.md").map(({ target }) => target)]).to.include.members(pages);
  });
});
