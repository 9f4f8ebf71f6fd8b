// The ops that `--lower-to-loops` leaves of the vector dialect.
import { FloatType, FunctionType, IndexType, IntegerType, MemRefType, type Type, type Value, VectorType } from "ods-ts";
import { greatestCommonDivisor, stringToBytes } from "ods-ts/authoring";
import * as vector from "ods-ts/dialects/vector";
import { constant, knownValue, type Operand } from "../binary/operands.js";
import { type Address, addressAt, addressOf, pointerTo } from "../codegen/addresses.js";
import { hostFunction, leaveSite } from "../codegen/boundary.js";
import { addressIn, checkIndex, descriptorOf, partsOf, wholeBuffer } from "../codegen/descriptors.js";
import { type FunctionEmitter, rule, type RuleEntry } from "../codegen/function.js";
import { Integers } from "../codegen/integers.js";
import { pickLanes, range } from "../codegen/lanes.js";
import { loadValue, storeValue } from "../codegen/memory.js";
import { lanesOf, type Parts, registerCount, Unsupported, widthOf } from "../codegen/types.js";
import { broadcast, buildVector, elementAddress, elementAt } from "../codegen/vectors.js";
import { MAX_UNROLLED_ELEMENTS } from "../limits.js";
import { bitsOf, fromBits } from "./float-rules.js";

const at = (position: number): Operand => constant("i32", position);
const numberOf = (position: Operand): number => Number(knownValue(position));

/** The row-major position of the first element that a static position picks. */
function firstElement({ shape }: VectorType, position: readonly bigint[]): number {
  if (position.some((entry, dim) => entry < 0n || entry >= shape[dim]))
    throw new Unsupported("its position is not a constant in range");
  return shape.reduce((outer, size, dim) => outer * size + Number(position.at(dim) ?? 0), 0);
}

function compileExtract(fn: FunctionEmitter, { source, static_position, result: { type } }: vector.ExtractOp): Parts {
  const [whole, first] = [fn.get(source), firstElement(source.type, static_position)];
  if (!(type instanceof VectorType)) return elementAt(fn, source.type, whole, at(first));
  const lanes = lanesOf(source.type);
  if (lanes) return pickLanes(fn.code, lanes.bits, whole, range(type.elementCount, first));
  return loadValue(fn, type, elementAddress(fn, source.type, whole, at(first)));
}

function compileInsert(
  fn: FunctionEmitter,
  { operation, valueToStore: piece, dest, static_position }: vector.InsertOp,
): Parts {
  const { type } = dest;
  const [lanes, first] = [lanesOf(type), firstElement(type, static_position)];
  if (!lanes) {
    // Along a chain of inserts, nothing else can see the copy that the one before has made.
    const isOwn = dest.hasOneUse && dest.definingOp?.is(vector.InsertOp) && dest.block === operation.block;
    const result = isOwn ? fn.get(dest) : fn.ownCopy(type, fn.get(dest));
    storeValue(fn, piece.type, elementAddress(fn, type, result, at(first)), fn.get(piece));
    return result;
  }
  const count = piece.type instanceof VectorType ? piece.type.elementCount : 1;
  const inserted = piece.type instanceof VectorType ? fn.get(piece) : broadcast(fn, type.withShape([1]), fn.get(piece));
  const after = (registerCount(lanes) * 128) / lanes.bits;
  const picks = range(lanes.count).map((n) => (n >= first && n < first + count ? after + n - first : n));
  return pickLanes(fn.code, lanes.bits, [...fn.get(dest), ...inserted], picks);
}

function compileShuffle(fn: FunctionEmitter, { v1, v2, mask, vector: { type } }: vector.ShuffleOp): Parts {
  if (v1.type.rank > 1) throw new Unsupported("its vectors have more than one dimension");
  const [lanes, split] = [lanesOf(v1.type), v1.type.elementCount];
  const picks = mask.map(Number);
  if (lanes && lanesOf(v2.type) && lanesOf(type)) {
    const gap = (registerCount(lanes) * 128) / lanes.bits - split;
    return pickLanes(
      fn.code,
      lanes.bits,
      [...fn.get(v1), ...fn.get(v2)],
      picks.map((pick) => (pick < split ? pick : pick + gap)),
    );
  }
  function element(position: Operand): Parts {
    const pick = Math.max(picks[numberOf(position)], 0);
    return pick < split
      ? elementAt(fn, v1.type, fn.get(v1), at(pick))
      : elementAt(fn, v2.type, fn.get(v2), at(pick - split));
  }
  return buildVector(fn, type, element, true);
}

/** A vector as it lies in memory. */
function spilled(fn: FunctionEmitter, value: Value<VectorType>): Address {
  if (!lanesOf(value.type)) return addressAt(fn.code, fn.one(value));
  const address = addressAt(fn.code, fn.reserve(fn.layouts.sizeOf(value.type)));
  storeValue(fn, value.type, address, fn.get(value));
  return address;
}

function compileBitCast(fn: FunctionEmitter, { source, result: { type } }: vector.BitCastOp): Parts {
  const { code, layouts } = fn;
  const [from, to] = [source.type, type].map(({ elementType }) => new Integers(fn, widthOf(elementType)));
  const fillsBytes = ({ elementType }: VectorType): boolean => widthOf(elementType) === 8 * layouts.sizeOf(elementType);
  if (fillsBytes(source.type) && fillsBytes(type))
    return lanesOf(source.type) && lanesOf(type) ? fn.get(source) : loadValue(fn, type, spilled(fn, source));
  // Otherwise each element is put together from pieces that lie within one element on both sides.
  const [stored, size] = [spilled(fn, source), layouts.sizeOf(source.type.elementType)];
  const pieceWidth = Number(greatestCommonDivisor(BigInt(from.width), BigInt(to.width)));
  const counter = new Integers(fn, 32);
  return buildVector(fn, type, (position) => {
    const pieces = range(to.width / pieceWidth, 0, pieceWidth).map((shift) => {
      const bit = code.op("add", code.op("mul", position, to.width), shift);
      const address = addressOf(code, [
        [pointerTo(code, stored), 1],
        [code.op("div_u", bit, from.width), size],
      ]);
      const holder = bitsOf(code, loadValue(fn, source.type.elementType, address));
      const moved = from.op("shr_u", holder, counter.convert([code.op("rem_u", bit, from.width)], "u", from));
      return to.op("shl", from.convert(from.op("and", moved, (1n << BigInt(pieceWidth)) - 1n), "u", to), shift);
    });
    return fromBits(
      code,
      type.elementType,
      pieces.reduce((a, b) => to.op("or", a, b)),
    );
  });
}

/** Gives the address of the row of a vector in a memref that has some indices before its last. */
function rowsIn(
  fn: FunctionEmitter,
  op: vector.LoadOp | vector.StoreOp,
  { shape }: VectorType,
): (row: readonly Operand[]) => Address {
  const { code } = fn;
  const descriptor = descriptorOf(fn, op.base);
  const { elementType, rank } = op.base.type;
  // In a memref of vectors, the vector is one element.
  const extents = elementType instanceof VectorType ? [] : shape.slice(Math.max(shape.length - rank, 0));
  const skipped = rank - extents.length;
  const first = op.indices.map((index) => fn.one(index));
  first.forEach((index, dim) => {
    checkIndex(fn, descriptor, dim, index);
    if (dim >= skipped) checkIndex(fn, descriptor, dim, code.op("add", index, extents[dim - skipped] - 1));
  });
  return (row) => {
    const steps = row.slice(shape.length - extents.length);
    const indices = first.map((index, dim) =>
      dim < skipped ? index : code.op("add", index, steps.at(dim - skipped) ?? 0),
    );
    return addressIn(code, descriptor, indices, fn.layouts.sizeOf(elementType));
  };
}

/** Visits each row with its indices and its row-major number. Those are constants unless the vector is long. */
function eachRow(
  fn: FunctionEmitter,
  type: VectorType,
  visit: (row: readonly Operand[], position: Operand) => void,
): void {
  const { code } = fn;
  function visitFrom(row: readonly Operand[], position: Operand): void {
    if (row.length >= type.rank - 1) return visit(row, position);
    const size = type.shape[row.length];
    const next = (index: Operand): void =>
      visitFrom([...row, index], code.op("add", code.op("mul", position, size), index));
    if (type.elementCount > MAX_UNROLLED_ELEMENTS) code.repeat(constant("i64", size), next);
    else for (const index of range(size)) next(constant("i64", index));
  }
  visitFrom([], constant("i64", 0));
}

const isOneRow = (op: vector.LoadOp | vector.StoreOp, type: VectorType): boolean =>
  type.rank <= 1 || op.base.type.elementType instanceof VectorType;

function compileLoad(fn: FunctionEmitter, op: vector.LoadOp, type: VectorType): Parts {
  const rowAt = rowsIn(fn, op, type);
  if (isOneRow(op, type)) return loadValue(fn, type, rowAt([]));
  const [rowType, lanes] = [type.withShape(type.shape.slice(-1)), lanesOf(type)];
  if (!lanes) {
    const result = [fn.reserve(fn.layouts.sizeOf(type))];
    eachRow(fn, type, (row, n) => {
      const target = elementAddress(fn, type, result, fn.code.op("mul", n, rowType.elementCount));
      fn.code.copyBytes(pointerTo(fn.code, target), pointerTo(fn.code, rowAt(row)), fn.layouts.sizeOf(rowType));
    });
    return result;
  }
  const [registers, picks]: [Operand[], number[]] = [[], []];
  eachRow(fn, type, (row) => {
    picks.push(...range(rowType.elementCount, (registers.length * 128) / lanes.bits));
    registers.push(...loadValue(fn, rowType, rowAt(row)));
  });
  return pickLanes(fn.code, lanes.bits, registers, picks);
}

function compileStore(fn: FunctionEmitter, op: vector.StoreOp): void {
  const { code } = fn;
  const [{ type }, whole] = [op.valueToStore, fn.get(op.valueToStore)];
  const rowAt = rowsIn(fn, op, type);
  if (isOneRow(op, type)) return storeValue(fn, type, rowAt([]), whole);
  const [rowType, lanes] = [type.withShape(type.shape.slice(-1)), lanesOf(type)];
  eachRow(fn, type, (row, n) => {
    const first = code.op("mul", n, rowType.elementCount);
    if (lanes)
      storeValue(
        fn,
        rowType,
        rowAt(row),
        pickLanes(code, lanes.bits, whole, range(rowType.elementCount, numberOf(first))),
      );
    else
      code.copyBytes(
        pointerTo(code, rowAt(row)),
        pointerTo(code, elementAddress(fn, type, whole, first)),
        fn.layouts.sizeOf(rowType),
      );
  });
}

function print(fn: FunctionEmitter, name: string, types: readonly Type[] = [], args: readonly Parts[] = []): void {
  const type = FunctionType.get(types, []);
  leaveSite(fn);
  fn.call(hostFunction(fn.program, name, fn.op, type), type, args);
}

const PUNCTUATION = { newline: "printNewline", comma: "printComma", open: "printOpen", close: "printClose" };

function printNumber(fn: FunctionEmitter, value: Value): void {
  const { type } = value;
  if (type instanceof FloatType) return print(fn, "printF64", [type], [fn.get(value)]);
  if (!(type instanceof IntegerType || type instanceof IndexType)) throw new Unsupported(`'${type}' is not a number`);
  const isUnsigned = type instanceof IndexType || type.signedness === "unsigned" || type.width === 1;
  const [from, to] = [widthOf(type), Math.max(widthOf(type), 64)].map((width) => new Integers(fn, width));
  const wide = IntegerType.get(to.width, isUnsigned ? "unsigned" : "signless");
  print(fn, isUnsigned ? "printU64" : "printI64", [wide], [from.convert(fn.get(value), isUnsigned ? "u" : "s", to)]);
}

function compilePrint(fn: FunctionEmitter, { source, punctuation, stringLiteral }: vector.PrintOp): void {
  if (source) printNumber(fn, source);
  if (stringLiteral === undefined)
    return punctuation === "no_punctuation" ? undefined : print(fn, PUNCTUATION[punctuation]);
  const bytes = stringToBytes(stringLiteral);
  const type = MemRefType.get([bytes.length], IntegerType.get(8, "unsigned"));
  const start = at(fn.program.data.add(bytes));
  print(
    fn,
    "printString",
    [type],
    [partsOf(fn, type, wholeBuffer(fn.code, start, start, [constant("i64", bytes.length)]))],
  );
}

export const vectorRules: readonly RuleEntry[] = [
  rule(vector.BroadcastOp, (fn, { source, vector: { type } }) => {
    if (source.type instanceof VectorType) throw new Unsupported("its source is a vector");
    return [broadcast(fn, type, fn.get(source))];
  }),
  rule(vector.FromElementsOp, (fn, { operation: { operands, results } }) => [
    buildVector(
      fn,
      results[0].as<VectorType>(VectorType).type,
      (position) => fn.get(operands[numberOf(position)]),
      true,
    ),
  ]),
  rule(vector.ToElementsOp, (fn, { source }) =>
    range(source.type.elementCount).map((n) => elementAt(fn, source.type, fn.get(source), at(n))),
  ),
  rule(vector.ShapeCastOp, (fn, { source }) => [fn.get(source)]),
  rule(vector.ExtractOp, (fn, op) => [compileExtract(fn, op)]),
  rule(vector.InsertOp, (fn, op) => [compileInsert(fn, op)]),
  rule(vector.ShuffleOp, (fn, op) => [compileShuffle(fn, op)]),
  rule(vector.BitCastOp, (fn, op) => [compileBitCast(fn, op)]),
  rule(vector.LoadOp, (fn, op) => [compileLoad(fn, op, op.result.type)]),
  rule(vector.StoreOp, compileStore),
  rule(vector.TypeCastOp, (fn, { memref, result }) => [partsOf(fn, result.type, descriptorOf(fn, memref))]),
  rule(vector.PrintOp, compilePrint),
];
