#!/usr/bin/env node
import { Console } from "node:console";
import { createCommand, runCommand } from "../../../generator/cli/command.js";
import { messageOf } from "../../../shared/errors.js";

async function serve(): Promise<void> {
  // Standard output carries the protocol, and a user's hook may log or fail at any time.
  globalThis.console = new Console(process.stderr);
  process.on("uncaughtException", (error) => console.error(`ods-lsp: error: ${messageOf(error)}`));
  const [{ createConnection }, { startServer }, { nodeHost }] = await Promise.all([
    import("vscode-languageserver/node"),
    import("../server.js"),
    import("./node-host.js"),
  ]);
  startServer(createConnection(process.stdin, process.stdout), nodeHost);
}

await runCommand(
  createCommand("ods-lsp")
    .description("A language server for .td and .mlir files. An editor starts it.")
    .option("--stdio", "speak the Language Server Protocol on standard input and output, as it does anyway")
    .option("--clientProcessId <id>", "stop when this process has ended")
    .action(serve),
);
