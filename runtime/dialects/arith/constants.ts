import {
  type Attribute,
  type Builder,
  bySignature,
  constantOf,
  DenseElementsAttr,
  FloatAttr,
  i1,
  index,
  IntegerAttr,
  isElementsAttr,
  isSignlessInteger,
  isTypedAttr,
  type Type,
  type TypedAttr,
  type Value,
  VectorType,
} from "ods-ts";
import { materializePoison } from "ods-ts/dialects/ub";
import { type ArithHooks, ConstantOp, type MulIOp } from "../../../generated/dialects/arith.js";

/** Why `arith.constant` cannot hold an attribute, if it cannot. */
function whyNotConstant(value: TypedAttr): string | undefined {
  const { type } = value;
  if (value instanceof IntegerAttr) {
    return type === index || isSignlessInteger(type) ? undefined : `needs a signless integer type, but got '${type}'`;
  }
  if (value instanceof FloatAttr) return undefined;
  if (!isElementsAttr(value)) return "needs an integer, float or elements attribute as its value";
  const isSplat = value instanceof DenseElementsAttr && value.isSplat;
  if (isSplat || !(type instanceof VectorType && type.isScalable)) return undefined;
  return `needs one value for all the elements of the scalable '${type}'`;
}

function nameFor(value: Attribute): string {
  if (!(value instanceof IntegerAttr)) return "cst";
  if (value.type === i1) return String(value.value !== 0n);
  const { type } = value;
  if (type === index) return `c${value.value}`;
  return `c${value.value}_${isSignlessInteger(type) ? `i${type.width}` : type}`;
}

export const constantHooks: ArithHooks["ConstantOp"] = {
  verify: bySignature(({ operation, value }) => {
    const reason = whyNotConstant(value);
    if (reason) throw operation.error(reason);
  }),
  getAsmResultNames: (op, setName) => setName(op.result, nameFor(op.value)),
  fold: (op) => op.value,
};

export function materializeConstant(builder: Builder, value: Attribute, type: Type): Value | undefined {
  if (!isTypedAttr(value) || value.type !== type || whyNotConstant(value))
    return materializePoison(builder, value, type);
  return ConstantOp.create(builder, { value }).result;
}

/** Names a multiple of the vector scale like a constant: `%c4_vscale`. That op is not bundled, so it has no class. */
export function nameScaledConstant({ lhs, rhs, result }: MulIOp, setName: (value: Value, name: string) => void): void {
  if (result.type !== index) return;
  const isScale = (value: Value): boolean => value.definingOp?.name === "vector.vscale";
  const factor = isScale(rhs) ? constantOf(lhs) : isScale(lhs) ? constantOf(rhs) : undefined;
  if (factor instanceof IntegerAttr) setName(result, `c${factor.value}_vscale`);
}
