#!/usr/bin/env node
import { existsSync } from "node:fs";
import { InvalidArgumentError, Option } from "commander";
import { type Config, CONFIG_FILE, configJsonSchema, DEFAULT_OUTPUT, readConfig } from "../driver/config.js";
import { FileError } from "../driver/file-error.js";
import type { generate as Generate } from "../index.js";
import { applyChanges } from "./apply-changes.js";
import {
  addSourceOptions,
  createCommand,
  EXIT_BAD_INPUT,
  EXIT_STATUS_HELP,
  nonEmpty,
  printFailure,
  runCommand,
  type SourceOptions,
} from "./command.js";
import { keepCompiledCode, tuneEngine } from "./engine.js";
import { disk, inputPath, STANDARD_STREAM } from "./files.js";
import { installation } from "./installation.js";
import { OutputPlan } from "./output.js";
import { printMessages, withProgress } from "./terminal.js";

interface Options extends SourceOptions {
  readonly config?: string;
  readonly output?: string;
  readonly docs?: string;
  readonly check?: boolean;
  readonly watch?: boolean;
  readonly report?: string;
  readonly printConfigSchema?: boolean;
}

/** Gives the number of files that changed, or undefined after it has printed why it failed. */
function runOnce(
  generate: typeof Generate,
  files: readonly string[],
  options: Options,
  onRead?: (path: string) => void,
): number | undefined {
  const configPath = options.config ?? CONFIG_FILE;
  if (files.length === 0) onRead?.(configPath);
  const config: Config =
    files.length > 0
      ? { inputs: files.map(inputPath), root: ".", output: DEFAULT_OUTPUT }
      : readConfig(disk, configPath);
  const docs = options.docs ?? config.docs;
  const generation = withProgress((onStep) =>
    generate({
      ...config,
      includes: [options.include ?? [], config.includes ?? []].flat(),
      macros: [options.define ?? [], config.macros ?? []].flat(),
      docs: docs !== undefined,
      onRead,
      onStep,
    }),
  );
  printMessages(generation.messages);
  if (!generation.ok) return undefined;

  const plan = new OutputPlan();
  plan.addModules(options.output ?? config.output, generation.files);
  if (docs !== undefined) plan.addDocs(docs, generation.docs);
  if (options.report !== undefined) plan.addReport(options.report, generation.ops);
  const { changes, backups, warnings } = plan;
  if (options.check) {
    for (const { path } of changes) printMessages(`${path} is out of date\n`);
    return changes.length > 0 ? undefined : 0;
  }
  applyChanges([...backups, ...changes]);
  for (const warning of warnings) printMessages(`${command.name()}: warning: ${warning}\n`);
  process.stdout.write(generation.summary);
  return changes.length;
}

async function watch(generate: typeof Generate, files: readonly string[], options: Options): Promise<void> {
  const { runOnChanges } = await import("./watch.js");
  await runOnChanges((onRead) => {
    const start = performance.now();
    let changed: number | undefined;
    try {
      changed = runOnce(generate, files, options, onRead);
    } catch (error) {
      // A file that is in the way may be moved.
      if (error instanceof FileError) onRead(error.path);
      printFailure(command, error);
    }
    const outcome =
      changed === undefined
        ? "Kept the last good output"
        : `Updated ${changed} file${changed === 1 ? "" : "s"} in ${Math.round(performance.now() - start)} ms`;
    printMessages(`${outcome}. Watching for changes.\n`);
  });
}

async function main(files: readonly string[], options: Options): Promise<void> {
  if (options.printConfigSchema) {
    process.stdout.write(`${JSON.stringify(configJsonSchema(), undefined, 2)}\n`);
    return;
  }
  if (files.length > 0 && options.config !== undefined) command.error("error: name .td files or a config, not both");
  if (files.length === 0 && options.config === undefined && !existsSync(CONFIG_FILE))
    command.error(`error: name a .td file, or run 'ods-gen init NAME' to get a dialect and an ${CONFIG_FILE}`);
  const config = files.find((file) => file.endsWith(".json"));
  if (config !== undefined) command.error(`error: a config is named with --config, as in --config ${config}`);
  if (options.watch && files.includes(STANDARD_STREAM)) command.error("error: standard input cannot be watched");
  // ts-morph is slow to load, and `--help` does not need it.
  keepCompiledCode();
  const { generate } = await import("../index.js");
  if (!options.watch) tuneEngine();
  if (options.watch) await watch(generate, files, options);
  else if (runOnce(generate, files, options) === undefined) process.exitCode = EXIT_BAD_INPUT;
}

function newDialectName(name: string): string {
  if (!/^[A-Za-z]\w*$/.test(name))
    throw new InvalidArgumentError("A dialect's name is a letter, then letters, digits and underscores.");
  if (installation.readManifest().declarations.some(({ dialect }) => dialect === name))
    throw new InvalidArgumentError("A dialect of that name comes with ods-ts.");
  return name;
}

const command = addSourceOptions(createCommand("ods-gen"))
  .description("Generate TypeScript for the dialects that .td files declare.")
  .usage("[options] [files...]\n       ods-gen init <name>")
  .argument("[files...]", `the .td files; without any, those that ${CONFIG_FILE} lists`)
  .option("-c, --config <file>", `read this config in place of ${CONFIG_FILE}`)
  .option("-o, --output <dir>", `write the modules to this folder (default: ${DEFAULT_OUTPUT})`, nonEmpty)
  .option("--docs <dir>", "write a Markdown reference to this folder", nonEmpty)
  .option("--check", "write nothing; list what is out of date, and exit with 1 if anything is")
  .addOption(new Option("--watch", "run again whenever an input, an include or the config changes").conflicts("check"))
  .option("--report <file>", "write, as JSON, what each op can do without hooks", nonEmpty)
  .option("--print-config-schema", "print the config's JSON schema and stop")
  .enablePositionalOptions()
  .addHelpText("after", `\n-o and --docs override the config; -I and -D come before its lists.\n${EXIT_STATUS_HELP}`)
  .action(main);

command
  .command("init")
  .summary("start a dialect in the working folder")
  .description("Write a dialect's .td, hooks, test and config, and add a gen script. No file is overwritten.")
  .argument("<name>", "the dialect's name, which its ops' names start with", newDialectName)
  .action(async (name: string) => {
    const { initialize } = await import("./init.js");
    process.stdout.write(`${initialize(name).join("\n")}\n`);
  });

await runCommand(command);
