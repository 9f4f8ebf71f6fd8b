// Makes a project's dialects from its .td files, in memory.
import { dirname, join } from "pathe";
import type { Analysis } from "../../generator/driver/analyze.js";
import type { Config } from "../../generator/driver/config.js";
import { emitAnalysis } from "../../generator/driver/generate.js";
import { Attachment } from "../../runtime/core/ir/attachments.js";
import { Dialect } from "../../runtime/core/ir/dialect.js";
import { isPassFactory, type PassFactory } from "../../runtime/core/ir/pass.js";
import { messageOf } from "../../shared/errors.js";
import type { HookBundle, Host } from "./host.js";

export interface LoadedProject {
  readonly dialects: readonly (Dialect | Attachment)[];
  readonly passes: readonly PassFactory[];
  /** The files of the hooks. */
  readonly reads: readonly string[];
  /** Why the hooks are not loaded. */
  readonly failure?: string;
}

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

const defaultOf = (exports: unknown): unknown[] =>
  exports instanceof Object && "default" in exports ? [exports.default].flat(2) : [];

const isLoadable = (item: unknown): item is Dialect | Attachment =>
  item instanceof Dialect || item instanceof Attachment;

/** `analysis` has a model. The config's hook modules are run only if `withHooks`. */
export async function loadDialects(
  host: Host,
  config: Config,
  analysis: Analysis,
  withHooks: boolean,
): Promise<LoadedProject> {
  const modules = new Modules(host);
  const { files } = emitAnalysis(host.installation, analysis, { ...config, docs: false, importExtension: ".ts" });
  await Promise.all(
    files.map(async ({ path, text }) => modules.add(join(config.output, path), await host.toCommonJS(text))),
  );
  const plain = defaultOf(modules.run(join(config.output, "index.ts"))).filter((item) => item instanceof Dialect);
  const { load = [] } = config;
  if (!withHooks || load.length === 0 || !host.bundleHooks) return { dialects: plain, passes: [], reads: [] };
  let reads = load;
  try {
    const bundle = await host.bundleHooks(load, modules.paths);
    reads = [...bundle.reads];
    await modules.add("hooks", bundle.code);
    const exported = defaultOf(modules.run("hooks", bundle.require));
    const own = exported.filter(isLoadable);
    const lacksHooks = ({ name }: Dialect): boolean =>
      !own.some((each) => each instanceof Dialect && each.name === name);
    return { dialects: [...own, ...plain.filter(lacksHooks)], passes: exported.filter(isPassFactory), reads };
  } catch (error) {
    return { dialects: plain, passes: [], reads, failure: `the hooks are not loaded: ${messageOf(error)}` };
  }
}
