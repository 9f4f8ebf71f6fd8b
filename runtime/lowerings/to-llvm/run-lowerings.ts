import type { Operation } from "ods-ts";
import { dialectsMadeBy } from "ods-ts/authoring";
import type { LowerToLLVMPassOptions } from "../../../generated/passes/lower-to-llvm.js";
import { applyLLVMPatterns } from "./apply.js";
import type { ConvertToLLVM, LLVMLowering } from "./lowering.js";
import type { LLVMTypeConverter } from "./type-converter.js";

/** Two lowerings could turn each other's ops into their own for ever. What is left then is reported as any other op. */
const MAX_RUNS_OF_A_LOWERING = 32;

export function runLowering(
  lowering: ConvertToLLVM,
  root: Operation,
  types: LLVMTypeConverter,
  options: LowerToLLVMPassOptions,
): void {
  root.context.loadDialects(lowering.dependentDialects ?? []);
  lowering.lower?.(root, types, options);
  if (lowering.patterns) applyLLVMPatterns(root, types, lowering.patterns(types, options));
}

/** Always runs the first lowering whose dialect has ops that it has not been given yet. */
export function runLowerings(
  lowerings: readonly LLVMLowering[],
  root: Operation,
  types: LLVMTypeConverter,
  options: LowerToLLVMPassOptions,
): void {
  const present = new Set<string>();
  root.walk(({ dialectName }) => void present.add(dialectName));
  const states = lowerings.map((lowering) => ({ lowering, hasWork: present.has(lowering.dialect), runs: 0 }));
  for (;;) {
    const next = states.find(({ hasWork, runs }) => hasWork && runs < MAX_RUNS_OF_A_LOWERING);
    if (!next) return;
    next.hasWork = false;
    next.runs++;
    const made = dialectsMadeBy(() => runLowering(next.lowering, root, types, options));
    for (const state of states) state.hasWork ||= made.has(state.lowering.dialect);
  }
}
