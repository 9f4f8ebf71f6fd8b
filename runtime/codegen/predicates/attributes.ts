import {
  type Attribute,
  DenseArrayAttr,
  DenseElementsAttr,
  type ElementsAttr,
  IntegerAttr,
  LocationAttr,
  SymbolRefAttr,
  type TypedAttr,
} from "../../core/attributes/index.js";
import { ELEMENTS_INTERFACE, TYPED_INTERFACE } from "../../core/attributes/attribute.js";
import { LOCATION_TRAIT, locationIn } from "../../core/attributes/location.js";
import { MissingHookError } from "../../core/ir/hooks.js";
import {
  ComplexType,
  FloatType,
  i1,
  IndexType,
  IntegerType,
  InvalidIRError,
  isNumericType,
  ShapedType,
  Type,
} from "../../core/types/index.js";
import type { Enum } from "../enums.js";
import { MAX_TESTED_SPLAT } from "./limits.js";
import { hasInterface, present } from "./logic.js";
import { isSignless } from "./types.js";
import { declaredNameOf } from "../../core/types/display.js";

export const isTypedAttr = (attribute: Attribute): boolean => attribute.implementsInterface(TYPED_INTERFACE);
export const isElementsAttr = (attribute: Attribute): boolean => hasInterface(attribute, ELEMENTS_INTERFACE);

/** A dialect's attribute may work its type out in C++, and then what depends on the type is undecided. */
export function asTypedAttr(attribute: Attribute): TypedAttr {
  if (!isTypedAttr(attribute))
    throw new InvalidIRError(`expected an attribute with a type, but got '${attribute.toString()}'`);
  if ("type" in attribute && attribute.type instanceof Type) return attribute as TypedAttr;
  throw new MissingHookError(attribute.attrName.split(".")[0], `${declaredNameOf(attribute.constructor)}.getType`);
}

export function asElementsAttr(attribute: Attribute): ElementsAttr {
  if (isElementsAttr(attribute) && asTypedAttr(attribute).type instanceof ShapedType) return attribute as ElementsAttr;
  throw new InvalidIRError(`expected an elements attribute, but got '${attribute.toString()}'`);
}

export const isBoolAttr = (attribute: Attribute): boolean => attribute instanceof IntegerAttr && attribute.type === i1;

export const isFlatSymbolRef = (attribute: Attribute): boolean =>
  attribute instanceof SymbolRefAttr && attribute.isFlat;

export const isSplat = (attribute: Attribute): boolean => attribute instanceof DenseElementsAttr && attribute.isSplat;

export const isLocationAttr = (attribute: Attribute): boolean =>
  attribute instanceof LocationAttr || hasInterface(attribute, LOCATION_TRAIT);

export const asLocationAttr = (attribute: Attribute): LocationAttr => LocationAttr.get(present(locationIn(attribute)));

export const isLocation = (attribute: Attribute, kind: string): boolean =>
  attribute instanceof LocationAttr && attribute.value.kind === kind;

/** `element` is spelled as in the IR, such as "i64". */
export function isDenseArray(attribute: Attribute, element: string): boolean {
  if (!(attribute instanceof DenseArrayAttr)) return false;
  const type: Type = attribute.elementType;
  return type instanceof FloatType
    ? type.name === element
    : element.startsWith("i") && isSignless(type, Number(element.slice(1)));
}

export function isDenseElements(attribute: Attribute, holds: "integer" | "float" | "number" | "string"): boolean {
  if (!(attribute instanceof DenseElementsAttr)) return false;
  const element: Type = attribute.type.elementType;
  if (holds === "integer") return element instanceof IntegerType || element instanceof IndexType;
  if (holds === "float") return element instanceof FloatType;
  return (isNumericType(element) || element instanceof ComplexType) === (holds === "number");
}

export const isEnumAttr = (attribute: Attribute, cases: Enum<unknown, never>, width: number): boolean =>
  attribute instanceof IntegerAttr &&
  isSignless(attribute.type, width) &&
  cases.fromInteger(attribute.unsignedValue) !== undefined;

/** Keeps the low bits, as C++ does. */
export function integerAttr(type: Type, value: bigint): IntegerAttr {
  if (type instanceof IntegerType || type instanceof IndexType) return IntegerAttr.wrap(type, value);
  throw new InvalidIRError(`expected an integer or index type, but got '${type.toString()}'`);
}

/** One value stands for all the elements. */
export const denseElements = (
  type: ShapedType,
  values: readonly (number | bigint | boolean | string)[],
): DenseElementsAttr =>
  values.length === 1 ? DenseElementsAttr.splat(type, values[0]) : DenseElementsAttr.get(type, values);

export function elementsOf(attribute: DenseElementsAttr): readonly Attribute[] {
  if (!attribute.isSplat || attribute.elementCount <= MAX_TESTED_SPLAT) return [...attribute.elements()];
  const message = `a splat of more than ${MAX_TESTED_SPLAT} elements is not tested one by one`;
  throw Object.assign(new MissingHookError("builtin", "getValues"), { message });
}

/** A byte that is not part of valid UTF-8 is a lone surrogate, which the encoder would count as three. */
export const byteLength = (text: string): number =>
  new TextEncoder().encode(text.replace(/\p{Surrogate}/gu, "?")).length;
