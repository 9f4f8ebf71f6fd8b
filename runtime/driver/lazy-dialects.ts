// Importing a dialect takes longer than reading a small input does, so an input gets only those that it names.
import { bundledDialects } from "../../generated/registry/index.js";
import type { DialectSource } from "../core/ir/context.js";
import type { Dialect } from "../core/ir/dialect.js";

/** An attempt that took this long has cost about as much as importing every dialect does. */
const SLOW_ATTEMPT_MS = 250;

/** The bundled dialects. Reading is synchronous and importing is not, so work that meets a new one starts again. */
export class LazyDialects implements DialectSource {
  readonly names: readonly string[] = bundledDialects.map(({ name }) => name);
  readonly #imported = new Map<string, Dialect>();
  /** What the present attempt asked for in vain. */
  readonly #wanted: string[] = [];

  get(name: string): Dialect {
    const dialect = this.#imported.get(name);
    if (dialect) return dialect;
    this.#wanted.push(name);
    throw new Error(`the dialect '${name}' is not imported yet`);
  }

  /** Gives the bundled dialects that have these names. */
  async import(names: readonly string[]): Promise<Dialect[]> {
    const entries = bundledDialects.filter(({ name }) => names.includes(name));
    const dialects = await Promise.all(entries.map((entry) => entry.load()));
    for (const dialect of dialects) this.#imported.set(dialect.name, dialect);
    const dependents = entries.flatMap(({ dependentDialects }) => dependentDialects);
    const others = dependents.filter((name) => !this.#imported.has(name));
    if (others.length > 0) await this.import(others);
    return dialects;
  }

  /** Repeats `attempt` until it has all the dialects that it asks for, whatever it made of the error from `get`. */
  async supply<Result>(attempt: () => Result): Promise<Result> {
    for (;;) {
      const start = performance.now();
      try {
        const result = attempt();
        if (this.#wanted.length === 0) return result;
      } catch (error) {
        if (this.#wanted.length === 0) throw error;
      }
      const wanted = this.#wanted.splice(0);
      await this.import(performance.now() - start > SLOW_ATTEMPT_MS ? this.names : wanted);
    }
  }
}
