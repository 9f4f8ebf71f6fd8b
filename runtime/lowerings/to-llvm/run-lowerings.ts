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

function opsByDialect(root: Operation): Map<string, Operation[]> {
  const found = new Map<string, Operation[]>();
  root.walk((op) => {
    const { dialectName } = op;
    // Nearly all ops end up in this one, and it has no lowering.
    if (dialectName === "llvm") return;
    const ops = found.get(dialectName);
    if (ops) ops.push(op);
    else found.set(dialectName, [op]);
  });
  return found;
}

/** Always runs the first lowering whose dialect has other ops than those that it was last given. */
export function runLowerings(
  lowerings: readonly LLVMLowering[],
  root: Operation,
  types: LLVMTypeConverter,
  options: LowerToLLVMPassOptions,
): void {
  const states = lowerings.map((lowering) => ({ lowering, given: new Array<Operation>(), runs: 0 }));
  for (;;) {
    const present = opsByDialect(root);
    const next = states.find(
      ({ lowering, given, runs }) =>
        runs < MAX_RUNS_OF_A_LOWERING && present.get(lowering.dialect)?.some((op, at) => op !== given[at]),
    );
    if (!next) return;
    next.given = present.get(next.lowering.dialect) ?? [];
    next.runs++;
    runLowering(next.lowering, root, types, options);
  }
}
