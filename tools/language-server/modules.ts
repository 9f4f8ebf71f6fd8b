import { dirname, join } from "pathe";
import type { GeneratedFile } from "../../generator/driver/generate.js";
import type { HookBundle, Host } from "./host.js";

const ENTRY_POINT = /\brequire\("(ods-ts(?:\/[\w/-]+)?)"\)/g;

/** Runs CommonJS modules. Unlike ES modules, they can be collected once an edit has replaced them. */
export class Modules {
  readonly #host: Host;
  readonly #code = new Map<string, string>();
  readonly #exports = new Map<string, { exports: unknown }>();

  constructor(host: Host) {
    this.#host = host;
  }

  get paths(): Set<string> {
    return new Set(this.#code.keys());
  }

  /** `folder` is where the generator would have written the files. */
  async addGenerated(folder: string, files: readonly GeneratedFile[]): Promise<void> {
    await Promise.all(
      files.map(async ({ path, text }) => this.add(join(folder, path), await this.#host.toCommonJS(text))),
    );
  }

  async add(path: string, code: string): Promise<void> {
    this.#code.set(path, code);
    for (const [, specifier] of code.matchAll(ENTRY_POINT)) {
      // A string in the code may only look like an import. A real one that fails does so again when it is run.
      const exports = await this.#host.importEntryPoint(specifier).catch(() => undefined);
      if (exports) this.#exports.set(specifier, { exports });
    }
  }

  run(path: string, requireOther?: HookBundle["require"]): unknown {
    const known = this.#exports.get(path);
    if (known) return known.exports;
    const code = this.#code.get(path);
    if (code === undefined && requireOther) return requireOther(path);
    if (code === undefined) throw new Error(`cannot import '${path}'`);
    const module = { exports: {} };
    this.#exports.set(path, module);
    const require = (specifier: string): unknown =>
      this.run(specifier.startsWith(".") ? join(dirname(path), specifier) : specifier, requireOther);
    // Generated code holds the text of a .td only as strings and comments.
    new Function("require", "module", "exports", code)(require, module, module.exports);
    return module.exports;
  }
}
