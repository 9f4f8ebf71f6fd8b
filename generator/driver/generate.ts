import { dirname } from "pathe";
import {
  emitDocs,
  emitFiles,
  emitIndex,
  emitManifest,
  emitRegistry,
  ExportNames,
  type RegistryConfig,
} from "../emit/index.js";
import { knownCpp } from "../known/index.js";
import type { CppFacts } from "../model/core/cpp-facts.js";
import { buildModel, Coverage, type Model, NOTHING_BUNDLED, type Unit } from "../model/index.js";
import { type Diagnostic, DiagnosticError, evaluate, formatDiagnostics, lineAndColumn } from "../tablegen/index.js";
import { withAdvice } from "./advice.js";
import { withChecksum } from "./checksum.js";
import type { FileSystem } from "./file-system.js";
import type { Installation } from "./installation.js";
import { includesFrom, readSource } from "./sources.js";
import { valueTypeErrors } from "./value-types.js";

export interface GenerateOptions {
  /** The .td files. Each is a TableGen unit of its own. */
  readonly inputs: readonly string[];
  /** Where the inputs and their includes are read from; the disk unless given. The prelude need not be in it. */
  readonly fileSystem?: FileSystem;
  readonly includes?: readonly string[];
  readonly macros?: readonly string[];
  /** What relative imports end in; ".js" unless given. */
  readonly importExtension?: ".js" | ".ts" | "";
  /** Whether to make the Markdown reference too. */
  readonly docs?: boolean;
  /** Facts about the C++ that the .td files refer to, beyond those that are built in. */
  readonly cpp?: CppFacts;
  /** @internal Where includes are sought first; the working folder unless given. */
  readonly root?: string;
  /** @internal Hears of each path on which the result depends, before it is read. */
  readonly onRead?: (path: string) => void;
  /** @internal Hears of each step as it begins. */
  readonly onStep?: (step: string) => void;
  /** @internal For ods-ts's own dialects: the path of the runtime from the output folder. Nothing counts as bundled. */
  readonly ownRuntime?: string;
  /** @internal For ods-ts's own dialects: the exports that the registry refers to. */
  readonly registry?: RegistryConfig;
}

// The published types stand alone, so that a user's compiler loads nothing of the generator's insides.
export interface GeneratedFile {
  /** Relative to the folder that it belongs in, with `/`. */
  readonly path: string;
  readonly text: string;
  /** The paths of the .td files that declare what a module holds. */
  readonly sources?: readonly string[];
}

/** An error or a warning, and its place. Lines and columns count from 1. */
export interface Problem {
  readonly severity: "error" | "warning" | "note";
  readonly message: string;
  readonly path: string;
  readonly line: number;
  readonly column: number;
}

/** What an op can do with no hook supplied. */
export interface OpReport {
  readonly name: string;
  readonly syntax: boolean;
  readonly constraints: boolean;
  readonly missing: readonly string[];
}

export interface Generation {
  /** False if the input has errors. There are no files then. */
  readonly ok: boolean;
  /** The errors and warnings, ready to print. */
  readonly messages: string;
  /** Those of them that have a place in a .td file. */
  readonly problems: readonly Problem[];
  readonly files: readonly GeneratedFile[];
  /** The pages of the reference, if it was asked for. */
  readonly docs: readonly GeneratedFile[];
  readonly ops: readonly OpReport[];
  /** A line for each dialect, on how far it works without hooks. */
  readonly summary: string;
}

const hasErrors = (diagnostics: readonly Diagnostic[]): boolean =>
  diagnostics.some(({ severity }) => severity === "error");

/** @internal */
export const problemOf = ({ severity, message, location }: Diagnostic): Problem => ({
  severity,
  message,
  path: location.file.path,
  ...lineAndColumn(location),
});

function report(found: readonly Diagnostic[], installation: Installation): Pick<Generation, "messages" | "problems"> {
  const diagnostics = withAdvice(found, installation);
  return { messages: formatDiagnostics(diagnostics), problems: diagnostics.map(problemOf) };
}

const nothingToGenerate = ({ file }: Unit): Diagnostic => ({
  severity: "warning",
  message: "nothing is generated: this file declares no dialect, interface, pattern or pass of its own",
  location: { file, offset: 0 },
  notes: [],
});

const passesWithoutExport = ({ passes }: Model, registry: RegistryConfig): Diagnostic[] =>
  passes
    .filter(({ name }) => !Object.hasOwn(registry.passes, name))
    .map(({ name, record }) => ({
      severity: "error",
      message: `"registry" in the config does not say which export implements '${name}'`,
      location: record.location,
      notes: [],
    }));

/** @internal What `generate` does, once its entry point has said where the files are. */
export function generateWith(installation: Installation, userFiles: FileSystem, options: GenerateOptions): Generation {
  const { inputs, includes = [], macros = [], importExtension = ".js", ownRuntime, registry } = options;
  const { root = ".", onRead, onStep } = options;
  const fileSystem = installation.withPrelude(userFiles);
  const evaluateOptions = {
    ...includesFrom(
      fileSystem,
      ({ file }) => [root, ...includes, dirname(file.path), installation.preludeFolder],
      onRead,
    ),
    macros,
    missingIncludeHint: "to use MLIR's own .td files, pass the include folder of an MLIR installation with -I",
  };
  const diagnostics: Diagnostic[] = [];
  const failure = (): Generation => ({
    ok: false,
    ...report(diagnostics, installation),
    files: [],
    docs: [],
    ops: [],
    summary: "",
  });

  const configErrors = valueTypeErrors(options.cpp);
  if (configErrors.length > 0) return { ...failure(), messages: configErrors.join("") };

  const units = inputs.flatMap((path, index): Unit[] => {
    onStep?.(`Reading ${index + 1} of ${inputs.length}: ${path}`);
    onRead?.(path);
    try {
      const file = readSource(fileSystem, path);
      const evaluation = evaluate(file, evaluateOptions);
      diagnostics.push(...evaluation.diagnostics);
      return [{ file, records: evaluation.records }];
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      diagnostics.push(error.diagnostic);
      return [];
    }
  });
  if (hasErrors(diagnostics)) return failure();

  onStep?.("Checking the declarations");
  const { model, diagnostics: found } = buildModel(
    units,
    ownRuntime === undefined ? installation.readManifest() : NOTHING_BUNDLED,
    knownCpp(options.cpp),
  );
  diagnostics.push(...found, ...(registry ? passesWithoutExport(model, registry) : []));
  if (hasErrors(diagnostics)) return failure();

  const names = new ExportNames(model.declarations, model.dialects);
  const coverage = new Coverage(model, (declaration) => names.of(declaration));
  const emitOptions = {
    runtime: ownRuntime ?? "ods-ts",
    importExtension,
    isBundle: ownRuntime !== undefined,
    onFile: (path: string) => onStep?.(`Generating ${path}`),
  };
  const files = emitFiles(model, names, emitOptions);
  if (registry) files.push(...emitRegistry(model, registry, emitOptions.runtime));
  if (files.length === 0) diagnostics.push(...units.map(nothingToGenerate));
  return {
    ok: true,
    ...report(diagnostics, installation),
    files: [...files, ownRuntime === undefined ? emitIndex(model, emitOptions) : emitManifest(model, names)].map(
      withChecksum,
    ),
    docs: options.docs ? emitDocs(model, names, installation.readTemplate).map(withChecksum) : [],
    ops: model.dialects.flatMap(({ ops }) => ops.map((op) => coverage.of(op))),
    summary: model.dialects.map((dialect) => `${coverage.summary(dialect)}\n`).join(""),
  };
}
