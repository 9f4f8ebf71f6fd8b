import { createTokenInstance, type IToken, type TokenType } from "chevrotain";
import { type Diagnostic, DiagnosticError } from "../diagnostics.js";
import { MAX_ERRORS, MAX_FILE_SIZE, MAX_INCLUDE_DEPTH, MAX_INCLUDES, MAX_TOKENS, MAX_TOTAL_SIZE } from "../limits.js";
import type { SourceFile, SourceLocation } from "../source.js";
import { didYouMean } from "../../../shared/suggest.js";
import { blockCommentEnd, createLexer, Token } from "./tokens.js";

export interface PreprocessorOptions {
  readonly macros: readonly string[];
  /** Undefined where there is no such file. May throw a DiagnosticError. */
  loadInclude(path: string, from: SourceLocation): SourceFile | undefined;
  /** The names of the files in the folders where a missing file was sought. */
  filesNear?(path: string, from: SourceLocation): readonly string[];
  /** A note for the error that a missing file gives. */
  readonly missingIncludeHint?: string;
}

interface Conditional {
  readonly at: SourceLocation;
  taken: boolean;
  hasElse: boolean;
}

const lexer = createLexer(false);

const UNCLOSED_COMMENT = "this comment has no closing '*/'";
const UNCLOSED = new Map<TokenType, string>([
  [Token.UnclosedComment, UNCLOSED_COMMENT],
  [Token.UnclosedCode, "this code block has no closing '}]'"],
  [Token.UnclosedText, "this string has no closing '\"' on its line"],
]);

function matchAt(pattern: RegExp, text: string, offset: number): string {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0] ?? "";
}

/** Skips block comments and whatever `blank` matches. */
function skip(blank: RegExp, file: SourceFile, start: number): number {
  for (let offset = start; ;) {
    offset += matchAt(blank, file.text, offset).length;
    if (!file.text.startsWith("/*", offset)) return offset;
    const end = blockCommentEnd(file.text, offset);
    if (end < 0) throw new DiagnosticError({ file, offset }, UNCLOSED_COMMENT);
    offset = end;
  }
}

function skipTrivia(file: SourceFile, start: number): number {
  for (let offset = start; ; offset += matchAt(/.*/y, file.text, offset).length) {
    offset = skip(/\s*/y, file, offset);
    if (!file.text.startsWith("//", offset)) return offset;
  }
}

/** Whether only blanks and comments stand between the start of a line and `offset`; no token follows `after`. */
function startsLine(file: SourceFile, after: number, offset: number): boolean {
  return after === 0 || skip(/[ \t]*/y, file, after) < offset;
}

/** Turns a file and all that it includes into one run of tokens. */
class Preprocessor {
  readonly tokens: IToken[] = [];
  readonly diagnostics: Diagnostic[] = [];
  /** False once an error has left out text that the rest may depend on. */
  complete: boolean = true;
  readonly #options: PreprocessorOptions;
  readonly #macros: Set<string>;
  readonly #open: string[] = [];
  #includes: number = 0;
  #size: number = 0;

  constructor(options: PreprocessorOptions) {
    this.#options = options;
    this.#macros = new Set(options.macros);
  }

  read(file: SourceFile): void {
    const start = file.includedFrom ?? { file, offset: 0 };
    this.#size += file.text.length;
    if (file.text.length > MAX_FILE_SIZE) {
      throw new DiagnosticError(start, `'${file.path}' is longer than the limit of ${MAX_FILE_SIZE} characters`);
    }
    if (this.#size > MAX_TOTAL_SIZE) {
      throw new DiagnosticError(start, `the included files exceed the limit of ${MAX_TOTAL_SIZE} characters`);
    }
    this.#open.push(file.path);
    const conditionals: Conditional[] = [];
    for (let offset = 0; offset < file.text.length;) offset = this.#readRun(file, offset, conditionals);
    const unclosed = conditionals.pop();
    if (unclosed) throw new DiagnosticError(unclosed.at, "this conditional has no '#endif' in its file");
    this.#open.pop();
  }

  add(type: TokenType, image: string, { file, offset }: SourceLocation): void {
    const token = createTokenInstance(type, image, offset, NaN, NaN, NaN, NaN, NaN);
    token.payload = file;
    this.tokens.push(token);
  }

  /** Lexes up to the next thing that needs the preprocessor, handles it, and gives the offset after it. */
  #readRun(file: SourceFile, start: number, conditionals: Conditional[]): number {
    const { tokens, errors } = lexer.tokenize(file.text.slice(start));
    let previousEnd = start;
    for (const token of tokens) {
      token.startOffset += start;
      token.payload = file;
      const { tokenType, startOffset: offset } = token;
      if (tokenType === Token.Include) return this.#include(file, offset);
      if (tokenType === Token.Directive) {
        if (startsLine(file, previousEnd, offset)) return this.#directives(file, offset, conditionals);
        this.add(Token.Paste, "#", { file, offset });
        return offset + 1;
      }
      const unclosed = UNCLOSED.get(tokenType);
      if (unclosed) throw new DiagnosticError({ file, offset }, unclosed);
      if (this.tokens.push(token) > MAX_TOKENS) {
        throw new DiagnosticError({ file, offset }, `the input exceeds the limit of ${MAX_TOKENS} tokens`);
      }
      previousEnd = offset + token.image.length;
    }
    return errors.length === 0 ? file.text.length : this.#strayCharacter(file, start + errors[0].offset);
  }

  #strayCharacter(file: SourceFile, offset: number): number {
    const character = matchAt(/./suy, file.text, offset);
    const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
    const shown = /[!-~]/.test(character) ? `'${character}'` : `U+${code}`;
    this.#fail(new DiagnosticError({ file, offset }, `unexpected character ${shown}`));
    return offset + matchAt(/[^\n]*/y, file.text, offset).length;
  }

  #fail(error: DiagnosticError): void {
    if (this.diagnostics.length >= MAX_ERRORS) throw error;
    this.diagnostics.push(error.diagnostic);
    this.complete = false;
  }

  #include(file: SourceFile, keyword: number): number {
    const at = { file, offset: skipTrivia(file, keyword + "include".length) };
    const quoted = matchAt(/"[^"\n]*"/y, file.text, at.offset);
    if (!quoted) throw new DiagnosticError(at, "expected a file name in quotes after 'include'");
    const path = quoted.slice(1, -1).replace(/\\([\\'])/g, "$1");
    if (++this.#includes > MAX_INCLUDES)
      throw new DiagnosticError(at, `more than the limit of ${MAX_INCLUDES} includes`);
    const included = this.#options.loadInclude(path, at);
    if (!included) {
      const hint = this.#options.missingIncludeHint;
      const nearest = didYouMean(path.replace(/.*\//, ""), this.#options.filesNear?.(path, at) ?? []);
      const message = `cannot find the included file '${path}'${nearest}`;
      this.#fail(new DiagnosticError(at, message, hint ? [{ message: hint }] : []));
    } else if (this.#open.length >= MAX_INCLUDE_DEPTH) {
      const cause = this.#open.includes(included.path) ? `; '${path}' includes itself and has no '#ifndef' guard` : "";
      throw new DiagnosticError(at, `includes nest deeper than the limit of ${MAX_INCLUDE_DEPTH}${cause}`);
    } else {
      this.read(included);
    }
    return at.offset + quoted.length;
  }

  /** Obeys the directive at `start`, then skips lines until a conditional lets text through again. */
  #directives(file: SourceFile, start: number, conditionals: Conditional[]): number {
    let offset = this.#directive(file, start, conditionals, true);
    const deciding = conditionals.at(-1);
    const depth = conditionals.length;
    while (deciding && !deciding.taken && conditionals.length >= depth && offset < file.text.length) {
      offset = skip(/\s*/y, file, offset);
      offset = matchAt(/#(?:ifdef|ifndef|else|endif)(?=\s|\/[/*]|$)/y, file.text, offset)
        ? this.#directive(file, offset, conditionals, false)
        : offset + matchAt(/[^\n]*/y, file.text, offset).length;
    }
    return offset;
  }

  #directive(file: SourceFile, start: number, conditionals: Conditional[], live: boolean): number {
    const at = { file, offset: start };
    const word = matchAt(/#[a-z]+/y, file.text, start);
    let offset = start + word.length;
    if (word === "#else" || word === "#endif") {
      const conditional = word === "#endif" ? conditionals.pop() : conditionals.at(-1);
      if (!conditional) throw new DiagnosticError(at, `'${word}' has no '#ifdef' or '#ifndef' before it in its file`);
      if (word === "#else" && conditional.hasElse)
        throw new DiagnosticError(at, "this conditional already has an '#else'");
      conditional.taken = !conditional.taken;
      conditional.hasElse = true;
    } else {
      offset += matchAt(/[ \t]*/y, file.text, offset).length;
      const macro = matchAt(/[A-Za-z_]\w*/y, file.text, offset);
      if (!macro) throw new DiagnosticError({ file, offset }, `expected a macro name after '${word}'`);
      offset += macro.length;
      if (word === "#define") this.#define(macro, at);
      else conditionals.push({ at, taken: live && this.#macros.has(macro) === (word === "#ifdef"), hasElse: false });
    }
    offset = skip(/[ \t]*/y, file, offset);
    if (offset < file.text.length && !matchAt(/\n|\/\//y, file.text, offset)) {
      throw new DiagnosticError({ file, offset }, `only a comment may follow this '${word}' on its line`);
    }
    return offset;
  }

  #define(macro: string, location: SourceLocation): void {
    if (this.#macros.has(macro) && this.diagnostics.length < MAX_ERRORS) {
      this.diagnostics.push({
        severity: "warning",
        message: `macro '${macro}' is already defined`,
        location,
        notes: [],
      });
    }
    this.#macros.add(macro);
  }
}

/** There are no tokens after an error, since whatever was left out would make the rest look wrong. */
export function preprocess(
  entry: SourceFile,
  options: PreprocessorOptions,
): { tokens: IToken[] | undefined; diagnostics: Diagnostic[] } {
  const preprocessor = new Preprocessor(options);
  const { tokens, diagnostics } = preprocessor;
  try {
    preprocessor.read(entry);
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    return { tokens: undefined, diagnostics: [...diagnostics, error.diagnostic] };
  }
  preprocessor.add(Token.End, "", { file: entry, offset: entry.text.trimEnd().length });
  return { tokens: preprocessor.complete ? tokens : undefined, diagnostics };
}
