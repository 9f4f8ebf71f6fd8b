// Reductions, contractions, outer products and scans.
import { DataLayout, elementTypeOrSelf, FloatType, type Type, type Value, VectorType } from "ods-ts";
import type { MixedIndex } from "ods-ts/authoring";
import { addIndices } from "ods-ts/dialects/arith";
import * as vector from "ods-ts/dialects/vector";
import { combine, convert, type FastMath, neutralElement } from "./combining.js";
import { Emitter, isLarge, type Site } from "./emitter.js";
import { MAX_SHUFFLED_ELEMENTS, MAX_UNROLLED_STEPS } from "./limits.js";
import { placesOf } from "./moves.js";
import { flatten, poison, reinterpret, reshape, rowType, select, shuffle, signless, elementCountOf } from "./values.js";

/** An operand, with the loop that runs along each of its dimensions. */
type Indexed = readonly [value: Value, loops: readonly number[]];

/** Loops, each turn of which updates one element of `acc` with one element of each input. */
interface Nest {
  readonly sizes: readonly number[];
  readonly inputs: readonly Indexed[];
  readonly acc: Indexed;
  /** It has one element for each turn. */
  readonly mask?: Value | undefined;
  /** Takes scalars, or vectors for many turns at once. */
  update(acc: Value, inputs: readonly Value[]): Value;
}

const loopsOf = (shape: readonly number[]): number[] => shape.map((_, loop) => loop);

/** How far a step of each of some loops goes in an operand. */
function walkOf([{ type }, own]: Indexed, loops: readonly number[], offset: number = 0): vector.Walk {
  const strides = vector.stridesOf(vector.shapeOf(type));
  return { offset, strides: loops.map((loop) => strides[own.indexOf(loop)] ?? 0) };
}

/** One step for each turn of the loops that are summed over, which updates all of `acc` at once. */
function reduceBySteps(site: Site, { sizes, inputs, acc: [start, kept], update }: Nest): Value {
  const { b } = site;
  const summed = loopsOf(sizes).filter((loop) => !kept.includes(loop));
  const shapeFor = (loops: readonly number[]): number[] => loops.map((loop) => sizes[loop]);
  const isScalar = elementCountOf(start) === 1;
  const slices = inputs.map((input): Value[] => {
    const offsets = placesOf(shapeFor(summed), walkOf(input, summed));
    if (isScalar) {
      const elements = new Emitter(site, 0).read(input[0]);
      return offsets.map((offset) => elements.get(offset));
    }
    const row = flatten(b, input[0]);
    return offsets.map((offset) => shuffle(b, placesOf(shapeFor(kept), walkOf(input, kept, offset)), row));
  });
  const first = isScalar ? reshape(b, start, elementTypeOrSelf(start.type)) : flatten(b, start);
  const last = slices[0].reduce(
    (acc, _, step) =>
      update(
        acc,
        slices.map((each) => each[step]),
      ),
    first,
  );
  return reshape(b, last, start.type);
}

function reduceByLoops(site: Site, { sizes, inputs, acc, update }: Nest): Value {
  const emit = new Emitter(site);
  const loops = loopsOf(sizes);
  const readers = inputs.map(([value]) => emit.read(value));
  const result = emit.change(acc[0]);
  emit.forEach(sizes, (counters) => {
    const elements = inputs.map((input, n) => readers[n].get(emit.along(walkOf(input, loops), counters)));
    const position = emit.along(walkOf(acc, loops), counters);
    result.set(position, update(result.get(position), elements));
  });
  return result.finish();
}

/** Each element of the result meets its inputs in the order of the loops. */
function reduce(site: Site, { sizes, inputs, acc: [acc, kept], mask, update }: Nest): Value[] {
  const { b } = site;
  const operands = inputs.map(([value, loops]): Indexed => [signless(b, value), loops]);
  const nest: Nest = {
    sizes,
    inputs: mask ? [...operands, [mask, loopsOf(sizes)]] : operands,
    acc: [signless(b, acc), kept],
    update: (old, elements) => select(b, mask && elements.at(-1), update(old, elements), old),
  };
  const turns = vector.countOf(sizes);
  const isSmall = turns <= MAX_SHUFFLED_ELEMENTS && turns / elementCountOf(acc) <= MAX_UNROLLED_STEPS;
  return [reinterpret(b, (isSmall ? reduceBySteps : reduceByLoops)(site, nest), elementTypeOrSelf(acc.type))];
}

/** Combines the two halves of a row for as long as it has halves. This changes the order of the elements. */
function halve({ b }: Site, kind: vector.CombiningKind, whole: Value, fastmath: FastMath): Value {
  let row = flatten(b, signless(b, whole));
  for (let size = elementCountOf(row); size % 2 === 0; size /= 2) {
    const [low, high] = [0, size / 2].map((offset) => shuffle(b, placesOf([size / 2], { offset, strides: [1] }), row));
    row = combine(b, kind, low, high, fastmath).as(rowType(size / 2, row.type));
  }
  return row;
}

export function lowerReduction(op: vector.ReductionOp, site: Site, mask: Value | undefined): Value[] {
  const { b } = site;
  const { operation, kind, dest, fastmath } = op;
  const keepsOrder = dest.type instanceof FloatType && !site.reassociate && !fastmath.includes("reassoc");
  const row = keepsOrder || mask || isLarge(op.vector) ? flatten(b, op.vector) : halve(site, kind, op.vector, fastmath);
  const neutral = (): Value => neutralElement(b, kind, dest.type, DataLayout.of(operation).indexBitwidth);
  // The neutral element may be a NaN or an infinity, which some flags rule out.
  const flags = op.acc ? fastmath : fastmath.filter((flag) => flag !== "nnan" && flag !== "ninf");
  return reduce(site, {
    sizes: [elementCountOf(row)],
    inputs: [[row, [0]]],
    acc: [op.acc ?? reinterpret(b, neutral(), dest.type), []],
    mask,
    update: (acc, [element]) => combine(b, kind, acc, element, flags),
  });
}

export function lowerMultiReduction(op: vector.MultiDimReductionOp, site: Site, mask: Value | undefined): Value[] {
  const { kind, source, acc, reduction_dims: summed } = op;
  const loops = loopsOf(source.type.shape);
  return reduce(site, {
    sizes: source.type.shape,
    inputs: [[source, loops]],
    acc: [acc, loops.filter((loop) => !summed.includes(BigInt(loop)))],
    mask,
    update: (old, [element]) => combine(site.b, kind, old, element),
  });
}

export function lowerContraction(op: vector.ContractionOp, site: Site, mask: Value | undefined): Value[] {
  const { b } = site;
  const [left, right, kept] = op.indexing_maps.map(vector.loopsOfMap);
  const [loops, sizes] = [
    [...left, ...right],
    [...op.lhs.type.shape, ...op.rhs.type.shape],
  ];
  return reduce(site, {
    sizes: op.iterator_types.map((_, loop) => sizes[loops.indexOf(loop)]),
    inputs: [
      [op.lhs, left],
      [op.rhs, right],
    ],
    acc: [op.acc, kept],
    mask,
    update(acc, elements) {
      const [lhs, rhs] = elements.slice(0, 2).map((factor) => convert(b, factor, elementTypeOrSelf(acc.type)));
      return combine(b, op.kind, acc, combine(b, "mul", lhs, rhs));
    },
  });
}

const isFloatVector = (type: Type): type is VectorType<FloatType> =>
  type instanceof VectorType && type.elementType instanceof FloatType;

export function lowerOuterProduct(op: vector.OuterProductOp, site: Site, mask: Value | undefined): Value[] {
  const { b } = site;
  const { type } = op.result;
  return reduce(site, {
    sizes: type.shape,
    inputs: [
      [op.lhs, [0]],
      [op.rhs, type.rank > 1 ? [1] : []],
    ],
    acc: [op.acc ?? poison(b, type), loopsOf(type.shape)],
    mask: op.acc && mask,
    update(acc, [lhs, rhs]) {
      if (!op.acc) return combine(b, "mul", lhs, rhs);
      if (op.kind !== "add" || !acc.is(isFloatVector)) return combine(b, op.kind, combine(b, "mul", lhs, rhs), acc);
      return vector.FMAOp.create(b, { lhs: lhs.as(acc.type), rhs: rhs.as(acc.type), acc }).result;
    },
  });
}

export function lowerScan(
  { kind, source, initial_value: initial, reduction_dim, inclusive }: vector.ScanOp,
  site: Site,
): Value[] {
  const { b } = site;
  const emit = new Emitter(site, elementCountOf(source));
  const dim = Number(reduction_dim);
  const [values, starts] = [source, initial].map((each) => signless(b, each));
  const [elements, firsts] = [emit.read(values), emit.read(starts)];
  const totals = emit.write(values.type);
  const { shape } = source.type;
  const strides = vector.stridesOf(shape);
  const lasts = emit.generate(starts.as(VectorType).type, (indices, line) => {
    const start = emit.along({ offset: 0, strides: strides.filter((_, each) => each !== dim) }, indices);
    const at = (step: MixedIndex, more: number): MixedIndex =>
      addIndices(b, start, emit.along({ offset: more * strides[dim], strides: [strides[dim]] }, [step]));
    totals.set(start, inclusive ? elements.get(start) : firsts.get(line));
    emit.forEach([shape[dim] - 1], ([step]) => {
      const [previous, next] = [at(step, 0), at(step, 1)];
      totals.set(next, combine(b, kind, totals.get(previous), elements.get(inclusive ? next : previous)));
    });
    return totals.get(at(shape[dim] - 1, 0));
  });
  return [totals.finish(), lasts].map((result) => reinterpret(b, result, source.type.elementType));
}
