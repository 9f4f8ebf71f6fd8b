import type { Operation } from "ods-ts";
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

function countOpsByDialect(root: Operation): Map<string, number> {
  const counts = new Map<string, number>();
  root.walk(({ dialectName }) => {
    // Nearly all ops end up in this one, and it has no lowering.
    if (dialectName !== "llvm") counts.set(dialectName, (counts.get(dialectName) ?? 0) + 1);
  });
  return counts;
}

/** Always runs the first lowering that has work: its dialect has ops, and not just those that it could do nothing with. */
export function runLowerings(
  lowerings: readonly LLVMLowering[],
  root: Operation,
  types: LLVMTypeConverter,
  options: LowerToLLVMPassOptions,
): void {
  const states = lowerings.map((lowering) => ({ lowering, opsLeft: 0, runs: 0 }));
  for (let counts = countOpsByDialect(root); ;) {
    const next = states.find(({ lowering, opsLeft, runs }) => {
      const count = counts.get(lowering.dialect) ?? 0;
      return count > 0 && count !== opsLeft && runs < MAX_RUNS_OF_A_LOWERING;
    });
    if (!next) return;
    runLowering(next.lowering, root, types, options);
    const before = counts;
    counts = countOpsByDialect(root);
    // A lowering that did something may have made ops of its own dialect, which it has yet to try.
    const isIdle = counts.size === before.size && [...counts].every(([name, count]) => before.get(name) === count);
    next.opsLeft = isIdle ? (counts.get(next.lowering.dialect) ?? 0) : 0;
    next.runs++;
  }
}
