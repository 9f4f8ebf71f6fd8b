// The canonicalizations of linalg's ops.
import { DYNAMIC, pattern, RankedTensorType, type RewritePattern, type Rewriter, type Value } from "ods-ts";
import {
  constantOfEntry,
  equal,
  mayAllEqual,
  patternsOn,
  range,
  staticList,
  staticPart,
  valuesIn,
  withConstants,
  withoutDims,
} from "ods-ts/authoring";
import { buildCast, ExtractOp } from "ods-ts/dialects/tensor";
import { LinalgOp } from "ods-ts/interfaces";
import {
  BroadcastOp,
  CopyOp,
  FillOp,
  PackOp,
  SoftmaxOp,
  TransposeOp,
  UnPackOp,
} from "../../../generated/dialects/linalg.js";
import { buildBroadcast, buildFill, buildTranspose } from "./builders.js";
import { replaceByTensors, skipTensorCasts } from "./casts.js";
import { packedShapeOf, type RelayoutOp, tilingOf } from "./relayout.js";
import { shapeOf, staticLoopRanges, type Structure, structureOf } from "./structure.js";

function dropEmptyLoops(op: LinalgOp, rewriter: Rewriter): boolean {
  const structure = structureOf(op);
  if (!staticLoopRanges(structure).includes(0)) return false;
  rewriter.replaceOp(op, op.operation.results.length > 0 ? structure.inits : []);
  return true;
}

/** The operand that an init ends up equal to, if the body yields its element unchanged. */
function copiedOperand({ operands, inputs, maps, body, yielded }: Structure, init: number): Value | undefined {
  const [from, to] = [body.arguments.findIndex((element) => element === yielded[init]), inputs.length + init];
  if (from === to) return operands[to];
  if (from < 0 || from >= inputs.length || maps[from] !== maps[to] || !maps[to].isPermutation) return undefined;
  const [source, target] = [operands[from].type, operands[to].type];
  if (!(source instanceof RankedTensorType && target instanceof RankedTensorType)) return operands[from];
  const sizesAgree = mayAllEqual(source.shape, target.shape);
  return sizesAgree && source.encoding === target.encoding ? operands[from] : undefined;
}

function dropCopy(op: LinalgOp, rewriter: Rewriter): boolean {
  const body = op.operation.regions[0].entry;
  if (body.first !== body.last) return false;
  const structure = structureOf(op);
  const { inits, operation } = structure;
  const sources = inits.flatMap((_, init) => copiedOperand(structure, init) ?? []);
  if (sources.length !== inits.length) return false;
  // On tensors, a `linalg.copy` is how a program asks for a buffer of its choice.
  if (operation.results.length > 0 && !operation.is(CopyOp)) {
    return sources.every((source) => source.is(RankedTensorType)) && replaceByTensors(rewriter, op, sources);
  }
  if (!equal(sources, inits)) return false;
  rewriter.replaceOp(op, operation.results.length > 0 ? inits : []);
  return true;
}

/** The scalar that all of a tensor's elements are. */
const filledWith = (value: Value): Value | undefined => value.definingOp?.tryAs(FillOp)?.inputs[0];

/** Whether the body only passes on the element of the one input, as it does unless the generic form gave it another. */
function movesElements(op: TransposeOp | BroadcastOp): boolean {
  const { entry } = op.region;
  return entry.first === entry.last && entry.last?.operand(0) === entry.arguments[0];
}

function rearrangeFill(op: TransposeOp | BroadcastOp, rewriter: Rewriter): boolean {
  const { init } = op;
  const value = filledWith(op.input);
  if (!value || !init.is(RankedTensorType) || !movesElements(op)) return false;
  rewriter.replaceOp(op, buildFill(rewriter, { value, output: init }));
  return true;
}

function extractFromFill(op: ExtractOp, rewriter: Rewriter): boolean {
  const value = filledWith(op.tensor);
  if (value) rewriter.replaceOp(op, value);
  return value !== undefined;
}

function mergeTransposes(op: TransposeOp, rewriter: Rewriter): boolean {
  const { init } = op;
  const first = op.input.definingOp?.tryAs(TransposeOp);
  if (!first || !init.is(RankedTensorType) || !movesElements(first) || !movesElements(op)) return false;
  const permutation = op.permutation.map((dim) => Number(first.permutation[Number(dim)]));
  rewriter.replaceOp(op, buildTranspose(rewriter, { input: first.input, init, permutation }));
  return true;
}

function mergeBroadcasts(op: BroadcastOp, rewriter: Rewriter): boolean {
  const { init } = op;
  const first = op.input.definingOp?.tryAs(BroadcastOp);
  if (!first || !init.is(RankedTensorType) || !movesElements(first) || !movesElements(op)) return false;
  const added = op.dimensions.map(Number);
  const kept = withoutDims(range(shapeOf(init).length), added);
  const dimensions = [...added, ...first.dimensions.map((dim) => kept[Number(dim)])].sort((a, b) => a - b);
  rewriter.replaceOp(op, buildBroadcast(rewriter, { input: first.input, init, dimensions }));
  return true;
}

export const canonicalizationPatterns: readonly RewritePattern[] = [
  ...patternsOn(LinalgOp, dropEmptyLoops, dropCopy, skipTensorCasts),
  ...patternsOn(TransposeOp, rearrangeFill, mergeTransposes),
  ...patternsOn(BroadcastOp, rearrangeFill, mergeBroadcasts),
  pattern(ExtractOp, extractFromFill),
  pattern(SoftmaxOp, skipTensorCasts),
];

function haveOneLayout(first: RelayoutOp, second: RelayoutOp): boolean {
  const [a, b] = [first, second].map((op) => {
    const { outerDims, tiledDims, tiles } = tilingOf(op);
    return [outerDims, tiledDims, tiles.map((tile) => constantOfEntry(tile) ?? tile)];
  });
  return equal(a, b);
}

/** Gives the operand of an op that this one undoes. */
export function foldRelayout(op: RelayoutOp): Value | undefined {
  const isPack = op instanceof PackOp;
  const first = isPack ? op.source.definingOp?.tryAs(UnPackOp) : op.source.definingOp?.tryAs(PackOp);
  if (first?.source.type !== op.result.type || !haveOneLayout(first, op)) return undefined;
  // Padding puts other elements in the place of those that the unpack dropped.
  if (isPack) return op.padding_value ? undefined : first.source;
  // An unpack may stop anywhere in the last tile, so a dynamic size need not be the one that was packed.
  const { plain, tiledDims } = tilingOf(op);
  const keepsSizes = plain === first.source || tiledDims.every((dim) => plain.type.shape[dim] !== DYNAMIC);
  return keepsSizes ? first.source : undefined;
}

function relayFill(op: RelayoutOp, rewriter: Rewriter): boolean {
  const value = filledWith(op.source);
  const padding = op instanceof PackOp ? op.padding_value : undefined;
  if (value?.type !== op.dest.type.elementType || (padding && padding !== value)) return false;
  rewriter.replaceOp(op, buildFill(rewriter, { value, output: op.dest }));
  return true;
}

/** The packed tensor's type must state a static tile's size, so it gets a cast. */
function makeTilesStatic(op: RelayoutOp, rewriter: Rewriter): boolean {
  const { plain, packed, outerDims, tiledDims, tiles: given } = tilingOf(op);
  const tiles = withConstants(given, 1n);
  if (valuesIn(tiles).length === op.inner_tiles.length) return false;
  const shape = [...packed.type.shape.slice(0, outerDims.length), ...tiles.map(staticPart)];
  if (!mayAllEqual(shape, packedShapeOf({ plain, packed, outerDims, tiledDims, tiles }))) return false;
  const tiled = buildCast(rewriter, packed, packed.type.withShape(shape));
  const layout = {
    outer_dims_perm: op.operation.attribute("outer_dims_perm") && op.outer_dims_perm,
    inner_dims_pos: tiledDims,
    inner_tiles: valuesIn(tiles),
    static_inner_tiles: staticList(tiles),
  };
  const { result } =
    op instanceof PackOp
      ? PackOp.create(rewriter, { ...layout, source: plain, dest: tiled, padding_value: op.padding_value })
      : UnPackOp.create(rewriter, { ...layout, source: tiled, dest: plain });
  return replaceByTensors(rewriter, op, [result]);
}

export const canonicalizeRelayout = (op: RelayoutOp, rewriter: Rewriter): boolean =>
  relayFill(op, rewriter) || makeTilesStatic(op, rewriter) || skipTensorCasts(op, rewriter);
