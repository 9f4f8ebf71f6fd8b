#!/usr/bin/env node
import { Console } from "node:console";
import { createCommand, runCommand } from "../../../generator/cli/command.js";
import { messageOf } from "../../../shared/errors.js";

/** Gives standard output for the protocol alone, since a user's hook may print at any time. */
function reserveOutput(): NodeJS.WriteStream {
  const { stdout, stderr } = process;
  Object.defineProperty(process, "stdout", { value: stderr });
  globalThis.console = new Console(stderr);
  return stdout;
}

async function serve(): Promise<void> {
  const output = reserveOutput();
  process.on("uncaughtException", (error) => console.error(`ods-lsp: error: ${messageOf(error)}`));
  const [{ createConnection }, { startServer }, { nodeHost }] = await Promise.all([
    import("vscode-languageserver/node"),
    import("../server.js"),
    import("./node-host.js"),
  ]);
  startServer(createConnection(process.stdin, output), nodeHost);
}

await runCommand(
  createCommand("ods-lsp")
    .description("A language server for .td and .mlir files. An editor starts it.")
    .option("--stdio", "speak the Language Server Protocol on standard input and output, as it does anyway")
    .option("--clientProcessId <id>", "stop when this process has ended")
    .action(serve),
);
