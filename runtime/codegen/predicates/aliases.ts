// Types that are another name for a type, as CIRCT's dialects have.
import { MissingHookError } from "../../core/ir/hooks.js";
import { dialectOf, isUndeclared, undeclaredError } from "../../core/ir/kept-text.js";
import { Type } from "../../core/types/index.js";

export const isAlias = (type: Type): boolean => /\..*alias/i.test(type.typeName);

/** Undecided for an alias that is kept as text. */
export function withoutAlias(type: Type): Type {
  if (!isAlias(type)) return type;
  if (isUndeclared(type)) throw undeclaredError(type);
  const inner: unknown = Reflect.get(type, "innerType");
  if (inner instanceof Type) return withoutAlias(inner);
  throw new MissingHookError(dialectOf(type), `${type.constructor.name}.getInnerType`);
}
