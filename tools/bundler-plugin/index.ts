// `ods-ts/plugin`: lets a bundler import .td files.
import { existsSync } from "node:fs";
import { transform } from "esbuild";
import { createUnplugin, type UnpluginMessage, type UnpluginOptions } from "unplugin";
import { type Imported, Importer } from "./importer.js";

/** Both come before the lists of the nearest `ods.config.json`. */
export interface PluginOptions {
  /** Folders in which included files are sought. */
  readonly includes?: string[];
  /** Preprocessor macros to define. */
  readonly macros?: string[];
}

/** Each result has just what its bundler asks for. Unplugin's own types need the packages of all bundlers. */
export interface BundlerPlugins {
  vite(options?: PluginOptions): { name: string }[];
  rollup(options?: PluginOptions): { name: string }[];
  esbuild(options?: PluginOptions): { name: string; setup(build: object): void | Promise<void> };
  webpack(options?: PluginOptions): { apply(compiler: object): void };
}

/** Bundlers count columns from 0. */
const messageOf = ({ messages, place }: Imported): UnpluginMessage => ({
  message: messages.trimEnd(),
  ...(place && { id: place.path, loc: { file: place.path, line: place.line, column: place.column - 1 } }),
});

const loadTableGen = (importer: Importer, isVite: boolean): UnpluginOptions => ({
  name: "ods-ts",
  enforce: "pre",
  load: {
    filter: { id: /\.td$/ },
    handler(id) {
      const imported = importer.import(id);
      // After an error, an include may be yet to be written. Vite takes a watched file for an import, and needs it now.
      const awaitsMissing = imported.code === undefined && !isVite;
      for (const path of importer.readsOf(id)) if (awaitsMissing || existsSync(path)) this.addWatchFile(path);
      if (imported.code === undefined) this.error(messageOf(imported));
      else if (imported.messages) this.warn(messageOf(imported));
      // With CommonJS here, a bundler that goes on after the error does not also report each name as missing.
      return imported.code ?? "module.exports = {};";
    },
  },
  esbuild: { onLoadFilter: /\.td$/, loader: "js" },
  vite: {
    // Vite forgets the watched files of a load that fails.
    hotUpdate({ file, modules }) {
      const { moduleGraph } = this.environment;
      const affected = importer.importersOf(file).flatMap((path) => [...(moduleGraph.getModulesByFile(path) ?? [])]);
      return affected.length > 0 ? [...new Set([...modules, ...affected])] : undefined;
    },
  },
});

/** Rollup and webpack read no TypeScript unless they are set up to. If they are, this gets JavaScript, and keeps it. */
const compileGenerated = (importer: Importer): UnpluginOptions => ({
  name: "ods-ts:generated",
  enforce: "post",
  resolveId: (specifier, from) => (from === undefined ? undefined : importer.resolveGenerated(specifier, from)),
  transformInclude: (id) => id.endsWith(".ts") && importer.isGenerated(id),
  transform: (code, id) => transform(code, { loader: "ts", target: "es2022", sourcefile: id, sourcemap: true }),
});

/** Call its `vite`, `esbuild`, `rollup` or `webpack` for a plugin of that bundler. */
const plugin: BundlerPlugins = /* @__PURE__ */ createUnplugin<PluginOptions | undefined, true>(
  (options: PluginOptions | undefined, { framework }) => {
    const importer = new Importer(options ?? {});
    const readsTypeScript = framework === "vite" || framework === "esbuild" || framework === "rolldown";
    const loader = loadTableGen(importer, framework === "vite");
    return readsTypeScript ? [loader] : [loader, compileGenerated(importer)];
  },
);

export default plugin;
