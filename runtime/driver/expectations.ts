// `--verify-diagnostics`: comments such as `// expected-error @+1 {{text}}` say what the input must give rise to.
import { FileLineColLoc, type Location } from "../core/attributes/index.js";
import type { Diagnostic } from "../core/syntax/diagnostic.js";
import { MAX_LINES } from "../core/syntax/limits.js";
import { type Source, withLineFeeds } from "../core/syntax/source.js";
import { stringToBytes } from "../core/syntax/strings.js";
import { messageOf } from "../../shared/errors.js";

interface Expectation {
  readonly severity: string;
  readonly text: string;
  readonly pattern: RegExp | undefined;
  readonly location: Location;
  /** Undefined for `@unknown`, which stands for a diagnostic with no place in a file. */
  line: number | undefined;
  isMet: boolean;
}

const DIRECTIVE = /expected-(error|warning|remark|note)(-re)? *(?:@([+-]\d+|above|below|unknown) *)?\{\{/;

const failure = (location: Location, message: string): Diagnostic => ({
  severity: "error",
  message,
  location,
  notes: [],
});

/** In the text of a `-re` directive, what stands in `{{...}}` is a regular expression and the rest is literal. */
function patternOf(text: string): RegExp {
  const pieces = text.split(/\{\{(.*?)\}\}/).map((piece, index) => {
    if (index % 2 === 1) return `(?:${piece})`;
    if (piece.includes("{{")) throw new SyntaxError("a '{{' has no '}}'");
    return piece.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  });
  return new RegExp(pieces.join(""), "s");
}

function readExpectations(source: Source, failures: Diagnostic[]): Expectation[] {
  const expectations: Expectation[] = [];
  // `@above` and `@below` mean the nearest line that has no directive.
  let plainLine = 0;
  let waiting: Expectation[] = [];
  const lines = withLineFeeds(source.text).split("\n", MAX_LINES);
  lines.forEach((content, index) => {
    const line = index + (source.firstLine ?? 1);
    const match = DIRECTIVE.exec(content);
    const trimmed = content.trimEnd();
    if (!match || !trimmed.endsWith("}}")) {
      for (const expectation of waiting) expectation.line = line;
      waiting = [];
      plainLine = line;
      return;
    }
    const [opening, severity, isPattern, offset = "+0"] = match;
    const text = trimmed.slice(match.index + opening.length, -"}}".length);
    const location = new FileLineColLoc(source.name, line, stringToBytes(content.slice(0, match.index)).length + 1);
    try {
      const pattern = isPattern ? patternOf(text) : undefined;
      const target = offset === "above" ? plainLine : offset === "unknown" ? undefined : line + Number(offset);
      const expectation = { severity, text, pattern, location, line: target, isMet: false };
      expectations.push(expectation);
      if (offset === "below") waiting.push(expectation);
    } catch (error) {
      failures.push(failure(location, `invalid pattern: ${messageOf(error)}`));
    }
  });
  return expectations;
}

export interface Comparison {
  /** The diagnostics and notes that no comment expects. */
  readonly unexpected: readonly Diagnostic[];
  /** An error at each comment that is malformed, or that expects in vain. */
  readonly failures: readonly Diagnostic[];
}

export function compareWithExpectations(source: Source, diagnostics: readonly Diagnostic[]): Comparison {
  const [unexpected, failures]: Diagnostic[][] = [[], []];
  const expectations = readExpectations(source, failures);
  const byLine = new Map<number | undefined, Expectation[]>();
  for (const expectation of expectations) {
    if (!byLine.get(expectation.line)?.push(expectation)) byLine.set(expectation.line, [expectation]);
  }
  for (const diagnostic of diagnostics.flatMap((each) => [each, ...each.notes])) {
    const { severity, message, location } = diagnostic;
    const place = location.findFileLocation();
    const candidates = place && place.file !== source.name ? [] : (byLine.get(place?.line) ?? []);
    const alike = candidates.filter(({ text, pattern }) => pattern?.test(message) ?? message.includes(text));
    const matching = alike.filter((expectation) => expectation.severity === severity);
    const met = matching.find(({ isMet }) => !isMet) ?? matching.at(0);
    if (met) met.isMet = true;
    else unexpected.push(diagnostic);
  }
  for (const { severity, text, location, isMet } of expectations) {
    if (!isMet) failures.push(failure(location, `expected ${severity} "${text}" was not produced`));
  }
  return { unexpected, failures };
}

/**
 * Gives an error for each diagnostic or note that `source` expects in vain and, unless `onlyExpected`, for each other
 * than a hint that it does not expect.
 */
export function checkExpectations(
  source: Source,
  diagnostics: readonly Diagnostic[],
  onlyExpected: boolean = false,
): Diagnostic[] {
  const { unexpected, failures } = compareWithExpectations(source, diagnostics);
  const surprises = (onlyExpected ? [] : unexpected)
    .filter(({ isHint }) => !isHint)
    .map(({ severity, message, location }) => failure(location, `unexpected ${severity}: ${message}`));
  return [...surprises, ...failures];
}
