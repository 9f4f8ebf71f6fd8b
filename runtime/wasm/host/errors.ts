import type { Manifest } from "./manifest.js";

export interface SourcePlace {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** Thrown when a program stops early, or lacks a function. The program can be called again. */
export class RunError extends Error {
  override readonly name: string = "RunError";
  /** The message without the place. */
  readonly reason: string;
  /** Of the op at which it stopped. */
  readonly place: SourcePlace | undefined;

  constructor(reason: string, place?: SourcePlace, options?: ErrorOptions) {
    super(place ? `${place.file}:${place.line}:${place.column}: error: ${reason}` : reason, options);
    this.reason = reason;
    this.place = place;
  }
}

/** The message follows "'dialect.name' op ". */
export function errorAt({ sites, files }: Manifest, site: number, message: string, options?: ErrorOptions): RunError {
  const [op, file, line = 0, column = 0] = sites[site];
  return new RunError(
    `'${op}' op ${message}`,
    file === undefined ? file : { file: files[file], line, column },
    options,
  );
}

export const STACK_OVERFLOW = "overflows the stack";

/** V8 and JavaScriptCore throw a RangeError, and SpiderMonkey an InternalError. */
export const isStackOverflow = (error: unknown): boolean =>
  error instanceof Error && /^(Maximum call stack size exceeded|too much recursion)/.test(error.message);

/** The ops on the stack of an error, from the innermost out, if the engine shows offsets there. */
function sitesOnStack({ stops }: Manifest, error: Error): number[] {
  return [...(error.stack ?? "").matchAll(/wasm-function\[\d+\]:(0x[\da-f]+)/g)].flatMap(([, hex]) => {
    const found = stops.findIndex((offset, n) => n % 2 === 0 && offset === Number(hex));
    return found < 0 ? [] : stops[found + 1];
  });
}

/** The op to blame for an error that the engine raised. For an overflow, that is the call that recurs. */
export function siteOfTrap(manifest: Manifest, error: Error): number | undefined {
  const sites = sitesOnStack(manifest, error);
  const recurring = isStackOverflow(error) ? sites.find((site, n) => sites.includes(site, n + 1)) : undefined;
  return recurring ?? sites.at(0);
}
