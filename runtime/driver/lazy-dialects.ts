// Importing a dialect takes longer than reading a small input does, so an input gets only those that it names.
import { bundledDialects } from "../../generated/registry/index.js";
import type { DialectSource } from "../core/ir/context.js";
import type { Dialect } from "../core/ir/dialect.js";

/** An attempt that took this long has cost about as much as importing every dialect does. */
const SLOW_ATTEMPT_MS = 250;
/** Work that asks for one dialect after another wants them all, as a search for a similar name does. */
const MOST_ATTEMPTS = 4;

const BUNDLED_NAMES: readonly string[] = bundledDialects.map(({ name }) => name);

/** The bundled dialects. Reading is synchronous and importing is not, so work that meets a new one starts again. */
export class LazyDialects implements DialectSource {
  names: readonly string[] = BUNDLED_NAMES;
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

  /**
   * Repeats `attempt` until it has all the dialects that it asks for, whatever it made of the error from `get`.
   * `likely` names more that it will ask for.
   */
  async supply<Result>(attempt: () => Result | Promise<Result>, likely: () => readonly string[]): Promise<Result> {
    for (let attempts = 1; ; attempts++) {
      const start = performance.now();
      try {
        const result = await attempt();
        if (this.#wanted.length === 0) return result;
      } catch (error) {
        if (this.#wanted.length === 0) throw error;
      }
      const wantsAll = attempts >= MOST_ATTEMPTS || (attempts > 1 && performance.now() - start > SLOW_ATTEMPT_MS);
      const wanted = this.#wanted.splice(0);
      await this.import(wantsAll ? this.names : attempts === 1 ? [...wanted, ...likely()] : wanted);
    }
  }

  /** From now on nothing is asked for in vain, so the contexts can be handed to code that does not start again. */
  offerOnlyImported(): void {
    this.names = [...this.#imported.keys()];
  }
}

/** The bundled dialects whose ops, types or attributes a text seems to have. A wrong guess only costs time. */
export function dialectsNamedIn(text: string): string[] {
  const missing = new Set(BUNDLED_NAMES);
  for (let from = 0; missing.size > 0;) {
    // A known name ends no search, and most characters start none. Comments and strings match with no group.
    const name = `(${[...missing].join("|")})\\.`;
    const search = new RegExp(`\\.(?<=(?<![\\w$.@%^-])${name})|"${name}[\\w.]+"\\(|"[^"\\n]*"|//.*`, "g");
    search.lastIndex = from;
    let match = search.exec(text);
    while (match && !match[1] && !match[2]) match = search.exec(text);
    if (!match) break;
    missing.delete(match[1] ?? match[2]);
    from = search.lastIndex;
  }
  return BUNDLED_NAMES.filter((name) => !missing.has(name));
}
