import { RE2JS, RE2JSException } from "re2js";
import { DiagnosticError } from "../diagnostics.js";
import { MAX_REGEX_LENGTH } from "../limits.js";
import type { SourceLocation } from "../source.js";

const ESCAPE_OR_BRACKETS = /\\(.)|\[\^?\]?(?:\[:[a-z]+:\]|[^\]])*\]/gs;

/** In POSIX, a backslash is plain text inside brackets, and before a letter it means only that letter. */
const toRe2 = (pattern: string): string =>
  pattern.replace(ESCAPE_OR_BRACKETS, (whole, escaped?: string) => {
    if (escaped === undefined) return whole.replaceAll("\\", "\\\\");
    return /[1-9]/.test(escaped) ? whole : RE2JS.quote(escaped);
  });

/** What RE2 allows and POSIX does not: an empty alternative, a repeated repetition, and `(?`. */
const NOT_POSIX = /^$|(?:^|[(|])\||\|(?:$|\))|[*+?][*+?]|\(\?/;

/** A test for a POSIX extended regular expression. RE2 takes linear time, whatever the pattern. */
export function compileRegex(pattern: string, at: SourceLocation): (text: string) => boolean {
  if (pattern.length > MAX_REGEX_LENGTH) {
    throw new DiagnosticError(at, `this regular expression is longer than the limit of ${MAX_REGEX_LENGTH} characters`);
  }
  const invalid = `'${pattern}' is not a valid regular expression`;
  if (NOT_POSIX.test(pattern.replace(ESCAPE_OR_BRACKETS, "x"))) throw new DiagnosticError(at, invalid);
  try {
    const compiled = RE2JS.compile(toRe2(pattern), RE2JS.DOTALL);
    return (text) => compiled.matcher(text).find();
  } catch (error) {
    throw error instanceof RE2JSException ? new DiagnosticError(at, invalid, [{ message: error.message }]) : error;
  }
}
