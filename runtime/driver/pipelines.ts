// From the names of passes to a pipeline. Of the bundled passes, only those that are named are imported.
import { bundledPasses } from "../../generated/registry/index.js";
import type { Operation } from "../core/ir/operation.js";
import { type PassFactory, type PassSpec, PipelineError } from "../core/ir/pass.js";
import { PassManager } from "../pass-manager/index.js";
import { createPass } from "../pass-manager/pass-options.js";
import { Pipeline } from "../pass-manager/pipeline.js";

/** A pass as a command line gives it: `--name` or `--name=options`. */
export interface PassFlag {
  readonly name: string;
  readonly options?: string | undefined;
}

/** Tells a bundled pass from a user's of the same name. */
const imported = new WeakSet<PassSpec>();

/** The bundled passes that have these names, or all of them. */
export async function importPasses(names?: readonly string[], onDemand: boolean = false): Promise<PassFactory[]> {
  const entries = bundledPasses.filter(({ name }) => names?.includes(name) ?? true);
  const passes = await Promise.all(
    entries.map((entry) => (onDemand ? entry.loadOnDemand?.() : undefined) ?? entry.load()),
  );
  for (const { definition } of passes) imported.add(definition);
  return passes;
}

/**
 * Takes flags, or the text of `--pass-pipeline`. One of `ownPasses` takes the place of a bundled pass of its name.
 * With `onDemand`, the pipeline imports less, and only `processInput` may run it. Rejects with a PipelineError.
 */
export async function buildPipeline(
  passes: readonly PassFlag[] | string,
  ownPasses: readonly PassFactory[] = [],
  { onDemand = false }: { readonly onDemand?: boolean } = {},
): Promise<PassManager> {
  const build = (bundled: readonly PassFactory[]): PassManager => {
    const available = [...bundled, ...ownPasses];
    if (typeof passes === "string") return PassManager.parse(passes, available);
    return new PassManager().add(...passes.map(({ name, options }) => createPass(available, name, options)));
  };
  // An option may name passes too.
  const text =
    typeof passes === "string" ? passes : passes.map(({ name, options = "" }) => `${name} ${options}`).join();
  const words = text.split(/[^\w.-]+/);
  try {
    return build(await importPasses(words, onDemand));
  } catch (error) {
    if (!(error instanceof PipelineError)) throw error;
    // The error comes again, now with the nearest name among all the passes.
    return build(await importPasses());
  }
}

/** @internal */
export const hasOnlyBundledPasses = (pipeline: Pipeline): boolean =>
  pipeline.steps.every((step) =>
    step instanceof Pipeline ? hasOnlyBundledPasses(step) : imported.has(step.definition),
  );

/** @internal */
export async function preparePasses({ steps }: Pipeline, input: Operation): Promise<void> {
  for (const step of steps) await (step instanceof Pipeline ? preparePasses(step, input) : step.prepare?.(input));
}
