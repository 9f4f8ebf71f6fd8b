// What `String(x)` and `console.log(x)` give for an op, a value, a block or a region. It never throws.
import { Block } from "../core/ir/block.js";
import type { Context } from "../core/ir/context.js";
import type { IRPart } from "../core/ir/ir-text.js";
import { Operation } from "../core/ir/operation.js";
import { Region } from "../core/ir/region.js";
import { Value } from "../core/ir/value.js";
import { TrialFormChooser } from "./form-choice.js";
import { Names } from "./names.js";
import type { PrintJob } from "./operation-printer.js";
import { verifies } from "./print.js";
import { printFile, printFragment, printPart } from "./text-printer.js";

type Scope = Operation | Block | Region;

/** A hook that verifies or prints an op may show that op, which must not ask the hook again. */
let isShowing = false;

function parentOf(part: Scope): Scope | undefined {
  if (part instanceof Operation) return part.block;
  return part instanceof Block ? part.region : part.parentOp;
}

/** Values are numbered from the nearest isolated op, or else from the outermost part. */
function scopeOf(part: IRPart): Scope {
  let scope: Scope = part instanceof Value ? (part.definingOp ?? (part.block as Block)) : part;
  for (let parent = parentOf(scope); parent; parent = parentOf(scope)) {
    // An op's own results are named outside it.
    if (scope instanceof Operation && scope.info.isIsolated && scope.resultCount === 0) break;
    scope = parent;
  }
  return scope;
}

function isValid(scope: Scope): boolean {
  if (scope instanceof Operation) return verifies(scope);
  return (scope instanceof Region ? scope.blocks : scope.operations).every(isValid);
}

function printValue(value: Value, job: PrintJob): string {
  const { definingOp: op } = value;
  if (!op) return printPart(job, (printer) => printer.printRegionArgument(value));
  const definition = printFragment(op, { ...job, skipRegions: true });
  return op.resultCount === 1 ? definition : `${job.names.ofValue(value)} of ${definition}`;
}

function print(part: IRPart, scope: Scope, context: Context, generic: boolean): string {
  const forms = generic ? undefined : new TrialFormChooser();
  const job = { context, names: new Names(context, scope, generic), forms, debugInfo: false };
  if (part instanceof Value) return printValue(part, job);
  if (part instanceof Operation) return part.block ? printFragment(part, job) : printFile(part, job).trimEnd();
  if (part instanceof Block) return printPart(job, (printer) => printer.printBlock(part)).trimStart();
  return printPart(job, (printer) => printer.printRegion(part, { emptyBlock: true }));
}

export function show(part: IRPart, context: Context): string {
  const scope = scopeOf(part);
  if (!isShowing) {
    isShowing = true;
    try {
      if (isValid(scope)) return print(part, scope, context, false);
    } catch {
      // The generic form needs none of the op's hooks.
    } finally {
      isShowing = false;
    }
  }
  try {
    return print(part, scope, context, true);
  } catch (error) {
    return `<<${error instanceof Error ? error.message : "cannot be printed"}>>`;
  }
}
