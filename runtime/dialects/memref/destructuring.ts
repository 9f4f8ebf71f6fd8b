// How memref ops take part in sroa. The index of an element is the array of its coordinates.
import {
  ArrayAttr,
  attachInterface,
  type Attachment,
  type Attribute,
  constantOf,
  type DestructurableMemorySlot,
  index,
  IntegerAttr,
  type MemorySlot,
  MemRefType,
  type Type,
  type Value,
} from "ods-ts";
import {
  DestructurableAccessorOpInterface,
  DestructurableAllocationOpInterface,
  DestructurableTypeInterface,
} from "ods-ts/interfaces";
import { AllocaOp, LoadOp, StoreOp } from "../../../generated/dialects/memref.js";
import { hasIdentityLayout } from "./layouts.js";

const MAX_SPLIT_ELEMENTS = 16;

const indexAt = (coordinates: readonly (number | bigint)[]): Attribute =>
  ArrayAttr.get(coordinates.map((coordinate) => IntegerAttr.get(index, coordinate)));

/** Another layout may put two elements in one place. One element alone is for mem2reg. */
function elementsOf(type: MemRefType): Map<Attribute, Type> | undefined {
  if (!type.hasStaticShape || !hasIdentityLayout(type)) return undefined;
  const count = type.shape.reduce((product, size) => product * size, 1);
  if (!(count >= 2 && count <= MAX_SPLIT_ELEMENTS)) return undefined;
  let all: number[][] = [[]];
  for (const size of type.shape) all = all.flatMap((outer) => Array.from({ length: size }, (_, at) => [...outer, at]));
  return new Map(all.map((coordinates) => [indexAt(coordinates), type.elementType]));
}

function accessedIndex(indices: readonly Value[]): Attribute | undefined {
  const constants = indices.map((value) => constantOf(value));
  return constants.every((constant) => constant instanceof IntegerAttr)
    ? indexAt(constants.map(({ signedValue }) => signedValue))
    : undefined;
}

const accessorModel = {
  canRewire(op: LoadOp | StoreOp, slot: DestructurableMemorySlot, usedIndices: Set<Attribute>): boolean {
    const element = op.memref === slot.ptr ? accessedIndex(op.indices) : undefined;
    if (!element || !slot.subelementTypes.has(element)) return false;
    usedIndices.add(element);
    return true;
  },
  rewire(op: LoadOp | StoreOp, _slot: MemorySlot, subslots: ReadonlyMap<Attribute, MemorySlot>): "Keep" {
    const element = accessedIndex(op.indices);
    const subslot = element && subslots.get(element);
    if (!subslot) throw op.operation.error("has no slot for its element");
    op.memref = subslot.ptr.as(MemRefType);
    op.indices = [];
    return "Keep";
  },
};

export const destructuringAttachments: readonly Attachment[] = [
  attachInterface(DestructurableTypeInterface, MemRefType, {
    getSubelementIndexMap: elementsOf,
    getTypeAtIndex: (type, element) => elementsOf(type)?.get(element),
  }),
  attachInterface(DestructurableAllocationOpInterface, AllocaOp, {
    getDestructurableSlots({ memref }) {
      const subelementTypes = elementsOf(memref.type);
      return subelementTypes ? [{ ptr: memref, valueType: memref.type, subelementTypes }] : [];
    },
    destructure({ memref, alignment }, _slot, usedIndices, builder) {
      const { elementType, memorySpace } = memref.type;
      const type = MemRefType.get([], elementType, { memorySpace });
      const allocate = (): Value =>
        AllocaOp.create(builder, { memref: type, dynamicSizes: [], symbolOperands: [], alignment }).memref;
      return new Map([...usedIndices].map((element) => [element, { ptr: allocate(), valueType: elementType }]));
    },
    handleDestructuringComplete: ({ operation }) => void operation.erase(),
  }),
  attachInterface(DestructurableAccessorOpInterface, LoadOp, accessorModel),
  attachInterface(DestructurableAccessorOpInterface, StoreOp, accessorModel),
];
