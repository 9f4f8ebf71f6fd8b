#!/usr/bin/env node
import { loadCachedCommand, skipBaselineCompiler } from "./run-start.js";

const args = process.argv.slice(2);
// A loaded module must share the runtime with the command, and the cached one has a copy of its own.
const cached = args.some((arg) => arg.startsWith("--load")) ? undefined : loadCachedCommand(import.meta.url);
const { main } = cached ?? (await import("./run-command.js"));
await main(args, import.meta.url, skipBaselineCompiler);
