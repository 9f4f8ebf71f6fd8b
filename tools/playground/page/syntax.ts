// The colours of each language.
import { typescriptLanguage } from "@codemirror/lang-javascript";
import { type Language, StreamLanguage } from "@codemirror/language";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { span } from "./dom.js";

/** The first pattern that matches gives the token its style. */
type Rules = readonly (readonly [RegExp, string | null])[];

const STRING = /^"(?:[^"\\]+|\\.)*"?/;
const NUMBER = /^-?(?:0x[\da-f]+|\d+(?:\.\d*)?(?:e[-+]?\d+)?)/i;

const MLIR_RULES: Rules = [
  [/^\/\/.*/, "comment"],
  [STRING, "string"],
  [/^%[\w$.-]+(?:#\d+)?/, "variableName"],
  [/^[@^](?:[\w$.-]+|"[^"]*")/, "labelName"],
  [/^![\w$.]+/, "typeName"],
  [/^#[\w$.]+/, "atom"],
  [/^(?:(?:\d+|\?|\*|\[\d+\])x)*(?:[su]?i\d+|[bt]?f\d+\w*|index|none)\b(?!\.)/, "typeName"],
  [/^(?:(?:(?:\d+|\?|\*|\[\d+\])x)+|(?:tensor|memref|vector|complex|tuple)(?=<))/, "typeName"],
  [NUMBER, "number"],
  [/^(?:true|false|unit)\b/, "number"],
  [/^(?:[a-z_][\w$]*\.[\w$.]+|(?:module|return|call)\b)/i, "keyword"],
  [/^[\w$]+/, null],
];

const TABLEGEN_RULES: Rules = [
  [/^\/\/.*/, "comment"],
  [STRING, "string"],
  [/^\$\w+/, "variableName"],
  [/^[!#][a-z]+/, "atom"],
  [
    /^(?:assert|class|def|defm|defset|deftype|defvar|dump|else|field|foreach|if|in|include|ins|let|multiclass|outs|then)\b/,
    "keyword",
  ],
  [/^(?:bits?|code|dag|int|list|string|[A-Z]\w*)\b/, "typeName"],
  [NUMBER, "number"],
  [/^\w+/, null],
];

/** What may span lines: its start, its end and its style. */
type Span = readonly [string, string, string];

function languageOf(name: string, rules: Rules, spans: readonly Span[] = []): Language {
  return StreamLanguage.define<{ inside?: Span | undefined }>({
    name,
    startState: () => ({}),
    languageData: { commentTokens: { line: "//" } },
    token(stream, state) {
      state.inside ??= spans.find(([start]) => stream.match(start));
      if (state.inside) {
        const [, end, style] = state.inside;
        if (stream.skipTo(end) && stream.match(end)) state.inside = undefined;
        else stream.skipToEnd();
        return style;
      }
      if (stream.eatSpace()) return null;
      const rule = rules.find(([pattern]) => stream.match(pattern));
      if (!rule) stream.next();
      return rule ? rule[1] : "punctuation";
    },
  });
}

export const mlir: Language = languageOf("mlir", MLIR_RULES);
export const tablegen: Language = languageOf("tablegen", TABLEGEN_RULES, [
  ["[{", "}]", "string"],
  ["/*", "*/", "comment"],
]);
export const typescript: Language = typescriptLanguage;

const BY_NAME: ReadonlyMap<string, Language> = new Map(Object.entries({ mlir, tablegen, ts: typescript }));

/** Code in a language that is not known stays plain. */
export function highlighted(code: string, languageName: string): (Node | string)[] {
  const tree = BY_NAME.get(languageName)?.parser.parse(code);
  if (!tree) return [code];
  const pieces: (Node | string)[] = [];
  const add = (text: string, classes: string): void => void pieces.push(classes ? span(classes, text) : text);
  highlightCode(code, tree, classHighlighter, add, () => pieces.push("\n"));
  return pieces;
}
