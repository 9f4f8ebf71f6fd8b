// A bare pointer is returned as the allocated one, but the caller takes it for the aligned one too.
import type { Value } from "ods-ts";
import { UnrealizedConversionCastOp } from "ods-ts/dialects/builtin";
import { ExtractValueOp, InsertValueOp, IntToPtrOp } from "ods-ts/dialects/llvm";
import { AllocOp, GetGlobalOp } from "ods-ts/dialects/memref";
import { ALIGNED, ALLOCATED, MAX_TRACED_OPS } from "ods-ts/to-llvm";
import { needsAligning } from "../memref-to-llvm/allocation.js";

function beforeCasts(value: Value): Value {
  const inputs = value.definingOp?.tryAs(UnrealizedConversionCastOp)?.inputs;
  return inputs?.length === 1 ? inputs[0] : value;
}

/** What was last written to a field of a descriptor, through the views that copy it. Undefined if that is not seen. */
function fieldOf(descriptor: Value, field: number): Value | undefined {
  let [value, wanted] = [descriptor, BigInt(field)];
  for (let steps = 0; steps < MAX_TRACED_OPS; steps++) {
    const write = value.definingOp?.tryAs(InsertValueOp);
    const read = write?.position[0] === wanted ? write.value.definingOp?.tryAs(ExtractValueOp) : undefined;
    if (read) [value, wanted] = [read.container, read.position[0]];
    else if (write?.position[0] === wanted) return write.value;
    else value = write?.container ?? beforeCasts(value);
    if (!value.definingOp) break;
  }
  return undefined;
}

/** Whether the two pointers of the memref are known to be able to differ, before or after memref is lowered. */
export function hasDistinctPointers(memref: Value): boolean {
  const alloc = memref.definingOp?.tryAs(AllocOp);
  if (alloc) return needsAligning(alloc);
  if (memref.definingOp?.is(GetGlobalOp)) return true;
  const [allocated, aligned] = [ALLOCATED, ALIGNED].map((field) => fieldOf(memref, field));
  if (!allocated || !aligned || allocated === aligned) return false;
  return [allocated, aligned].some(({ definingOp }) => definingOp?.is(IntToPtrOp));
}
