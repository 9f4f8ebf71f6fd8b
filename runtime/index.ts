export * from "./base.js";
export { DominanceInfo } from "./analysis/dominance.js";
export { findDeadSymbols, isHiddenSymbol, isSymbol } from "./analysis/symbol-liveness.js";
export { Context } from "./context.js";
export * from "./conversion/index.js";
export * from "./pass-manager/index.js";
export * from "./rewrite/index.js";
export type { SourceOf } from "./text/format-diagnostics.js";
export {
  formatDiagnostics,
  parseAttribute,
  parseFunctionOp,
  parseModule,
  parseType,
  type ParseOptions,
  type PrintOptions,
  printFunctionOp,
  printOperation,
} from "./text/index.js";
export { type UncheckedRule, type Verification, verify } from "./verifier/index.js";
