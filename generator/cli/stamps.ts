import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";

export function nearestFolder(path: string): string {
  const parent = dirname(path);
  return parent === path || existsSync(parent) ? parent : nearestFolder(parent);
}

/** Differs once the file has changed, appeared or gone, or once a folder on the way to a missing one has appeared. */
function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return nearestFolder(path);
  }
}

/** The files that a run has read, each as it was then. */
export class Stamps {
  readonly #byPath = new Map<string, string>();

  /** Call this before reading the file, so that a change during the run counts. */
  readonly add = (given: string): void => {
    const path = resolve(given);
    if (!this.#byPath.has(path)) this.#byPath.set(path, stampOf(path));
  };

  /** Absolute, and with those of files that were sought in vain. */
  get paths(): string[] {
    return [...this.#byPath.keys()];
  }

  get haveChanged(): boolean {
    return [...this.#byPath].some(([path, stamp]) => stampOf(path) !== stamp);
  }
}
