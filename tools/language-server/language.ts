import type * as lsp from "vscode-languageserver";

/** What the server does with one open file, as it is at one moment. */
export interface FileServices {
  diagnostics(): lsp.Diagnostic[];
  hover(position: lsp.Position): lsp.Hover | undefined;
  definition(position: lsp.Position): lsp.Location | undefined;
  references(position: lsp.Position, includeDeclaration: boolean): lsp.Location[];
  completions(position: lsp.Position): lsp.CompletionItem[];
  /** Markdown for a completion's label. */
  documentation(label: string): string | undefined;
  outline(): lsp.DocumentSymbol[];
  renameRange?(position: lsp.Position): lsp.Range | undefined;
  /** Throws if the name cannot be used. */
  rename?(position: lsp.Position, name: string): lsp.TextEdit[] | undefined;
  colours?(): lsp.SemanticTokens;
}

/** A fence is longer than any run of backticks in the code, so the code stays text. */
export function codeBlock(language: string, code: string): string {
  const longest = Array.from(code.matchAll(/`+/g)).reduce((most, [run]) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}

export const markdownHover = (parts: readonly (string | undefined)[], range: lsp.Range): lsp.Hover => ({
  contents: { kind: "markdown", value: parts.filter(Boolean).join("\n\n") },
  range,
});
