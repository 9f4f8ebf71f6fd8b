import { Attribute, DenseElementsAttr, FloatAttr, IntegerAttr } from "../core/attributes/index.js";
import type { Value } from "../core/ir/value.js";
import { constantOf } from "../codegen/patterns.js";

export { constantOf };

/** A value that may be constant, or a constant that was already looked up. */
export type MaybeConstant = Value | Attribute | undefined;

/** A scalar constant, or the one element of a splat. */
export function scalarConstantOf(subject: MaybeConstant): Attribute | undefined {
  const constant = subject === undefined || subject instanceof Attribute ? subject : constantOf(subject);
  return constant instanceof DenseElementsAttr ? constant.splatValue : constant;
}

/** An integer or index constant, or the element of a splat of them. */
export function integerConstantOf(subject: MaybeConstant): IntegerAttr | undefined {
  const scalar = scalarConstantOf(subject);
  return scalar instanceof IntegerAttr ? scalar : undefined;
}

/** A float constant, or the element of a splat of them. */
export function floatConstantOf(subject: MaybeConstant): FloatAttr | undefined {
  const scalar = scalarConstantOf(subject);
  return scalar instanceof FloatAttr ? scalar : undefined;
}
