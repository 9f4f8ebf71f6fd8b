// From .td files to the checked model: all of generation that can find a mistake.
import { dirname } from "pathe";
import type { RegistryConfig } from "../emit/index.js";
import { knownCpp } from "../known/index.js";
import { buildModel, type Model, NOTHING_BUNDLED, type Unit } from "../model/index.js";
import { type Diagnostic, DiagnosticError, evaluate, type Evaluation } from "../tablegen/index.js";
import type { FileSystem } from "./file-system.js";
import type { GenerateOptions } from "./generate.js";
import type { Installation } from "./installation.js";
import { includesFrom, readSource } from "./sources.js";

/** One input, with all that it includes. */
export interface ReadUnit {
  /** Undefined if the file is not text. */
  readonly unit?: Unit & Pick<Evaluation, "statements" | "store">;
  readonly diagnostics: readonly Diagnostic[];
}

export interface Analysis {
  readonly units: readonly Unit[];
  /** Undefined if there are errors. */
  readonly model: Model | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

const hasErrors = (diagnostics: readonly Diagnostic[]): boolean =>
  diagnostics.some(({ severity }) => severity === "error");

const passesWithoutExport = ({ passes }: Model, registry: RegistryConfig): Diagnostic[] =>
  passes
    .filter(({ name }) => !Object.hasOwn(registry.passes, name))
    .map(({ name, record }) => ({
      severity: "error",
      message: `"registry" in the config does not say which export implements '${name}'`,
      location: record.location,
      notes: [],
    }));

/** Where an `include` in the file at `path` is sought, in order. */
export const includeFolders = (
  installation: Installation,
  path: string,
  { root = ".", includes = [] }: Omit<GenerateOptions, "inputs">,
): string[] => [root, ...includes, dirname(path), installation.preludeFolder];

/** Throws a FileError if the input itself cannot be read. */
export function readUnit(
  installation: Installation,
  userFiles: FileSystem,
  path: string,
  options: Omit<GenerateOptions, "inputs">,
): ReadUnit {
  const { macros = [], onRead } = options;
  const fileSystem = installation.withPrelude(userFiles);
  onRead?.(path);
  try {
    const file = readSource(fileSystem, path);
    const evaluation = evaluate(file, {
      ...includesFrom(fileSystem, (from) => includeFolders(installation, from.file.path, options), onRead),
      macros,
      missingIncludeHint: "to use MLIR's own .td files, pass the include folder of an MLIR installation with -I",
    });
    return { unit: { file, ...evaluation }, diagnostics: evaluation.diagnostics };
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    return { diagnostics: [error.diagnostic] };
  }
}

export function analyze(installation: Installation, read: readonly ReadUnit[], options: GenerateOptions): Analysis {
  const { ownRuntime, registry } = options;
  const units = read.flatMap(({ unit }) => unit ?? []);
  const diagnostics = read.flatMap((each) => each.diagnostics);
  if (hasErrors(diagnostics)) return { units, model: undefined, diagnostics };
  options.onStep?.("Checking the declarations");
  const manifest = ownRuntime === undefined ? installation.readManifest() : NOTHING_BUNDLED;
  const { model, diagnostics: found } = buildModel(units, manifest, knownCpp(options.cpp));
  diagnostics.push(...found, ...(registry ? passesWithoutExport(model, registry) : []));
  return { units, model: hasErrors(diagnostics) ? undefined : model, diagnostics };
}
