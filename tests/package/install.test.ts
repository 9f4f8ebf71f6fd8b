// The package as a user gets it. The git URL installs what is committed.
import { expect } from "chai";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { startEditor } from "../support/editor.js";
import { root, write } from "../support/user-project.js";
import { run, temporaryFolder } from "./support.js";

const install = (folder, ...specs) =>
  run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...specs);

const sources = {
  "a tarball": (folder) => {
    run(root, "npm", "pack", "--ignore-scripts", "--pack-destination", folder);
    install(folder, `./${readdirSync(folder).find((name) => name.endsWith(".tgz"))}`);
  },
  "a git URL, in a CommonJS project": (folder) => {
    run(folder, "npm", "pkg", "set", "type=commonjs");
    install(folder, `git+${pathToFileURL(root).href.replace(/\/$/, "")}`);
  },
};

for (const [source, installInto] of Object.entries(sources)) {
  describe(`installed from ${source}`, function () {
    this.timeout(1_800_000);
    const folder = temporaryFolder();
    const installed = (path) => join(folder.path, "node_modules/ods-ts", path);
    const npx = (...args) => run(folder.path, "npx", "--no", "--", ...args);
    before(() => {
      // Without one, npm would install into any project that it finds further up.
      write(folder.path, "package.json", '{ "type": "module" }');
      installInto(folder.path);
      npx("ods-gen", "init", "toy");
      run(folder.path, "npm", "run", "gen", "--", "--docs", "reference");
    });

    it("runs a new dialect in ods-opt, with no other tool", () => {
      const printed = npx("ods-opt", "--load", "toy.ts", "toy.mlir", "--canonicalize");
      expect(printed).to.contain("%0 = toy.constant 7\n    %1 = toy.scale %0 by 6\n");
      expect(readFileSync(join(folder.path, "reference/toy.md"), "utf8")).to.contain("toy.scale");
    });

    it("runs ods-tblgen", () => {
      expect(npx("ods-tblgen", "toy.td", "-I", installed("ods"))).to.contain("def Toy_ScaleOp");
    });

    it("runs a program in ods-run, from the bytecode that ods-opt writes", () => {
      const program = `func.func @main() -> i32 {
        %0 = arith.constant dense<[2, 3]> : tensor<2xi32>
        %1 = stablehlo.dot %0, %0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<i32>
        %2 = tensor.extract %1[] : tensor<i32>
        return %2 : i32
      }`;
      npx("ods-opt", write(folder.path, "dot.mlir", program), "--emit-bytecode", "-o", "dot.mlirbc");
      expect(npx("ods-run", "dot.mlirbc")).to.match(/^13\b/);
    });

    it("runs ods-lsp, which knows the new dialect", async () => {
      const editor = await startEditor(folder.path, undefined, installed("dist/tools/language-server/cli/ods-lsp.js"));
      const diagnostics = await editor.open("a.mlir", "%0 = toy.constnt 7").diagnostics;
      await editor.stop();
      expect(diagnostics[0].message).to.contain("did you mean 'toy.constant'?");
    });

    it("compiles the new dialect, and passes its test", () => {
      install(folder.path);
      expect(run(folder.path, "npm", "test")).to.match(/pass 3$/m);
    });

    it("has every entry point, with types", () => {
      const dialects = readdirSync(installed("dist/runtime/dialects"), { withFileTypes: true })
        .filter((entry) => entry.isDirectory())
        .map(({ name }) => `/dialects/${name}`);
      expect(dialects).to.include("/dialects/arith");
      const exported = Object.keys(JSON.parse(readFileSync(installed("package.json"), "utf8")).exports);
      const entries = [
        ...exported.filter((name) => !/\*|\.json$/.test(name)).map((name) => name.slice(1)),
        ...dialects,
      ];
      expect(entries).to.include.members(["", "/run", "/plugin"]);
      const lines = entries.map(
        (entry, n) => `import * as m${n} from "ods-ts${entry}";\nconsole.log(Object.keys(m${n}).length > 0);`,
      );
      write(folder.path, "entries.mts", lines.join("\n"));
      npx("tsc", "--ignoreConfig", "--strict", "--module", "nodenext", "--target", "es2023", "entries.mts");
      expect(run(folder.path, "node", "entries.mjs")).to.equal("true\n".repeat(entries.length));
    });

    it("has source maps, the licences and the config's schema", () => {
      const script = `import("ods-ts/generator").then(({ generate }) => generate({ inputs: ["absent.td"] })).catch((error) => console.log(error.stack))`;
      expect(run(folder.path, "node", "--enable-source-maps", "-e", script)).to.contain("generator/driver/sources.ts:");
      expect(readFileSync(installed("LICENSE"), "utf8")).to.contain("Apache License");
      expect(readFileSync(installed("dist/THIRD-PARTY-LICENSES.txt"), "utf8")).to.contain("chevrotain");
      const { $schema } = JSON.parse(readFileSync(join(folder.path, "ods.config.json"), "utf8"));
      expect(existsSync(join(folder.path, $schema))).to.equal(true);
    });
  });
}
