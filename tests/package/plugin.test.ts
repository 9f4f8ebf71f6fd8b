// The project of docs/bundlers.md, with the package from its tarball, under each bundler.
import { expect } from "chai";
import { context } from "esbuild";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { rollup, watch } from "rollup";
import { createServer } from "vite";
import webpack from "webpack";
import { root, write } from "../support/user-project.js";
import { run, temporaryFolder } from "./support.js";

const page = readFileSync(join(root, "docs/bundlers.md"), "utf8");
const documented = Object.fromEntries(
  [...page.matchAll(/^```\w+ file=(.*)\n([^]*?)^```$/gm)].map(([, name, text]) => [name, text]),
);

const dialectNamed = (name) => `include "mlir/IR/OpBase.td"\ndef Toy_Dialect : Dialect { let name = "${name}"; }\n`;
const SPLIT = {
  "Base.td": dialectNamed("toy"),
  "Ops.td": '\uFEFFinclude "Base.td"\r\ndef Toy_AddOp : Op<Toy_Dialect, "add">;\r\n',
  "main.js": 'import dialects, { AddOp } from "./Ops.td";\nconsole.log(AddOp.operationName, dialects.length);\n',
};
const BROKEN = `${dialectNamed("toy")}def Bad : Missing;\n`;

async function eventually(read, expected) {
  for (let turn = 0; turn < 600 && !String(await read()).includes(expected); turn++) await setTimeout(100);
  expect(String(await read())).to.contain(expected);
}

describe("ods-ts/plugin", function () {
  this.timeout(900_000);
  const folder = temporaryFolder();
  let ods;
  before(async () => {
    write(folder.path, "package.json", '{ "type": "module" }');
    run(root, "npm", "pack", "--ignore-scripts", "--pack-destination", folder.path);
    const tarball = readdirSync(folder.path).find((name) => name.endsWith(".tgz"));
    run(folder.path, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", `./${tarball}`);
    for (const name of ["vite", "rollup", "webpack"])
      symlinkSync(join(root, "node_modules", name), join(folder.path, "node_modules", name));
    ({ default: ods } = await import(
      pathToFileURL(write(folder.path, "ods.js", 'export { default } from "ods-ts/plugin";')).href
    ));
  });

  function project(name, files) {
    const path = join(folder.path, name);
    for (const [file, text] of Object.entries(files)) write(path, file, text);
    return path;
  }
  const output = (path) => spawnSync(process.execPath, [join(path, "out/main.js")], { encoding: "utf8" }).stdout;

  const esbuildOf = (path) =>
    context({
      entryPoints: [join(path, "main.js")],
      outdir: join(path, "out"),
      bundle: true,
      format: "esm",
      logLevel: "silent",
      plugins: [ods.esbuild()],
    });
  const rollupOptions = (path) => ({
    input: join(path, "main.js"),
    external: [/^ods-ts/],
    output: { dir: join(path, "out") },
    plugins: [ods.rollup()],
  });
  const webpackOf = (path) =>
    webpack({
      mode: "none",
      target: "node",
      context: path,
      entry: "./main.js",
      output: { path: join(path, "out"), module: true, filename: "main.js" },
      experiments: { outputModule: true },
      plugins: [ods.webpack()],
    });

  it("builds the documented project with Vite, and types it", () => {
    const path = project("vite", documented);
    run(path, "node", join(root, "node_modules/vite/bin/vite.js"), "build", "--ssr", "main.ts", "--outDir", "out");
    expect(output(path)).to.equal("toy.add\n");
    write(
      path,
      "wrong.ts",
      documented["main.ts"].replace("addArgument(i32)", "addArgument(f32)").replace("i32 }", "f32 }"),
    );
    const flags = [
      "--ignoreConfig",
      "--noEmit",
      "--strict",
      "--module",
      "preserve",
      "--target",
      "es2023",
      "main.ts",
      "wrong.ts",
    ];
    const { stdout } = spawnSync(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), ...flags], {
      cwd: path,
      encoding: "utf8",
    });
    expect(new Set(stdout.match(/^\S+\(\d+/gm))).to.eql(new Set(["wrong.ts(8"]));
  });

  it("has types that each bundler's config takes", () => {
    const path = project("typed-configs", {
      "configs.ts": `import ods from "ods-ts/plugin";
        export const a: import("vite").UserConfig = { plugins: [ods.vite()] };
        export const b: import("rollup").RollupOptions = { plugins: [ods.rollup({ macros: ["A"] })] };
        export const c: import("esbuild").BuildOptions = { plugins: [ods.esbuild()] };
        export const d: import("webpack").Configuration = { plugins: [ods.webpack()] };
        // @ts-expect-error It is another bundler's plugin.
        export const e: import("esbuild").BuildOptions = { plugins: [ods.webpack()] };`,
    });
    const flags = ["--ignoreConfig", "--noEmit", "--strict", "--skipLibCheck", "--module", "preserve", "configs.ts"];
    run(path, "node", join(root, "node_modules/typescript-7/bin/tsc"), ...flags);
  });

  it("builds a page with Vite", () => {
    const path = project("page", { ...documented, "index.html": '<script type="module" src="main.ts"></script>' });
    run(path, "node", join(root, "node_modules/vite/bin/vite.js"), "build");
    const [script] = readdirSync(join(path, "dist/assets"));
    expect(readFileSync(join(path, "dist/assets", script), "utf8")).to.contain("toy.add");
  });

  it("follows an include under Vite's server, also from a first error", async () => {
    const path = project("vite-server", { ...SPLIT, "Base.td": BROKEN });
    const server = await createServer({
      root: path,
      configFile: false,
      logLevel: "silent",
      server: { middlewareMode: true, ws: false },
      plugins: [ods.vite()],
    });
    const name = () =>
      server.ssrLoadModule("/Ops.td").then(
        ({ AddOp }) => AddOp.operationName,
        ({ loc }) => `${loc?.file}:${loc?.line}`,
      );
    try {
      expect(await name()).to.equal(`${join(path, "Base.td")}:3`);
      for (const dialect of ["first", "second"]) {
        write(path, "Base.td", dialectNamed(dialect));
        await eventually(name, `${dialect}.add`);
      }
    } finally {
      await server.close();
    }
  });

  const watchers = {
    async esbuild(path) {
      const build = await esbuildOf(path);
      await build.watch();
      return () => build.dispose();
    },
    Rollup(path) {
      const watcher = watch(rollupOptions(path));
      return () => watcher.close();
    },
    webpack(path) {
      const watching = webpackOf(path).watch({}, () => undefined);
      return promisify((done) => watching.close(done));
    },
  };
  for (const [bundler, start] of Object.entries(watchers)) {
    it(`follows an include under ${bundler}, through an error and a file that is written later`, async () => {
      const path = project(`watched by ${bundler}`, SPLIT);
      const stop = await start(path);
      try {
        await eventually(() => output(path), "toy.add 1");
        write(path, "Base.td", BROKEN);
        await setTimeout(3000);
        write(path, "Base.td", dialectNamed("renamed"));
        await eventually(() => output(path), "renamed.add 1");
        write(path, "Base.td", 'include "Later.td"');
        await setTimeout(3000);
        write(path, "Later.td", dialectNamed("later"));
        await eventually(() => output(path), "later.add 1");
      } finally {
        await stop();
      }
    });
  }

  const errorsOf = {
    async esbuild(path) {
      const build = await esbuildOf(path);
      const { errors } = await build.rebuild().catch((failure) => failure);
      await build.dispose();
      return errors.map(({ text, location }) => `${location.file}:${location.line}:${location.column} ${text}`);
    },
    Rollup: (path) =>
      rollup(rollupOptions(path)).then(
        () => [],
        ({ loc, message }) => [`${loc?.file}:${loc?.line}:${loc?.column} ${message}`],
      ),
    async webpack(path) {
      const compiler = webpackOf(path);
      const stats = await promisify((done) => compiler.run(done))();
      return stats.toJson().errors.map(({ message }) => message);
    },
  };
  for (const [bundler, errors] of Object.entries(errorsOf)) {
    it(`shows ${bundler} an error at its place, and writes nothing`, async () => {
      const path = project(`broken for ${bundler}`, { ...SPLIT, "Base.td": BROKEN });
      const found = await errors(path);
      expect(found).to.have.length(1);
      expect(found[0]).to.contain("Base.td:3:11: error: unknown class 'Missing'");
      if (bundler !== "webpack") expect(found[0]).to.contain("Base.td:3:10 ");
      expect(existsSync(join(path, ".ods"))).to.equal(false);
    });
  }

  it("gives the inputs of a config one set of classes, and refuses two sets", async () => {
    const path = project("shared", {
      ...SPLIT,
      "More.td": 'include "Ops.td"\ndef Toy_SubOp : Op<Toy_Dialect, "sub">;\n',
      "ods.config.json": '{ "inputs": ["Ops.td", "More.td"] }',
      "main.js":
        'import { AddOp } from "./Ops.td";\nimport * as more from "./More.td";\nconsole.log(AddOp === more.AddOp, more.SubOp.operationName);\n',
    });
    await (await rollup(rollupOptions(path))).write({ dir: join(path, "out") });
    expect(output(path)).to.equal("true toy.sub\n");
    run(path, "npx", "--no", "--", "ods-gen", "--check");
    rmSync(join(path, "ods.config.json"));
    expect((await errorsOf.Rollup(path)).join()).to.contain("would each generate what 'Ops.td' declares");
  });

  it("leaves a declaration file that the user wrote", async () => {
    const path = project("own types", { ...SPLIT, "Ops.td.d.ts": "export {};\n" });
    expect((await errorsOf.Rollup(path)).join()).to.contain("it was not generated by ods-gen");
    expect(readFileSync(join(path, "Ops.td.d.ts"), "utf8")).to.equal("export {};\n");
  });
});
