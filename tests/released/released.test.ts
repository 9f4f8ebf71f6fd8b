// README.md in this folder says what the archives hold.
import { expect } from "chai";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as ods from "ods-ts";
import { arith } from "ods-ts/dialects/arith";
import { func } from "ods-ts/dialects/func";
import { llvm } from "ods-ts/dialects/llvm";
import { memref } from "ods-ts/dialects/memref";
import { generate } from "ods-ts/generator";
import { applyChanges } from "../../generator/cli/apply-changes.js";
import { disk } from "../../generator/cli/files.js";
import { OutputPlan } from "../../generator/cli/output.js";
import { readConfig } from "../../generator/driver/config.js";
import { chunksOf, odsOpt, outputOf } from "../support/ir-fixtures.js";
import { compileErrors, emptyProject, FOR_NODE, root, toJavaScript } from "../support/user-project.js";

const here = join(root, "tests/released");
const CHUNK_FLAGS = ["--split-input-file", "--allow-unregistered-dialect"];
const chunksIn = (path) => (existsSync(path) ? chunksOf(readFileSync(path, "utf8")) : []);

/** Gives a function that reads and prints text with a project's dialects. */
async function reprinter(project) {
  const module = existsSync(join(project, "hooks.ts")) ? "hooks.ts" : "generated/index.ts";
  const own = (await import(pathToFileURL(toJavaScript(join(project, module))).href)).default;
  const dialects = [arith, func, llvm, memref, own].flat();
  return (text) => ods.printOperation(ods.parseModule(new ods.Context(dialects, { allowUnregistered: true }), text));
}

/** What the changelog tells users to add to a config before they generate again, by release and project. */
const CONFIG_UPGRADES = {
  "0.1.0/joiners": {
    cpp: {
      aliases: [
        {
          types: [
            { class: "circt::kin::AliasType", type: "kin.alias", parameter: "innerType" },
            { class: "circt::kin::TextAliasType", type: "kin.text_alias", parameter: "innerType" },
          ],
          isa: ["circt::kin::type_isa"],
          cast: ["circt::kin::type_cast"],
          dynCast: ["circt::kin::type_dyn_cast"],
        },
      ],
    },
  },
};

/** The modules that it tells them to delete, since those dialects are now bundled. */
const NO_LONGER_GENERATED = { "0.1.0/idioms": ["generated/dialects/quant.ts"] };

/** Does what `ods-gen` does, without starting it for each project. */
function generateAgain(project, upgrade) {
  const config = readConfig(disk, join(project, "ods.config.json"));
  const { ok, messages, files, docs } = generate({ ...config, ...upgrade, docs: config.docs !== undefined });
  expect(ok, messages).to.equal(true);
  const plan = new OutputPlan();
  plan.addModules(config.output, files);
  if (config.docs) plan.addDocs(config.docs, docs);
  expect(plan.warnings, project).to.eql([]);
  applyChanges(plan.changes);
}

function expectToRun(project) {
  const printed = execFileSync(process.execPath, [toJavaScript(join(project, "main.ts"))], {
    cwd: project,
    stdio: "pipe",
  });
  for (const chunk of chunksIn(join(project, "output.txt"))) expect(String(printed)).to.contain(chunk.trimEnd());
}

for (const archive of readdirSync(here).filter((name) => name.endsWith(".tar.gz"))) {
  const version = archive.replace(".tar.gz", "");
  const paths = execFileSync("tar", ["-tzf", join(here, archive)], { encoding: "utf8" }).split("\n");
  const projectsWith = (file) => paths.filter((path) => path.split("/")[1] === file).map((path) => path.split("/")[0]);

  function unpack(name) {
    const folder = emptyProject(name);
    execFileSync("tar", ["-xzf", join(here, archive), "-C", folder]);
    return folder;
  }

  function expectToCompile(folder) {
    const sources = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".ts"));
    expect(sources).to.not.be.empty;
    const files = sources.map((path) => join(folder, path));
    expect(compileErrors(files, FOR_NODE)).to.eql([]);
  }

  describe(`what was made with ${version}`, () => {
    let folder;
    before(() => (folder = unpack(`released-${version}`)));

    it("finds every name that its generator could use", () => {
      for (const [group, kinds] of Object.entries(JSON.parse(readFileSync(join(folder, "names.json"), "utf8")))) {
        const found = Object.keys(kinds).map((name) => [name, typeof ods[group][name]]);
        expect(Object.fromEntries(found)).to.eql(kinds);
      }
    });

    it("compiles", () => expectToCompile(folder));

    it("opens what it printed of the bundled dialects", () => {
      const text = readFileSync(join(folder, "bundled.mlir"), "utf8");
      expect(chunksOf(outputOf(odsOpt(CHUNK_FLAGS, text)))).to.have.length(chunksOf(text).length);
    });

    for (const name of projectsWith("printed.mlir")) {
      it(`${name} prints what it printed, and refuses what it refused`, async () => {
        const reprint = await reprinter(join(folder, name));
        for (const text of chunksIn(join(folder, name, "printed.mlir")))
          expect(reprint(text).trim()).to.equal(text.trim());
        for (const text of chunksIn(join(folder, name, "refused.mlir")))
          expect(() => reprint(text), text).to.throw(ods.DiagnosticError);
      });
    }
    for (const name of projectsWith("main.ts")) it(`${name} runs`, () => expectToRun(join(folder, name)));
  });

  describe(`a project of ${version} that is generated again`, () => {
    let folder;
    before(() => {
      folder = unpack(`released-${version}-again`);
      for (const name of projectsWith("ods.config.json")) {
        for (const path of NO_LONGER_GENERATED[`${version}/${name}`] ?? []) rmSync(join(folder, name, path));
        generateAgain(join(folder, name), CONFIG_UPGRADES[`${version}/${name}`]);
      }
    });

    it("compiles", () => expectToCompile(folder));

    for (const name of projectsWith("printed.mlir")) {
      it(`${name} opens what it printed`, async () => {
        const reprint = await reprinter(join(folder, name));
        for (const text of chunksIn(join(folder, name, "printed.mlir")))
          expect(() => reprint(text), text).to.not.throw();
      });
    }
    for (const name of projectsWith("main.ts")) it(`${name} runs`, () => expectToRun(join(folder, name)));
  });
}
