import type * as commander from "commander";
import manifest from "../../package.json" with { type: "json" };
import { type PassFactory, PipelineError } from "../core/ir/pass.js";
import type { PassManager, RunOptions } from "../pass-manager/index.js";
import { didYouMean } from "../core/syntax/suggest.js";
import { STANDARD_STREAM } from "./files.js";
import { buildPipeline, choosePasses, describePasses, type PassFlag } from "./pass-flags.js";
import { requirePackage } from "./require.js";
import { printMessages } from "./terminal.js";

const { Command } = requirePackage("commander") as typeof commander;

const EXIT_BAD_USAGE = 2;
const EXIT_STATUS_HELP = "Exit status: 0 when done, 1 if the input has errors, 2 if the command line has.";

interface Flags {
  readonly output: string;
  readonly splitInputFile?: boolean;
  readonly verifyDiagnostics?: boolean;
  readonly allowUnregisteredDialect?: boolean;
  readonly mlirPrintOpGeneric?: boolean;
  readonly mlirPrintDebuginfo?: boolean;
  readonly mlirPrintLocalScope?: boolean;
  readonly showDialects?: boolean;
  readonly passPipeline?: string;
  readonly mlirPrintIrBefore?: readonly string[];
  readonly mlirPrintIrBeforeAll?: boolean;
  readonly mlirPrintIrAfter?: readonly string[];
  readonly mlirPrintIrAfterAll?: boolean;
  readonly mlirTiming?: boolean;
  readonly verifyEach: boolean;
}

export interface Options extends Flags, Pick<RunOptions, "printBefore" | "printAfter"> {
  readonly input: string;
  readonly pipeline: PassManager;
}

const collect = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

function describeCommand(): commander.Command {
  return new Command("ods-opt")
    .description("Read MLIR, verify it, run passes on it and print it. As with mlir-opt, a flag takes one dash or two.")
    .argument("[file]", "the input; '-' is standard input", STANDARD_STREAM)
    .option("-o, --output <file>", "write here, unless there is an error; '-' is standard output", STANDARD_STREAM)
    .option(
      "--load <module>",
      "load the dialects and passes that a .ts or .js module exports by default; may be repeated",
      collect,
    )
    .option("--split-input-file", "treat the text between '// -----' markers as separate inputs")
    .option("--verify-diagnostics", "check the diagnostics against the input's expected-* comments")
    .option("--allow-unregistered-dialect", "accept ops, types and attributes of dialects that are not loaded")
    .option("--mlir-print-op-generic", "print every op in the generic form")
    .option("--mlir-print-debuginfo", "print locations")
    .option("--mlir-print-local-scope", "print no aliases or resources")
    .option("--pass-pipeline <pipeline>", "run a pipeline such as 'builtin.module(func.func(cse,canonicalize))'")
    .option("--verify-each", "verify after each pass, unless it is given as --verify-each=false", true)
    .option("--mlir-print-ir-before <passes>", "print the IR to standard error before these passes", collect)
    .option("--mlir-print-ir-before-all", "the same, before every pass")
    .option("--mlir-print-ir-after <passes>", "print the IR to standard error after these passes", collect)
    .option("--mlir-print-ir-after-all", "the same, after every pass")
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
function withUsualSpellings(command: commander.Command, args: readonly string[]): Arguments {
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
    else if (value === undefined || /^(true|1)$/i.test(value)) usual.push(option.long);
    else if (/^(false|0)$/i.test(value)) command.setOptionValue(option.attributeName(), false);
    else command.error(`error: option '${option.long}' takes only true or false`);
  }
  return { usual, others };
}

/** What must be loaded before the other flags can be read. */
export interface Needs {
  /** What `--load` names. They may add passes. */
  readonly modules: readonly string[];
  /** The flags that can only be passes. */
  readonly passNames: readonly string[];
  /** Whether any pass or dialect may be named or listed, or the run writes something while it works. */
  readonly everything: boolean;
}

const NEEDS_EVERYTHING = /^(-h|--(help|load|pass-pipeline|show-dialects|verify-diagnostics|mlir-print-ir-.*))$/;

export function needsOf(args: readonly string[]): Needs {
  const { usual, others } = withUsualSpellings(describeCommand(), args);
  return {
    modules: usual.filter((_, index) => usual[index - 1] === "--load"),
    passNames: others.map(({ name }) => name),
    everything: usual.some((arg) => NEEDS_EVERYTHING.test(arg)),
  };
}

/** Ends the process after `--help` or `--version`, and with status 2 on a bad command line. */
export function parseOptions(args: readonly string[], passes: readonly PassFactory[]): Options {
  const command = describeCommand().addHelpText("after", () => `${describePasses(passes)}\n\n${EXIT_STATUS_HELP}`);
  const { usual, others } = withUsualSpellings(command, args);
  command.parse(usual, { from: "user" });

  const passFlags = passes.map(({ definition }) => `--${definition.name}`);
  const unknown = others.map(({ name }) => `--${name}`).find((flag) => !passFlags.includes(flag));
  if (unknown !== undefined) {
    const known = [...passFlags, ...command.options.flatMap(({ long }) => long ?? [])];
    command.error(`error: unknown option '${unknown}'${didYouMean(unknown, known)}`);
  }
  const flags = command.opts<Flags>();
  try {
    return {
      ...flags,
      input: command.processedArgs[0],
      pipeline: buildPipeline(others, flags.passPipeline, passes),
      printBefore: choosePasses(flags.mlirPrintIrBefore, flags.mlirPrintIrBeforeAll, passes),
      printAfter: choosePasses(flags.mlirPrintIrAfter, flags.mlirPrintIrAfterAll, passes),
    };
  } catch (error) {
    if (error instanceof PipelineError) command.error(`error: ${error.message}`);
    throw error;
  }
}
