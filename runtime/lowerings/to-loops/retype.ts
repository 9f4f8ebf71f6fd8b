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

/** Converts the types inside builtin ones, and leaves any other type as it is. */
export const containerRule: TypeRule = {
  convert(type, converter) {
    const inner = (part: Type): Type => converter.convert(part) ?? part;
    if (type instanceof FunctionType) return FunctionType.get(type.inputs.map(inner), type.results.map(inner));
    if (!(type instanceof MemRefType || type instanceof RankedTensorType)) return type;
    const element = inner(type.elementType);
    return element === type.elementType ? type : type.withElementType(element);
  },
};

/**
 * Gives the values of the ops that `isChosen` picks their converted types. Afterwards, the casts that a conversion has
 * left beside them have one type on both sides.
 */
export function retypeOtherOps(root: Operation, converter: TypeConverter, isChosen: (op: Operation) => boolean): void {
  root.walk((op) => {
    if (!isChosen(op)) return;
    const convert = (type: Type): Type => {
      const converted = converter.convert(type);
      if (converted) return converted;
      throw op.error(`passes on '${type}', which must then be lowered to exactly one type`);
    };
    const retype = (value: Value): void => {
      const type = convert(value.type);
      if (type !== value.type) value.setType(type);
    };
    op.results.forEach(retype);
    for (const { blocks } of op.regions) for (const block of blocks) block.arguments.forEach(retype);
    for (const [name, attribute] of op.attributes) {
      if (attribute instanceof TypeAttr) op.setAttribute(name, TypeAttr.get(convert(attribute.value)));
    }
  });
}
