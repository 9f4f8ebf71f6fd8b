import {
  emitDocs,
  emitFiles,
  emitIndex,
  emitManifest,
  emitRegistry,
  ExportNames,
  type RegistryConfig,
} from "../emit/index.js";
import type { CppFacts } from "../model/core/cpp-facts.js";
import { Coverage, type Unit } from "../model/index.js";
import { type Diagnostic, formatDiagnostics, lineAndColumn } from "../tablegen/index.js";
import { withAdvice } from "./advice.js";
import { type Analysis, analyze, readUnit } from "./analyze.js";
import { withChecksum } from "./checksum.js";
import type { FileSystem } from "./file-system.js";
import type { Installation } from "./installation.js";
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

const NO_OUTPUT = { ok: false, files: [], docs: [], ops: [], summary: "" } as const;

const nothingToGenerate = ({ file }: Unit): Diagnostic => ({
  severity: "warning",
  message: "nothing is generated: this file declares no dialect, interface, pattern or pass of its own",
  location: { file, offset: 0 },
  notes: [],
});

/** @internal What `generate` does, once its entry point has said where the files are. */
export function generateWith(installation: Installation, userFiles: FileSystem, options: GenerateOptions): Generation {
  const configErrors = valueTypeErrors(options.cpp);
  if (configErrors.length > 0) return { ...NO_OUTPUT, messages: configErrors.join(""), problems: [] };
  const units = options.inputs.map((path, index) => {
    options.onStep?.(`Reading ${index + 1} of ${options.inputs.length}: ${path}`);
    return readUnit(installation, userFiles, path, options);
  });
  return emitAnalysis(installation, analyze(installation, units, options), options);
}

/** @internal */
export function emitAnalysis(installation: Installation, analysis: Analysis, options: GenerateOptions): Generation {
  const { importExtension = ".js", ownRuntime, registry, onStep } = options;
  const { model, units } = analysis;
  const diagnostics = [...analysis.diagnostics];
  if (!model) return { ...NO_OUTPUT, ...report(diagnostics, installation) };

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
    files: [
      ...files,
      ownRuntime === undefined ? emitIndex(model, emitOptions) : emitManifest(model, names, options.root ?? "."),
    ].map(withChecksum),
    docs: options.docs ? emitDocs(model, names, installation.readTemplate).map(withChecksum) : [],
    ops: model.dialects.flatMap(({ ops }) => ops.map((op) => coverage.of(op))),
    summary: model.dialects.map((dialect) => `${coverage.summary(dialect)}\n`).join(""),
  };
}
