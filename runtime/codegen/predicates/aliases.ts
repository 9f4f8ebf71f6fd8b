// Types that are another name for a type. Generated code says which those are.
import { MissingHookError } from "../../core/ir/hooks.js";
import { dialectOf, isUndeclared, undeclaredError } from "../../core/ir/kept-text.js";
import { Type } from "../../core/types/index.js";
import { declaredNameOf } from "../../core/types/display.js";

export const hasTypeName = (type: Type, ...names: string[]): boolean => names.includes(type.typeName);

/** `parameterOf` gives, for an alias, the parameter that holds its type. Undecided for an alias that is kept as text. */
function unwrap(type: Type, parameterOf: (type: Type) => string | undefined): Type {
  const parameter = parameterOf(type);
  if (parameter === undefined) return type;
  if (isUndeclared(type)) throw undeclaredError(type);
  const inner: unknown = Reflect.get(type, parameter);
  if (inner instanceof Type) return unwrap(inner, parameterOf);
  throw new MissingHookError(dialectOf(type), `${declaredNameOf(type.constructor)}.${parameter}`);
}

/** Each of `aliases` is a type's name and the parameter that holds what it stands for. */
export const unwrapAliases = (type: Type, ...aliases: (readonly string[])[]): Type =>
  unwrap(type, ({ typeName }) => aliases.find(([name]) => name === typeName)?.[1]);

// The modules that ods-ts 0.1 generated call these two and name no types, so their meaning cannot change.
export const isAlias = (type: Type): boolean => /\..*alias/i.test(type.typeName);
export const withoutAlias = (type: Type): Type => unwrap(type, (each) => (isAlias(each) ? "innerType" : undefined));
