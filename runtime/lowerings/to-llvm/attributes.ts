import type { Attribute, OpView } from "ods-ts";

/** Gives a new op the attributes. One whose name the op declares becomes that declared attribute. */
export function withAttributes<Op extends OpView>(op: Op, attributes: Iterable<readonly [string, Attribute]>): Op {
  for (const [name, value] of attributes) op.operation.setAttribute(name, value);
  return op;
}

/** Gives a new op the discardable attributes of the one that it stands for. */
export function copyDiscardableAttributes<Op extends OpView>(
  { operation: { discardableAttributes } }: OpView,
  op: Op,
): Op {
  return discardableAttributes.size === 0 ? op : withAttributes(op, discardableAttributes);
}
