// Generates the .td files that belong together, as `ods-gen` would, when one of them is imported.
import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "pathe";
import { applyChanges } from "../../generator/cli/apply-changes.js";
import { disk } from "../../generator/cli/files.js";
import { OutputPlan } from "../../generator/cli/output.js";
import { Stamps } from "../../generator/cli/stamps.js";
import { type Config, CONFIG_FILE, readConfig } from "../../generator/driver/config.js";
import { type GeneratedFile, generate, type Generation } from "../../generator/index.js";

/** What the plugin's options add to a config. */
export type Additions = Pick<Config, "includes" | "macros">;

export interface Project {
  /** The folder of the generated modules. */
  readonly output: string;
  readonly generation: Generation;
  /** About edited files that had to be replaced. */
  readonly warnings: readonly string[];
}

/** Bundlers give a file by its real path, where a config may reach it through a link. */
export const realPathOf = (path: string): string => resolve(disk.isFile(path) ? realpathSync(path) : path);

function nearestConfig(folder: string, stamps: Stamps): string | undefined {
  const path = join(folder, CONFIG_FILE);
  stamps.add(path);
  if (disk.isFile(path)) return path;
  const isTop = dirname(folder) === folder || disk.isFile(join(folder, "package.json"));
  return isTop ? undefined : nearestConfig(dirname(folder), stamps);
}

/** A file that no config lists is generated alone, with the settings of the nearest one. */
export function configFor(path: string, additions: Additions, stamps: Stamps): Config {
  const found = nearestConfig(dirname(path), stamps);
  const config = found === undefined ? undefined : readConfig(disk, found);
  const settings = {
    ...config,
    root: config?.root ?? ".",
    includes: [...(additions.includes ?? []), ...(config?.includes ?? [])],
    macros: [...(additions.macros ?? []), ...(config?.macros ?? [])],
  };
  if (config?.inputs.some((input) => realPathOf(input) === path)) return { ...config, ...settings };
  return { ...settings, inputs: [path], output: join(dirname(path), ".ods", basename(path, ".td")) };
}

/** Writes nothing if there are errors. Throws a FileError. */
export function generateProject(config: Config, stamps: Stamps): Project {
  const generation = generate({ ...config, docs: false, onRead: stamps.add });
  const plan = new OutputPlan();
  if (generation.ok) plan.addModules(config.output, generation.files);
  applyChanges([...plan.backups, ...plan.changes]);
  return { output: resolve(config.output), generation, warnings: plan.warnings };
}

/** The modules that hold what the file declares, or all of them if it only includes others. */
export function modulesOf({ generation }: Project, path: string): GeneratedFile[] {
  const all = generation.files.filter(({ sources }) => sources);
  const own = all.filter(({ sources }) => sources?.some((source) => realPathOf(source) === path));
  return own.length > 0 ? own : all;
}
