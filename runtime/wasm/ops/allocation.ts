// The memref ops that make and end buffers: on the heap, on the stack and as globals.
import { BaseMemRefType, DYNAMIC, type MemRefType, StridedLayoutAttr, UnitAttr, type Value } from "ods-ts";
import { type IndexValue, mergeMixedList } from "ods-ts/authoring";
import {
  AllocaOp,
  AllocaScopeOp,
  AllocOp,
  DeallocOp,
  GetGlobalOp,
  GlobalOp,
  ReallocOp,
  StoreOp,
} from "ods-ts/dialects/memref";
import { constant, knownValue, type Operand } from "../binary/operands.js";
import { toI32 } from "../codegen/addresses.js";
import { bytesOfElements } from "../codegen/data.js";
import {
  type Descriptor,
  descriptorOf,
  indexOperand,
  partsOf,
  productOf,
  wholeBuffer,
} from "../codegen/descriptors.js";
import { blaming, type FunctionEmitter, rule, type RuleEntry } from "../codegen/function.js";
import { type Parts, stridedLayoutOf, Unsupported } from "../codegen/types.js";
import { ALIGNMENT, MEMORY_BYTES } from "../host/manifest.js";

/** A larger `alloca` takes its bytes only when it runs. */
const MAX_FRAME_SLOT = 2 ** 12;

/** Is given a count of bytes, as a number or as an `f64`, which cannot overflow. */
type Allocator = (bytes: number | Operand) => Operand;

const fromHeap =
  ({ code, program, op }: FunctionEmitter): Allocator =>
  (bytes) =>
    code.call(
      program.module.import("allocate", { inputs: ["i32", "f64"], outputs: ["i32"] }),
      program.siteOf(op),
      bytes,
    )[0];

function free({ code, program, op }: FunctionEmitter, address: Operand): void {
  code.call(program.module.import("free", { inputs: ["i32", "i32"], outputs: [] }), program.siteOf(op), address);
}

/** Whether a memref, or a view of it, could be reached after its block has run. */
function mayEscape(fn: FunctionEmitter, memref: Value): boolean {
  const aliases = new Set([memref]);
  for (const alias of aliases)
    for (const { owner, index } of alias.uses) {
      const isStored = owner.is(StoreOp) ? index === 0 : owner.dialectName === "func" && fn.program.facts.nestsMemRefs;
      if (isStored || owner.hasTrait("IsTerminator") || (owner.regions.length > 0 && owner.dialectName === "scf"))
        return true;
      for (const result of owner.results) if (result.type instanceof BaseMemRefType) aliases.add(result);
    }
  return false;
}

const fromStack =
  (fn: FunctionEmitter, memref: Value): Allocator =>
  (bytes) => {
    const { code, allocas } = fn;
    const escapes = mayEscape(fn, memref);
    if (typeof bytes === "number" && bytes <= MAX_FRAME_SLOT && !escapes) return fn.reserve(bytes);
    allocas.moving++;
    if (escapes) allocas.escaping++;
    const size =
      typeof bytes === "number"
        ? constant("i32", Math.min(bytes, MEMORY_BYTES))
        : code.op("i32.trunc_sat_f64_u", code.op("min", bytes, MEMORY_BYTES));
    return fn.push(code.op("and", code.op("add", size, ALIGNMENT), -ALIGNMENT));
  };

/** The offset and the strides, if they are not those of row-major order. */
function statedLayout(fn: FunctionEmitter, type: MemRefType, symbols: readonly IndexValue[]): Operand[] | undefined {
  if (!type.layout) return undefined;
  const { offset, strides } = stridedLayoutOf(type);
  const entries = [offset, ...strides];
  if (entries.includes(DYNAMIC) && !(type.layout instanceof StridedLayoutAttr))
    throw new Unsupported(`the layout of '${type}' has symbols, but is not written as strides`);
  return mergeMixedList(entries, symbols, DYNAMIC).map((entry) => indexOperand(fn, entry));
}

function allocate(
  fn: FunctionEmitter,
  type: MemRefType,
  sizes: readonly Operand[],
  layout: readonly Operand[] | undefined,
  wanted: bigint | undefined,
  allocator: Allocator,
): Descriptor {
  const { code } = fn;
  const elementBytes = fn.layouts.sizeOf(type.elementType);
  const alignment = Math.max(Number(wanted ?? 0), ALIGNMENT);
  for (const size of sizes) fn.failIf(code.op("lt_s", size, 0), "is given the size {0}", size);
  // With a layout, the elements reach so far below and above the base.
  const reach = (test: string): Operand =>
    sizes.reduce(
      (sum, size, dim) => {
        const last = code.op("mul", code.op("sub", size, 1), layout?.[dim + 1] ?? 0);
        return code.op("add", sum, code.select(code.op(test, last, 0), last, 0));
      },
      layout ? code.select(code.op(test, layout[0], 0), layout[0], 0) : constant("i64", 0),
    );
  const below = reach("lt_s");
  const factors = layout ? [code.op("add", code.op("sub", reach("ge_s"), below), 1)] : sizes;
  const known = factors.flatMap((factor) => knownValue(factor) ?? []);
  const bytes = known.reduce((product, factor) => product * Math.abs(Number(factor)), elementBytes);
  const unknown = factors.filter((factor) => knownValue(factor) === undefined);
  const total = unknown.reduce<Operand>(
    (product, factor) => code.op("mul", product, code.op("f64.convert_i64_u", factor)),
    constant("f64", bytes),
  );
  const padding = layout ? alignment : alignment - ALIGNMENT;
  const allocated = allocator(unknown.length === 0 ? bytes + padding : code.op("add", total, padding));
  const scaled = (count: Operand): Operand => code.op("mul", toI32(code, count), elementBytes);
  const least = code.op("sub", allocated, scaled(below));
  const base = padding === 0 ? least : code.op("and", code.op("add", least, alignment - 1), -alignment);
  const whole = wholeBuffer(code, allocated, base, sizes);
  return layout ? { ...whole, start: code.op("add", base, scaled(layout[0])), strides: layout.slice(1) } : whole;
}

function compileAllocation(fn: FunctionEmitter, op: AllocOp | AllocaOp, allocator: Allocator): Parts[] {
  const { type } = op.memref;
  const sizes = mergeMixedList(type.shape, op.dynamicSizes, DYNAMIC).map((size) => indexOperand(fn, size));
  return [
    partsOf(fn, type, allocate(fn, type, sizes, statedLayout(fn, type, op.symbolOperands), op.alignment, allocator)),
  ];
}

function compileRealloc(
  fn: FunctionEmitter,
  { source, dynamicResultSize, alignment, result: { type } }: ReallocOp,
): Parts[] {
  const { code } = fn;
  const old = descriptorOf(fn, source);
  const size = indexOperand(fn, dynamicResultSize ?? type.shape[0]);
  const moved = allocate(fn, type, [size], undefined, alignment, fromHeap(fn));
  const kept = code.select(code.op("lt_s", size, old.sizes[0]), size, old.sizes[0]);
  code.copyBytes(
    moved.start,
    old.start,
    toI32(code, productOf(code, [kept, constant("i64", fn.layouts.sizeOf(type.elementType))])),
  );
  free(fn, old.allocated);
  return [partsOf(fn, type, moved)];
}

function placeGlobal({ program, layouts }: FunctionEmitter, { type, initial_value, alignment }: GlobalOp): number {
  if (!initial_value) throw new Unsupported("it is only declared, and nothing can define it");
  if (type.layout) throw new Unsupported("a global must have the identity layout");
  const content = initial_value instanceof UnitAttr ? new Uint8Array() : bytesOfElements(initial_value);
  return program.data.add(
    content,
    type.elementCount * layouts.sizeOf(type.elementType),
    Number(alignment ?? ALIGNMENT),
  );
}

function compileGetGlobal(fn: FunctionEmitter, { operation, name, result: { type } }: GetGlobalOp): Parts[] {
  const { addresses, symbols } = fn.program;
  const global = symbols.lookup(operation, name)?.tryAs(GlobalOp);
  if (!global) throw new Unsupported(`'@${name}' is not a global`);
  const address = addresses.get(global.operation) ?? blaming(global.operation, () => placeGlobal(fn, global));
  addresses.set(global.operation, address);
  const base = constant("i32", address);
  return [
    partsOf(
      fn,
      type,
      wholeBuffer(
        fn.code,
        base,
        base,
        type.shape.map((size) => constant("i64", size)),
      ),
    ),
  ];
}

export const allocationRules: readonly RuleEntry[] = [
  rule(AllocOp, (fn, op) => compileAllocation(fn, op, fromHeap(fn))),
  rule(AllocaOp, (fn, op) => compileAllocation(fn, op, fromStack(fn, op.memref))),
  rule(ReallocOp, compileRealloc),
  rule(DeallocOp, (fn, { memref }) => free(fn, descriptorOf(fn, memref).allocated)),
  rule(AllocaScopeOp, (fn, { bodyRegion }) => fn.releasing(() => fn.emitBody(bodyRegion.entry, []), true)),
  rule(GetGlobalOp, compileGetGlobal),
];
