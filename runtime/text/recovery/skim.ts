// Finds the extent and the parts of an op whose syntax is not known or not followed, from what all ops have in common.

export interface SkimmedName {
  readonly name: string;
  readonly position: number;
  /** The `n` of `%name#n`, or of `%name:n` among results. */
  readonly number: number | undefined;
}

export interface SkimListener {
  isOpName(word: string): boolean;
  onValue(value: SkimmedName): void;
  /** Reads the region that opens here, and gives the offset after it. */
  onRegion(start: number): number;
}

const NAME = String.raw`[\w$.-]+`;
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"`;
const GAP = String.raw`(?:\s|//[^\n]*)*`;
const RESULT = String.raw`%${NAME}(?:\s*:\s*\d+)?`;

const sticky = (source: string): RegExp => new RegExp(source, "y");

const RESULTS = sticky(String.raw`${RESULT}(?:\s*,\s*${RESULT})*[ \t]*=?[ \t]*`);
const OP_NAME = sticky(String.raw`[A-Za-z_][\w$.]*|"[^"\n]*"`);
/** A string, a comment, a value, a bracket, or a line break with the blank lines after it. */
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|\/\/[^\n\r]*|(%[\w$.-]+)(?:#(\d+))?|\{-#|[{}()[\]]|[\n\r]\s*/g;
/** Results and an op's name, a label, a generic op, an alias, or the file's metadata. */
const SURE_START = sticky(
  String.raw`${RESULT}(?:\s*,\s*${RESULT})*\s*=\s*[A-Za-z_"]|\^${NAME}\s*(?::|\(\s*%${NAME}\s*:[^\n]*\)\s*:)|${STRING}\(|[#!]${NAME}\s*=|\{-#`,
);
/** A word that is no key of a dictionary. */
const WORD = sticky(String.raw`([A-Za-z_][\w$.]*)(?![\w$.]|[ \t]*[=,])`);
/** Some ops list operands in braces, as in `{%a : i32}`, so a value on the brace's own line must be a result. */
const REGION = sticky(
  String.raw`\{(?![ \t]*%(?![^\n{}]*=))${GAP}(?:[%^]|${STRING}\(|[A-Za-z_][\w$.]*(?![\w$.]|[ \t]*[=,:}]))`,
);

/** What follows the name of an op that defines a symbol, as in `"private" constant @name`. */
const SYMBOL_HEAD = sticky(String.raw`\s+[^@%(){}=:\n]{0,80}@(?:([\w$.]+)|"([^"\\\n]*)")`);
const SYMBOL_ENTRY = /\bsym_name\s*=\s*"([^"\\\n]*)"/;

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function indentationAt(text: string, offset: number): number {
  const lineStart = text.lastIndexOf("\n", offset - 1) + 1;
  return matchAt(/[ \t]*/y, text, lineStart)?.[0].length ?? 0;
}

export interface Head {
  readonly results: readonly SkimmedName[];
  readonly nameStart: number;
  readonly nameEnd: number;
}

/** The results and the name of the op that starts here. The name is empty if there is none. */
export function skimHead(text: string, start: number): Head {
  const list = matchAt(RESULTS, text, start)?.[0] ?? "";
  const results = Array.from(list.matchAll(/(%[\w$.-]+)(?:\s*:\s*(\d+))?/g), ({ 1: name, 2: count, index }) => ({
    name,
    position: start + index,
    number: count === undefined ? undefined : Number(count),
  }));
  const nameStart = start + list.length;
  return { results, nameStart, nameEnd: nameStart + (matchAt(OP_NAME, text, nameStart)?.[0].length ?? 0) };
}

/** The symbol that an op seems to define. The generic form names it before its regions or after them. */
export function skimSymbol(text: string, nameEnd: number, end: number): string | undefined {
  if (text[nameEnd - 1] === '"') {
    const own = text.slice(nameEnd, end).trimEnd();
    const lines = [own.split("\n", 1)[0], own.slice(own.lastIndexOf("\n") + 1)];
    return SYMBOL_ENTRY.exec(lines.join("\n"))?.[1];
  }
  const match = matchAt(SYMBOL_HEAD, text, nameEnd);
  return match && match.index + match[0].length <= end ? (match[1] ?? match[2]) : undefined;
}

/** Goes from `from` to the end of the op that began at `start`: to the line of the next one, or to its region's `}`. */
export function skimToEnd(text: string, start: number, from: number, listener: SkimListener): number {
  const indentation = indentationAt(text, start);
  // Only braces are trusted to balance, since an op that is being typed often has an open bracket.
  let [dictionaries, brackets] = [0, 0];
  const startsOp = (offset: number): boolean => {
    const isOutdented = indentationAt(text, offset) <= indentation;
    if (matchAt(SURE_START, text, offset)) return true;
    if (text[offset] === "%") return isOutdented && brackets === 0;
    const word = matchAt(WORD, text, offset)?.[1];
    if (word === undefined) return false;
    return listener.isOpName(word) || (dictionaries === 0 && (word.includes(".") || (isOutdented && brackets === 0)));
  };
  for (let offset = from; ;) {
    const match = matchAt(TOKEN, text, offset);
    if (!match) return text.length;
    const { 0: token, 1: value, 2: number, index } = match;
    offset = index + token.length;
    if (value) listener.onValue({ name: value, position: index, number: number === undefined ? undefined : +number });
    else if (token === "{" && matchAt(REGION, text, index)) offset = listener.onRegion(index);
    else if (token.startsWith("{")) dictionaries++;
    else if (token === "}" && dictionaries-- === 0) return index;
    else if (token === "(" || token === "[") brackets++;
    else if (token === ")" || token === "]") brackets = Math.max(0, brackets - 1);
    else if (/^\s/.test(token) && startsOp(offset)) return index;
  }
}
