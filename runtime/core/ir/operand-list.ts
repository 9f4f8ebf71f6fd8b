// An op's operands are a linked list of uses. These functions give it what an array would have.
import { notAValue } from "./not-a-value.js";
import type { Operation } from "./operation.js";
import { Use, Value } from "./value.js";

/** Operands further along than this are found through an index. */
const LONGEST_WALK = 8;
const operandIndexes = new WeakMap<Operation, readonly Use[]>();

/** In constant time. */
export function operandUseAt(op: Operation, index: number): Use | undefined {
  if (index < 0 || index >= op.operandCount) return undefined;
  if (index >= LONGEST_WALK) return indexOf(op)[index];
  let use = op.firstOperand;
  while (use && use.position !== index) use = use.nextOperand;
  return use;
}

function indexOf(op: Operation): readonly Use[] {
  let index = operandIndexes.get(op);
  if (!index) operandIndexes.set(op, (index = op.operandUses));
  return index;
}

/** At most `count` of an op's operands. The sizes of an op that was not verified may be wrong. */
export function operandsFrom(op: Operation, start: number, count: number): Value[] {
  let use = count > 0 ? operandUseAt(op, start) : undefined;
  const values = new Array<Value>(use ? Math.min(count, op.operandCount - start) : 0);
  for (let index = 0; use && index < count; use = use.nextOperand) values[index++] = use.current;
  return values;
}

/** Comes before any change, so that a mistake leaves the op as it was. */
function checkValues(op: Operation, values: readonly Value[], start: number): void {
  for (let n = 0; n < values.length; n++)
    if (!(values[n] instanceof Value)) throw notAValue(values[n], `operand ${start + n} of '${op.name}'`);
}

/** Gives the op new uses. */
export function replaceOperands(op: Operation, values: readonly Value[]): void {
  checkValues(op, values, 0);
  for (let use = op.firstOperand; use; use = use.nextOperand) use.unlink();
  linkOperands(op, undefined, values, 0, undefined);
}

/** The uses outside the range stay the same objects. */
export function spliceOperands(op: Operation, start: number, count: number, values: readonly Value[]): void {
  checkValues(op, values, start);
  const kept = Math.min(count, values.length);
  let last = operandUseAt(op, start - 1);
  let use = last ? last.nextOperand : op.firstOperand;
  for (let n = 0; use && n < count; n++, use = use.nextOperand) {
    if (n >= kept) use.unlink();
    else if ((last = use).current !== values[n]) use.set(values[n]);
  }
  if (count !== values.length) linkOperands(op, last, values, kept, use);
}

/** Makes `values`, from `first` on, the operands between `last` and `rest`. */
function linkOperands(
  op: Operation,
  last: Use | undefined,
  values: readonly Value[],
  first: number,
  rest: Use | undefined,
): void {
  if (op.operandCount > LONGEST_WALK) operandIndexes.delete(op);
  let position = last ? last.position + 1 : 0;
  for (let n = first; n < values.length; n++) {
    const use = new Use(op, position++, values[n]);
    if (last) last.nextOperand = use;
    else op.firstOperand = use;
    last = use;
  }
  if (last) last.nextOperand = rest;
  else op.firstOperand = rest;
  for (let use = rest; use; use = use.nextOperand) use.position = position++;
  op.operandCount = position;
  op.signatureChanged();
}
