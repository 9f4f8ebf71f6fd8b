// Reads a test's RUN lines. They look like a shell's, but no shell runs them, so what only a shell could do is refused.
import type { Source } from "../../core/syntax/source.js";
import { InvalidTestError, linesOf, Mistake, type Place, reportingAt } from "../../file-check/errors.js";

export interface Command {
  readonly words: string[];
  /** In order, since `2>&1` follows standard output to where it goes at that point. */
  readonly redirections: { readonly operator: string; readonly path: string }[];
}

export interface RunLine {
  readonly pipeline: readonly Command[];
  readonly place: Place;
}

/** What `%s` and its like stand for, by their letter. */
export type Substitutions = ReadonlyMap<string, string>;

/** These change whether or how lit runs a test, so ignoring one could turn a failure into a pass. */
const LIT_KEYWORD = /^\W*(XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE|REDEFINE):/;
const TOKEN = /2>&1(?![^\s|])|\d?[|<>&;]+|(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\|<>&;])+|\S/g;
const WORD_PART = /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)|[^'"\\]+/g;

const needsShell = (text: string): Mistake => new Mistake(`'${text}' is not supported, as a RUN line has no shell`);

/** Paths go in after the line is split, so spaces and quotes in them do no harm. */
function expandWord(word: string, substitutions: Substitutions): string {
  const unquoted = word.replace(WORD_PART, (part, single?: string, double?: string, escaped?: string) => {
    const special = double === undefined ? /^[^'\\]*?([$`*?()])/.exec(part) : /(?<!\\)([$`])/.exec(double);
    if (special) throw needsShell(special[1]);
    return single ?? double?.replace(/\\([$`"\\])/g, "$1") ?? escaped ?? part;
  });
  return unquoted.replace(/%([%A-Za-z{])/g, (written, letter: string) => {
    const value = letter === "%" ? "%" : substitutions.get(letter);
    if (value === undefined) throw new Mistake(`'${written}' is not one of %s, %S, %p, %t and %%`);
    return value;
  });
}

function parsePipeline(text: string, substitutions: Substitutions): Command[] {
  const tokens = [...(text.match(TOKEN) ?? [])];
  const toWord = (token: string): string => {
    if (/^['"\\]$/.test(token)) throw new Mistake(`the RUN line has an unfinished ${token}`);
    if (/^\d?[|<>&;]/.test(token)) throw needsShell(token);
    return expandWord(token, substitutions);
  };
  const pipeline: Command[] = [{ words: [], redirections: [] }];
  for (let token; (token = tokens.shift()) !== undefined;) {
    const { words, redirections } = pipeline[pipeline.length - 1];
    if (token === "|") pipeline.push({ words: [], redirections: [] });
    else if (token === "2>&1") redirections.push({ operator: token, path: "" });
    else if (/^(<|2?>)$/.test(token)) {
      const path = tokens.shift();
      if (path === undefined) throw new Mistake(`a file must follow '${token}'`);
      redirections.push({ operator: token, path: toWord(path) });
    } else words.push(toWord(token));
  }
  if (pipeline.some(({ words }) => words.length === 0)) throw new Mistake("the RUN line lacks a command");
  return pipeline;
}

export function readRunLines(source: Source, substitutions: Substitutions): RunLine[] {
  const joined: { text: string; place: Place }[] = [];
  for (const [index, line] of linesOf(source.text).entries()) {
    const start = /(?<![\w-])RUN:/.exec(line)?.index;
    const place = { source, line: index + 1, before: line.slice(0, start ?? 0) };
    reportingAt(place, () => {
      const keyword = LIT_KEYWORD.exec(line)?.[1];
      if (keyword) throw new Mistake(`'${keyword}:' is not supported`);
      if (/^\W*RUN\s+:/.test(line)) throw new Mistake("a colon must follow 'RUN' directly");
    });
    if (start === undefined) continue;
    const text = line.slice(start + "RUN:".length).trim();
    const last = joined.at(-1);
    if (last?.text.endsWith("\\")) last.text = `${last.text.slice(0, -1)} ${text}`;
    else joined.push({ text, place });
  }
  if (joined.length === 0) throw new InvalidTestError(`${source.name}: error: the test has no RUN line`);
  return joined.map(({ text, place }) => ({
    place,
    pipeline: reportingAt(place, () => parsePipeline(text, substitutions)),
  }));
}
