import { expect } from "chai";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { UNSUPPORTED_FIELDS } from "../../../generator/model/core/unsupported-fields.js";
import { evaluate, SourceFile } from "../../../generator/tablegen/index.js";
import { namesIn, ODS_FIELDS } from "../../support/ods-fields.js";
import { root } from "../../support/user-project.js";

const entriesOf = (...groups) =>
  Object.entries(ODS_FIELDS).flatMap(([name, fields]) =>
    groups.flatMap((group) => namesIn(fields[group]).map((field) => `${name}.${field}`)),
  );
const LISTED = entriesOf("read", "indirect", "cppOnly", "warned");

/** The public classes of the prelude under an include folder. The bytecode files are a language of their own. */
function classesUnder(folder) {
  const paths = ["IR", "Interfaces", "Pass"].flatMap((part) =>
    readdirSync(join(folder, "mlir", part))
      .filter((name) => name.endsWith(".td") && !name.includes("Bytecode"))
      .map((name) => `mlir/${part}/${name}`),
  );
  const entry = new SourceFile("all.td", paths.map((path) => `include "${path}"\n`).join(""));
  const loadInclude = (path) => new SourceFile(path, readFileSync(join(folder, path), "utf8"));
  const { store, diagnostics } = evaluate(entry, { loadInclude });
  expect(diagnostics.filter(({ severity }) => severity === "error")).to.eql([]);
  return [...store.classes.values()].filter(({ name }) => !name.startsWith("_"));
}

const unlistedIn = (classes) =>
  classes.flatMap(({ name, superclasses, fieldNames }) =>
    fieldNames
      .filter((field) => ![name, ...superclasses].some((owner) => LISTED.includes(`${owner}.${field}`)))
      .map((field) => `${name}.${field}`),
  );

describe("the list of the fields of ODS", () => {
  it("has each field of the bundled prelude once, and no other", () => {
    const classes = classesUnder(join(root, "ods"));
    const existing = classes.flatMap(({ name, fieldNames }) => fieldNames.map((field) => `${name}.${field}`));
    expect(unlistedIn(classes)).to.eql([]);
    expect(LISTED.filter((entry, index) => !existing.includes(entry) || LISTED.indexOf(entry) < index)).to.eql([]);
  });

  it("has each field of the prelude that MLIR 22 installs", function () {
    const folder = spawnSync("llvm-config-22", ["--includedir"], { encoding: "utf8" }).stdout?.trim();
    if (!folder || !existsSync(join(folder, "mlir/IR"))) this.skip();
    expect(unlistedIn(classesUnder(folder))).to.eql([]);
  });

  it("says that the generator reads only fields that its source names", () => {
    const source = ["generator/model", "generator/emit/docs"]
      .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(root, folder, name)))
      .filter((path) => path.endsWith(".ts"))
      .map((path) => readFileSync(path, "utf8"))
      .join("");
    expect(entriesOf("read").filter((entry) => !source.includes(`"${entry.split(".")[1]}"`))).to.eql([]);
  });

  it("promises the warnings that the generator has", () => {
    expect(entriesOf("warned")).to.have.members(UNSUPPORTED_FIELDS.map((it) => `${it.className}.${it.field}`));
  });

  it("is what the docs list as giving a warning, and as only for C++", () => {
    const page = readFileSync(join(root, "docs/ods-fields.md"), "utf8");
    const rowsUnder = (heading) =>
      page
        .split(`\n## ${heading}\n`)[1]
        .split("\n## ")[0]
        .split("\n")
        .filter((line) => line.startsWith("| `"))
        .map((line) => line.split("|").map((cell) => Array.from(cell.matchAll(/`(\w+)`/g), ([, name]) => name)));
    const cppOnly = rowsUnder("Fields that are only for C++").flatMap(([, [owner], fields]) =>
      fields.map((field) => `${owner}.${field}`),
    );
    expect(cppOnly).to.eql(entriesOf("cppOnly"));
    const warned = rowsUnder("Fields that give a warning").flatMap(([, fields]) => fields);
    expect(warned).to.have.members(entriesOf("warned").map((entry) => entry.split(".")[1]));
  });
});
