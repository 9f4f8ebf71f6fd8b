import { dialectOf, isUndeclared } from "../../../core/ir/kept-text.js";
import type { Type } from "../../../core/types/index.js";

/** MLIR's dialects that have types in C++ alone. None of those types is a float. */
const WITHOUT_FLOATS: readonly string[] = ["gpu", "quant", "spirv"];

export const isUndeclaredNonFloat = (type: Type): boolean =>
  isUndeclared(type) && WITHOUT_FLOATS.includes(dialectOf(type));
