// Turns `pack` and `unpack` into `linalg.generic`.
import {
  affineAdd,
  affineConstant,
  affineDim,
  AffineMap,
  affineMul,
  type Builder,
  type RankedTensorType,
  type Value,
} from "ods-ts";
import { constantOfEntry, type IndexValue, type MixedIndex } from "ods-ts/authoring";
import { addIndices, DivUIOp, indexValue, multiplyIndices, RemUIOp, SubIOp } from "ods-ts/dialects/arith";
import { buildGeneric, buildIndex, type PackOp, type Tiling, tilingOf, type UnPackOp } from "ods-ts/dialects/linalg";
import { buildPad, ExtractOp, sizeOf } from "ods-ts/dialects/tensor";

type Tensor = Value<RankedTensorType>;

function checkedTilingOf(op: PackOp | UnPackOp): Tiling {
  const [from, to] = [op.source, op.dest].map(({ type }) => type.elementType);
  if (from !== to) throw op.operation.error(`cannot move elements of type '${from}' into a tensor of '${to}'`);
  return tilingOf(op);
}

/** The map from the packed tensor's indices to the plain one's. It is affine only if all tiles are constant. */
function plainIndexMap({ plain, packed, outerDims, tiledDims, tiles }: Tiling): AffineMap | undefined {
  const results = plain.type.shape.map((_, dim) => affineDim(outerDims.indexOf(dim)));
  for (const [position, dim] of tiledDims.entries()) {
    const tile = constantOfEntry(tiles[position]);
    if (tile === undefined) return undefined;
    results[dim] = affineAdd(affineMul(results[dim], affineConstant(tile)), affineDim(outerDims.length + position));
  }
  return AffineMap.get(packed.type.rank, 0, results);
}

/** Fills `dest` with elements of `source`, whose indices follow from those of `dest`. */
function gather(
  builder: Builder,
  source: Tensor,
  dest: Tensor,
  indicesFor: (at: IndexValue[]) => MixedIndex[],
): Tensor {
  return buildGeneric(builder, { outputs: [dest] }, () => {
    const at = dest.type.shape.map((_, dim) => buildIndex(builder, dim));
    const indices = indicesFor(at).map((entry) => indexValue(builder, entry));
    return [ExtractOp.create(builder, { tensor: source, indices }).result];
  })[0];
}

const copyBy = (builder: Builder, source: Tensor, dest: Tensor, maps: readonly AffineMap[]): Tensor =>
  buildGeneric(builder, { inputs: [source], outputs: [dest], maps }, (_, element) => [element])[0];

function paddedToTiles(builder: Builder, { plain, packed, outerDims, tiledDims, tiles }: Tiling, value: Value): Tensor {
  const high = plain.type.shape.map((_, dim): MixedIndex => {
    if (!tiledDims.includes(dim)) return 0n;
    const count = sizeOf(builder, packed, outerDims.indexOf(dim));
    const sizes = [multiplyIndices(builder, count, tiles[tiledDims.indexOf(dim)]), sizeOf(builder, plain, dim)];
    const [full, given] = sizes.map(constantOfEntry);
    if (full !== undefined && given !== undefined) return full > given ? full - given : 0n;
    const [lhs, rhs] = sizes.map((size) => indexValue(builder, size));
    return SubIOp.create(builder, { lhs, rhs }).result;
  });
  return high.every((amount) => amount === 0n)
    ? plain
    : buildPad(builder, { source: plain, low: high.map(() => 0), high, value });
}

export function decomposePack(builder: Builder, op: PackOp): Tensor {
  const tiling = checkedTilingOf(op);
  const { plain, packed, outerDims, tiledDims, tiles } = tiling;
  const source = op.padding_value ? paddedToTiles(builder, tiling, op.padding_value) : plain;
  const map = plainIndexMap(tiling);
  if (map) return copyBy(builder, source, packed, [map, AffineMap.identity(packed.type.rank)]);
  return gather(builder, source, packed, (at) =>
    plain.type.shape.map((_, dim) => {
      const [outer, position] = [at[outerDims.indexOf(dim)], tiledDims.indexOf(dim)];
      if (position < 0) return outer;
      return addIndices(builder, multiplyIndices(builder, outer, tiles[position]), at[outerDims.length + position]);
    }),
  );
}

export function decomposeUnPack(builder: Builder, op: UnPackOp): Tensor {
  const tiling = checkedTilingOf(op);
  const { plain, packed, outerDims, tiledDims } = tiling;
  // Where nothing is dropped, going through the tiles saves a division for each element.
  const isWhole =
    [plain, packed].every(({ type }) => type.hasStaticShape) && plain.type.elementCount === packed.type.elementCount;
  const map = isWhole && plainIndexMap(tiling);
  if (map) return copyBy(builder, packed, plain, [AffineMap.identity(packed.type.rank), map]);
  const tiles = tiling.tiles.map((tile) => indexValue(builder, tile));
  return gather(builder, packed, plain, (at) => [
    ...outerDims.map((dim) =>
      tiledDims.includes(dim)
        ? DivUIOp.create(builder, { lhs: at[dim], rhs: tiles[tiledDims.indexOf(dim)] }).result
        : at[dim],
    ),
    ...tiledDims.map((dim, position) => RemUIOp.create(builder, { lhs: at[dim], rhs: tiles[position] }).result),
  ]);
}
