// An attribute of type `index` holds 64 bits, but the value that an op makes of it is as wide as the data layout says.
import { type Attribute, DenseElementsAttr, IntegerAttr } from "../attributes/index.js";
import { elementTypeOrSelf, index, storageWidth } from "../types/index.js";
import { DataLayout } from "./data-layout.js";
import type { Operation } from "./operation.js";
import type { Value } from "./value.js";

const ATTRIBUTE_WIDTH = /* @__PURE__ */ storageWidth(index);

/** The width of `index` in the place where the value is defined. */
export function indexBitwidthAt(value: Value): number {
  const op = value.definingOp ?? value.block?.parentOp;
  return op ? DataLayout.of(op).indexBitwidth : ATTRIBUTE_WIDTH;
}

/** The constant as the target sees it: an `index`, or a splat of one, is cut to the layout's width. */
export function atIndexBitwidth(constant: Attribute, op: Operation): Attribute | undefined {
  const isDense = constant instanceof DenseElementsAttr;
  if (!(isDense || constant instanceof IntegerAttr) || elementTypeOrSelf(constant.type) !== index) return constant;
  const scalar = isDense ? constant.splatValue : constant;
  if (!(scalar instanceof IntegerAttr) || scalar.value === 0n) return constant;
  const width = DataLayout.of(op).indexBitwidth;
  if (width === ATTRIBUTE_WIDTH) return constant;
  // Where `index` is wider than its attributes, a large constant stays unknown, so that no sum or product of two wraps.
  if (width > ATTRIBUTE_WIDTH)
    return BigInt.asIntN(ATTRIBUTE_WIDTH / 2, scalar.value) === scalar.value ? constant : undefined;
  const cut = IntegerAttr.get(index, BigInt.asIntN(width, scalar.value));
  return isDense ? DenseElementsAttr.splat(constant.type, cut) : cut;
}
