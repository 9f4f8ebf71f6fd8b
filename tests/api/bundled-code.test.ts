// The published types lack every member that is marked `@internal`, so code that compiles against them uses none.
import { expect } from "chai";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { compileErrors, emptyProject, root, write } from "../support/user-project.js";

const ROOMS = ["dialects", "transforms", "lowerings"];

describe("the bundled dialects and passes", () => {
  it("compile as a user's code would, against the published types", () => {
    const folder = emptyProject("bundled-code");
    for (const room of ROOMS) cpSync(join(root, "runtime", room), join(folder, "runtime", room), { recursive: true });
    const filesIn = (path) => readdirSync(path, { recursive: true }).filter((name) => name.endsWith(".ts"));
    const files = filesIn(folder).map((name) => join(folder, name));
    // What they import by a relative path is the published module too, or there would be two of each class.
    const forward = (path) =>
      write(folder, path, `export * from ${JSON.stringify(join(root, "dist", path.replace(/\.ts$/, ".js")))};`);
    for (const name of filesIn(join(root, "generated"))) forward(join("generated", name));
    forward("runtime/base.ts");
    // to-llvm is among the copies, so all that refers to it must refer to the copy.
    const lowerings = "generated/registry/lowerings.ts";
    cpSync(join(root, lowerings), join(folder, lowerings));
    const paths = { "ods-ts/to-llvm": [join(folder, "runtime/lowerings/to-llvm/index.ts")] };
    expect(files).to.have.length.above(100);
    expect(compileErrors(files, { skipLibCheck: true, paths })).to.eql([]);
  });
});
