import { type Diagnostic, DiagnosticError } from "./diagnostics.js";
import { Statements } from "./evaluator/statements.js";
import type { TdRecord } from "./records.js";
import type { SourceFile } from "./source.js";
import type { Statement } from "./syntax/ast.js";
import { Parser } from "./syntax/parser.js";
import { preprocess, type PreprocessorOptions } from "./syntax/preprocessor.js";
import { FatalError, Store } from "./values/store.js";

export type EvaluateOptions = PreprocessorOptions;

export interface Evaluation {
  /** In the order of their definition. After an error, some are missing or incomplete. */
  readonly records: readonly TdRecord[];
  readonly diagnostics: readonly Diagnostic[];
  /** The syntax tree, with the included files in their places. */
  readonly statements: readonly Statement[];
  /** For `dumpJson` and `dumpRecords`. */
  readonly store: Pick<Store, "classes" | "defs">;
}

let parser: Parser | undefined;

/** The limits on nesting and on recursion each hold alone, but their product can outgrow the stack. */
export const isStackOverflow = (error: unknown): boolean =>
  error instanceof RangeError && /call stack/.test(error.message);

function parse(store: Store, entry: SourceFile, options: EvaluateOptions): readonly Statement[] {
  const { tokens, diagnostics } = preprocess(entry, options);
  store.diagnostics.push(...diagnostics);
  if (!tokens) return [];
  const parsed = (parser ??= new Parser(false)).parse(tokens);
  store.diagnostics.push(...parsed.diagnostics);
  return parsed.statements;
}

/** Evaluates `entry` and all that it includes as one TableGen unit. Mistakes in them are returned, never thrown. */
export function evaluate(entry: SourceFile, options: EvaluateOptions): Evaluation {
  const store = new Store({ file: entry, offset: 0 });
  let statements: readonly Statement[] = [];
  try {
    statements = parse(store, entry, options);
    new Statements(store).runFile(statements);
  } catch (error) {
    if (error instanceof FatalError) store.report(error.diagnostic);
    else if (!isStackOverflow(error)) throw error;
    else store.report(new DiagnosticError(store.statement, "this statement nests or recurses too deeply").diagnostic);
  }
  return { records: [...store.defs.values()], diagnostics: store.diagnostics, statements, store };
}
