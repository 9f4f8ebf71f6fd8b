import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { disk } from "../../../generator/cli/files.js";
import { includesFrom } from "../../../generator/driver/sources.js";
import { evaluate, lineAndColumn, SourceFile } from "../../../generator/tablegen/index.js";

const FIXTURES = fileURLToPath(new URL("../../fixtures/tablegen", import.meta.url));
export const INCLUDES = join(FIXTURES, "include");

export const evaluateText = (text, path = "test.td") =>
  evaluate(new SourceFile(path, text), { macros: [], ...includesFrom(disk, () => [INCLUDES]) });

export const errorsOf = ({ diagnostics }) =>
  diagnostics
    .filter(({ severity }) => severity === "error")
    .map(({ message, location }) => ({ message, line: lineAndColumn(location).line }));

const read = (folder) =>
  readdirSync(join(FIXTURES, folder)).map((name) => ({
    name,
    text: readFileSync(join(FIXTURES, folder, name), "utf8"),
  }));

/** Files that check themselves with `assert`. */
export const validFixtures = () => read("valid");

/** Cases between `// -----` lines. Each error is announced on its line, by `// error: part of the message`. */
export const invalidFixtures = () =>
  read("invalid").flatMap(({ name, text }) =>
    text.split("// -----\n").map((chunk, index) => ({ name: `${name}, case ${index + 1}`, text: chunk })),
  );
