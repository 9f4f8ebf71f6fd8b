// The memref ops that read and write elements. There is one thread, so an atomic op is a load and a store.
import { MemRefType, type Value } from "ods-ts";
import type { AtomicRMWKind } from "ods-ts/dialects/arith";
import { AtomicRMWOp, CopyOp, GenericAtomicRMWOp, LoadOp, PrefetchOp, StoreOp } from "ods-ts/dialects/memref";
import { constant, knownValue, type Operand } from "../binary/operands.js";
import { pointerTo, toI32 } from "../codegen/addresses.js";
import { addressIn, descriptorOf, elementOf, nestedStrides, productOf } from "../codegen/descriptors.js";
import { type FunctionEmitter, rule, type RuleEntry } from "../codegen/function.js";
import { loadRegisters, loadValue, storeRegisters, storeValue } from "../codegen/memory.js";
import type { Parts } from "../codegen/types.js";
import { scalarRules } from "./elementwise.js";

/** Up to here, loads and stores are faster than the engine's call to copy bytes. */
const MAX_INLINE_COPY = 128n;

/** Gives the value from before. */
function update(
  fn: FunctionEmitter,
  op: { memref: Value<MemRefType>; indices: readonly Value[] },
  change: (old: Parts) => Parts,
): Parts[] {
  const { elementType } = op.memref.type;
  const address = elementOf(fn, op.memref, op.indices);
  const old = loadValue(fn, elementType, address);
  storeValue(fn, elementType, address, change(old));
  return [old];
}

/** The op that a kind such as "maxs" or "addf" stands for. */
const opOfKind = (kind: AtomicRMWKind): string => `arith.${kind.replace(/^(m..[su])$/, "$1i")}`;

function compileAtomic(fn: FunctionEmitter, op: AtomicRMWOp): Parts[] {
  const { type } = op.value;
  const at = { fn, code: fn.code, op: op.operation, inputs: [type, type], result: 0, output: type };
  return update(fn, op, (old) =>
    op.kind === "assign" ? fn.get(op.value) : scalarRules[opOfKind(op.kind)](at, old, fn.get(op.value)),
  );
}

function compileCopy(fn: FunctionEmitter, { source, target }: CopyOp): void {
  const { code } = fn;
  const [from, to] = [source, target].map((memref) => descriptorOf(fn, memref));
  const elementBytes = fn.layouts.sizeOf(source.type.elementType);
  const sizes = from.sizes
    .slice(0, to.sizes.length)
    .map((size, dim) => (knownValue(size) === undefined ? to.sizes[dim] : size));
  if (fn.program.facts.checked)
    for (const dim of sizes.keys())
      fn.failIf(
        code.op("ne", from.sizes[dim], to.sizes[dim]),
        `copies {0} elements to {1} in dimension ${dim}`,
        from.sizes[dim],
        to.sizes[dim],
      );

  // The innermost dimensions that the types show to have no gaps, on either side, are copied as one run.
  const dense = nestedStrides(code, sizes).map(knownValue);
  const isDense = (dim: number): boolean =>
    knownValue(sizes[dim]) === 1n ||
    [source, target].every(({ type }, side) => {
      const hasNoLayout = type instanceof MemRefType && !type.layout;
      return hasNoLayout || (dense[dim] !== undefined && knownValue([from, to][side].strides[dim]) === dense[dim]);
    });
  const loops = sizes.findLastIndex((_, dim) => !isDense(dim)) + 1;
  const runBytes = productOf(code, [...sizes.slice(loops), constant("i64", elementBytes)]);

  function copyFrom(indices: readonly Operand[]): void {
    if (indices.length < loops) return code.repeat(sizes[indices.length], (index) => copyFrom([...indices, index]));
    const [read, written] = [from, to].map((side) => addressIn(code, side, indices, elementBytes));
    const known = knownValue(runBytes);
    if (known !== undefined && known <= MAX_INLINE_COPY)
      storeRegisters(code, written, Number(known), loadRegisters(code, read, Number(known)));
    else code.copyBytes(pointerTo(code, written), pointerTo(code, read), toI32(code, runBytes));
  }
  // An empty view may start anywhere, even outside memory.
  code.if(code.op("ne", productOf(code, sizes), 0), () => copyFrom([]));
}

export const accessRules: readonly RuleEntry[] = [
  rule(LoadOp, (fn, { memref, indices, result }) => [loadValue(fn, result.type, elementOf(fn, memref, indices))]),
  rule(StoreOp, (fn, { memref, indices, value }) =>
    storeValue(fn, value.type, elementOf(fn, memref, indices), fn.get(value)),
  ),
  rule(AtomicRMWOp, compileAtomic),
  rule(GenericAtomicRMWOp, (fn, op) => update(fn, op, (old) => fn.emitBody(op.atomic_body.entry, [old])[0])),
  rule(CopyOp, compileCopy),
  rule(PrefetchOp, () => undefined),
];
