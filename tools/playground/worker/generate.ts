// From the text of the .td to its TypeScript and reference, and on to live dialects and patterns.
import type { RewritePattern } from "ods-ts";
import { bundledInstallation } from "../../../generator/driver/bundled-installation.js";
import { memoryFileSystem } from "../../../generator/driver/file-system.js";
import { generateWith } from "../../../generator/driver/generate.js";
import { Dialect } from "../../../runtime/core/ir/dialect.js";
import { Modules } from "../../language-server/modules.js";
import { portableHost } from "../../language-server/portable-host.js";
import { type Answer, FILE_NAMES, type JobValue, type Problem, PROJECT_FOLDER } from "../protocol.js";
import type { OwnDialect } from "./own-dialect.js";
import { ProblemError } from "./problems.js";

type Generated = Answer<JobValue<"generate">>;
type PatternsFunction = (hooks?: object) => Readonly<Record<string, RewritePattern>>;

const PATH = `${PROJECT_FOLDER}/${FILE_NAMES.dialect}`;

let last: { readonly text: string; readonly generated: Generated } | undefined;

export function generateFiles(text: string): Generated {
  if (last?.text === text) return last.generated;
  const options = { inputs: [PATH], root: PROJECT_FOLDER, docs: true };
  const generation = generateWith(bundledInstallation(), memoryFileSystem({ [PATH]: text }), options);
  const problems = generation.problems.map(({ severity, message, path, line, column }): Problem => {
    const file = path.slice(path.lastIndexOf("/") + 1);
    return { severity, message, place: { file, line, column, source: path === PATH ? "dialect" : undefined } };
  });
  const { ok, files, docs } = generation;
  last = { text, generated: { value: ok ? { files, docs } : undefined, problems } };
  return last.generated;
}

/** Stands for the hooks that a pattern's C++ asks for. */
const ABSENT_HOOKS: object = new Proxy(
  {},
  {
    get: (_, name) => () => {
      throw new Error(`it needs the hook '${String(name)}', and the playground has no hooks`);
    },
  },
);

const isPatternsFunction = (value: unknown): value is PatternsFunction => typeof value === "function";
const exportsOf = (module: unknown): unknown[] => Object.values(module ?? {}).flat();

export async function loadGenerated(text: string): Promise<OwnDialect> {
  const { value, problems } = generateFiles(text);
  if (!value) throw new ProblemError(problems);
  const modules = new Modules(portableHost(bundledInstallation(), memoryFileSystem({})));
  // The files are shown as ods-gen writes them by default, with imports that end in `.js`.
  await modules.addGenerated(
    ".",
    value.files.map(({ path, text }) => ({ path: path.replace(/\.ts$/, ".js"), text })),
  );
  const patterns = [...modules.paths]
    .filter((path) => path.startsWith("patterns/"))
    .flatMap((path) => exportsOf(modules.run(path)).filter(isPatternsFunction))
    // A function that needs no hook has a default for its parameter.
    .flatMap((make) => Object.values(make.length === 0 ? make() : make(ABSENT_HOOKS)));
  return { dialects: exportsOf(modules.run("index.js")).filter((each) => each instanceof Dialect), patterns };
}
