// The loads and stores of a loop.
import { isMemoryEffectFree, type MemRefType, type Operation, type Value } from "ods-ts";
import { type IndexValue, LoadOp, StoreOp } from "ods-ts/dialects/memref";
import { ForOp, IfOp } from "ods-ts/dialects/scf";
import { type LinearForm, linearFormOf } from "./linear-form.js";
import { counterOf } from "./loop-facts.js";

export interface Access {
  readonly op: Operation;
  readonly memref: Value<MemRefType>;
  readonly indices: readonly IndexValue[];
  readonly subscripts: readonly LinearForm[];
  /** Undefined for a load. */
  readonly stored: Value | undefined;
}

export function accessOf(op: Operation): Access | undefined {
  const view = op.tryAs(LoadOp) ?? op.tryAs(StoreOp);
  if (!view) return undefined;
  const { memref, indices } = view;
  const stored = view instanceof StoreOp ? view.value : undefined;
  return { op, memref, indices, subscripts: indices.map((each) => linearFormOf(each)), stored };
}

export function accessesIn(loop: ForOp): Access[] {
  const accesses: Access[] = [];
  loop.operation.walk((op) => {
    const access = accessOf(op);
    if (access) accesses.push(access);
  }, "pre");
  return accesses;
}

/** Whether `accessesIn` tells all that the op does to memory, and it is sure to end. */
export const isUnderstood = (op: Operation): boolean =>
  op.is(ForOp) || op.is(IfOp) || op.is(LoadOp) || op.is(StoreOp) || (op.regions.length === 0 && isMemoryEffectFree(op));

/** How an access moves through memory as a loop's counter goes up by one. */
export type Movement = "none" | "contiguous" | "scattered";

export function movementOf({ memref, subscripts }: Access, loop: ForOp, varying: ReadonlySet<Value>): Movement {
  const counter = counterOf(loop);
  const moving = subscripts.flatMap(({ terms }, dim) =>
    [...terms].filter(([term]) => varying.has(term)).map(([term, factor]) => ({ dim, term, factor })),
  );
  if (moving.length === 0) return "none";
  const strides = memref.type.stridesAndOffset()?.strides;
  const [{ dim, term, factor }] = moving;
  const isUnitStep = moving.length === 1 && term === counter && factor === 1n;
  return isUnitStep && dim === subscripts.length - 1 && strides?.[dim] === 1 ? "contiguous" : "scattered";
}
