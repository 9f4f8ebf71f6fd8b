// Transfers, and the loads and stores that are special cases of them.
import { createOrFold, index, InvalidIRError, MemRefType, type Type, type Value, VectorType } from "ods-ts";
import { type IndexValue, type MixedIndex } from "ods-ts/authoring";
import { addIndices, indexValue } from "ods-ts/dialects/arith";
import * as memref from "ods-ts/dialects/memref";
import * as vector from "ods-ts/dialects/vector";
import { Emitter, isLarge, type Site } from "./emitter.js";
import { rearrange } from "./moves.js";
import { allOf, branch, compare, packedWidthOf, elementCountOf } from "./values.js";

/** Which elements of a memref are those of a vector. */
interface Block {
  readonly base: Value<MemRefType>;
  readonly start: readonly IndexValue[];
  readonly type: VectorType;
  /** It leaves out the last dimensions of the vector if they are those of the memref's elements. */
  readonly dims: vector.TransferDims;
  readonly inBounds: readonly boolean[];
  readonly mask: Value | undefined;
}

/** Whether `vector.load` finds the elements of a row where `memref.load` does. */
function hasPlainRows({ type }: Value<MemRefType>): boolean {
  const isPlain = !(type.elementType instanceof VectorType) && packedWidthOf(type.elementType) === undefined;
  return isPlain && type.stridesAndOffset()?.strides.at(-1) === 1;
}

const sizeOfDim = ({ b }: Site, source: Value<MemRefType>, dim: number): IndexValue =>
  createOrFold(b, memref.DimOp, { source, index: indexValue(b, dim) })[0].as(index);

/** Gives a test of whether the element at some indices of the vector ends within the memref. */
function boundsTest(
  site: Site,
  { base, start, dims, inBounds }: Block,
): (indices: readonly MixedIndex[]) => Value | undefined {
  const { b } = site;
  const limits = dims.flatMap((baseDim, dim) =>
    baseDim === undefined || inBounds[dim] ? [] : [{ dim, from: start[baseDim], size: sizeOfDim(site, base, baseDim) }],
  );
  return (indices) =>
    allOf(
      b,
      limits.map(({ dim, from, size }) => compare(b, "slt", addIndices(b, from, indices[dim]), size)),
    );
}

/** Visits each element of the memref that the vector stands for. `isOn` is undefined if it always takes part. */
function forEachElement(
  site: Site,
  emit: Emitter,
  block: Block,
  visit: (place: Pick<memref.LoadOp, "memref" | "indices">, position: MixedIndex, isOn: Value | undefined) => void,
): void {
  const { b } = site;
  const { base, start, type, dims, mask } = block;
  const { elementType } = base.type;
  const slice = type.rank > dims.length ? type.withShape(type.shape.slice(dims.length)) : type.elementType;
  const isSlice =
    elementType instanceof VectorType && elementType.rank === 0
      ? elementType.elementType === slice
      : elementType === slice;
  if (!isSlice) throw new InvalidIRError(`the elements of '${base.type}' are not those of '${type}'`);
  const [fits, flags, masked] = [boundsTest(site, block), mask && emit.read(mask), vector.maskedDims(dims)];
  emit.forEach(type.shape.slice(0, dims.length), (counters) => {
    const indices = start.map((from, dim) => indexValue(b, addIndices(b, from, counters[dims.indexOf(dim)] ?? 0)));
    const flag = flags?.get(
      emit.positionIn(
        masked.map((dim) => type.shape[dim]),
        masked.map((dim) => counters[dim]),
      ),
    );
    visit({ memref: base, indices }, emit.positionIn(type.shape, counters), allOf(b, [fits(counters), flag]));
  });
}

/** `fallback` has the elements that are not read: one for all, or a vector like the result. */
function readElements(site: Site, block: Block, fallback: Value | undefined, isPadding: boolean): Value {
  const emit = new Emitter(site, block.type.elementCount);
  const others = fallback && !isPadding ? emit.read(fallback) : undefined;
  const result = emit.write(block.type);
  forEachElement(site, emit, block, (place, position, isOn) => {
    const type: Type = block.base.type.elementType;
    const load = (): Value[] => [memref.LoadOp.create(site.b, place).result];
    const other = (): Value[] => (others ? [others.get(position, type)] : fallback ? [fallback] : load());
    result.set(position, branch(site.b, isOn, [type], load, other)[0]);
  });
  return result.finish();
}

function writeElements(site: Site, block: Block, value: Value): void {
  const emit = new Emitter(site, elementCountOf(value));
  const elements = emit.read(value);
  forEachElement(site, emit, block, (place, position, isOn) => {
    const store = (): void =>
      void memref.StoreOp.create(site.b, { ...place, value: elements.get(position, block.base.type.elementType) });
    branch(site.b, isOn, [], store);
  });
}

/** The dimensions of the vector in the order of the memref's, if one load or store reaches just its elements. */
function contiguousDims({ base, type, dims, mask }: Block): number[] | undefined {
  const order = vector.maskedDims(dims);
  const areLast = order.every((dim, n) => dims[dim] === base.type.rank - order.length + n);
  const isWhole = !mask && !isLarge({ type }) && base.type.elementType === type.elementType;
  return isWhole && order.length > 0 && areLast && hasPlainRows(base) ? order : undefined;
}

const fitsWhole = (site: Site, block: Block): Value | undefined =>
  boundsTest(site, block)(block.type.shape.map((size) => size - 1));

const inOrder = (type: VectorType, order: readonly number[]): VectorType =>
  type.withShape(order.map((dim) => type.shape[dim]));

function blockOf(op: vector.TransferOp, base: Value<MemRefType>, mask: Value | undefined): Block {
  const [{ type }, dims] = [vector.transferredVector(op), vector.dimsOfMap(op.permutation_map)];
  return { base, start: op.indices, type, dims, inBounds: vector.knownInBounds(op), mask: op.mask ?? mask };
}

export function lowerTransferRead(op: vector.TransferReadOp, site: Site, mask: Value | undefined): Value[] | undefined {
  const { base } = op;
  if (!base.is<MemRefType>(MemRefType)) return undefined;
  const block = blockOf(op, base, mask);
  const { type, start: indices } = block;
  const passthru = vector.maskAround(op)?.passthru;
  const slowly = (): Value[] => [readElements(site, block, passthru ?? op.padding, !passthru)];
  const order = contiguousDims(block);
  if (!order) return slowly();
  const atOnce = (): Value[] => {
    const { result } = vector.LoadOp.create(site.b, { base, indices, result: inOrder(type, order) });
    const strides = vector.stridesOf(result.type.shape);
    return [
      rearrange(
        site,
        result,
        type.shape.map((_, dim) => strides[order.indexOf(dim)] ?? 0),
        type,
      ),
    ];
  };
  return [...branch(site.b, fitsWhole(site, block), [type], atOnce, slowly)];
}

export function lowerTransferWrite(
  op: vector.TransferWriteOp,
  site: Site,
  mask: Value | undefined,
): Value[] | undefined {
  const { base, valueToStore: value } = op;
  if (!base.is<MemRefType>(MemRefType)) return undefined;
  const block = blockOf(op, base, mask);
  const slowly = (): void => writeElements(site, block, value);
  const order = contiguousDims(block);
  const atOnce = (dims: readonly number[]): void => {
    const strides = vector.stridesOf(value.type.shape);
    const type = inOrder(value.type, dims);
    const valueToStore = rearrange(
      site,
      value,
      dims.map((dim) => strides[dim]),
      type,
    ).as(type);
    vector.StoreOp.create(site.b, { base, indices: block.start, valueToStore });
  };
  if (order) branch(site.b, fitsWhole(site, block), [], () => atOnce(order), slowly);
  else slowly();
  return [];
}

type Access = vector.LoadOp | vector.StoreOp | vector.MaskedLoadOp | vector.MaskedStoreOp;

function plainBlock({ base, indices }: Access, type: VectorType, mask?: Value): Block {
  const { rank, elementType } = base.type;
  const count = elementType instanceof VectorType ? 0 : type.rank;
  if (count > rank) throw new InvalidIRError(`'${type}' has more dimensions than '${base.type}'`);
  const dims = Array.from({ length: count }, (_, n) => rank - count + n);
  return { base, start: indices, type, dims, inBounds: dims.map(() => true), mask };
}

const isCoreAccess = ({ base }: Access, type: VectorType, { keepsLargeOps }: Site): boolean =>
  type.rank > 0 && hasPlainRows(base) && (keepsLargeOps || !isLarge({ type }));

export function lowerLoad(op: vector.LoadOp, site: Site): Value[] | undefined {
  const { base, indices, result } = op;
  if (base.type.elementType === result.type) return [memref.LoadOp.create(site.b, { memref: base, indices }).result];
  return isCoreAccess(op, result.type, site)
    ? undefined
    : [readElements(site, plainBlock(op, result.type), undefined, false)];
}

export function lowerStore(op: vector.StoreOp, site: Site): Value[] | undefined {
  const { base, indices, valueToStore: value } = op;
  if (isCoreAccess(op, value.type, site)) return undefined;
  if (base.type.elementType === value.type) memref.StoreOp.create(site.b, { memref: base, indices, value });
  else writeElements(site, plainBlock(op, value.type), value);
  return [];
}

export const lowerMaskedLoad = (op: vector.MaskedLoadOp, site: Site): Value[] => [
  readElements(site, plainBlock(op, op.result.type, op.mask), op.pass_thru, false),
];

export function lowerMaskedStore(op: vector.MaskedStoreOp, site: Site): Value[] {
  writeElements(site, plainBlock(op, op.valueToStore.type, op.mask), op.valueToStore);
  return [];
}
