import { expect } from "chai";
import { spawn } from "node:child_process";
import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ODS_GEN, toyDialect, toyOp } from "../../support/ods-gen.js";
import { emptyProject, write } from "../../support/user-project.js";

describe("ods-gen --watch", () => {
  let child;
  afterEach(() => child.kill());

  it("follows includes and the config, and outlives errors with the last good output", async () => {
    const folder = emptyProject("watch me");
    const configure = (more) => write(folder, "ods.config.json", JSON.stringify({ inputs: ["toy.td"], ...more }));
    configure();
    write(folder, "toy.td", toyDialect('include "td/outer.td"\n'));
    write(folder, "td/outer.td", 'include "inner.td"\n');
    write(folder, "td/inner.td", toyOp("A"));

    child = spawn(process.execPath, [ODS_GEN, "--watch"], { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
    const lines = createInterface({ input: child.stderr })[Symbol.asyncIterator]();
    const until = async (holds) => {
      for (let line = await lines.next(); !line.done; line = await lines.next()) if (holds(line.value)) return;
      expect.fail("the command ended");
    };
    const ops = () => /ops: \{ (.*?) \}/.exec(readFileSync(join(folder, "generated/dialects/toy.ts"), "utf8"))?.[1];
    const generates = (expected) => until((line) => line.startsWith("Updated") && ops() === expected);
    const fails = async (cause, kept) => {
      await until((line) => line.includes("error") && line.includes(cause));
      await until((line) => line.startsWith("Kept the last good output"));
      expect(ops()).to.equal(kept);
    };
    // As editors save: no run can see a file that is half written.
    const save = (path, text) => renameSync(write(folder, `${path}~`, text), join(folder, path));

    await generates("AOp");
    write(folder, "td/inner.td", toyOp("B"));
    await generates("BOp");
    save("td/inner.td", 'include "later/deep/c.td"\n');
    await fails("later/deep/c.td", "BOp");
    save("later/deep/c.td", `${toyOp("C")}#ifdef MORE\n${toyOp("D")}#endif\n`);
    await generates("COp");
    save("ods.config.json", "{");
    await fails("ods.config.json:1:2", "COp");
    configure({ macros: ["MORE"] });
    await generates("COp, DOp");
    // An include that is found earlier in the search takes over.
    save("inner.td", toyOp("E"));
    await generates("EOp");
    rmSync(join(folder, "toy.td"));
    await fails("toy.td", "EOp");
    save("toy.td", toyDialect(toyOp("F")));
    await generates("FOp");
    save("generated/index.ts", "// mine");
    save("toy.td", toyDialect(toyOp("G")));
    await fails("index.ts", "FOp");
    rmSync(join(folder, "generated/index.ts"));
    await generates("GOp");
  });
});
