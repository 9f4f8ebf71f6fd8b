import type { Attribute, Value } from "ods-ts";

export interface UnaryOp {
  readonly operand: Value;
  readonly result: Value;
}

export interface BinaryOp {
  readonly lhs: Value;
  readonly rhs: Value;
  readonly result: Value;
}

/** The hooks of an op that has only a folder. */
export interface FoldHooks<Op> {
  fold(op: Op): Attribute | undefined;
}
