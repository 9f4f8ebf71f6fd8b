// `pack` and `unpack`.
import { DYNAMIC, OperandRange, type RankedTensorType, type Speculatability, type Value } from "ods-ts";
import {
  checkMixedList,
  constantOfEntry,
  DYNAMIC_ENTRY,
  equal,
  formatShape,
  isPermutation,
  mayAllEqual,
  mergeMixedList,
  type MixedIndex,
  range,
  staticPart,
} from "ods-ts/authoring";
import { PackOp, type UnPackOp } from "../../../generated/dialects/linalg.js";

export type RelayoutOp = PackOp | UnPackOp;

/** How the packed operand of a `pack` or an `unpack` is laid out. */
export interface Tiling {
  readonly plain: Value<RankedTensorType>;
  readonly packed: Value<RankedTensorType>;
  /** For each of the packed tensor's first dimensions, the plain one whose tiles it counts. */
  readonly outerDims: readonly number[];
  /** For each of its other dimensions, the plain one that it is a piece of. */
  readonly tiledDims: readonly number[];
  /** The size of each of those pieces. */
  readonly tiles: readonly MixedIndex[];
}

export function tilingOf(op: RelayoutOp): Tiling {
  const [plain, packed] = op instanceof PackOp ? [op.source, op.dest] : [op.dest, op.source];
  return {
    plain,
    packed,
    outerDims: op.outer_dims_perm.length > 0 ? op.outer_dims_perm.map(Number) : range(plain.type.rank),
    tiledDims: op.inner_dims_pos.map(Number),
    tiles: mergeMixedList(op.static_inner_tiles, op.inner_tiles, DYNAMIC_ENTRY),
  };
}

/** The shape that follows from the plain tensor and the static tiles. */
export function packedShapeOf({ plain, outerDims, tiledDims, tiles: mixed }: Tiling): number[] {
  const tiles = mixed.map(staticPart);
  const counts = outerDims.map((dim) => {
    const [size, tile] = [plain.type.shape[dim], tiledDims.includes(dim) ? tiles[tiledDims.indexOf(dim)] : 1];
    return size === DYNAMIC || tile === DYNAMIC ? DYNAMIC : Math.ceil(size / tile);
  });
  return [...counts, ...tiles];
}

function verifyLists(op: RelayoutOp): void {
  const { operation } = op;
  checkMixedList(operation, "tile", op.static_inner_tiles, op.inner_tiles);
  const { plain, outerDims, tiledDims, tiles } = tilingOf(op);
  const { rank } = plain.type;
  if (tiles.some((tile) => (constantOfEntry(tile) ?? 1n) <= 0n)) throw operation.error("needs tiles of positive size");
  if (new Set(tiledDims).size !== tiledDims.length || tiledDims.some((dim) => dim < 0 || dim >= rank)) {
    throw operation.error(`needs 'inner_dims_pos' to list dimensions of '${plain.type}', each at most once`);
  }
  if (!isPermutation(outerDims, rank)) {
    throw operation.error(`needs 'outer_dims_perm' to be a permutation of the dimensions of '${plain.type}'`);
  }
  if (tiles.length !== tiledDims.length) throw operation.error("needs a tile for each entry of 'inner_dims_pos'");
}

/** The first plain dimension that is known not to be a whole number of tiles. */
function unevenDim({ plain, packed, outerDims, tiledDims, tiles }: Tiling): number | undefined {
  return tiledDims.find((dim, position) => {
    const size = plain.type.shape[dim];
    const divisor = Number(constantOfEntry(tiles[position]) ?? packed.type.shape[outerDims.indexOf(dim)]);
    return size !== DYNAMIC && divisor !== DYNAMIC && size > 0 && size % divisor !== 0;
  });
}

function verifyRelayout(op: RelayoutOp): void {
  verifyLists(op);
  const { operation } = op;
  const tiling = tilingOf(op);
  const { plain, packed } = tiling;
  const [{ shape }, wanted] = [packed.type, packedShapeOf(tiling)];
  if (!mayAllEqual(shape, wanted) || !equal(shape.slice(plain.type.rank), wanted.slice(plain.type.rank))) {
    throw operation.error(`needs a packed tensor of the shape ${formatShape(wanted)}, but has '${packed.type}'`);
  }
  if (!(op instanceof PackOp)) return;
  if (op.padding_value && op.padding_value.type !== plain.type.elementType) {
    throw operation.error(`cannot pad '${plain.type}' with a value of type '${op.padding_value.type}'`);
  }
  const uneven = op.padding_value ? undefined : unevenDim(tiling);
  if (uneven !== undefined) {
    throw operation.error(`needs a 'padding_value', since dimension ${uneven} is not a whole number of tiles`);
  }
}

export interface RelayoutHooks {
  verify(op: RelayoutOp): void;
  getDpsInitsMutable(op: RelayoutOp): OperandRange;
  getSpeculatability(op: RelayoutOp): Speculatability;
}

export const relayoutHooks: RelayoutHooks = {
  verify: verifyRelayout,
  getDpsInitsMutable: (op) => OperandRange.of(op, "dest"),
  /** With sizes that are not known, the tiles may not fit. */
  getSpeculatability: ({ source, dest }) =>
    source.type.hasStaticShape && dest.type.hasStaticShape ? "Speculatable" : "NotSpeculatable",
};
