import { createRequire } from "node:module";
import { build, type Plugin, transform } from "esbuild";
import { dirname, resolve } from "pathe";
import { disk } from "../../../generator/cli/files.js";
import { installation } from "../../../generator/cli/installation.js";
import type { HookBundle, Host } from "../host.js";

/** Hooks must get the server's own copy of the runtime, and the modules that it has generated. */
const shareModules = (generated: ReadonlySet<string>): Plugin => ({
  name: "share-modules",
  setup({ onResolve }) {
    onResolve({ filter: /^ods-ts(\/|$)/ }, ({ path }) => ({ path, external: true }));
    onResolve({ filter: /^\.\.?\/|^\/|^[A-Za-z]:/ }, ({ path, resolveDir }) => {
      const stem = resolve(resolveDir, path).replace(/\.[jt]s$/, "");
      const found = [`${stem}.ts`, `${stem}/index.ts`].find((candidate) => generated.has(candidate));
      return found === undefined ? undefined : { path: found, external: true };
    });
  },
});

async function bundleHooks(paths: readonly string[], generated: ReadonlySet<string>): Promise<HookBundle> {
  const folder = dirname(paths[0]);
  const imports = paths.map((path, n) => `import m${n} from ${JSON.stringify(path)};\n`);
  const { outputFiles, metafile } = await build({
    stdin: {
      contents: `${imports.join("")}export default [${paths.map((_, n) => `m${n}`).join()}];`,
      resolveDir: folder,
    },
    absWorkingDir: folder,
    bundle: true,
    write: false,
    metafile: true,
    format: "cjs",
    platform: "node",
    keepNames: true,
    logLevel: "silent",
    plugins: [shareModules(generated)],
  });
  const reads = Object.keys(metafile.inputs).filter((path) => !path.includes("node_modules/"));
  return {
    code: outputFiles[0].text,
    reads: reads.map((path) => resolve(folder, path)),
    require: createRequire(paths[0]),
  };
}

export const nodeHost: Host = {
  installation,
  files: disk,
  toCommonJS: async (code) => (await transform(code, { loader: "ts", format: "cjs", target: "node20" })).code,
  importEntryPoint: (specifier) => import(specifier),
  bundleHooks,
};
