export { type Diagnostic, DiagnosticError, type DiagnosticNote, formatDiagnostics } from "./diagnostics.js";
export { dumpJson, dumpRecords } from "./dump.js";
export { evaluate, type EvaluateOptions, type Evaluation, isStackOverflow } from "./evaluate.js";
export { MAX_FILE_SIZE } from "./limits.js";
export type * from "./records.js";
export type * as Syntax from "./syntax/ast.js";
export { lineAndColumn, SourceFile, type SourceLocation } from "./source.js";
export { didYouMean } from "../../shared/suggest.js";
