export { formatDiagnostics, type SourceOf } from "./format-diagnostics.js";
export { parseFunctionOp, printFunctionOp } from "./function-syntax.js";
export { parseAttribute, parseModule, parseOperation, type ParseOptions, parseType } from "./parse.js";
export { printOperation, type PrintOptions } from "./print.js";
