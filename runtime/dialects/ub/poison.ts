import type { Attribute, Builder, Type, Value } from "ods-ts";
import { PoisonAttrInterface } from "ods-ts/interfaces";
import { PoisonOp } from "../../../generated/dialects/ub.js";

export function isPoison(constant: Attribute | undefined): boolean {
  return constant?.implementsInterface(PoisonAttrInterface.name) ?? false;
}

export function materializePoison(builder: Builder, value: Attribute, type: Type): Value | undefined {
  return isPoison(value) ? PoisonOp.create(builder, { value, result: type }).result : undefined;
}
