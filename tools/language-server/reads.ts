import type { FileSystem } from "../../generator/driver/file-system.js";

/** The files that a result was made from. They are compared by content, so no editor has to report changes. */
export class Reads {
  readonly #files: FileSystem;
  readonly #contents = new Map<string, string | undefined>();

  constructor(files: FileSystem) {
    this.#files = files;
  }

  readonly add = (path: string): void => {
    if (!this.#contents.has(path)) this.#contents.set(path, this.#contentOf(path));
  };

  has(path: string): boolean {
    return this.#contents.get(path) !== undefined;
  }

  get haveChanged(): boolean {
    return [...this.#contents].some(([path, content]) => this.#contentOf(path) !== content);
  }

  #contentOf(path: string): string | undefined {
    if (!this.#files.isFile(path)) return undefined;
    try {
      const content = this.#files.readFile(path);
      return typeof content === "string" ? content : new TextDecoder().decode(content);
    } catch {
      // Whoever reads the file for its content reports the cause.
      return undefined;
    }
  }
}
