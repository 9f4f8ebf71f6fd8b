// What the loop passes ask of an `scf.for`.
import { type Block, Builder, integerConstantOf, IRMapping, type Operation, type OpView, type Value } from "ods-ts";
import { findOps } from "ods-ts/authoring";
import { type CounterType, ForOp, type ForRange } from "ods-ts/dialects/scf";

export const bodyOf = (loop: ForOp): Block => loop.region.entry;

export const counterOf = (loop: ForOp): Value<CounterType> => bodyOf(loop).arguments[0].as(loop.step.type);

export const carriedBy = (loop: ForOp): readonly Value[] => bodyOf(loop).arguments.slice(1);

export const yieldedBy = (block: Block): readonly Value[] => block.terminator?.operands ?? [];

/** The ops of a block, less its terminator. */
export const statementsOf = (block: Block): Operation[] => block.operations.slice(0, -1);

export const boundsOf = (loop: ForOp): Value[] => [loop.lowerBound, loop.upperBound, loop.step];

/** The range of a copy of the loop. */
export function rangeOf(loop: ForOp, mapping: IRMapping): ForRange<CounterType, []> {
  const [lowerBound, upperBound, step] = boundsOf(loop).map((bound) => mapping.value(bound).as(loop.step.type));
  return { lowerBound, upperBound, step, unsigned: loop.unsignedCmp };
}

export const isDefinedIn = (loop: ForOp, value: Value): boolean => loop.operation.contains(value.block?.parentOp);

export const loopsIn = (scope: Operation, order: "pre" | "post"): ForOp[] =>
  findOps(scope, (op) => op.is(ForOp), order).map((op) => op.as(ForOp));

export const loopsDirectlyIn = (loop: ForOp): ForOp[] =>
  statementsOf(bodyOf(loop)).flatMap((op) => op.tryAs(ForOp) ?? []);

export const countsUpByOne = (loop: ForOp): boolean => !loop.unsignedCmp && integerConstantOf(loop.step)?.value === 1n;

/** Undefined unless the bounds are constants. */
export function tripCountOf(loop: ForOp): number | undefined {
  const [from, to, step] = boundsOf(loop).map((bound) => integerConstantOf(bound)?.value);
  if (from === undefined || to === undefined || !step || loop.unsignedCmp) return undefined;
  return to > from ? Number((to - from + step - 1n) / step) : 0;
}

/** Copies a block's ops for the given arguments, and gives what it yields. */
export function cloneBody(
  builder: Builder,
  block: Block,
  args: readonly Value[],
  mapping: IRMapping = new IRMapping(),
): Value[] {
  block.arguments.forEach((argument, n) => mapping.values.set(argument, args[n]));
  for (const op of statementsOf(block)) builder.clone(op, mapping);
  return yieldedBy(block).map((value) => mapping.value(value));
}

/** The values in the loop that may differ between its iterations, if no iteration reads what another stores. */
export function varyingIn(loop: ForOp): Set<Value> {
  const varying = new Set<Value>(bodyOf(loop).arguments);
  loop.operation.walk((op) => {
    if (op === loop.operation) return;
    // What a nested op carries or yields is taken to vary, which saves looking for a fixed point.
    const inner = op.tryAs(ForOp);
    if (inner) carriedBy(inner).forEach((value) => varying.add(value));
    if (inner && boundsOf(inner).some((bound) => varying.has(bound))) varying.add(counterOf(inner));
    if (op.regions.length > 0 || op.operands.some((operand) => varying.has(operand))) {
      for (const result of op.results) varying.add(result);
    }
  }, "pre");
  return varying;
}

/** How many ops it holds, at any depth. */
export function countOpsIn({ operation }: OpView): number {
  let size = -1;
  operation.walk(() => void size++);
  return size;
}
