// The files that come with the package.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, posix, sep } from "node:path";
import type { Manifest } from "../model/index.js";
import { FileError } from "./files.js";

const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve("ods-ts/package.json"));

export const PRELUDE_FOLDER = join(PACKAGE_ROOT, "ods");

function readInstalled(name: string): string {
  const path = join(PACKAGE_ROOT, name);
  if (!existsSync(path)) throw new FileError("read", path, "ods-ts is not completely installed");
  return readFileSync(path, "utf8");
}

/** Each of MLIR's files that is bundled, by the path that includes it. */
export const readPrelude = (): { path: string; text: string }[] =>
  readdirSync(join(PRELUDE_FOLDER, "mlir"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".td"))
    .map((name) => posix.join("mlir", ...name.split(sep)))
    .map((path) => ({ path, text: readInstalled(join("ods", path)) }));

interface PackageFile {
  readonly version: string;
  readonly devDependencies: Readonly<Record<string, string>>;
}

export const readPackageFile = (): PackageFile => JSON.parse(readInstalled("package.json"));

export const readManifest = (): Manifest => JSON.parse(readInstalled("generated/manifest.json"));

export const readTemplate = (path: string): string => readInstalled(join("generator/emit", path));
