import { expect } from "chai";
import { spawnSync } from "node:child_process";
import { cpSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { applyChanges } from "../../../generator/cli/apply-changes.js";
import { OutputPlan } from "../../../generator/cli/output.js";
import { generate, memoryFileSystem } from "../../../generator/index.js";
import { contentsOf, ODS_GEN, odsGen, odsGenSucceeds } from "../../support/ods-gen.js";
import { emptyProject, write } from "../../support/user-project.js";

const dialect = (name, op = "a") => `include "mlir/IR/OpBase.td"
def D : Dialect { let name = "${name}"; }
def D_TheOp : Op<D, "${op}">;`;
const SOURCES = { "one.td": dialect("one"), "two.td": dialect("two"), "new.td": dialect("one", "b") };

describe("the output folder", () => {
  let folder, both, onlyOne;
  const read = (path) => readFileSync(join(folder, path), "utf8");
  const names = () => Object.keys(contentsOf(folder)).sort();
  const withoutChecksum = (text) => text.replace(/.*Checksum: .*\n/, "");

  /** Gives the warnings. */
  function update({ files, docs }) {
    const plan = new OutputPlan();
    plan.addModules(folder, files);
    plan.addDocs(folder, docs);
    applyChanges([...plan.backups, ...plan.changes]);
    return plan.warnings.map((warning) => warning.replaceAll(`${folder}/`, ""));
  }

  before(() => {
    const from = (...inputs) => generate({ inputs, docs: true, fileSystem: memoryFileSystem(SOURCES) });
    [both, onlyOne] = [from("one.td", "two.td"), from("new.td")];
  });
  beforeEach(() => {
    folder = emptyProject("output");
    update(both);
  });

  it("loses what is no longer generated, also after a checkout with CRLF", () => {
    write(folder, "two.md", `\uFEFF${read("two.md").replaceAll("\n", "\r\n")}`);
    expect(update(onlyOne)).to.eql([]);
    expect(names()).to.eql(["dialects/one.ts", "index.ts", "one.md"]);
  });

  for (const [what, path, source, change, reason] of [
    ["an edited copy", "dialects/mine.ts", "dialects/two.ts", (text) => `${text}// mine\n`, "edited file or a copy"],
    ["an exact copy", "dialects/mine.ts", "dialects/two.ts", (text) => text, "edited file or a copy"],
    ["an edited module", "dialects/two.ts", "dialects/two.ts", (text) => text.replace("two.a", "two.b"), "edited"],
    ["an edited page", "two.md", "two.md", (text) => `${text}More.\n`, "edited"],
    ["a module from 0.1.0", "dialects/two.ts", "dialects/two.ts", withoutChecksum, "no checksum"],
  ]) {
    it(`keeps ${what}, and says so`, () => {
      const text = change(read(source));
      write(folder, path, text);
      const warnings = update(onlyOne);
      expect([read(path), warnings.length]).to.eql([text, 1]);
      expect(warnings[0]).to.contain(`kept '${path}'`).and.contain(reason);
      write(folder, path, text.replace(/.*\n/, ""));
      expect(update(onlyOne)).to.eql([]);
    });
  }

  it("saves each edit of a file that is generated again", () => {
    const generated = read("dialects/one.ts");
    for (const [note, backup] of Object.entries({ first: "one.ts.edited", second: "one.ts.edited2" })) {
      write(folder, "dialects/one.ts", `${generated}// ${note}\n`);
      expect(update(both)).to.eql([
        `'dialects/one.ts' had been edited and was generated again; the edited text is in 'dialects/${backup}'`,
      ]);
      expect([read("dialects/one.ts"), read(`dialects/${backup}`)]).to.eql([generated, `${generated}// ${note}\n`]);
    }
  });

  it("replaces what 0.1.0 wrote, and leaves nothing beside it", () => {
    const before = contentsOf(folder);
    for (const [path, text] of Object.entries(before)) write(folder, path, withoutChecksum(text));
    expect([update(both), contentsOf(folder)]).to.eql([[], before]);
  });

  it("writes through a link", () => {
    renameSync(join(folder, "one.md"), join(folder, "real"));
    symlinkSync("real", join(folder, "one.md"));
    update(onlyOne);
    expect(lstatSync(join(folder, "one.md")).isSymbolicLink()).to.equal(true);
    expect(read("real")).to.contain("one.b");
  });

  it("is as it was if the last file cannot be written", () => {
    rmSync(join(folder, "one.md"));
    mkdirSync(join(folder, "one.md"));
    const before = contentsOf(folder);
    expect(() => update(onlyOne)).to.throw(/cannot write '.*one\.md'/);
    expect(contentsOf(folder)).to.eql(before);
  });
});

describe("a run of ods-gen that is cut short", () => {
  let folder, oldOutput, newOutput;
  const NEXT = ["new.td", "three.td", "-o", "out"];

  /** Runs with `action` in place of the `count`th call of a function of `node:fs`. */
  function runWithFault(name, count, action) {
    rmSync(join(folder, "out"), { recursive: true });
    cpSync(join(folder, "first"), join(folder, "out"), { recursive: true });
    const preload = `import fs from "node:fs";
      import { syncBuiltinESMExports } from "node:module";
      const original = fs.${name};
      let calls = 0;
      fs.${name} = (...args) => { if (++calls === ${count}) ${action}; return original(...args); };
      syncBuiltinESMExports();`;
    const args = ["--import", pathToFileURL(write(folder, "fault.js", preload)).href, ODS_GEN, ...NEXT];
    const result = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
    return { ...result, output: contentsOf(join(folder, "out")) };
  }
  const KILL = 'process.kill(process.pid, "SIGKILL")';

  before(() => {
    folder = emptyProject("cut short");
    for (const [path, text] of Object.entries({ ...SOURCES, "three.td": dialect("three") })) write(folder, path, text);
    odsGenSucceeds(folder, "one.td", "two.td", "-o", "first");
    odsGenSucceeds(folder, ...NEXT);
    [oldOutput, newOutput] = ["first", "out"].map((name) => contentsOf(join(folder, name)));
  });

  for (const name of ["writeFileSync", "renameSync"]) {
    it(`changes nothing if the last ${name} fails`, () => {
      const { status, stderr, output } = runWithFault(name, 3, 'throw new Error("no room")');
      expect([status, stderr]).to.eql([1, "ods-gen: error: cannot write 'out/index.ts': no room\n"]);
      expect(output).to.eql(oldOutput);
    });
  }

  it("changes nothing if it is killed while it writes, and the next run tidies up", () => {
    const { signal, output } = runWithFault("writeFileSync", 3, KILL);
    expect(signal).to.equal("SIGKILL");
    expect(output).to.include(oldOutput);
    expect(odsGen(folder, ...NEXT)).to.include({ status: 0, stderr: "" });
    expect(contentsOf(join(folder, "out"))).to.eql(newOutput);
  });

  it("leaves whole files, and all that the old index imports, if it is killed while it renames", () => {
    const { signal, output } = runWithFault("renameSync", 3, KILL);
    expect(signal).to.equal("SIGKILL");
    expect(output).to.include({ ...oldOutput, ...newOutput, "index.ts": oldOutput["index.ts"] });
  });
});
