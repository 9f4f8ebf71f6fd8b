// Importing and compiling a command's own code would take longer than most inputs do. Node.js 22 keeps compiled modules
// by itself. For Node.js 20, the build writes the commands as one script, with V8's code for each.
import type { Script } from "node:vm";

// An import would make Node.js load all that these modules export, which includes its streams.
const fs = process.getBuiltinModule("node:fs");
const modules = process.getBuiltinModule("node:module");

/** Changes V8's flags. A command does so late, because V8 takes no code that was kept under others, not even Node's own. */
export type SetFlags = (flags: string) => void;

export type ImportCommand = () => Promise<{
  main(args: readonly string[], commandUrl: string, setFlags: SetFlags): Promise<void>;
}>;

const SCRIPT = "../../chunks/commands.script";

/** V8 takes only the code that its own version made. */
const codeOf = (name: string, commandUrl: string): URL =>
  new URL(`../../chunks/${name}.${process.versions.v8.split("-")[0]}.code`, commandUrl);

/** A loaded module must share the runtime with the command, and the script has a copy of its own. */
const mayLoadModules = (arg: string): boolean => /^(--?load\b|@)/.test(arg);

function loadScript(name: string, commandUrl: string, cachedData?: Buffer): [Script, ImportCommand] {
  const vm = process.getBuiltinModule("node:vm");
  const script = new vm.Script(fs.readFileSync(new URL(SCRIPT, commandUrl), "latin1"), { filename: name, cachedData });
  return [script, script.runInThisContext()(modules.createRequire(commandUrl), commandUrl)[name]];
}

export async function launch(name: string, commandUrl: string, fromModules: ImportCommand): Promise<void> {
  (modules as { enableCompileCache?(): unknown }).enableCompileCache?.();
  const [args, code] = [process.argv.slice(2), codeOf(name, commandUrl)];
  const isCached = !args.some(mayLoadModules) && fs.existsSync(code);
  const { main } = await (isCached ? loadScript(name, commandUrl, fs.readFileSync(code))[1] : fromModules)();
  await main(args, commandUrl, (flags) => process.getBuiltinModule("node:v8").setFlagsFromString(flags));
}

/** For the build. The code that is kept is that of the functions which the `runs` call. */
export async function writeCode(name: string, commandUrl: string, runs: readonly (readonly string[])[]): Promise<void> {
  const [script, importCommand] = loadScript(name, commandUrl);
  const { main } = await importCommand();
  for (const args of runs) await main(args, commandUrl, () => undefined);
  fs.writeFileSync(codeOf(name, commandUrl), script.createCachedData());
}
