import { expect } from "chai";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ODS_GEN, toyDialect } from "../../support/ods-gen.js";
import { emptyProject, root, write } from "../../support/user-project.js";

// Makes a pipe pass for a terminal, on which each look at the clock takes a second.
const TERMINAL = `import { WriteStream } from "node:tty";
const { getColorDepth, cursorTo, clearLine } = WriteStream.prototype;
Object.assign(process.stderr, { isTTY: true, columns: 80, getColorDepth, cursorTo, clearLine });
let now = 0;
performance.now = () => (now += 1000);`;

const { bin, version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

describe("the commands", () => {
  let folder;
  before(() => {
    folder = emptyProject("terminal");
    write(folder, "bad.td", "def A : Absent; // note: not a note\n");
    write(folder, "bad.mlir", "module  } // note: not a note\n");
    write(folder, "toy.td", toyDialect());
  });
  const run = (name, args, { terminal = false, env = {} } = {}) => {
    const preload = terminal ? ["--import", pathToFileURL(write(folder, "terminal.js", TERMINAL)).href] : [];
    return spawnSync(process.execPath, [...preload, join(root, bin[name]), ...args], {
      cwd: folder,
      env: { TERM: "xterm-256color", ...env },
      encoding: "utf8",
    });
  };

  for (const [name, bad, page] of [
    ["ods-gen", "bad.td", "ods-gen"],
    ["ods-tblgen", "bad.td", "tablegen"],
    ["ods-opt", "bad.mlir", "ods-opt"],
  ]) {
    it(`${name} uses colour only on a terminal that wants it`, () => {
      const plain = run(name, [bad]).stderr;
      expect(plain).to.contain(":1:9: error: ").and.not.contain("\x1b");
      expect(run(name, [bad], { terminal: true, env: { NO_COLOR: "1" } }).stderr).to.contain(plain);
      expect(run(name, [bad], { terminal: true }).stderr).to.contain(
        plain.replace("error:", "\x1b[31merror:\x1b[39m").replace("^", "\x1b[32m^\x1b[39m"),
      );
    });

    it(`${name}'s page has every option of its help`, () => {
      const text = readFileSync(join(root, `docs/${page}.md`), "utf8");
      const flags = run(name, ["--help"])
        .stdout.split("\nPasses")[0]
        .match(/--[a-z-]+/g);
      expect(flags).to.include("--output");
      for (const flag of flags) expect(text).to.contain(flag);
    });

    it(`${name} prints its version`, () => {
      expect(run(name, ["--version"])).to.include({ status: 0, stdout: `${version}\n` });
    });
  }

  it("ods-gen shows progress on a terminal, and erases it", () => {
    const { stderr } = run("ods-gen", ["toy.td"], { terminal: true });
    expect(stderr).to.contain("Reading 1 of 1: toy.td").and.contain("Generating dialects/toy.ts");
    expect(stderr.endsWith("\x1b[1G\x1b[0K")).to.equal(true);
  });

  it("ods-opt shows progress on a terminal if the input is long, and erases it", () => {
    write(folder, "long.mlir", `// ${"-".repeat(2 ** 21)}\n`);
    const { stderr } = run("ods-opt", ["long.mlir", "--cse"], { terminal: true });
    expect(stderr).to.match(/Parser.*CSE.*Output/i);
    expect(stderr.endsWith("\x1b[1G\x1b[0K")).to.equal(true);
    expect(run("ods-opt", ["long.mlir"]).stderr).to.equal("");
  });

  it("ods-gen takes a closed pipe as no error", async () => {
    const child = spawn(process.execPath, [ODS_GEN, "toy.td"], { cwd: folder });
    child.stdout.destroy();
    child.stderr.destroy();
    expect(await once(child, "exit")).to.eql([0, null]);
  });
});
