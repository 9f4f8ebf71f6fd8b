// What "ods-ts/generator" is in a browser. It has the exports of index.ts, and no disk.
import { memoryFileSystem } from "./driver/file-system.js";
import { type GenerateOptions, generateWith, type Generation } from "./driver/generate.js";
import { Installation } from "./driver/installation.js";

export { memoryFileSystem };

/** The prelude, the templates and the manifest, as JSON. build.config.js fills this in. */
declare const PACKAGE_FILES: string;

const ROOT = "/node_modules/ods-ts";
let installation: Installation | undefined;

function unpackInstallation(): Installation {
  const entries = Object.entries<string>(JSON.parse(PACKAGE_FILES));
  const files = memoryFileSystem(Object.fromEntries(entries.map(([path, text]) => [`${ROOT}/${path}`, text])));
  return new Installation(files, ROOT, () => entries.flatMap(([path]) => /^ods\/(.*)/.exec(path)?.[1] ?? []));
}

export function generate(options: GenerateOptions): Generation {
  if (!options.fileSystem) throw new TypeError("there is no disk here, so generate() needs the option 'fileSystem'");
  return generateWith((installation ??= unpackInstallation()), options.fileSystem, options);
}
