import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, normalize } from "pathe";
import { Installation } from "../driver/installation.js";
import { disk } from "./files.js";

const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve("ods-ts/package.json"));

export const installation = new Installation(disk, PACKAGE_ROOT, () =>
  readdirSync(join(PACKAGE_ROOT, "ods"), { recursive: true, encoding: "utf8" }).map(normalize),
);

interface PackageFile {
  readonly version: string;
  readonly devDependencies: Readonly<Record<string, string>>;
}

export const readPackageFile = (): PackageFile => JSON.parse(installation.read("package.json"));
