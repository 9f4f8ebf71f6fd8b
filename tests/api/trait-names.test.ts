// `hasTrait` takes any string, since a user's dialect has traits of its own. So the compiler misses a misspelt name.
import { expect } from "chai";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../support/user-project.js";

const sourceIn = (folder) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => readFileSync(join(root, folder, name), "utf8"))
    .join("\n");

describe("the traits that the runtime asks for", () => {
  it("are all traits that some bundled op has", () => {
    const asked = new Set(Array.from(sourceIn("runtime").matchAll(/hasTrait\(("[^"]+")\)/g), ([, name]) => name));
    const generated = sourceIn("generated");
    expect(asked).to.contain('"IsTerminator"');
    expect([...asked].filter((name) => !generated.includes(name))).to.eql([]);
  });
});
