// Changes many files as nearly at once as a file system allows. All new text is first written beside its place, which
// is the slow part and the one that can run out of room. Only then is anything renamed over the old output.
import { chmodSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { onFile } from "../driver/file-error.js";
import { disk, readIfPresent } from "./files.js";

/** A file to write or, with no content, to remove. */
export interface Change {
  readonly path: string;
  readonly content: string | Uint8Array | undefined;
  /** What the file holds now, if it exists. */
  readonly previous: Uint8Array | undefined;
}

interface StagedFile extends Change {
  /** The path with its links followed, so that a link stays a link. */
  readonly target: string;
  readonly temporary: string;
}

const TEMPORARY_NAME = /^\.ods-gen-(\d+)-\d+\.tmp$/;

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return error instanceof Error && "code" in error && error.code === "EPERM";
  }
}

/** Removes the temporary files of runs that were killed. */
function removeAbandonedFiles(folder: string): void {
  for (const name of disk.list(folder)) {
    const owner = TEMPORARY_NAME.exec(name)?.[1];
    if (owner && !isRunning(Number(owner))) rmSync(join(folder, name), { force: true });
  }
}

function stage(change: Change, content: string | Uint8Array, staged: StagedFile[]): void {
  const { path } = change;
  const stats = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe must not be replaced. A folder fails here, before any file has changed.
  if (stats && !stats.isFile()) return writeFileSync(path, content);
  mkdirSync(dirname(path), { recursive: true });
  const target = stats ? realpathSync(path) : path;
  if (!staged.some((file) => dirname(file.target) === dirname(target))) removeAbandonedFiles(dirname(target));
  const temporary = join(dirname(target), `.ods-gen-${process.pid}-${staged.length}.tmp`);
  staged.push({ ...change, target, temporary });
  writeFileSync(temporary, content);
  if (stats) chmodSync(temporary, stats.mode);
}

/** If a rename fails, the files that were renamed before it get their previous content back. */
function moveIntoPlace(files: readonly StagedFile[]): void {
  const moved: StagedFile[] = [];
  try {
    for (const file of files) {
      onFile("write", file.path, () => renameSync(file.temporary, file.target));
      moved.push(file);
    }
  } catch (error) {
    for (const { path, target, previous } of moved)
      onFile("restore", path, () => (previous ? writeFileSync(target, previous) : rmSync(target)));
    throw error;
  }
}

/** New files come first, then the others, then `index.ts`, so a run that is killed leaves no import without its file. */
const renameOrder = ({ path, previous }: Change): number => (basename(path) === "index.ts" ? 2 : previous ? 1 : 0);

/** Throws a FileError. If that is about a file to write, every file is as it was. */
export function applyChanges(changes: readonly Change[]): void {
  const staged: StagedFile[] = [];
  try {
    for (const change of changes) {
      const { path, content } = change;
      if (content !== undefined) onFile("write", path, () => stage(change, content, staged));
    }
    moveIntoPlace(staged.toSorted((a, b) => renameOrder(a) - renameOrder(b)));
  } finally {
    for (const { temporary } of staged) if (existsSync(temporary)) rmSync(temporary);
  }
  for (const { path, content, previous } of changes) {
    // Where case is ignored, the old name of a file may now lead to its successor.
    if (content === undefined && previous && readIfPresent(path)?.equals(previous))
      onFile("remove", path, () => rmSync(path));
  }
}
