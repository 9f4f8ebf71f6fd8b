import type { Builder, Type, Value } from "ods-ts";
import { constantAttribute } from "ods-ts/dialects/arith";
import * as llvm from "ods-ts/dialects/llvm";
import type { FloatLike, IntegerLike } from "ods-ts/to-llvm";

/** A number, or a vector that holds it in every element. */
export const buildSplat = <T extends Type & (FloatLike | IntegerLike)>(b: Builder, res: T, value: number): Value<T> =>
  llvm.ConstantOp.create(b, { value: constantAttribute(res, value), res }).res;
