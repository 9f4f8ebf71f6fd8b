import { readdirSync, readFileSync } from "node:fs";

/** The notices of the packages that went into one of esbuild's bundles. */
export function licencesOf(metafile) {
  // What a package's "browser" field turns off is listed, but not bundled.
  const paths = Object.keys(metafile.inputs).filter((path) => !path.startsWith("(disabled):"));
  const bundled = new Set(paths.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...bundled].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [`${name} ${version} (${license})`, ...texts.map((file) => readFileSync(`${folder}/${file}`, "utf8"))].join(
      "\n\n",
    );
  });
  return notices.join(`\n${"-".repeat(80)}\n\n`);
}
