// A dropped file, as text for the editor.
import { DiagnosticError } from "ods-ts";
import { type Input, openInput } from "ods-ts/driver";
import { ALLOW_UNREGISTERED } from "../../language-server/mlir/flags.js";
import { MAX_TEXT_LENGTH } from "../limits.js";
import type { Answer, OpenedFile } from "../protocol.js";
import { type Elided, elideSource, printElided } from "./elide.js";
import { loadOwnDialect, NO_DIALECT, type OwnDialect } from "./own-dialect.js";
import { readInput } from "./read-input.js";

/** The editor and the passes both heed this line. At the end, it moves no other. */
const withFlag = ({ text, isElided }: Elided): Elided => ({
  text: `${text.trimEnd()}\n\n// FLAGS: --${ALLOW_UNREGISTERED}\n`,
  isElided,
});

async function show(input: Input, { dialects }: OwnDialect): Promise<Elided> {
  let failure: DiagnosticError | undefined;
  for (const allowUnregisteredDialect of [false, true]) {
    try {
      const { module } = await openInput(input, { dialects, allowUnregisteredDialect });
      const shown = "text" in input ? elideSource(input) : printElided(module);
      return allowUnregisteredDialect ? withFlag(shown) : shown;
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      failure = error;
    }
  }
  // The editor shows the errors of a text at their places.
  if ("text" in input) return elideSource(input);
  throw failure;
}

export async function openFile(file: File, dialect: string): Promise<Answer<OpenedFile>> {
  // An error in the .td must not keep a file from opening.
  const own = await loadOwnDialect(dialect).catch(() => NO_DIALECT);
  const { text, isElided } = await show(await readInput(file), own);
  const usesDialect = own.dialects.some(({ name }) => text.includes(`${name}.`));
  if (text.length <= MAX_TEXT_LENGTH) return { value: { text, isElided, usesDialect }, problems: [] };
  throw new Error(`it has more than ${MAX_TEXT_LENGTH} characters, even without its large constants`);
}
