import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { watch } from "chokidar";
import { FileError } from "../driver/file-error.js";
import { nearestFolder, Stamps } from "./stamps.js";

/** An editor may save in several steps. */
const SETTLE_MS = 20;

/** Resolves when a file no longer has its stamp, even if it lost that before the call. */
async function nextChange(stamps: Stamps): Promise<void> {
  const files = stamps.paths.flatMap((path) => (existsSync(path) ? [path, realpathSync(path)] : path));
  // Folders are watched, so that a file is seen to appear, or to be replaced.
  const folders = new Set(files.map(nearestFolder));
  const wanted = new Set([...files, ...folders]);
  const watcher = watch([...folders], { depth: 0, ignoreInitial: true, ignored: (path) => !wanted.has(resolve(path)) });
  try {
    await new Promise<void>((changed, failed) => {
      const check = (): void => {
        if (stamps.haveChanged) changed();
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
    const stamps = new Stamps();
    run(stamps.add);
    await nextChange(stamps);
    await setTimeout(SETTLE_MS);
  }
}
