// FileCheck's regular expressions are POSIX extended ones. This writes them for JavaScript's `u` mode.
import { Mistake } from "./errors.js";

export const LINE_START = "(?<![^\\n])";
export const LINE_END = "(?![^\\n])";
const MAX_REPEAT = 255;

const CLASSES: ReadonlyMap<string, string> = new Map([
  ["alnum", "0-9A-Za-z"],
  ["alpha", "A-Za-z"],
  ["blank", " \\t"],
  ["cntrl", "\\x00-\\x1f\\x7f"],
  ["digit", "0-9"],
  ["graph", "!-~"],
  ["lower", "a-z"],
  ["print", " -~"],
  ["punct", "!-\\/:-@\\[-`\\{-~"],
  ["space", " \\t-\\r"],
  ["upper", "A-Z"],
  ["xdigit", "0-9A-Fa-f"],
]);

export const escapeText = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
const escapeMember = (member: string): string => (member === "-" ? "\\-" : escapeText(member));

/** A bracket expression, an escape, a repetition or one character. In brackets, a first `]` is a member. */
const TOKEN = /\[(?:\^|(?!\^))(?:\]|(?!\]))(?:\[:\w*:\]|[^\]])*\]|\\.|\{\d[^}]*\}?|./gsu;
const MEMBER = /\[:(\w*):\]|(\[[.=:])|(.)-(.)|./gsu;

function translateBrackets(token: string): string {
  const isNegated = token.startsWith("[^");
  const members = [...token.slice(isNegated ? 2 : 1, -1).matchAll(MEMBER)].map(([member, name, other, from, to]) => {
    if (from !== undefined) return `${escapeMember(from)}-${escapeMember(to)}`;
    if (name === undefined && other === undefined) return escapeMember(member);
    const range = CLASSES.get(name);
    if (range === undefined) throw new Mistake(`'${member}' is not supported in brackets`);
    return range;
  });
  return `[${isNegated ? "^\\n" : ""}${members.join("")}]`;
}

function checkRepetition(token: string): string {
  const counts = /^\{(\d+),?(\d*)\}$/.exec(token);
  if (token.startsWith("{") && !counts?.slice(1).every((count) => Number(count) <= MAX_REPEAT))
    throw new Mistake(`'${token}' is not a count such as {2} or {2,4}, of at most ${MAX_REPEAT}`);
  return token;
}

function translateToken(token: string, previous: string): string {
  if (/^([*+?]|\{\d)/.test(token)) {
    if (/^([*+?(|^]|\{\d)/.test(previous)) throw new Mistake(`'${token}' has nothing to repeat`);
    return checkRepetition(token);
  }
  if (token === "[" || token === "\\") throw new Mistake(`the regular expression has an unfinished '${token}'`);
  if (/^\\[1-9]/.test(token)) throw new Mistake(`'${token}' is not supported; define a variable and use it`);
  if (token.startsWith("[")) return translateBrackets(token);
  if (token.startsWith("\\")) return escapeText(token.slice(1));
  if ((token === "|" && previous === "(") || (previous === "|" && (token === "|" || token === ")")))
    throw new Mistake("the regular expression has an empty alternative");
  const special = { "(": "(?:", ")": ")", "|": "|", ".": "[^\\n]", "^": LINE_START, $: `(?:${LINE_END})` }[token];
  return special ?? escapeText(token);
}

/** The result has no capturing group. As in FileCheck, `.` and `[^x]` do not match the end of a line. */
export function translateRegex(regex: string): string {
  if (regex === "") throw new Mistake("the regular expression is empty");
  const tokens = [...(regex.match(TOKEN) ?? [])];
  const source = tokens.map((token, index) => translateToken(token, tokens[index - 1] ?? "(")).join("");
  if (tokens.at(-1) === "|") throw new Mistake("the regular expression has an empty alternative");
  try {
    new RegExp(source, "u");
  } catch (error) {
    throw new Mistake(`the regular expression '${regex}' is not valid:${String(error).split(":").at(-1)}`);
  }
  return `(?:${source})`;
}

/** The match that starts first and, of those, is longest. JavaScript alone would take the first alternative that fits. */
export function findLongest(source: string, flags: string, text: string): RegExpExecArray | undefined {
  let best = new RegExp(source, flags).exec(text);
  if (!best) return undefined;
  const { index } = best;
  // One character before the match is kept, for `^` to look at.
  const lead = Math.min(index, 1);
  const rest = text.slice(index - lead);
  for (;;) {
    const longer: RegExp = new RegExp(`${source}(?<=[^]{${lead + [...best[0]].length + 1}})`, `${flags}y`);
    longer.lastIndex = lead;
    const match = longer.exec(rest);
    if (!match || match[0].length <= best[0].length) return Object.assign(best, { index });
    best = match;
  }
}
