// Follows docs/tutorial.md. A line such as "Write `a.ts`:" says what to do with the block after it.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { odsGen, odsGenSucceeds } from "./ods-gen.js";
import { emptyProject, root, write } from "./user-project.js";

export const example = join(root, "examples/series");

const BLOCK = /^(?:(Write|Add to|Change) `(.+)`:\n\n|`npx tsx (.+)` prints:\n\n)?```(.*)\n([^]*?)^```$/gm;

/** Each numbered section, with its edits, and the programs that it runs with what they print. */
export function tutorialSteps() {
  const sections = readFileSync(join(root, "docs/tutorial.md"), "utf8").split(/^## (?=\d)/m);
  return sections.slice(1).map((section) => {
    const step = { title: section.split("\n")[0], edits: [], runs: [] };
    for (const [, action, path, program, language, text] of section.matchAll(BLOCK)) {
      if (action) step.edits.push({ action, path, text });
      else if (program) step.runs.push({ program, printed: text });
      else if (language !== "sh") throw new Error(`nothing says which file this belongs in:\n${text}`);
    }
    return step;
  });
}

function applyDiff(original, diff) {
  const lines = diff.split("\n").slice(0, -1);
  const without = (sign) =>
    `\n${lines.flatMap((line) => (line.startsWith(sign) ? [] : `${line.slice(1)}\n`)).join("")}`;
  const parts = `\n${original}`.split(without("+"));
  if (parts.length !== 2) throw new Error(`this fits in ${parts.length - 1} places, not one:\n${diff}`);
  return parts.join(without("-")).slice(1);
}

/** The files that the reader has written once some steps are done, by path. */
export function filesAfter(steps) {
  const files = {};
  for (const { action, path, text } of steps.flatMap(({ edits }) => edits)) {
    if (action === "Write") files[path] = text;
    else files[path] = action === "Add to" ? `${files[path]}\n${text}` : applyDiff(files[path], text);
  }
  return files;
}

/** A project as the page's first commands leave it. */
export function startProject(name) {
  const folder = emptyProject(name);
  odsGenSucceeds(folder, "init", "series");
  // With no package file of its own, the folder finds ods-ts as this package.
  for (const path of ["package.json", "series.mlir"]) rmSync(join(folder, path));
  return folder;
}

/** Gives the generator's warnings and errors. */
export function writeAndGenerate(folder, files) {
  for (const [path, text] of Object.entries(files)) write(folder, path, text);
  return odsGen(folder).stderr;
}
