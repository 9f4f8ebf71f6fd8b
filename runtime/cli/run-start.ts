// Importing and compiling ods-run's own code would take longer than most programs run. Node.js 22 keeps compiled
// modules by itself. For Node.js 20, the build writes the command as one script, with V8's code for it.
import type { Script } from "node:vm";
import type * as command from "./run-command.js";

// An import would make Node.js load all that these modules export, which includes its streams.
const fs = process.getBuiltinModule("node:fs");
const modules = process.getBuiltinModule("node:module");

const SCRIPT = "../../chunks/ods-run.script";
/** V8 takes only the code that its own version made. */
const CODE = `../../chunks/ods-run.${process.versions.v8.split("-")[0]}.code`;

/**
 * V8 moves a function to its optimizing compiler only between calls, and a program's `main` is called once. This is
 * done late, because V8 takes no code that was kept under other flags, not even Node's own.
 */
export function skipBaselineCompiler(): void {
  process.getBuiltinModule("node:v8").setFlagsFromString("--no-liftoff");
}

function loadScript(commandUrl: string, cachedData?: Buffer): [Script, typeof command] {
  const vm = process.getBuiltinModule("node:vm");
  const script = new vm.Script(fs.readFileSync(new URL(SCRIPT, commandUrl), "latin1"), {
    filename: "ods-run",
    cachedData,
  });
  return [script, script.runInThisContext()(modules.createRequire(commandUrl), commandUrl)];
}

export function loadCachedCommand(commandUrl: string): typeof command | undefined {
  (modules as { enableCompileCache?(): unknown }).enableCompileCache?.();
  const code = new URL(CODE, commandUrl);
  return fs.existsSync(code) ? loadScript(commandUrl, fs.readFileSync(code))[1] : undefined;
}

/** For the build. The code that is kept is that of the functions which running `args` calls. */
export async function writeCode(commandUrl: string, args: readonly string[]): Promise<void> {
  const [script, { main }] = loadScript(commandUrl);
  await main(args, commandUrl, () => undefined);
  fs.writeFileSync(new URL(CODE, commandUrl), script.createCachedData());
}
