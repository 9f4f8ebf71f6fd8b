// Generates, compiles and loads code as a user's project would.
import { expect } from "chai";
import { buildSync } from "esbuild";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import ts from "typescript";
import { generate } from "../../generator/index.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const fixture = (path) => join(root, "tests/fixtures", path);

/** An empty folder inside the package, where "ods-ts" names the package itself. */
export function emptyProject(name) {
  const folder = join(root, "tests/.out", name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

export function write(folder, path, text) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
  return join(folder, path);
}

/** A project with the output for some .td files in `generated/`, and a copy of each of `sources` beside that. */
export function generatedProject(name, options, sources = {}) {
  const folder = emptyProject(name);
  const generation = generate(options);
  expect(generation.ok, generation.messages).to.equal(true);
  const files = generation.files.map(({ path, text }) => write(folder, join("generated", path), text));
  for (const [path, source] of Object.entries(sources)) {
    cpSync(source, join(folder, path));
    files.push(join(folder, path));
  }
  return { folder, files, generation, load: (path) => import(pathToFileURL(join(folder, path)).href) };
}

/** Compiles a program for plain Node.js, which takes "ods-ts" from the build and starts much faster than under tsx. */
export function toJavaScript(path) {
  const outfile = path.replace(/\.ts$/, ".mjs");
  const options = { bundle: true, format: "esm", packages: "external", tsconfigRaw: {}, logLevel: "error" } as const;
  buildSync({ ...options, entryPoints: [path], outfile });
  return outfile;
}

const parsedDeclarations = new Map();

/** Parses each declaration file of the build and of the libraries once, for all the programs of a process. */
function cachingHost(options) {
  const host = ts.createCompilerHost(options);
  const getSourceFile = (path, ...rest) => {
    if (!/\/(dist|node_modules)\/.*\.d\.ts$/.test(path)) return host.getSourceFile(path, ...rest);
    const key = `${options.target} ${options.module} ${path}`;
    if (!parsedDeclarations.has(key)) parsedDeclarations.set(key, host.getSourceFile(path, ...rest));
    return parsedDeclarations.get(key);
  };
  return { ...host, getSourceFile };
}

/** The errors of `tsc --strict` on some files, against the published types in dist/. Those have a test of their own. */
export function compileErrors(files, moreOptions = {}) {
  const options = {
    strict: true,
    skipLibCheck: true,
    noEmit: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2023,
    lib: ["lib.es2023.d.ts"],
    types: [],
    ...moreOptions,
  };
  const program = ts.createProgram(files, options, cachingHost(options));
  return ts.getPreEmitDiagnostics(program).map(({ file, start, messageText }) => ({
    file: file && relative(root, file.fileName),
    line: file && file.getLineAndCharacterOfPosition(start).line + 1,
    message: ts.flattenDiagnosticMessageText(messageText, "\n"),
  }));
}

/** The options for a program that uses Node.js. */
export const FOR_NODE = { types: ["node"] };
