import { join } from "pathe";
import type { Manifest } from "../model/index.js";
import { FileError } from "./file-error.js";
import type { FileSystem } from "./file-system.js";
import { readSource } from "./sources.js";

/** The files that come with the package: on the disk under Node.js, and in the bundle in a browser. */
export class Installation {
  readonly preludeFolder: string;
  readonly #files: FileSystem;
  readonly #root: string;
  readonly #listPrelude: () => readonly string[];

  /** `listPrelude` gives the files under `ods/`, by their paths from there. */
  constructor(files: FileSystem, root: string, listPrelude: () => readonly string[]) {
    this.preludeFolder = join(root, "ods");
    this.#files = files;
    this.#root = root;
    this.#listPrelude = listPrelude;
  }

  /** The same, with its files read through another layer. */
  through(wrap: (files: FileSystem) => FileSystem): Installation {
    return new Installation(wrap(this.#files), this.#root, this.#listPrelude);
  }

  pathOf(name: string): string {
    return join(this.#root, name);
  }

  /** Reads a file by its path in the package. */
  read(name: string): string {
    const path = this.pathOf(name);
    if (!this.#files.isFile(path)) throw new FileError("read", path, "ods-ts is not completely installed");
    return readSource(this.#files, path).text;
  }

  readManifest(): Manifest {
    return JSON.parse(this.read("generated/manifest.json"));
  }

  readonly readTemplate = (path: string): string => this.read(join("generator/emit", path));

  /** Whether a file is bundled under the path that an `include` gives. */
  hasInPrelude(includedPath: string): boolean {
    return this.#files.isFile(join(this.preludeFolder, includedPath));
  }

  /** Each of MLIR's files that is bundled, by the path that includes it. */
  readPrelude(): { path: string; text: string }[] {
    return this.#listPrelude()
      .filter((path) => /^mlir\/.*\.td$/.test(path))
      .map((path) => ({ path, text: this.read(join("ods", path)) }));
  }

  /** The user's files, with the prelude's folder among them. */
  withPrelude(userFiles: FileSystem): FileSystem {
    const holderOf = (path: string): FileSystem =>
      `${path}/`.startsWith(`${this.preludeFolder}/`) ? this.#files : userFiles;
    return {
      isFile: (path) => holderOf(path).isFile(path),
      readFile: (path) => holderOf(path).readFile(path),
      list: (folder) => holderOf(folder).list(folder),
    };
  }
}
