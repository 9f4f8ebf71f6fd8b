// What inlining must know of a function, whichever call it replaces.
import {
  InlinerInterface,
  type InlinerMethods,
  memoryEffectsOf,
  type Operation,
  type Region,
  symbolReferences,
  type SymbolTableCache,
  type Type,
  type Value,
} from "ods-ts";
import { typesOf } from "ods-ts/authoring";
import { CallOpInterface, LoopLikeOpInterface } from "ods-ts/interfaces";
import { bodyOf } from "./call-graph.js";

export interface Callee {
  readonly op: Operation;
  readonly body: Region;
  readonly size: number;
  readonly hasCalls: boolean;
  readonly usesSymbols: boolean;
  /** The types that each of its returns gives. */
  readonly returns: readonly (readonly Type[])[];
  /** Whether it is one block that returns, which needs no branch. */
  readonly isStraight: boolean;
  /** The dialects of the ops in its body. */
  readonly dialects: readonly InlinerMethods[];
  /** The dialects that might build a jump in the place of a return. */
  readonly branchBuilders: readonly InlinerMethods[];
  /** The stack memory that its return releases. "fixed" means that all of it could be taken ahead of the call. */
  readonly stack: "none" | "fixed" | "varying";
}

export const methodsOf = (op: Operation): InlinerMethods | undefined =>
  op.context.dialectInterface(InlinerInterface, op.dialectName);

/** Undefined unless the terminator of a function's block returns. */
export function returnedBy(terminator: Operation): readonly Value[] | undefined {
  const stated = methodsOf(terminator)?.returnedValues?.(terminator);
  return stated ?? (terminator.hasTrait("ReturnLike") ? terminator.operands : undefined);
}

export function countOps(op: Operation): number {
  let size = 0;
  op.walk(() => void size++);
  return size;
}

const STACK = "mlir::SideEffects::AutomaticAllocationScopeResource";

export function takesStack(op: Operation): boolean {
  if (op.hasTrait("HasRecursiveMemoryEffects")) return false;
  return memoryEffectsOf(op)?.some(({ kind, resource }) => kind === "allocate" && resource === STACK) ?? false;
}

/** A loop may claim to release its memory, but once it is lowered to branches it does not. */
const releasesStack = (op: Operation): boolean =>
  op.hasTrait("AutomaticAllocationScope") && !op.is(LoopLikeOpInterface);

function stackUseOf(op: Operation, body: Region): Callee["stack"] {
  let use: Callee["stack"] = "none";
  op.walk((inner) => {
    if (inner === op) return undefined;
    if (!takesStack(inner)) return releasesStack(inner) ? "skip" : undefined;
    const isFixed = inner.operands.every(({ definingOp }) => definingOp?.hasTrait("ConstantLike"));
    use = isFixed && inner.block === body.entry && inner.regions.length === 0 ? "fixed" : "varying";
    return use === "varying" ? "interrupt" : undefined;
  }, "pre");
  return use;
}

/** Undefined if `op` has no body, or one that cannot stand in another function. */
export function describeCallee(op: Operation, symbols: SymbolTableCache): Callee | undefined {
  const body = bodyOf(op);
  if (!body || !methodsOf(op)) return undefined;
  let [size, hasCalls, usesSymbols] = [0, false, false];
  const dialects = new Set<InlinerMethods>();
  const isLegal = op.walk((inner) => {
    size++;
    if (inner === op) return undefined;
    hasCalls ||= inner.is(CallOpInterface);
    usesSymbols ||= symbolReferences(inner).length > 0;
    const methods = methodsOf(inner);
    if (methods) dialects.add(methods);
    return methods && methods.isLegalToInlineOp?.(inner, symbols) !== false ? undefined : "interrupt";
  });
  if (!isLegal) return undefined;

  const returns: (readonly Type[])[] = [];
  const branchBuilders = new Set<InlinerMethods>();
  for (const { terminator } of body.blocks) {
    const methods = terminator && methodsOf(terminator);
    if (!methods) return undefined;
    if (methods.buildBranch) branchBuilders.add(methods);
    const returned = returnedBy(terminator);
    if (returned) returns.push(typesOf(returned));
    // Any other way out might leave the caller too.
    else if (terminator.successors.length === 0 && !methods.neverReturns?.(terminator)) return undefined;
  }
  const isStraight = body.hasOneBlock && returns.length === 1;
  const stack = stackUseOf(op, body);
  return {
    op,
    body,
    size,
    hasCalls,
    usesSymbols,
    returns,
    isStraight,
    dialects: [...dialects],
    branchBuilders: [...branchBuilders],
    stack,
  };
}
