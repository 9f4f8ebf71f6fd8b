// The memref ops that make one descriptor from another, or ask about one.
import { type BaseMemRefType, DYNAMIC, MemRefType, type Value } from "ods-ts";
import { mergeMixedList } from "ods-ts/authoring";
import * as memref from "ods-ts/dialects/memref";
import { constant, knownValue, type Operand } from "../binary/operands.js";
import { pointerTo, toI32 } from "../codegen/addresses.js";
import {
  addressIn,
  checkIndex,
  type Descriptor,
  descriptorOf,
  indexOperand,
  nestedStrides,
  partsOf,
  productOf,
  wholeBuffer,
} from "../codegen/descriptors.js";
import { type FunctionEmitter, rule, type RuleEntry } from "../codegen/function.js";
import { Integers } from "../codegen/integers.js";
import { range } from "../codegen/lanes.js";
import { loadValue } from "../codegen/memory.js";
import { type Parts, stridedLayoutOf, widthOf } from "../codegen/types.js";

type MemRef = Value<BaseMemRefType>;

/** The source's descriptor with some of it changed, as the result. */
function viewOf(
  fn: FunctionEmitter,
  source: Value,
  result: MemRef,
  change: (from: Descriptor) => Partial<Descriptor>,
): Parts[] {
  const from = descriptorOf(fn, source);
  return [partsOf(fn, result.type, { ...from, ...change(from) })];
}

const operandsOf = (fn: FunctionEmitter, entries: readonly memref.MixedIndex[]): Operand[] =>
  entries.map((entry) => indexOperand(fn, entry));
const elementBytes = (fn: FunctionEmitter, { type }: MemRef): number => fn.layouts.sizeOf(type.elementType);

function offsetOf(fn: FunctionEmitter, value: MemRef): Operand {
  const stated = value.type instanceof MemRefType ? stridedLayoutOf(value.type).offset : DYNAMIC;
  if (stated !== DYNAMIC) return constant("i64", stated);
  const { base, start } = descriptorOf(fn, value);
  const [from, to] = [base, start].map((address) => fn.code.op("i64.extend_i32_u", address));
  return fn.code.op("div_s", fn.code.op("sub", to, from), elementBytes(fn, value));
}

function compileCast(fn: FunctionEmitter, { source, dest }: memref.CastOp): Parts[] {
  const { code } = fn;
  const parts = viewOf(fn, source, dest, () => ({}));
  if (!fn.program.facts.checked || !(dest.type instanceof MemRefType)) return parts;
  const { rank, sizes, strides } = descriptorOf(fn, source);
  const layout = stridedLayoutOf(dest.type);
  function expect(what: string, actual: Operand, stated: number): void {
    if (stated !== DYNAMIC)
      fn.failIf(code.op("ne", actual, stated), `is given a memref whose ${what} is {0}, not {1}`, actual, stated);
  }
  expect("rank", code.op("i64.extend_i32_u", rank), dest.type.rank);
  dest.type.shape.forEach((size, dim) => expect(`size ${dim}`, sizes[dim], size));
  // The stride of a dimension with one element or none is never used.
  layout.strides.forEach((stride, dim) =>
    expect(`stride ${dim}`, code.select(code.op("gt_s", sizes[dim], 1), strides[dim], stride), stride),
  );
  expect("offset", offsetOf(fn, source), layout.offset);
  return parts;
}

function compileSubView(fn: FunctionEmitter, op: memref.SubViewOp): Parts[] {
  const { code } = fn;
  const slice = memref.sliceOf(op);
  const [offsets, sizes, steps] = [slice.offsets, slice.sizes, slice.strides].map((entries) => operandsOf(fn, entries));
  const dropped = memref.droppedDimsOf(op);
  const kept = [...sizes.keys()].filter((dim) => !dropped.includes(dim));
  return viewOf(fn, op.source, op.result, (from) => {
    if (fn.program.facts.checked)
      code.if(code.op("ne", productOf(code, sizes), 0), () =>
        offsets.forEach((first, dim) => {
          checkIndex(fn, from, dim, first);
          checkIndex(fn, from, dim, code.op("add", first, code.op("mul", code.op("sub", sizes[dim], 1), steps[dim])));
        }),
      );
    return {
      start: pointerTo(code, addressIn(code, from, offsets, elementBytes(fn, op.source))),
      sizes: kept.map((dim) => sizes[dim]),
      strides: kept.map((dim) => code.op("mul", steps[dim], from.strides[dim])),
    };
  });
}

function compileReinterpretCast(fn: FunctionEmitter, op: memref.ReinterpretCastOp): Parts[] {
  const { code } = fn;
  const { offsets, sizes, strides } = memref.sliceOf(op);
  const skipped = code.op("mul", toI32(code, indexOperand(fn, offsets[0])), elementBytes(fn, op.result));
  return viewOf(fn, op.source, op.result, ({ base }) => ({
    start: code.op("add", base, skipped),
    sizes: operandsOf(fn, sizes),
    strides: operandsOf(fn, strides),
  }));
}

function compileExpandShape(fn: FunctionEmitter, op: memref.ExpandShapeOp): Parts[] {
  const sizes = operandsOf(fn, memref.outputShapeOf(op));
  return viewOf(fn, op.src, op.result, ({ strides }) => ({
    sizes,
    strides: op.reassociation.flatMap((group, n) =>
      nestedStrides(
        fn.code,
        group.map((dim) => sizes[Number(dim)]),
        strides[n],
      ),
    ),
  }));
}

function compileCollapseShape(fn: FunctionEmitter, { src, reassociation, result }: memref.CollapseShapeOp): Parts[] {
  const { code } = fn;
  const groups = reassociation.map((group) => group.map(Number));
  return viewOf(fn, src, result, ({ sizes, strides }) => ({
    sizes: groups.map((group) =>
      productOf(
        code,
        group.map((dim) => sizes[dim]),
      ),
    ),
    // A dimension of size 1 may have any stride at all, so the innermost other one counts.
    strides: groups.map((group) =>
      group.reduce((outer, dim) => code.select(code.op("eq", sizes[dim], 1), outer, strides[dim]), strides[group[0]]),
    ),
  }));
}

function compileReshape(fn: FunctionEmitter, { source, shape, result }: memref.ReshapeOp): Parts[] {
  const { code, layouts } = fn;
  const list = descriptorOf(fn, shape);
  const [length] = list.sizes;
  const room = result.type.hasRank ? result.type.rank : layouts.maxRank;
  fn.failIf(code.op("gt_u", length, room), "makes a rank of {0}, but the limit is {1}", length, room);
  const [given, index] = [new Integers(fn, widthOf(shape.type.elementType)), new Integers(fn, 64)];
  const sizes = range(room).map((dim) => {
    const [position, size] = [constant("i64", dim), code.variableFrom(constant("i64", 1))];
    code.if(code.op("lt_u", position, length), () => {
      const stored = loadValue(fn, shape.type.elementType, addressIn(code, list, [position], elementBytes(fn, shape)));
      code.move([size], given.convert(stored, "s", index));
    });
    return size;
  });
  return viewOf(fn, source, result, () => ({ rank: toI32(code, length), sizes, strides: nestedStrides(code, sizes) }));
}

function compileView(fn: FunctionEmitter, { source, byte_shift, sizes: dynamicSizes, result }: memref.ViewOp): Parts[] {
  const { code } = fn;
  const sizes = operandsOf(fn, mergeMixedList(result.type.shape, dynamicSizes, DYNAMIC));
  return viewOf(fn, source, result, (from) => {
    const end = code.op("add", fn.one(byte_shift), code.op("mul", productOf(code, sizes), elementBytes(fn, result)));
    const isOutside = code.op("or", code.op("gt_u", end, from.sizes[0]), code.op("lt_s", fn.one(byte_shift), 0));
    if (fn.program.facts.checked)
      fn.failIf(isOutside, "is out of bounds: it spans the bytes from {0} to {1}", fn.one(byte_shift), end);
    return wholeBuffer(code, from.allocated, code.op("add", from.start, toI32(code, fn.one(byte_shift))), sizes);
  });
}

function compileDim(fn: FunctionEmitter, { source, index }: memref.DimOp): Parts[] {
  const { code } = fn;
  const { sizes, rank } = descriptorOf(fn, source);
  const [wanted, limit] = [fn.one(index), code.op("i64.extend_i32_u", rank)];
  if (fn.program.facts.checked)
    fn.failIf(code.op("ge_u", wanted, limit), "asks for dimension {0}, but the rank is {1}", wanted, limit);
  const known = knownValue(wanted);
  const direct = known === undefined || known < 0n ? undefined : sizes.at(Number(known));
  return [[direct ?? sizes.reduce((other, size, dim) => code.select(code.op("eq", wanted, dim), size, other))]];
}

function compileMetadata(fn: FunctionEmitter, { source, base_buffer }: memref.ExtractStridedMetadataOp): Parts[] {
  const { sizes, strides } = descriptorOf(fn, source);
  const numbers = [offsetOf(fn, source), ...sizes, ...strides].map((number) => [number]);
  return [...viewOf(fn, source, base_buffer, ({ base }) => ({ start: base })), ...numbers];
}

export const viewRules: readonly RuleEntry[] = [
  rule(memref.CastOp, compileCast),
  rule(memref.SubViewOp, compileSubView),
  rule(memref.ReinterpretCastOp, compileReinterpretCast),
  rule(memref.ExpandShapeOp, compileExpandShape),
  rule(memref.CollapseShapeOp, compileCollapseShape),
  rule(memref.ReshapeOp, compileReshape),
  rule(memref.ViewOp, compileView),
  rule(memref.TransposeOp, (fn, op) => {
    const order = op.permutation.results.map((expr) => (expr.kind === "dim" ? expr.position : 0));
    return viewOf(fn, op.in, op.result, ({ sizes, strides }) => ({
      sizes: order.map((dim) => sizes[dim]),
      strides: order.map((dim) => strides[dim]),
    }));
  }),
  rule(memref.MemorySpaceCastOp, (fn, { source }) => [fn.get(source)]),
  rule(memref.AssumeAlignmentOp, (fn, op) => [fn.get(op.memref)]),
  rule(memref.DistinctObjectsOp, (fn, { operands }) => fn.getAll(operands)),
  rule(memref.DimOp, compileDim),
  rule(memref.RankOp, (fn, op) => [[fn.code.op("i64.extend_i32_u", descriptorOf(fn, op.memref).rank)]]),
  rule(memref.ExtractStridedMetadataOp, compileMetadata),
  rule(memref.ExtractAlignedPointerAsIndexOp, (fn, { source }) => [
    [fn.code.op("i64.extend_i32_u", descriptorOf(fn, source).base)],
  ]),
];
