// The records of a .td text, found without the parser, so that they are there while one is being typed.

export interface RecordText {
  readonly keyword: string;
  /** Empty for a record without a name. */
  readonly name: string;
  readonly nameStart: number;
  readonly start: number;
  /** After its `;` or `}`, or at the next record if it has neither. */
  end: number;
  /** The offset of the `{` of its body. */
  body: number | undefined;
  /** The names that follow its `:` and the commas there. */
  readonly parents: string[];
  readonly children: RecordText[];
}

/** A code block that is never closed is taken to end at the next record. */
const TOKEN =
  /\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)|\[\{(?:[^]*?\}\]|[^]*?(?=\n(?:class|def)\s|$))|"(?:[^"\\\n]|\\.)*"?|[$!]?\w+|[{}<>;:,]/g;
const NAME = /[ \t\n]*((?:[\w#]|"[^"\n]*"| # )*)/y;
const KEYWORDS = new Set(["class", "multiclass", "def", "defm", "defset", "defvar", "deftype"]);

export const tokensIn = (text: string): Iterable<RegExpExecArray> => text.matchAll(TOKEN);

/** The word that holds the offset or ends at it, which is empty if there is none. */
export function wordAt(text: string, offset: number): { word: string; start: number } {
  let [start, end] = [offset, offset];
  while (/\w/.test(text[start - 1] ?? "")) start--;
  while (/\w/.test(text[end] ?? "")) end++;
  return { word: text.slice(start, end), start };
}

/** "comment" or "string" if the offset is inside one. A code block counts as a string. */
export function quotingAt(text: string, offset: number): "comment" | "string" | undefined {
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const end = index + token.length;
    if (index >= offset) break;
    const isOpen = /^\/\//.test(token) || !/^("[^]*"|\[\{[^]*\}\]|\/\*[^]*\*\/)$/.test(token);
    if (/^["[/]/.test(token) && (offset < end || (offset === end && isOpen)))
      return token[0] === "/" ? "comment" : "string";
  }
  return undefined;
}

function recordAt(text: string, keyword: string, start: number): RecordText {
  const type = keyword === "defset" ? /^[^=]{0,200}>/.exec(text.slice(start + keyword.length, start + 210))?.[0] : "";
  NAME.lastIndex = start + keyword.length + (type?.length ?? 0);
  const name = NAME.exec(text)?.[1] ?? "";
  const nameStart = NAME.lastIndex - name.length;
  return { keyword, name, nameStart, start, end: text.length, body: undefined, parents: [], children: [] };
}

export function recordsIn(text: string): RecordText[] {
  const top: RecordText[] = [];
  const open: { record: RecordText; braces: number; angles: number; hasColon: boolean }[] = [];
  const close = (end: number): void => {
    const ended = open.pop();
    if (ended) ended.record.end = end;
  };
  const holdsRecords = ({ keyword, body }: RecordText): boolean =>
    body !== undefined && /^(multiclass|defset)$/.test(keyword);
  let previous = "";
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const inner = open.at(-1);
    if (KEYWORDS.has(token) && !(token === "defvar" && inner)) {
      if (inner && !holdsRecords(inner.record)) close(index);
      const record = recordAt(text, token, index);
      (open.at(-1)?.record.children ?? top).push(record);
      open.push({ record, braces: 0, angles: 0, hasColon: false });
    } else if (inner && token === "{") {
      if (inner.braces++ === 0 && inner.angles <= 0) inner.record.body = index;
    } else if (
      inner &&
      (token === "}" ? --inner.braces <= 0 && inner.record.body !== undefined : token === ";" && inner.braces === 0)
    ) {
      close(index + 1);
    } else if (inner && inner.record.body === undefined) {
      inner.angles += token === "<" ? 1 : token === ">" ? -1 : 0;
      inner.hasColon ||= inner.angles === 0 && token === ":";
      if (inner.hasColon && inner.angles === 0 && /^[:,]$/.test(previous) && /^\w/.test(token))
        inner.record.parents.push(token);
    }
    if (token[0] !== "/") previous = token;
  }
  return top;
}

/** The innermost record that holds the offset. */
export function recordAround(records: readonly RecordText[], offset: number): RecordText | undefined {
  const record = records.findLast(({ start, end }) => start < offset && offset <= end);
  return record && (recordAround(record.children, offset) ?? record);
}
