// A browser has no disk, so a bundle for it carries the files that the generator reads from the package.
import { readdirSync, readFileSync } from "node:fs";

const filesUnder = (folder, extension) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(extension))
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`)
    .sort();

/** The value for esbuild to define `PACKAGE_FILES` as. */
export function packageFilesLiteral() {
  const paths = [...filesUnder("ods", ".td"), ...filesUnder("generator/emit", ".hbs"), "generated/manifest.json"];
  return JSON.stringify(JSON.stringify(Object.fromEntries(paths.map((path) => [path, readFileSync(path, "utf8")]))));
}
