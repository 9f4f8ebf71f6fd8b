// What a .td file is to a bundler and to TypeScript: a module that exports what was generated from it.
import { basename, dirname, join, relative } from "pathe";
import { applyChanges } from "../../generator/cli/apply-changes.js";
import { OutputPlan } from "../../generator/cli/output.js";
import { Stamps } from "../../generator/cli/stamps.js";
import { FileError } from "../../generator/driver/file-error.js";
import { type Problem, problemOf } from "../../generator/driver/generate.js";
import { GENERATED_MARK } from "../../generator/emit/files.js";
import { DiagnosticError, formatDiagnostics } from "../../generator/tablegen/index.js";
import { type Additions, configFor, generateProject, modulesOf, type Project, realPathOf } from "./project.js";

export interface Imported {
  /** Undefined if there are errors. */
  readonly code: string | undefined;
  /** The errors and warnings, ready to print. */
  readonly messages: string;
  /** The first error, or else the first warning. */
  readonly place: Problem | undefined;
}

interface KnownProject extends Project {
  readonly stamps: Stamps;
}

function reExports(path: string, project: Project, extension: string): string {
  const specifier = (module: string): string => {
    const fromFile = relative(dirname(path), join(project.output, module)).replace(/\.ts$/, extension);
    return JSON.stringify(/^(\.\.\/|[A-Za-z]:\/)/.test(fromFile) ? fromFile : `./${fromFile}`);
  };
  const lines = modulesOf(project, path).map((module) => `export * from ${specifier(module.path)};\n`);
  return `${lines.join("")}export { default } from ${specifier("index.ts")};\n`;
}

/** Keeps each project until one of the files that it was made from changes. */
export class Importer {
  readonly #additions: Additions;
  /** By their output folders. */
  readonly #projects = new Map<string, KnownProject>();
  /** The output folder and the files read, for each .td file that was imported. */
  readonly #imports = new Map<string, { output?: string; reads: readonly string[] }>();

  constructor(additions: Additions) {
    this.#additions = additions;
  }

  /** The files on which the last import of this one depended, also if it failed. */
  readsOf(file: string): readonly string[] {
    return this.#imports.get(realPathOf(file))?.reads ?? [];
  }

  importersOf(read: string): string[] {
    return [...this.#imports].flatMap(([path, { reads }]) => (reads.includes(realPathOf(read)) ? path : []));
  }

  /** The generated module that `specifier` names in `importer`, if both are generated. */
  resolveGenerated(specifier: string, importer: string): string | undefined {
    const target = `${join(dirname(importer), specifier).replace(/\.[jt]s$/, "")}.ts`;
    return specifier.startsWith(".") && this.isGenerated(importer) && this.isGenerated(target) ? target : undefined;
  }

  isGenerated(file: string): boolean {
    return [...this.#projects.values()].some(({ output, generation }) =>
      generation.files.some(({ path }) => path === relative(output, file)),
    );
  }

  import(file: string): Imported {
    const path = realPathOf(file);
    const stamps = new Stamps();
    let project: KnownProject | undefined;
    try {
      project = this.#projectFor(path, stamps);
      return this.#importFrom(project, path);
    } catch (error) {
      if (error instanceof FileError) return { code: undefined, messages: error.message, place: undefined };
      if (!(error instanceof DiagnosticError)) throw error;
      return { code: undefined, messages: formatDiagnostics([error.diagnostic]), place: problemOf(error.diagnostic) };
    } finally {
      const reads = new Set([...stamps.paths, ...(project?.stamps.paths ?? [])].map(realPathOf));
      this.#imports.set(path, { output: project?.output, reads: [...reads] });
    }
  }

  #projectFor(path: string, stamps: Stamps): KnownProject {
    const config = configFor(path, this.#additions, stamps);
    const known = this.#projects.get(config.output);
    if (known && !known.stamps.haveChanged) return known;
    const project = { ...generateProject(config, stamps), stamps };
    // A removed output folder must be written again.
    stamps.add(join(project.output, "index.ts"));
    this.#projects.set(config.output, project);
    return project;
  }

  #importFrom(project: KnownProject, path: string): Imported {
    const { ok, messages, problems } = project.generation;
    const place = problems.find(({ severity }) => severity === "error") ?? problems.at(0);
    if (!ok) return { code: undefined, messages, place };
    const clash = this.#findClash(project, path);
    if (clash) return { code: undefined, messages: clash, place: undefined };
    const plan = new OutputPlan();
    plan.addFile(`${path}.d.ts`, `${GENERATED_MARK}. Do not edit.\n${reExports(path, project, ".js")}`);
    applyChanges(plan.changes);
    return { code: reExports(path, project, ".ts"), messages: messages + project.warnings.join("\n"), place };
  }

  /** Two copies of a generated class would not know each other's instances. */
  #findClash(project: Project, path: string): string | undefined {
    const sourcesOf = ({ generation }: Project): string[] =>
      generation.files.flatMap(({ sources = [] }) => sources.map(realPathOf));
    const own = new Set(sourcesOf(project));
    for (const [other, { output }] of this.#imports) {
      const theirs = [...this.#projects.values()].find((each) => each.output === output && each !== project);
      const shared = other !== path && theirs && sourcesOf(theirs).find((source) => own.has(source));
      if (!shared) continue;
      const [first, second, both] = [other, path, shared].map((each) => basename(each));
      return `'${first}' and '${second}' would each generate what '${both}' declares; list them in the "inputs" of one ods.config.json`;
    }
    return undefined;
  }
}
