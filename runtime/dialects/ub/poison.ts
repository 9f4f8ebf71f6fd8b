import { type Attribute, type Builder, hasInterface, type Type, type Value } from "ods-ts";
import { PoisonAttrInterface } from "ods-ts/interfaces";
import { PoisonOp } from "../../../generated/dialects/ub.js";

export function isPoison(constant: Attribute | undefined): boolean {
  return constant?.implementsInterface(PoisonAttrInterface.name) ?? false;
}

export function materializePoison(builder: Builder, value: Attribute, type: Type): Value | undefined {
  if (!hasInterface(value, PoisonAttrInterface, builder.context)) return undefined;
  return PoisonOp.create(builder, { value, result: type }).result;
}
