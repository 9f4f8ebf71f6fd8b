// Bundles every entry point and command into dist/. They share chunks, so a process has one copy of the runtime.
import { build, transform } from "esbuild";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { buildCodeCache } from "./scripts/code-cache.js";
import { licencesOf } from "./scripts/licences.js";
import { packageFilesLiteral } from "./scripts/package-files.js";
import { withSharedAccessors, withSharedSpecs } from "./scripts/shared-code.js";

const { bin, dependencies, exports } = JSON.parse(readFileSync("package.json", "utf8"));
const dialects = readdirSync("runtime/dialects", { withFileTypes: true }).filter((entry) => entry.isDirectory());
const sources = [
  ...Object.values(bin),
  ...Object.values(exports).flatMap((target) => [target.browser ?? [], target.default ?? []].flat()),
]
  .map((path) => path.replace(/^(\.\/)?dist\//, "./").replace(/\.js$/, ".ts"))
  .flatMap((path) => (path.includes("*") ? dialects.map(({ name }) => path.replace("*", name)) : path));
// A user's bundler drops a dialect's hooks, which name all its ops, only if they are in another chunk than the classes.
const definitions = dialects.map(({ name }) => `./generated/dialects/${name}.ts`);

// A user's generated code reaches its helpers through one object, which keeps them all in a bundle. Ours names each.
const withDirectHelpers = (code) =>
  code.replace(
    /^import \{ generatedCodeV1 as gen \} from "(.*)base\.js";$/m,
    'import * as gen from "$1codegen/index.js";',
  );

// Our tsconfig turns class fields into assignments, which V8 runs faster. But a user's bundler cannot drop a class
// whose static fields are assigned, so the generated classes keep theirs.
const keepClassFields = {
  name: "keep-class-fields",
  setup: ({ onLoad }) =>
    onLoad({ filter: /generated.*\.ts$/ }, async ({ path }) => {
      if (!path.startsWith(resolve("generated"))) return undefined;
      const options = { loader: "ts", sourcemap: "inline", sourcefile: basename(path) };
      const source = withSharedSpecs(withDirectHelpers(readFileSync(path, "utf8")));
      return { contents: withSharedAccessors((await transform(source, options)).code) };
    }),
};

rmSync("dist/chunks", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: [...sources, ...definitions],
  outdir: "dist",
  outbase: ".",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  sourcemap: true,
  metafile: true,
  // What is imported from devDependencies is bundled: it loads faster so, Chevrotain by many times.
  external: Object.keys(dependencies),
  define: { PACKAGE_FILES: packageFilesLiteral() },
  plugins: [keepClassFields],
  logLevel: "warning",
});

// esbuild writes a class that refers to itself as `var Name = class _Name`, and stack traces would show that `_Name`.
// A space takes the place of the underscore, so that the source maps still fit.
function withSourceClassNames(code) {
  const renamed = new Set([...code.matchAll(/^var (\w+) = class (_\1)\b/gm)].map(([, , inner]) => inner));
  return code.replace(/(?<![\w$#])_\w+/g, (word) => (renamed.has(word) ? ` ${word.slice(1)}` : word));
}

// Each entry point imports every chunk below it for its side effects, and Node.js resolves each import anew, which
// slows the start. Our modules have no such effects. The lines stay, empty, for the source maps.
const withoutBareImports = (code) => code.replace(/^import "[./]+(chunks\/)?chunk-\w+\.js";$/gm, "");

// esbuild fills that object with a call of its own, which another bundler must take for a side effect.
const withDroppableNamespaces = (code) =>
  code.replace(
    /^var (\w+_exports) = \{\};\n__export\(\1, \{$/gm,
    "var $1 = /* @__PURE__ */ ((members, all = {}) => (__export(all, members), all))(\n{",
  );

for (const path of Object.keys(metafile.outputs).filter((name) => name.endsWith(".js")))
  writeFileSync(path, withDroppableNamespaces(withoutBareImports(withSourceClassNames(readFileSync(path, "utf8")))));

const scriptInputs = await buildCodeCache(Object.keys(dependencies));
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licencesOf({ inputs: { ...metafile.inputs, ...scriptInputs } }));
