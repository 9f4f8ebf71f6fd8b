// The command line of ods-run. Node's own parser is loaded already, and the start counts towards every run.
import { parseArgs } from "node:util";
import manifest from "../../package.json" with { type: "json" };
import { messageOf } from "../../shared/errors.js";
import { didYouMean } from "../../shared/suggest.js";
import { EXIT_BAD_USAGE } from "./errors.js";
import { STANDARD_STREAM } from "./files.js";
import { printMessages } from "./terminal.js";

const HELP = `Usage: ods-run [options] [file]

Compile MLIR to WebAssembly and call one of its functions.

Arguments:
  file                the input, as text or bytecode; '-', the default, is standard input

Options:
  -e, --entry <name>  call this function, and not 'main'
  --input <file>      take the next argument from a NumPy file
  --output <file>     write the next result to a NumPy file; without any, results are printed
  --load <module>     load the dialects that a .ts or .js module exports by default, and the functions
                      that it exports as 'imports'; may be repeated
  --checked           stop at an access that is out of bounds
  --allow-unregistered-dialect
                      accept attributes of dialects that are not loaded, such as hints for another back end
  --emit-wasm <file>  save the compiled module; nothing runs unless --input or --output is given
  --version           print the version and stop
  -h, --help          print this help and stop

Exit status: 0 when done, 1 if the input has errors or the program fails, 2 if the command line has errors.
`;

const FLAGS = {
  entry: { type: "string", short: "e" },
  input: { type: "string", multiple: true },
  output: { type: "string", multiple: true },
  load: { type: "string", multiple: true },
  checked: { type: "boolean" },
  "allow-unregistered-dialect": { type: "boolean" },
  "emit-wasm": { type: "string" },
  version: { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

export interface RunFlags {
  readonly file: string;
  readonly entry: string | undefined;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly modules: readonly string[];
  readonly checked: boolean | undefined;
  readonly allowUnregisteredDialect: boolean | undefined;
  readonly wasmFile: string | undefined;
}

function read(args: readonly string[]): RunFlags | string {
  for (const token of parseArgs({ args: [...args], options: FLAGS, strict: false, tokens: true }).tokens) {
    if (token.kind !== "option" || Object.hasOwn(FLAGS, token.name)) continue;
    const names = Object.keys(FLAGS).map((name) => `--${name}`);
    throw new Error(`unknown option '${token.rawName}'${didYouMean(token.rawName, names)}`);
  }
  const { values, positionals } = parseArgs({ args: [...args], options: FLAGS, allowPositionals: true });
  if (values.help) return HELP;
  if (values.version) return `${manifest.version}\n`;
  if (positionals.length > 1) throw new Error(`expected one file, but got ${positionals.length}`);
  const {
    entry,
    checked,
    input: inputs = [],
    output: outputs = [],
    load: modules = [],
    "allow-unregistered-dialect": allowUnregisteredDialect,
    "emit-wasm": wasmFile,
  } = values;
  const written = [...outputs, ...(wasmFile === undefined ? [] : [wasmFile])];
  if ([...inputs, ...written].includes(STANDARD_STREAM)) throw new Error("only the program can be given as '-'");
  const repeated = written.find((path, n) => written.indexOf(path) < n && path !== "/dev/null");
  if (repeated !== undefined) throw new Error(`'${repeated}' would be written twice`);
  return {
    file: positionals.at(0) ?? STANDARD_STREAM,
    entry,
    inputs,
    outputs,
    modules,
    checked,
    allowUnregisteredDialect,
    wasmFile,
  };
}

/** Gives the text to print for `--help` or `--version`. Ends the process with status 2 on a bad command line. */
export function parseRunFlags(args: readonly string[]): RunFlags | string {
  try {
    return read(args);
  } catch (error) {
    printMessages(`error: ${messageOf(error)}\nRun 'ods-run --help' for the options.\n`);
    return process.exit(EXIT_BAD_USAGE);
  }
}
