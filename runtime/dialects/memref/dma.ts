// `memref.dma_start` has one flat list of operands, which the ranks of its memrefs divide.
import { index, MemRefType, type Value } from "ods-ts";
import type { DmaStartOp } from "../../../generated/dialects/memref.js";

interface Element {
  readonly memref: Value;
  readonly indices: readonly Value[];
}

interface DmaParts {
  readonly source: Element;
  readonly target: Element;
  readonly count: Value;
  readonly tag: Element;
  /** Empty, or the stride and the number of elements in each. */
  readonly striding: readonly Value[];
}

/** Throws if the operands do not divide as they should. */
export function dmaParts({ operation, operands }: DmaStartOp): DmaParts {
  let next = 0;
  function takeIndex(role: string): Value {
    const value = operands.at(next++);
    if (value?.type === index) return value;
    throw operation.error(`needs an index as ${role}, but has ${value ? `'${value.type}'` : "no more operands"}`);
  }
  function takeElement(role: string): Element {
    const memref = operands.at(next++);
    if (!memref?.is<MemRefType>(MemRefType)) throw operation.error(`needs a ranked memref as its ${role}`);
    return { memref, indices: memref.type.shape.map((_, dim) => takeIndex(`subscript ${dim} of its ${role}`)) };
  }
  const parts = {
    source: takeElement("source"),
    target: takeElement("destination"),
    count: takeIndex("its number of elements"),
    tag: takeElement("tag"),
    striding: next < operands.length ? [takeIndex("its stride"), takeIndex("its elements per stride")] : [],
  };
  if (next < operands.length) throw operation.error(`takes ${next} operands at most, but has ${operands.length}`);
  return parts;
}
