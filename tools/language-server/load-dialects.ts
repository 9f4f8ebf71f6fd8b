// Makes a project's dialects from its .td files, in memory.
import { join } from "pathe";
import type { Analysis } from "../../generator/driver/analyze.js";
import type { Config } from "../../generator/driver/config.js";
import { emitAnalysis } from "../../generator/driver/generate.js";
import { Attachment } from "../../runtime/core/ir/attachments.js";
import { Dialect } from "../../runtime/core/ir/dialect.js";
import { messageOf } from "../../shared/errors.js";
import type { Host } from "./host.js";
import { Modules } from "./modules.js";

export interface LoadedProject {
  readonly dialects: readonly (Dialect | Attachment)[];
  /** Why the hooks are not loaded. */
  readonly failure?: string;
}

const defaultOf = (exports: unknown): unknown[] =>
  exports instanceof Object && "default" in exports ? [exports.default].flat(2) : [];

const isLoadable = (item: unknown): item is Dialect | Attachment =>
  item instanceof Dialect || item instanceof Attachment;

/** `analysis` has a model. The config's hook modules are run only if `withHooks`, and `onRead` hears of their files. */
export async function loadDialects(
  host: Host,
  config: Config,
  analysis: Analysis,
  withHooks: boolean,
  onRead: (path: string) => void,
): Promise<LoadedProject> {
  const modules = new Modules(host);
  const { files } = emitAnalysis(host.installation, analysis, { ...config, docs: false, importExtension: ".ts" });
  await modules.addGenerated(config.output, files);
  const plain = defaultOf(modules.run(join(config.output, "index.ts"))).filter((item) => item instanceof Dialect);
  const { load = [] } = config;
  if (!withHooks || load.length === 0 || !host.bundleHooks) return { dialects: plain };
  load.forEach(onRead);
  try {
    const bundle = await host.bundleHooks(load, modules.paths, onRead);
    await modules.add("hooks", bundle.code);
    const own = defaultOf(modules.run("hooks", bundle.require)).filter(isLoadable);
    const lacksHooks = ({ name }: Dialect): boolean =>
      !own.some((each) => each instanceof Dialect && each.name === name);
    return { dialects: [...own, ...plain.filter(lacksHooks)] };
  } catch (error) {
    return { dialects: plain, failure: `the hooks are not loaded: ${messageOf(error)}` };
  }
}
