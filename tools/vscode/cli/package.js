// `npm run vsix` writes build/ods-ts.vsix.
import { execSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licencesOf } from "../../../scripts/licences.js";

const FOLDER = "build/vscode";
/** It is large, and only this script needs it, so it is not among the dependencies. */
const VSCE = "@vscode/vsce@3.9.2";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

rmSync(FOLDER, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["tools/vscode/cli/extension.ts", "tools/vscode/cli/server.ts"],
  outdir: FOLDER,
  outExtension: { ".js": ".cjs" },
  bundle: true,
  minifyWhitespace: true,
  metafile: true,
  platform: "node",
  mainFields: ["module", "main"],
  target: "node20",
  external: ["vscode"],
  logLevel: "error",
});
for (const path of ["ods", "generated/manifest.json", "LICENSE"])
  cpSync(path, `${FOLDER}/${path}`, { recursive: true });
for (const path of ["syntaxes", "README.md"]) cpSync(`tools/vscode/${path}`, `${FOLDER}/${path}`, { recursive: true });
writeFileSync(`${FOLDER}/THIRD-PARTY-LICENSES.txt`, licencesOf(metafile));
const manifest = {
  ...readJson("tools/vscode/manifest.json"),
  version: readJson("package.json").version,
  files: ["**"],
};
writeFileSync(`${FOLDER}/package.json`, JSON.stringify(manifest, undefined, 2));
execSync(`npx --yes ${VSCE} package --no-dependencies --allow-missing-repository --out ../ods-ts.vsix`, {
  cwd: FOLDER,
  stdio: "inherit",
});
