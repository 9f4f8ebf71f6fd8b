// The calls and functions through which data-flow analysis must not follow values.
import type { Operation } from "ods-ts";
import { CallOp, type Linkage, LLVMFuncOp } from "../../../generated/dialects/llvm.js";

/** The linker may pick another definition, which need not do the same. */
const REPLACEABLE: readonly Linkage[] = ["weak", "linkonce", "extern_weak", "common"];

/** For an argument with one of these, the function receives the address of a copy, not the pointer that the call passes. */
export const COPIED_BY_CALL: readonly string[] = ["llvm.byval", "llvm.inalloca", "llvm.preallocated"];

export function isOpaqueToDataFlow(op: Operation): boolean {
  const func = op.tryAs(LLVMFuncOp);
  // The result of a `musttail` call has to be returned as it is, and not as a constant.
  if (!func) return op.tryAs(CallOp)?.TailCallKind === "musttail";
  const copies = func.arg_attrs?.some((attributes) => COPIED_BY_CALL.some((name) => attributes.get(name))) ?? false;
  return copies || REPLACEABLE.includes(func.linkage);
}
