// The rules and effects of the ops that read and write through pointers.
import { DataLayout, elementTypeOrSelf, type MemoryEffect, type Operation, tryInterface, type Value } from "ods-ts";
import { isPowerOfTwo } from "ods-ts/authoring";
import { MemorySpaceAttrInterface } from "ods-ts/interfaces";
import {
  type AtomicOrdering,
  type GatherOp,
  type LoadOp,
  type MaskedLoadOp,
  type MaskedStoreOp,
  type PtrHooks,
  PtrType,
  type ScatterOp,
  type StoreOp,
} from "../../../generated/dialects/ptr.js";

type Direction = "read" | "write";

interface Access {
  readonly operation: Operation;
  readonly alignment: bigint | undefined;
}

/** A load has nothing to release, and a store nothing to acquire. */
const MEANINGLESS_ORDERING = { read: "release", write: "acquire" } as const;

function checkAccess(
  { operation, alignment }: Access,
  direction: Direction,
  address: Value,
  data: Value,
  ordering: AtomicOrdering = "not_atomic",
): void {
  if (alignment !== undefined && !isPowerOfTwo(alignment)) {
    throw operation.error(`needs an alignment that is a positive power of two, but has ${alignment}`);
  }
  const { context } = operation;
  const pointer = elementTypeOrSelf(address.type);
  const space = pointer instanceof PtrType && tryInterface(pointer.memorySpace, MemorySpaceAttrInterface, context);
  if (!space) throw operation.error(`cannot ${direction} through '${address.type}', which has no memory space`);
  const question = direction === "read" ? "isValidLoad" : "isValidStore";
  if (space[question](data.type, ordering, alignment, DataLayout.of(operation))) return;
  const manner = ordering === "not_atomic" ? "" : " atomically";
  throw operation.error(`may not ${direction} '${data.type}'${manner} in the memory space ${space.attribute}`);
}

function checkOrdering({ operation, ordering, alignment, syncscope }: LoadOp | StoreOp, direction: Direction): void {
  if (ordering === "not_atomic") {
    if (syncscope !== undefined) throw operation.error("has a syncscope, so it must be atomic");
  } else if (ordering === "acq_rel" || ordering === MEANINGLESS_ORDERING[direction]) {
    throw operation.error(`cannot ${direction} with the ordering '${ordering}'`);
  } else if (alignment === undefined) {
    throw operation.error("is atomic, so it must state its alignment");
  }
}

function scalarAccess(kind: Direction): PtrHooks["LoadOp"] & PtrHooks["StoreOp"] {
  return {
    verify(op: LoadOp | StoreOp): void {
      checkAccess(op, kind, op.ptr, op.value, op.ordering);
      checkOrdering(op, kind);
    },
    getEffects({ ptr, volatile_, ordering }: LoadOp | StoreOp, effects: MemoryEffect[]): void {
      effects.push({ kind, value: ptr });
      // Such an access is a barrier: no other may move across it.
      if (volatile_ || (ordering !== "not_atomic" && ordering !== "unordered")) {
        effects.push({ kind: "write" }, { kind: "read" });
      }
    },
  };
}

function maskedAccess<Op extends Access>(
  kind: Direction,
  addressOf: (op: Op) => Value,
  dataOf: (op: Op) => Value,
): { verify(op: Op): void; getEffects(op: Op, effects: MemoryEffect[]): void } {
  return {
    verify: (op) => checkAccess(op, kind, addressOf(op), dataOf(op)),
    getEffects: (op, effects) => void effects.push({ kind, value: addressOf(op) }),
  };
}

const pointerOf = (op: { readonly ptr: Value }): Value => op.ptr;
const pointersOf = (op: { readonly ptrs: Value }): Value => op.ptrs;

export const accessHooks: Pick<
  PtrHooks,
  "LoadOp" | "StoreOp" | "MaskedLoadOp" | "MaskedStoreOp" | "GatherOp" | "ScatterOp"
> = {
  LoadOp: scalarAccess("read"),
  StoreOp: scalarAccess("write"),
  MaskedLoadOp: maskedAccess<MaskedLoadOp>("read", pointerOf, (op) => op.result),
  MaskedStoreOp: maskedAccess<MaskedStoreOp>("write", pointerOf, (op) => op.value),
  GatherOp: maskedAccess<GatherOp>("read", pointersOf, (op) => op.result),
  ScatterOp: maskedAccess<ScatterOp>("write", pointersOf, (op) => op.value),
};
