/** Each option but `otherPrefixes` is one of FileCheck's flags. */
export interface FileCheckOptions {
  /** The default is `["CHECK"]`. */
  readonly prefixes?: readonly string[];
  /** Prefixes that other runs use, such as `CHECK-FAST`. Their lines are skipped, and not taken for misspelt directives. */
  readonly otherPrefixes?: readonly string[];
  /** String variables that are defined from the start. */
  readonly variables?: Readonly<Record<string, string>>;
  /** Patterns that must not occur anywhere between the matches. */
  readonly implicitCheckNot?: readonly string[];
  readonly allowEmpty?: boolean;
  readonly allowUnusedPrefixes?: boolean;
  /** Each `CHECK-LABEL` forgets the variables whose names do not start with `$`. */
  readonly enableVarScope?: boolean;
  readonly ignoreCase?: boolean;
  readonly matchFullLines?: boolean;
  readonly strictWhitespace?: boolean;
}

/** Unless whitespace is strict, a run of spaces and tabs counts as one space, in the checks and in the input. */
export const evenSpaces = (text: string, options: FileCheckOptions): string =>
  options.strictWhitespace ? text : text.replace(/[ \t]+/g, " ");
