// Functions, calls, branches, loops and containers pass values on whatever their types, so they follow a dialect's rules.
import {
  FunctionType,
  MemRefType,
  type Operation,
  RankedTensorType,
  type Type,
  TypeAttr,
  type TypeConverter,
  type TypeRule,
  type Value,
} from "ods-ts";
import { findOps } from "ods-ts/authoring";
import { UnrealizedConversionCastOp } from "ods-ts/dialects/builtin";
import { Splitter } from "./split.js";

/** Converts the types inside builtin ones, and leaves any other type as it is. */
export const containerRule: TypeRule = {
  convert(type, converter) {
    const all = (types: readonly Type[]): readonly Type[] => converter.convertAll(types) ?? types;
    if (type instanceof FunctionType) return FunctionType.get(all(type.inputs), all(type.results));
    if (!(type instanceof MemRefType || type instanceof RankedTensorType)) return type;
    const element = converter.convert(type.elementType) ?? type.elementType;
    return element === type.elementType ? type : type.withElementType(element);
  },
};

/**
 * Gives the values of the ops that `isChosen` picks their converted types. Afterwards, the casts that a conversion has
 * left beside them have one type on both sides.
 */
export function retypeOtherOps(root: Operation, converter: TypeConverter, isChosen: (op: Operation) => boolean): void {
  const chosen = (): Operation[] => findOps(root, (op) => isChosen(op) && !op.is(UnrealizedConversionCastOp));
  const splitter = new Splitter(root, converter);
  for (const op of chosen()) splitter.split(op);
  const convert = (type: Type): Type => converter.convert(type) ?? type;
  const retype = (value: Value): void => {
    if (convert(value.type) !== value.type) value.setType(convert(value.type));
  };
  for (const op of chosen()) {
    op.results.forEach(retype);
    for (const { blocks } of op.regions) for (const block of blocks) block.arguments.forEach(retype);
    for (const [name, attribute] of op.attributes) {
      if (attribute instanceof TypeAttr) op.setAttribute(name, TypeAttr.get(convert(attribute.value)));
    }
  }
  for (const { outputs } of root.findAll(UnrealizedConversionCastOp)) {
    for (const output of outputs) if (output.everyUse(({ owner }) => isChosen(owner))) retype(output);
  }
}
