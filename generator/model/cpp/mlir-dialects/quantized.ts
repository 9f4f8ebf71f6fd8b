// MLIR's quantized types. No .td declares them, and most tensor dialects name them.
import { ANY_SHAPE, ANY_TYPE, BOOL } from "../../core/value-type.js";
import type { IrClass } from "../classes.js";
import { convert } from "../convert.js";
import * as n from "../nodes.js";
import type { Rule, Rules } from "../rules.js";

export const QUANTIZED = "QuantizedType";

const FORMS: ReadonlyMap<string, string> = new Map([
  ["AnyQuantizedType", "any"],
  ["CalibratedQuantizedType", "calibrated"],
  ["UniformQuantizedType", "uniform"],
  ["UniformQuantizedPerAxisType", "perAxis"],
  ["UniformQuantizedSubChannelType", "subChannel"],
]);

/** Takes a name from which `mlir::` has been removed. */
export function quantizedClass(name: string): IrClass | undefined {
  const className = /^quant::(\w+)$/.exec(name)?.[1] ?? "";
  const form = FORMS.get(className);
  if (className !== QUANTIZED && form === undefined) return undefined;
  return {
    kind: "type",
    shape: ANY_SHAPE,
    seenAs: QUANTIZED,
    test: (type) =>
      form ? n.support("isQuantizedAs", BOOL, type, n.text(form)) : n.support("isQuantizedType", BOOL, type),
  };
}

export const QUANTIZED_METHODS: Rules = new Map<string, Rule>([
  ["getStorageTypeIntegralWidth", (type) => n.fallibleSupport("quantizedWidth", n.SIZE, convert(type, ANY_TYPE))],
  ["getStorageType", (type) => n.fallibleSupport("quantizedStorage", ANY_TYPE, convert(type, ANY_TYPE))],
  ["isSigned", (type) => n.fallibleSupport("isSignedQuantized", BOOL, convert(type, ANY_TYPE))],
]);
