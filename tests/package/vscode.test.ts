import { expect } from "chai";
import { cpSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { startEditor } from "../support/editor.js";
import { root, write } from "../support/user-project.js";
import { run, temporaryFolder } from "./support.js";

describe("the extension for VS Code", function () {
  this.timeout(900_000);
  const folder = temporaryFolder();
  const packed = (path) => join(folder.path, "extension", path);
  const manifest = () => JSON.parse(readFileSync(packed("package.json"), "utf8"));
  before(() => {
    run(root, "npm", "run", "vsix");
    cpSync(join(root, "build/vscode"), packed(""), { recursive: true });
  });

  it("is packaged with each file that its manifest names", () => {
    const { main, contributes } = manifest();
    const archive = readFileSync(join(root, "build/ods-ts.vsix"), "latin1");
    const paths = [
      main,
      "server.cjs",
      "ods/mlir/IR/OpBase.td",
      ...contributes.grammars.map(({ path }) => path),
      ...contributes.languages.map(({ configuration }) => configuration),
    ];
    expect(paths.filter((path) => !archive.includes(`extension/${path}`))).to.eql([]);
  });

  it("has a server that knows a project's dialect with nothing installed", async () => {
    write(folder.path, "project/ods.config.json", '{ "inputs": ["Ops.td"] }');
    write(
      folder.path,
      "project/Ops.td",
      'include "mlir/Interfaces/CallInterfaces.td"\ninclude "mlir/Dialect/Arith/IR/ArithBase.td"\ndef D : Dialect { let name = "d"; }\ndef A : Op<D, "a"> { let arguments = (ins Arith_FastMathAttr:$flags); let assemblyFormat = "$flags attr-dict"; }',
    );
    const editor = await startEditor(join(folder.path, "project"), {}, packed("server.cjs"));
    const file = editor.open("a.mlir", "d.a <fast>\nd.b\n%0 = arith.constant 1");
    expect((await file.diagnostics).map(({ range }) => file.show(range))).to.eql(["2:d.b"]);
    expect(fileURLToPath((await file.ask("definition", "arith.con|stant")).uri)).to.equal(
      packed("ods/mlir/Dialect/Arith/IR/ArithOps.td"),
    );
    await editor.stop();
  });

  it("has grammars for both languages", async () => {
    await oniguruma.loadWASM(
      readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")),
    );
    const registry = new textmate.Registry({
      onigLib: Promise.resolve(oniguruma),
      loadGrammar: async (scope) =>
        JSON.parse(
          readFileSync(
            packed(manifest().contributes.grammars.find(({ scopeName }) => scopeName === scope).path),
            "utf8",
          ),
        ),
    });
    async function scopes(language, line) {
      const { tokens } = (await registry.loadGrammar(`source.${language}`)).tokenizeLine(line, textmate.INITIAL);
      return tokens.flatMap(({ startIndex, endIndex, scopes }) =>
        scopes.length > 1 ? `${line.slice(startIndex, endIndex)} ${scopes.at(-1).split(".")[0]}` : [],
      );
    }
    expect(await scopes("mlir", "%r = toy.add %a#1 : tensor<4x?xf32> // sum")).to.eql([
      "%r variable",
      "toy.add entity",
      "%a#1 variable",
      "tensor storage",
      "4x constant",
      "?x constant",
      "f32 storage",
      "// sum comment",
    ]);
    expect(await scopes("tablegen", "def A : B<(ins C:$x)> /* a /* b */ c */ { int n = !add(1); }")).to.include.members(
      ["def keyword", "A entity", "$x variable", " c  comment", "int storage", "!add support", "1 constant"],
    );
  });
});
