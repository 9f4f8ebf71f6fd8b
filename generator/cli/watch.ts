import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { watch } from "chokidar";
import { FileError } from "../driver/file-error.js";

/** An editor may save in several steps. */
const SETTLE_MS = 20;

function nearestFolder(path: string): string {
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

/** Resolves when a file no longer has its stamp, even if it lost that before the call. */
async function nextChange(stamps: ReadonlyMap<string, string>): Promise<void> {
  const files = [...stamps.keys()].flatMap((path) => (existsSync(path) ? [path, realpathSync(path)] : path));
  // Folders are watched, so that a file is seen to appear, or to be replaced.
  const folders = new Set(files.map(nearestFolder));
  const wanted = new Set([...files, ...folders]);
  const watcher = watch([...folders], { depth: 0, ignoreInitial: true, ignored: (path) => !wanted.has(resolve(path)) });
  try {
    await new Promise<void>((changed, failed) => {
      const check = (): void => {
        if ([...stamps].some(([path, stamp]) => stampOf(path) !== stamp)) changed();
      };
      watcher.on("ready", check).on("raw", check).on("all", check);
      watcher.on("error", (error) => failed(new FileError("watch", "the input files", error)));
    });
  } finally {
    await watcher.close();
  }
}

/** Calls `run` now, and again after each change to a path that it last reported. It reports each before reading it. */
export async function runOnChanges(run: (onRead: (path: string) => void) => void): Promise<never> {
  for (;;) {
    const stamps = new Map<string, string>();
    run((given) => {
      const path = resolve(given);
      if (!stamps.has(path)) stamps.set(path, stampOf(path));
    });
    await nextChange(stamps);
    await setTimeout(SETTLE_MS);
  }
}
