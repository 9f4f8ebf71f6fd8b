import { createRequire } from "node:module";
import { build, type Plugin, transform } from "esbuild";
import { dirname, resolve } from "pathe";
import { disk } from "../../../generator/cli/files.js";
import { installation } from "../../../generator/cli/installation.js";
import type { HookBundle, Host } from "../host.js";

const PATH_SPECIFIER = /^\.\.?\/|^\/|^[A-Za-z]:/;

/** The TypeScript files that an import of this path may mean. */
function sourcesFor(path: string): string[] {
  const stem = path.replace(/\.[jt]s$/, "");
  return [`${stem}.ts`, `${stem}/index.ts`];
}

/** Hooks must get the server's own copy of the runtime, and the modules that it has generated. */
const shareModules = (generated: ReadonlySet<string>): Plugin => ({
  name: "share-modules",
  setup({ onResolve }) {
    onResolve({ filter: /^ods-ts(\/|$)/ }, ({ path }) => ({ path, external: true }));
    onResolve({ filter: PATH_SPECIFIER }, ({ path, resolveDir }) => {
      const found = sourcesFor(resolve(resolveDir, path)).find((candidate) => generated.has(candidate));
      return found === undefined ? undefined : { path: found, external: true };
    });
  },
});

/** It reports as the build goes, since one that fails lists no inputs, and must be tried again once they are mended. */
const reportReads = (onRead: (path: string) => void): Plugin => ({
  name: "report-reads",
  setup({ onResolve, onLoad }) {
    const report = (path: string): undefined => void (/[/\\]node_modules[/\\]/.test(path) || onRead(resolve(path)));
    onLoad({ filter: /./ }, ({ path }) => report(path));
    onResolve({ filter: PATH_SPECIFIER }, ({ path, resolveDir }) => {
      const target = resolve(resolveDir, path);
      return void [target, ...sourcesFor(target)].forEach(report);
    });
  },
});

async function bundleHooks(
  paths: readonly string[],
  generated: ReadonlySet<string>,
  onRead: (path: string) => void,
): Promise<HookBundle> {
  const folder = dirname(paths[0]);
  const imports = paths.map((path, n) => `import m${n} from ${JSON.stringify(path)};\n`);
  const { outputFiles } = await build({
    stdin: {
      contents: `${imports.join("")}export default [${paths.map((_, n) => `m${n}`).join()}];`,
      resolveDir: folder,
    },
    absWorkingDir: folder,
    bundle: true,
    write: false,
    format: "cjs",
    platform: "node",
    keepNames: true,
    logLevel: "silent",
    plugins: [shareModules(generated), reportReads(onRead)],
  });
  return { code: outputFiles[0].text, require: createRequire(paths[0]) };
}

export const nodeHost: Host = {
  installation,
  files: disk,
  toCommonJS: async (code) => (await transform(code, { loader: "ts", format: "cjs", target: "node20" })).code,
  importEntryPoint: (specifier) => import(specifier),
  bundleHooks,
};
