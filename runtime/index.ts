export * from "./base.js";
export { CallFlowInterface, type CallFlowMethods } from "./analysis/data-flow/calls.js";
export { solveDataFlow } from "./analysis/data-flow/solver.js";
export type { DataFlow, ValueAnalysis } from "./analysis/data-flow/value-analysis.js";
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
  parseOperation,
  parseType,
  type ParseOptions,
  type PrintOptions,
  printFunctionOp,
  printOperation,
} from "./text/index.js";
export { type OpPlace, parseWithRecovery, type RecoveredModule, type TextScope } from "./text/recovery/index.js";
export { type UncheckedRule, type Verification, verify } from "./verifier/index.js";
