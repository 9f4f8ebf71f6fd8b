import { expect } from "chai";
import { build } from "esbuild";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root, write } from "../support/user-project.js";
import { compile as drive } from "./browser-driver.js";
import { compile as generateDialect } from "./browser-generator.js";
import { compile } from "./browser-program.js";
import { OFFLINE, run, temporaryFolder } from "./support.js";

const PAGE = `<!doctype html><meta charset="utf-8"><body>
<script>
  const show = (text) => (document.title = encodeURIComponent(text));
  onerror = show;
</script>
<script src="bundle.js"></script>
<script>Promise.resolve(program.compile()).then(show, show);</script>`;

describe("in a browser", function () {
  this.timeout(600_000);
  const folder = temporaryFolder();

  /** Gives what a program's `compile` returns in Chromium, and the files outside dist/ that went into its bundle. */
  async function runInBrowser(program) {
    const { metafile } = await build({
      entryPoints: [program],
      absWorkingDir: root,
      outfile: join(folder.path, "bundle.js"),
      bundle: true,
      minify: true,
      platform: "browser",
      globalName: "program",
      metafile: true,
      logLevel: "error",
      // Without our tsconfig's paths, "ods-ts" is found through the package's exports.
      tsconfigRaw: {},
    });
    const outsideDist = Object.keys(metafile.inputs).filter((path) => !path.startsWith("dist/"));

    const flags = ["--headless", "--disable-gpu", "--no-first-run", `--user-data-dir=${join(folder.path, "profile")}`];
    if (process.getuid?.() === 0) flags.push("--no-sandbox");
    const page = pathToFileURL(write(folder.path, "index.html", PAGE)).href;
    const dom = run(folder.path, "chromium", ...flags, ...OFFLINE, "--virtual-time-budget=60000", "--dump-dom", page);
    return { printed: decodeURIComponent(/<title>(.*)<\/title>/.exec(dom)?.[1] ?? ""), outsideDist };
  }

  it("the runtime builds, parses, lowers and prints, with no shims", async () => {
    const { printed, outsideDist } = await runInBrowser("tests/package/browser-program.ts");
    expect(outsideDist).to.eql(["tests/package/browser-program.ts"]);
    expect(printed).to.contain("llvm.func @answer").and.contain("llvm.store").and.not.contain("scf.");
    expect(printed).to.equal(compile());
  });

  it("the driver of ods-opt finds its dialects and passes, with no shims", async () => {
    const { printed, outsideDist } = await runInBrowser("tests/package/browser-driver.ts");
    expect(outsideDist).to.eql(["tests/package/browser-driver.ts"]);
    expect(printed).to.contain("llvm.intr.sqrt").and.contain("did you mean 'memref.load'?");
    expect(printed).to.equal(await drive());
  });

  it("the generator has its prelude, manifest and templates, with no shims", async () => {
    const { printed } = await runInBrowser("tests/package/browser-generator.ts");
    expect(printed).to.contain("class ScaleOp").and.contain('"ods-ts/dialects/arith"');
    expect(printed).to.contain("# The `toy` dialect").and.contain("\nändern");
    expect(printed).to.contain(`unknown class 'Dialect'; it needs: include "mlir/IR/DialectBase.td"`);
    expect(printed).to.equal(generateDialect());
  });
});
