import { readFileSync } from "node:fs";
import { chunksOf } from "./ir-fixtures.js";
import { fixture } from "./user-project.js";

/** Whole programs, each with what its `PRINTS` lines say that it prints. */
export const vectorFixtures = (): { text: string; expected: string }[] =>
  chunksOf(readFileSync(fixture("vector/programs.mlir"), "utf8")).map((text: string) => ({
    text,
    expected: Array.from(text.matchAll(/^\/\/ PRINTS: (.*)/gm), ([, line]) => `${line}\n`).join(""),
  }));
