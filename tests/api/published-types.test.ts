import { expect } from "chai";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compileErrors, emptyProject, root, write } from "../support/user-project.js";

describe("the published types", () => {
  it("pass tsc --strict, with the types of neither Node.js nor a browser", () => {
    const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
    const dialects = readdirSync(join(root, "runtime/dialects"));
    const entries = Object.keys(exports)
      .filter((name) => exports[name].types)
      .flatMap((name) => (name.includes("*") ? dialects.map((dialect) => name.replace("*", dialect)) : name));
    const text = entries.map((name, index) => `export * as entry${index} from "ods-ts${name.slice(1)}";\n`).join("");
    const program = write(emptyProject("published-types"), "main.ts", text);
    expect(compileErrors([program], { skipLibCheck: false })).to.eql([]);
  });
});
