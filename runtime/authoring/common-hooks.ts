// Hooks that ops of several dialects share.
import type { OpView, ShapedType, Speculatability, Type, Value } from "../base.js";
import { integerConstantOf } from "../rewrite/index.js";

export interface ResultNameHooks {
  getAsmResultNames(op: OpView, setName: (value: Value, name: string) => void): void;
}

/** Makes the op's first result print as `%name`. */
export const namedResult = (name: string): ResultNameHooks => ({
  getAsmResultNames({ operation }, setName) {
    if (operation.results.length > 0) setName(operation.results[0], name);
  },
});

/** The hook `areCastCompatible`, for an op with one operand and one result. */
export const castsOneValue =
  (test: (from: Type, to: Type) => boolean) =>
  (inputs: readonly Type[], outputs: readonly Type[]): boolean =>
    inputs.length === 1 && outputs.length === 1 && test(inputs[0], outputs[0]);

export interface DimQuery {
  readonly source: Value<ShapedType>;
  readonly index: Value;
}

export interface DimHooks {
  getSpeculatability(op: DimQuery): Speculatability;
  getShapedValue(op: DimQuery): Value;
  getDimension(op: DimQuery): Value;
}

/** For an op that gives the size of `source` in the dimension `index`. */
export const dimHooks: DimHooks = {
  getSpeculatability({ source, index }) {
    const dim = integerConstantOf(index)?.value;
    return dim !== undefined && dim >= 0 && dim < source.type.rank ? "Speculatable" : "NotSpeculatable";
  },
  getShapedValue: ({ source }) => source,
  getDimension: ({ index }) => index,
};
