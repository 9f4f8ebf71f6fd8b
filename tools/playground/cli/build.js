// Builds the static site. Paths are from the root of the package.
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { licencesOf } from "../../../scripts/licences.js";
import { packageFilesLiteral } from "../../../scripts/package-files.js";

const SOURCE = "tools/playground";

export async function buildSite(folder) {
  rmSync(folder, { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: {
      page: `${SOURCE}/page/main.ts`,
      style: `${SOURCE}/page/styles/index.css`,
      "job-worker": `${SOURCE}/worker/job-worker.ts`,
      "language-worker": `${SOURCE}/worker/language-worker.ts`,
    },
    outdir: folder,
    chunkNames: "chunks/[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    platform: "browser",
    target: "es2023",
    metafile: true,
    loader: { ".td": "text", ".mlir": "text" },
    define: { PACKAGE_FILES: packageFilesLiteral() },
    logLevel: "error",
  });
  for (const name of ["index.html", "icon.svg"]) cpSync(`${SOURCE}/page/${name}`, join(folder, name));
  writeFileSync(join(folder, "THIRD-PARTY-LICENSES.txt"), licencesOf(metafile));
}
