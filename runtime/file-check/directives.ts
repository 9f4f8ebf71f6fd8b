// Finds the directives in a file of checks.
import { didYouMean } from "../../shared/suggest.js";
import type { Source } from "../core/syntax/source.js";
import { InvalidTestError, linesOf, Mistake, type Place, reportingAt } from "./errors.js";
import { evenSpaces, type FileCheckOptions } from "./options.js";
import { parsePattern, type Piece } from "./pattern.js";
import { LINE_END, LINE_START } from "./posix-regex.js";

const SUFFIXES = ["", "-NEXT", "-SAME", "-NOT", "-DAG", "-LABEL", "-EMPTY"] as const;
/** After one of these and a colon, the rest of the line is not searched for a directive. */
const COMMENT_PREFIXES = ["COM", "RUN"];

export interface Directive {
  /** As written, such as `CHECK-NEXT`. */
  readonly name: string;
  readonly suffix: (typeof SUFFIXES)[number];
  readonly count: number;
  readonly pieces: readonly Piece[];
  readonly place: Place;
}

/** Whether a directive is matched together with the next one that is neither `-DAG` nor `-NOT`. */
export const isUnordered = ({ suffix }: Directive): boolean => suffix === "-DAG" || suffix === "-NOT";

function parseSuffix(prefix: string, written: string): Pick<Directive, "suffix" | "count"> {
  const count = /^-COUNT-(\d+)$/.exec(written)?.[1];
  if (Number(count) > 0) return { suffix: "", count: Number(count) };
  if (written.startsWith("-COUNT")) throw new Mistake(`the count must be 1 or more, as in '${prefix}-COUNT-2'`);
  const suffix = SUFFIXES.find((each) => each === written);
  if (suffix !== undefined) return { suffix, count: 1 };
  const known = SUFFIXES.map((each) => prefix + each);
  throw new Mistake(
    `'${prefix}${written}' is not a directive or a prefix in use${didYouMean(prefix + written, known)}`,
  );
}

function piecesOf(text: string, isLiteral: boolean, { suffix, place }: Directive, options: FileCheckOptions): Piece[] {
  const keepsEnds = options.strictWhitespace && options.matchFullLines;
  const pattern = keepsEnds ? text : evenSpaces(text, options).replace(/^[ \t]+|[ \t]+$/g, "");
  if (suffix === "-EMPTY") {
    if (pattern !== "") throw new Mistake("a directive for an empty line takes no pattern");
    return [{ kind: "regex", source: `\\n${LINE_END}` }];
  }
  if (pattern === "") throw new Mistake("the directive has no pattern");
  const pieces: Piece[] = isLiteral ? [{ kind: "text", text: pattern }] : parsePattern(pattern, place.line);
  if (suffix === "-LABEL" && pieces.some((piece) => piece.kind !== "text" && (piece.kind !== "regex" || piece.defines)))
    throw new Mistake("a label can neither define nor use a variable");
  if (!options.matchFullLines || suffix === "-NOT") return pieces;
  const margin = options.strictWhitespace ? "" : " *";
  return [{ kind: "regex", source: LINE_START + margin }, ...pieces, { kind: "regex", source: margin + LINE_END }];
}

/** The longest of `prefixes` that a word such as `CHECK-FAST-NEXT` starts with. */
const prefixOf = (word: string, prefixes: readonly string[]): string | undefined =>
  prefixes
    .filter((prefix) => word === prefix || word.startsWith(`${prefix}-`) || isUnderscored(word, prefix))
    .sort((a, b) => b.length - a.length)[0];

const isUnderscored = (word: string, prefix: string): boolean =>
  word.startsWith(prefix) && /^_(NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT.*)$/.test(word.slice(prefix.length));

function checkPrefixes(prefixes: readonly string[]): void {
  if (prefixes.length === 0) throw new InvalidTestError("there must be at least one prefix");
  for (const [index, prefix] of prefixes.entries()) {
    if (!/^[\w-]+$/.test(prefix))
      throw new InvalidTestError(`the prefix '${prefix}' must consist of letters, digits, '-' and '_'`);
    if (prefixes.indexOf(prefix) < index || COMMENT_PREFIXES.includes(prefix))
      throw new InvalidTestError(`the prefix '${prefix}' is in use already`);
  }
}

/** The first directive of a line, with its prefix. */
function readLine(
  text: string,
  lineStart: Place,
  prefixes: readonly string[],
  options: FileCheckOptions,
): [Directive, string] | undefined {
  for (const { 0: name, index } of text.matchAll(/[\w-]+/g)) {
    const after = text.slice(index + name.length);
    if (COMMENT_PREFIXES.includes(name) && after.startsWith(":")) return undefined;
    const prefix = prefixOf(name, [...prefixes, ...(options.otherPrefixes ?? [])]);
    if (prefix === undefined || !prefixes.includes(prefix)) continue;
    const place = { ...lineStart, before: text.slice(0, index) };
    const written = name.slice(prefix.length);
    const [head, modifier, gap] = /^(\{[^}]*\})?([ \t]*):/.exec(after) ?? [];
    // Prose may mention a prefix. A comment that starts like a directive was meant as one.
    const startsComment = /^\W*$/.test(place.before);
    const hasSuffix = /^-(NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d+)$/.test(written);
    if (head === undefined ? !(startsComment && hasSuffix) : gap !== "" && !startsComment) continue;
    return reportingAt(place, () => {
      if (head === undefined || gap !== "") throw new Mistake(`a colon must follow '${name}' directly`);
      if (modifier !== undefined && modifier.replaceAll(" ", "") !== "{LITERAL}")
        throw new Mistake(`the only modifier is {LITERAL}, not ${modifier}`);
      const directive = { name, ...parseSuffix(prefix, written), pieces: [], place };
      const pieces = piecesOf(after.slice(head.length), modifier !== undefined, directive, options);
      return [{ ...directive, pieces }, prefix];
    });
  }
  return undefined;
}

export function readDirectives(source: Source, options: FileCheckOptions): Directive[] {
  const { prefixes = ["CHECK"] } = options;
  checkPrefixes(prefixes);
  const directives: Directive[] = [];
  const unused = new Set(prefixes);
  for (const [index, text] of linesOf(source.text).entries()) {
    const found = readLine(text, { source, line: index + 1, before: "" }, prefixes, options);
    if (!found) continue;
    const [directive, prefix] = found;
    reportingAt(directive.place, () => {
      if (["-NEXT", "-SAME", "-EMPTY"].includes(directive.suffix) && directives.every(isUnordered))
        throw new Mistake(`'${directive.name}' needs an earlier '${prefix}' to count from`);
    });
    directives.push(directive);
    unused.delete(prefix);
  }
  const mayHaveNone = options.prefixes === undefined && Boolean(options.implicitCheckNot?.length);
  if (unused.size > 0 && !mayHaveNone && !(options.allowUnusedPrefixes && directives.length > 0))
    throw new InvalidTestError(`${source.name}: error: no directive has the prefix '${[...unused].join("' or '")}'`);
  return directives;
}

export function implicitDirectives(options: FileCheckOptions): Directive[] {
  return (options.implicitCheckNot ?? []).map((text) => {
    const place = { source: { name: "<implicit-check-not>", text }, line: 1, before: "" };
    const directive: Directive = { name: "--implicit-check-not", suffix: "-NOT", count: 1, pieces: [], place };
    return { ...directive, pieces: reportingAt(place, () => piecesOf(text, false, directive, options)) };
  });
}
