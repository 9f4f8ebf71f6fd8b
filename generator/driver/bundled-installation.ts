import { memoryFileSystem } from "./file-system.js";
import { Installation } from "./installation.js";

/** The prelude, the templates and the manifest, as JSON. The build fills this in from scripts/package-files.js. */
declare const PACKAGE_FILES: string;

const ROOT = "/node_modules/ods-ts";
let installation: Installation | undefined;

function unpack(): Installation {
  const entries = Object.entries<string>(JSON.parse(PACKAGE_FILES));
  const files = memoryFileSystem(Object.fromEntries(entries.map(([path, text]) => [`${ROOT}/${path}`, text])));
  return new Installation(files, ROOT, () => entries.flatMap(([path]) => /^ods\/(.*)/.exec(path)?.[1] ?? []));
}

/** The package's files where there is no disk. */
export const bundledInstallation = (): Installation => (installation ??= unpack());
