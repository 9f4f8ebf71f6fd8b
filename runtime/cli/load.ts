// `--load`: users' modules are bundled in memory, all but the runtime, which they must share with the command.
import { existsSync } from "node:fs";
import { SourceMap } from "node:module";
import { dirname, extname, join, posix, relative, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { BuildFailure, Message, OnResolveResult, Plugin } from "esbuild";
import manifest from "../../package.json" with { type: "json" };
import { FileLineColLoc, type Location } from "../core/attributes/index.js";
import { Attachment } from "../core/ir/attachments.js";
import { Dialect } from "../core/ir/dialect.js";
import { isPassFactory, type PassFactory } from "../core/ir/pass.js";
import { messageOf } from "../../shared/errors.js";

/** Lets the CommonJS packages that a module imports reach Node's own modules. */
const requireBanner = (from: string): string =>
  `import { createRequire as __createRequire } from "node:module"; const require = __createRequire(${JSON.stringify(from)});`;

const shared = (path: string): OnResolveResult => ({ path: pathToFileURL(path).href, external: true });

/** The file that package.json exports under a name such as "ods-ts/dialects/arith". */
function entryPointOf(specifier: string): string | undefined {
  const subpath = specifier.replace("ods-ts", ".");
  const targets = new Map(Object.entries(manifest.exports));
  const target = targets.get(subpath) ?? targets.get(`${posix.dirname(subpath)}/*`);
  return typeof target === "object" ? target.default.replace("*", posix.basename(subpath)) : undefined;
}

/** Points imports of this package at the files beside the running command, whether those are built or source. */
function shareRuntime(commandPath: string): Plugin {
  const extension = extname(commandPath);
  const runtime = dirname(dirname(commandPath));
  return {
    name: "share-runtime",
    setup(build) {
      build.onResolve({ filter: /^ods-ts(\/[\w/-]+)?$/ }, ({ path }) => {
        const target = entryPointOf(path)?.replace(/\.js$/, extension);
        const file = target && join(dirname(runtime), posix.relative("dist", target));
        return file && existsSync(file) ? shared(file) : { errors: [{ text: `ods-ts has no entry point '${path}'` }] };
      });
      build.onResolve({ filter: /^\.\.?\/.*\.[jt]s$/ }, ({ path, resolveDir }) => {
        const file = resolve(resolveDir, path).replace(/\.[jt]s$/, extension);
        const [folder] = relative(dirname(runtime), file).split(sep);
        return ["runtime", "generated"].includes(folder) && existsSync(file) ? shared(file) : undefined;
      });
    },
  };
}

function describe({ location, text }: Message): string {
  return location && location.file !== "<stdin>"
    ? `${location.file}:${location.line}:${location.column + 1}: ${text}`
    : text;
}

const isBuildFailure = (error: unknown): error is BuildFailure => error instanceof Error && "errors" in error;

/** The bundle's source map, as JSON. */
let sourceMap: string | undefined;

/** The innermost place in the loaded modules that an error came through. */
export function thrownAt(error: unknown): Location | undefined {
  const frame = error instanceof Error ? /;base64,[^:]*:(\d+):(\d+)/.exec(error.stack ?? "") : null;
  if (!frame || sourceMap === undefined) return undefined;
  const entry = new SourceMap(JSON.parse(sourceMap)).findEntry(Number(frame[1]) - 1, Number(frame[2]) - 1);
  if (!("originalSource" in entry)) return undefined;
  return new FileLineColLoc(decodeURIComponent(entry.originalSource), entry.originalLine + 1, entry.originalColumn + 1);
}

/**
 * The engine quotes code in its own errors, and the bundle numbers the names that clash, as in `op2.size is not a
 * function`. The source map lists those names as they were written.
 */
export function withSourceNames(message: string, error: unknown): string {
  if (!(error instanceof TypeError || error instanceof ReferenceError) || sourceMap === undefined) return message;
  const renamed = new Set<string>(JSON.parse(sourceMap).names);
  const restore = (word: string): string =>
    [word.replace(/\d+$/, ""), word.replace(/^_/, "")].find((name) => renamed.has(name)) ?? word;
  return message.replace(error.message, (quoted) => quoted.replace(/(?<![\w$.'])[A-Za-z_$][\w$]*/g, restore));
}

function whyNotLoaded(error: unknown): string {
  if (isBuildFailure(error)) return describe(error.errors[0]);
  const place = thrownAt(error)?.findFileLocation();
  const message = messageOf(error).replace(/data:text\/\S+/g, "the module");
  return place ? `${place.file}:${place.line}:${place.column}: ${message}` : message;
}

/** One bundle for all, so that a file which two modules import exists once. */
async function importAll(
  paths: readonly string[],
  commandPath: string,
): Promise<{ default?: unknown; imports?: unknown }[]> {
  const { build } = await import("esbuild");
  const imports = paths.map((path, index) => `import * as m${index} from ${JSON.stringify(resolve(path))};`);
  const contents = `${imports.join("\n")}\nexport default [${paths.map((_, index) => `m${index}`).join(", ")}];`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: process.cwd() },
    bundle: true,
    write: false,
    outfile: "bundle.js",
    sourcemap: "external",
    sourcesContent: false,
    format: "esm",
    platform: "node",
    target: `node${process.versions.node}`,
    ignoreAnnotations: true,
    // A pattern is named after its function.
    keepNames: true,
    logLevel: "silent",
    banner: { js: requireBanner(resolve(paths[0])) },
    plugins: [shareRuntime(commandPath)],
  });
  const [map, code] = outputFiles;
  sourceMap = map.text;
  const bundle = await import(`data:text/javascript;base64,${Buffer.from(code.contents).toString("base64")}`);
  return bundle.default;
}

/**
 * The dialects, attachments and passes that the modules export by default. `commandUrl` is that of the command's entry
 * point. `imports` gains the functions that they export under that name.
 */
export async function loadModules(
  paths: readonly string[],
  commandUrl: string,
  imports: object = {},
): Promise<(Dialect | Attachment | PassFactory)[]> {
  if (paths.length === 0) return [];
  const absent = paths.find((path) => !existsSync(path));
  if (absent !== undefined) throw new Error(`cannot load '${absent}': no such file`);
  const td = paths.find((path) => path.endsWith(".td"));
  if (td !== undefined) throw new Error(`cannot load '${td}': run ods-gen on it, and load the index.ts it writes`);
  const modules = await importAll(paths, fileURLToPath(commandUrl)).catch((error: unknown) => {
    throw new Error(`cannot load '${paths.join("', '")}': ${whyNotLoaded(error)}`);
  });
  return modules.flatMap((module, index) => {
    Object.assign(imports, module.imports);
    const exported = [module.default ?? (module.imports ? [] : undefined)].flat();
    if (exported.every((item) => item instanceof Dialect || item instanceof Attachment || isPassFactory(item)))
      return exported;
    throw new Error(
      `cannot load '${paths[index]}': its default export must be a dialect, a pass, an attachment or an array of those, ` +
        "as withHooks, withSomeHooks, implement and attachInterface give them; the index.ts that ods-gen writes has one",
    );
  });
}
