import { Command, InvalidArgumentError } from "commander";
import { FileError } from "../driver/file-error.js";
import { DiagnosticError, formatDiagnostics } from "../tablegen/index.js";
import { readPackageFile } from "./installation.js";
import { printMessages } from "./terminal.js";

export const EXIT_BAD_INPUT = 1;
const EXIT_BAD_USAGE = 2;
export const EXIT_STATUS_HELP = "Exit status: 0 when done, 1 if the input has errors, 2 if the command line has.";

/** What `addSourceOptions` adds to a command's options. */
export interface SourceOptions {
  readonly include?: readonly string[];
  readonly define?: readonly string[];
}

/** A command that exits with status 2 on a bad command line. Its subcommands do the same. */
export function createCommand(name: string): Command {
  return new Command(name)
    .version(readPackageFile().version, "--version", "print the version and stop")
    .helpOption("-h, --help", "print this help and stop")
    .configureOutput({ outputError: printMessages })
    .showHelpAfterError(`Run '${name} --help' for the options.`)
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT_BAD_USAGE));
}

// LLVM's tools also take `-I=DIR`.
const append = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value.replace(/^=/, "")];

function appendMacro(value: string, earlier?: readonly string[]): string[] {
  if (!/^=?[A-Za-z_]\w*$/.test(value)) throw new InvalidArgumentError("A macro is a name, and has no value.");
  return append(value, earlier);
}

/** A script's variable that is not set must not stand for the working folder. */
export function nonEmpty(path: string): string {
  if (path === "") throw new InvalidArgumentError("A path cannot be empty.");
  return path;
}

/** Adds `-I DIR` and `-D MACRO`, which may be repeated and glued to their values. */
export function addSourceOptions(command: Command): Command {
  return command
    .option("-I, --include <dir>", "look for included files in this folder; may be repeated", append)
    .option("-D, --define <macro>", "define a preprocessor macro; may be repeated", appendMacro);
}

/** Prints an error that is the input's fault, and throws any other again. */
export function printFailure(command: Command, error: unknown): void {
  if (error instanceof DiagnosticError) printMessages(formatDiagnostics([error.diagnostic]));
  else if (error instanceof FileError) printMessages(`${command.name()}: error: ${error.message}\n`);
  else throw error;
}

/** Runs the command's action. Bad input becomes a message and status 1; a closed pipe is no error. */
export async function runCommand(command: Command, args: readonly string[] = process.argv.slice(2)): Promise<void> {
  const fail = (error: unknown): void => {
    printFailure(command, error);
    process.exitCode = EXIT_BAD_INPUT;
  };
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") fail(new FileError("write", "<stdout>", error));
  });
  process.stderr.on("error", () => undefined);
  await command.parseAsync(args, { from: "user" }).catch(fail);
}
