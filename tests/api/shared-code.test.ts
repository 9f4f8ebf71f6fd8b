// The build writes once what several generated ops have alike. Each op must come out as its source declares it.
import { expect } from "chai";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../support/user-project.js";

/** Bundling renames functions and classes, so of those only the place is compared. */
function outlineOf(value, depth = 4) {
  if (typeof value === "function") return "function";
  if (typeof value !== "object" || value === null) return value;
  if (depth === 0) return "object";
  return Object.entries(value).map(([key, member]) => [key, outlineOf(member, depth - 1)]);
}

/** Each getter and setter, inherited or not, with the numbers in it. */
function accessorsOf(prototype) {
  if (prototype === Object.prototype) return {};
  const own = Object.entries(Object.getOwnPropertyDescriptors(prototype))
    .filter(([, { get }]) => get)
    .map(([name, { get, set }]) => [name, [get, set].map((accessor) => String(accessor).match(/\b\d+\b/g))]);
  return { ...accessorsOf(Object.getPrototypeOf(prototype)), ...Object.fromEntries(own) };
}

async function opsIn(path) {
  const classes = Object.values(await import(pathToFileURL(join(root, path)).href)).filter((it) => it?.operationName);
  return Object.fromEntries(
    classes.map((op) => [op.operationName, { spec: outlineOf(op.define()), accessors: accessorsOf(op.prototype) }]),
  );
}

describe("the built ops", () => {
  for (const name of readdirSync(join(root, "runtime/dialects"))) {
    it(`of ${name} have the declarations and accessors of their source`, async () => {
      expect(await opsIn(`dist/generated/dialects/${name}.js`)).to.eql(await opsIn(`generated/dialects/${name}.ts`));
    });
  }

  it("are compared by what tells them apart", async () => {
    const ops = await opsIn("dist/generated/dialects/arith.js");
    expect(ops["arith.addi"].accessors.rhs).to.eql([["1"], ["1"]]);
    expect(ops["arith.addi"].spec).not.to.eql(ops["arith.subi"].spec);
  });
});
