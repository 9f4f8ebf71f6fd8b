// An attribute named `dialect.name` answers to that dialect, wherever it is attached.
import { DataLayout } from "../core/ir/data-layout.js";
import { type Hook, invoke, MissingHookError } from "../core/ir/hooks.js";
import type { Operation } from "../core/ir/operation.js";
import { InvalidIRError } from "../core/types/index.js";
import type { Findings } from "./findings.js";

type AttributeHook = "verifyOperationAttribute" | "verifyRegionArgAttribute" | "verifyRegionResultAttribute";

/** Calls the hook of the dialect that `attributeName` belongs to, with `op` and then `args`. */
export function askDialect(
  hookName: AttributeHook,
  attributeName: string,
  op: Operation,
  args: readonly unknown[],
  findings: Findings,
): void {
  const dot = attributeName.indexOf(".");
  const dialect = dot > 0 && dot < attributeName.length - 1 && op.context.dialect(attributeName.slice(0, dot));
  if (!dialect) return;
  const hook = dialect.hook(hookName);
  if (typeof hook === "function") invoke(hook as Hook, op, ...args);
  else if (dialect.asksFor(hookName)) findings.leaveUnchecked(op, new MissingHookError(dialect.name, hookName).message);
}

export function checkDiscardableAttributes(op: Operation, findings: Findings): void {
  for (const entry of op.discardableAttributes) askDialect("verifyOperationAttribute", entry[0], op, entry, findings);
  if (op.regions.length > 0 && op.discardableAttributes.size > 0) checkStatedLayout(op);
}

/** A layout counts under any name, so the dialect that the name belongs to may not have looked at it. */
function checkStatedLayout(op: Operation): void {
  try {
    new DataLayout(op.context).inside(op);
  } catch (error) {
    throw error instanceof InvalidIRError ? op.error(`has an invalid data layout: ${error.message}`) : error;
  }
}
