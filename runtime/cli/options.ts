import { Command, InvalidArgumentError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { bundledPasses } from "../../generated/registry/index.js";
import { Attachment } from "../core/ir/attachments.js";
import { Dialect } from "../core/ir/dialect.js";
import { isPassFactory, type PassFactory, PipelineError } from "../core/ir/pass.js";
import { messageOf } from "../../shared/errors.js";
import { buildPipeline, importPasses, type PassFlag } from "../driver/pipelines.js";
import { emitsBytes, type ProcessOptions } from "../driver/process-input.js";
import { SPLIT_MARKER } from "../driver/split.js";
import { didYouMean } from "../../shared/suggest.js";
import { EXIT_BAD_USAGE } from "./errors.js";
import { STANDARD_STREAM } from "./files.js";
import { describePasses } from "./pass-help.js";
import { expandResponseFiles } from "./response-files.js";
import { printMessages } from "./terminal.js";

const EXIT_STATUS_HELP = "Exit status: 0 when done, 1 if the input has errors, 2 if the command line has.";

/** A flag that is named as its option in ProcessOptions is passed on as it is, and not listed here. */
interface Flags {
  readonly output: string;
  readonly mlirPrintSkipRegions?: boolean;
  readonly mlirPrintAssumeVerified?: boolean;
  readonly mlirElideElementsattrsIfLarger?: number;
  readonly mlirPrintOpOnDiagnostic?: boolean;
  readonly mlirPrintIrAfterChange?: boolean;
  readonly mlirPrintIrAfterFailure?: boolean;
  readonly allowUnregisteredDialect?: boolean;
  readonly mlirPrintOpGeneric?: boolean;
  readonly mlirPrintDebuginfo?: boolean;
  readonly mlirPrintLocalScope?: boolean;
  readonly showDialects?: boolean;
  readonly emitBytecode?: boolean;
  readonly emitPortableArtifact?: boolean;
  readonly passPipeline?: string;
  readonly mlirPrintIrBefore?: readonly string[];
  readonly mlirPrintIrBeforeAll?: boolean;
  readonly mlirPrintIrAfter?: readonly string[];
  readonly mlirPrintIrAfterAll?: boolean;
  readonly mlirTiming?: boolean;
  readonly verifyEach: boolean;
}

export interface Options extends Flags, Omit<ProcessOptions, keyof Flags> {
  readonly input: string;
  readonly dialects: readonly Dialect[];
}

const collect = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

function readCount(text: string): number {
  if (/^(\d+|0x[\da-f]+)$/i.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number that is not negative.");
}

function readDiagnosticsLevel(text: string): ProcessOptions["verifyDiagnostics"] {
  if (text === "only-expected") return text;
  if (/^(all|true|1|)$/i.test(text)) return "all";
  if (/^(false|0)$/i.test(text)) return false;
  throw new InvalidArgumentError("It must be 'all' or 'only-expected'.");
}

function describeCommand(): Command {
  return new Command("ods-opt")
    .description(
      "Read MLIR, verify it, run passes on it and print it. As with mlir-opt, a flag takes one dash or two, and @FILE stands for the arguments in FILE.",
    )
    .argument("[file]", "the input, as text or bytecode; '-' is standard input", STANDARD_STREAM)
    .option("-o, --output <file>", "write here, unless there is an error; '-' is standard output", STANDARD_STREAM)
    .option(
      "--load <module>",
      "load the dialects and passes that a .ts or .js module exports by default; may be repeated",
      collect,
    )
    .option(
      "--split-input-file [=marker]",
      `treat the text between markers as separate inputs; '${SPLIT_MARKER}' if none is given`,
      (marker) => marker || SPLIT_MARKER,
    )
    .option("--output-split-marker <marker>", `print this between the outputs, in place of '${SPLIT_MARKER}'`)
    .option(
      "--verify-diagnostics [=level]",
      "check the diagnostics against the input's expected-* comments: 'all' of them, or 'only-expected'",
      readDiagnosticsLevel,
    )
    .option("--verify-roundtrip", "check that the input is read back the same from its text and its bytecode")
    .option("--emit-bytecode", "write bytecode in place of text")
    .option("--emit-portable-artifact", "write StableHLO as the versioned bytecode that jax.export stores")
    .option("--stablehlo-deserialize", "read such an artifact as StableHLO, which is also done without this flag")
    .option("--no-implicit-module", "take the input's one op as it is, with no module around it")
    .option("--allow-unregistered-dialect", "accept ops, types and attributes of dialects that are not loaded")
    .option("--mlir-print-op-generic", "print every op in the generic form")
    .option("--mlir-print-debuginfo", "print locations")
    .option("--mlir-print-local-scope", "print no aliases or resources")
    .option("--mlir-print-skip-regions", "print '{...}' for each region")
    .option("--mlir-print-assume-verified", "print custom syntax even for IR that may not verify")
    .option(
      "--mlir-elide-elementsattrs-if-larger <count>",
      "leave out the data of attributes with more elements",
      readCount,
    )
    .option("--mlir-print-op-on-diagnostic", "show the op that an error is about in a note")
    .option("--keep-value-names", "print values with the names that they have in the input")
    .option("-p, --pass-pipeline <pipeline>", "run a pipeline such as 'builtin.module(func.func(cse,canonicalize))'")
    .option("--verify-each", "verify after each pass, unless it is given as --verify-each=false", true)
    .option("--mlir-print-ir-before <passes>", "print the IR to standard error before these passes", collect)
    .option("--mlir-print-ir-before-all", "the same, before every pass")
    .option("--mlir-print-ir-after <passes>", "print the IR to standard error after these passes", collect)
    .option("--mlir-print-ir-after-all", "the same, after every pass")
    .option("--mlir-print-ir-after-change", "the same, only after a pass that changes the IR")
    .option("--mlir-print-ir-after-failure", "the same, only after a pass that fails")
    .option("--trace-patterns", "print a line to standard error for each pattern or fold that changes an op")
    .option("--mlir-disable-threading", "accepted for mlir-opt's test files; there is only ever one thread")
    .option("--mlir-timing", "print the time that each step takes to standard error")
    .option("--show-dialects", "list the loaded dialects and stop")
    .version(manifest.version, "--version", "print the version and stop")
    .helpOption("-h, --help", "print this help and stop")
    .configureOutput({ outputError: printMessages })
    .showHelpAfterError("Run 'ods-opt --help' for the options.")
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT_BAD_USAGE));
}

interface Arguments {
  /** For commander. */
  readonly usual: string[];
  /** The flags that commander does not know, in order. */
  readonly others: PassFlag[];
}

/** Rewrites LLVM's spellings, `-flag`, `-o=FILE` and `--flag=true`, as those that commander reads. */
function withUsualSpellings(command: Command, args: readonly string[]): Arguments {
  const usual: string[] = [];
  const others: PassFlag[] = [];
  for (let index = 0; index < args.length; index++) {
    if (args[index] === "--") return { usual: [...usual, ...args.slice(index)], others };
    const [, name = "", value] = /^--?([a-z\d][\w.-]*)(?:=(.*))?$/is.exec(args[index]) ?? [];
    const option = command.options.find(({ long, short }) => long === `--${name}` || short === `-${name}`);
    if (name === "help") usual.push("--help");
    else if (!option?.long && name !== "" && name !== "h") others.push({ name, options: value });
    else if (!option?.long) usual.push(args[index]);
    else if (option.required)
      usual.push(option.long, ...(value === undefined ? args.slice(++index, index + 1) : [value]));
    // An optional value is only ever given after `=`, so the next argument is not taken for it.
    else if (option.optional) usual.push(`${option.long}=${value ?? ""}`);
    else if (value === undefined || /^(true|1)$/i.test(value)) usual.push(option.long);
    else if (/^(false|0)$/i.test(value)) command.setOptionValue(option.attributeName(), option.negate);
    else command.error(`error: option '${option.long}' takes only true or false`);
  }
  return { usual, others };
}

function withResponseFiles(command: Command, args: readonly string[]): string[] {
  try {
    return expandResponseFiles(args);
  } catch (error) {
    return command.error(`error: ${messageOf(error)}`);
  }
}

/** The passes that a flag such as `--mlir-print-ir-after` names, or that its `-all` form does. */
function choosePasses(
  lists: readonly string[] = [],
  all: boolean | undefined,
  passNames: readonly string[],
): readonly string[] | "all" {
  const names = lists.flatMap((list) => list.split(","));
  const unknown = names.find((name) => !passNames.includes(name));
  if (unknown !== undefined) throw new PipelineError(`there is no pass '${unknown}'${didYouMean(unknown, passNames)}`);
  return all ? "all" : names;
}

/** Ends the process after `--help` or `--version`, and with status 2 on a bad command line. */
export async function parseOptions(
  args: readonly string[],
  loadModules: (paths: readonly string[]) => Promise<readonly (Dialect | Attachment | PassFactory)[]>,
): Promise<Options> {
  const command = describeCommand();
  const { usual, others } = withUsualSpellings(command, withResponseFiles(command, args));
  // The modules may add passes, which are flags and are listed in the help.
  const loaded = await loadModules(usual.filter((_, index) => usual[index - 1] === "--load"));
  const ownPasses = loaded.filter(isPassFactory);
  if (usual.includes("--help") || usual.includes("-h"))
    command.addHelpText("after", `${describePasses([...(await importPasses()), ...ownPasses])}\n\n${EXIT_STATUS_HELP}`);
  command.parse(usual, { from: "user" });

  const passNames = [...bundledPasses, ...ownPasses.map(({ definition }) => definition)].map(({ name }) => name);
  const unknown = others.find(({ name }) => !passNames.includes(name));
  if (unknown) {
    const flagNames = [...passNames.map((name) => `--${name}`), ...command.options.flatMap(({ long }) => long ?? [])];
    command.error(`error: unknown option '--${unknown.name}'${didYouMean(`--${unknown.name}`, flagNames)}`);
  }
  const flags = command.opts<Flags>();
  if (flags.passPipeline && others.length > 0)
    command.error(`error: '--pass-pipeline' cannot be combined with '--${others[0].name}'`);
  const { emitBytecode, emitPortableArtifact } = flags;
  if (emitsBytes({ emitBytecode, emitPortableArtifact }) && flags.output === STANDARD_STREAM && process.stdout.isTTY)
    command.error("error: bytecode is not written to a terminal; give '-o FILE', or redirect the output");
  try {
    return {
      ...flags,
      input: command.processedArgs[0],
      dialects: loaded.filter((item) => item instanceof Dialect),
      attachments: loaded.filter((item) => item instanceof Attachment),
      // A user's code may make ops that the input gave no sign of.
      pipeline: await buildPipeline(flags.passPipeline || others, ownPasses, { onDemand: loaded.length === 0 }),
      printBefore: choosePasses(flags.mlirPrintIrBefore, flags.mlirPrintIrBeforeAll, passNames),
      printAfter: choosePasses(flags.mlirPrintIrAfter, flags.mlirPrintIrAfterAll, passNames),
      printAfterChange: flags.mlirPrintIrAfterChange,
      printAfterFailure: flags.mlirPrintIrAfterFailure,
      printOpOnDiagnostic: flags.mlirPrintOpOnDiagnostic,
      printOptions: {
        skipRegions: flags.mlirPrintSkipRegions,
        assumeVerified: flags.mlirPrintAssumeVerified,
        elideElementsIfLarger: flags.mlirElideElementsattrsIfLarger,
        generic: flags.mlirPrintOpGeneric,
        debugInfo: flags.mlirPrintDebuginfo,
        localScope: flags.mlirPrintLocalScope,
      },
    };
  } catch (error) {
    if (error instanceof PipelineError) command.error(`error: ${error.message}`);
    throw error;
  }
}
