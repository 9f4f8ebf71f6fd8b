// The dialects that a .mlir file is read with.
import { basename } from "pathe";
import { bundledDialects } from "../../generated/registry/index.js";
import type { Analysis } from "../../generator/driver/analyze.js";
import { Context } from "../../runtime/context.js";
import type { Dialect } from "../../runtime/core/ir/dialect.js";
import { messageOf } from "../../shared/errors.js";
import { Declarations } from "./declarations.js";
import { loadDialects, type LoadedProject } from "./load-dialects.js";
import type { Project } from "./project.js";
import { Reads } from "./reads.js";
import type { Workspace } from "./workspace.js";

/** It is the same object until the dialects change. */
export interface Environment {
  newContext(allowUnregistered: boolean): Context;
  readonly declarations: Declarations;
  /** What keeps the project's dialects from being as its files say. */
  readonly failure: string | undefined;
}

interface Loaded {
  readonly analysis: Analysis;
  readonly hookReads: Reads;
  readonly environment: Environment;
  /** From the last analysis that had no errors. */
  readonly good: { readonly parts: LoadedProject["dialects"]; readonly analysis: Analysis } | undefined;
}

export class Dialects {
  /** Whether the editor allows the workspace's code to run. */
  isTrusted: boolean = false;
  readonly #workspace: Workspace;
  readonly #loaded = new WeakMap<Project, Loaded>();
  readonly #plain = new Map<string | undefined, Environment>();
  readonly #bundled = new Map<string, Dialect>();
  readonly #bundledDeclarations: Declarations;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#bundledDeclarations = Declarations.bundledIn(workspace.installation, workspace.files);
  }

  async environmentFor(file: string): Promise<Environment> {
    for (const { name, load } of bundledDialects) if (!this.#bundled.has(name)) this.#bundled.set(name, await load());
    const { project, failure } = this.#workspace.configurationFor(file) ?? {};
    // The config of ods-ts itself declares what is bundled.
    if (project && project.config.ownRuntime === undefined) return (await this.#load(project)).environment;
    const environment = this.#plain.get(failure) ?? this.#environmentOf(undefined, failure);
    this.#plain.set(failure, environment);
    return environment;
  }

  async #load(project: Project): Promise<Loaded> {
    const [known, analysis] = [this.#loaded.get(project), project.analysis()];
    if (known?.analysis === analysis && !known.hookReads.haveChanged) return known;
    const hookReads = new Reads(this.#workspace.host.files);
    let good = known?.good;
    let failure = project.inputs().find((input) => input.failure)?.failure;
    const error = analysis.diagnostics.find(({ severity }) => severity === "error");
    if (error) failure = `${basename(error.location.file.path)} has an error: ${error.message}`;
    try {
      if (analysis.model) {
        const loaded = await loadDialects(
          this.#workspace.host,
          project.config,
          analysis,
          this.isTrusted,
          hookReads.add,
        );
        // A context refuses dialects that clash, which is better found here than for each file.
        new Context(loaded.dialects);
        [good, failure] = [{ parts: loaded.dialects, analysis }, failure ?? loaded.failure];
      }
    } catch (thrown) {
      failure = messageOf(thrown);
    }
    const loaded = { analysis, hookReads, good, environment: this.#environmentOf(good, failure) };
    this.#loaded.set(project, loaded);
    return loaded;
  }

  #environmentOf(own: Loaded["good"], failure: string | undefined): Environment {
    const bundled = this.#bundled;
    const onDemand = { names: [...bundled.keys()], get: (name: string) => bundled.get(name) as Dialect };
    const parts = own?.parts ?? [];
    const extended = parts.flatMap((part) => ("name" in part && bundled.get(part.name)) || []);
    const newContext = (allowUnregistered: boolean): Context => {
      const context = new Context(parts, { allowUnregistered, onDemand });
      context.loadDialects(extended);
      return context;
    };
    return { newContext, failure, declarations: this.#bundledDeclarations.withUnits(own?.analysis.units ?? []) };
  }
}
