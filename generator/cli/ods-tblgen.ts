#!/usr/bin/env node
import { onFile } from "../driver/file-error.js";
import { includesFrom, readSource } from "../driver/sources.js";
import { dumpJson, dumpRecords, evaluate, formatDiagnostics } from "../tablegen/index.js";
import {
  addSourceOptions,
  createCommand,
  EXIT_BAD_INPUT,
  EXIT_STATUS_HELP,
  nonEmpty,
  runCommand,
  type SourceOptions,
} from "./command.js";
import { disk, inputPath, STANDARD_STREAM, writeAtomically } from "./files.js";
import { printMessages } from "./terminal.js";

interface Options extends SourceOptions {
  readonly dumpJson?: boolean;
  readonly output: string;
}

function main(file: string, { include = [], define = [], dumpJson: asJson, output }: Options): void {
  const evaluation = evaluate(readSource(disk, inputPath(file)), {
    ...includesFrom(disk, () => [".", ...include]),
    macros: define,
    missingIncludeHint: "includes are sought in the working folder, then in each folder given with -I",
  });
  printMessages(formatDiagnostics(evaluation.diagnostics));
  if (evaluation.diagnostics.some(({ severity }) => severity === "error")) {
    process.exitCode = EXIT_BAD_INPUT;
    return;
  }
  // This fails where the text is longer than a string can be.
  const text = onFile("print the records of", file, () => (asJson ? dumpJson : dumpRecords)(evaluation));
  if (output === STANDARD_STREAM) process.stdout.write(text);
  else writeAtomically(output, text);
}

const command = addSourceOptions(createCommand("ods-tblgen"))
  .description("Evaluate a TableGen file and print its records, as llvm-tblgen does.")
  .argument("<file>", "the .td file, or - for standard input")
  .option("--dump-json", "print the records as JSON")
  .option("-o, --output <file>", "write to this file; - is standard output", nonEmpty, STANDARD_STREAM)
  .addHelpText("after", `\n${EXIT_STATUS_HELP}`)
  .action(main);

// LLVM's tools take long options after one dash too.
await runCommand(
  command,
  process.argv.slice(2).map((arg) => (arg === "-dump-json" ? `-${arg}` : arg)),
);
