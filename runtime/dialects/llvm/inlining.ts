// What cannot be inlined without further changes to the code is refused.
import {
  ArrayAttr,
  type Attribute,
  DictionaryAttr,
  type InlinerMethods,
  type Operation,
  StringAttr,
  SymbolRefAttr,
} from "ods-ts";
import { FunctionOpInterface } from "ods-ts/interfaces";
import {
  BrOp,
  CallIntrinsicOp,
  CallOp,
  LLVMFuncOp,
  ReturnOp,
  UnreachableOp,
} from "../../../generated/dialects/llvm.js";
import { isCompatibleType } from "./compatibility.js";
import { COPIED_BY_CALL } from "./call-flow.js";

/** These forbid inlining, or give the function's own frame a meaning. They may also be given by `passthrough`. */
const NEEDS_OWN_FRAME: readonly string[] = [
  ...["no_inline", "noinline", "optimize_none", "optnone", "naked", "noduplicate", "returns_twice"],
  ...["presplitcoroutine", "personality", "garbageCollector", "instrument_function_entry", "instrument_function_exit"],
  ...["arm_locally_streaming", "arm_new_za"],
];

/** These hold for all the code of a function, so caller and callee must agree on them. */
const MUST_AGREE: readonly string[] = [
  ...["target_cpu", "target_features", "target-cpu", "target-features", "vscale_range", "null_pointer_is_valid"],
  ...["strictfp", "denormal_fp_math", "denormal_fp_math_f32", "fp_contract", "reciprocal_estimates"],
  ...["no_infs_fp_math", "no_nans_fp_math", "no_signed_zeros_fp_math", "ssp", "sspstrong", "sspreq"],
  ...["arm_streaming", "arm_streaming_compatible", "arm_in_za", "arm_out_za", "arm_inout_za", "arm_preserves_za"],
];

const TIED_TO_FUNCTION =
  /^llvm\.(blocktag|indirectbr|landingpad|resume|intr\.(vastart|coro\..*|eh\..*|experimental\.noalias\..*))$/;
const INTRINSIC_TIED_TO_FRAME =
  /^llvm\.((addressof)?returnaddress|frameaddress|sponentry|localescape|va_start|coro|eh|experimental\.(deoptimize|guard))\b/;

function elementsOf(op: Operation, name: string): readonly Attribute[] {
  const list = op.attribute(name);
  return list instanceof ArrayAttr ? list.elements : [];
}

/** A function attribute, whether it is declared or passed through. */
function settingOf(op: Operation, name: string): Attribute | undefined {
  const key = StringAttr.get(name);
  const isEntry = (entry: Attribute): boolean => (entry instanceof ArrayAttr ? entry.elements[0] : entry) === key;
  return op.attribute(name) ?? elementsOf(op, "passthrough").find(isEntry);
}

const placesArgument = (op: Operation): boolean =>
  elementsOf(op, "arg_attrs").some(
    (each) => each instanceof DictionaryAttr && COPIED_BY_CALL.some((key) => each.get(key)),
  );

export const inlinerMethods: InlinerMethods = {
  isLegalToInlineCall(operation, target) {
    const [call, callee] = [operation.tryAs(CallOp), target.tryAs(LLVMFuncOp)];
    const caller = operation.findParent(FunctionOpInterface)?.operation;
    if (!call || !callee || !caller || caller.attribute("optimize_none")) return false;
    if (call.no_inline || call.TailCallKind === "musttail" || call.op_bundle_operands.length > 0) return false;
    // The linker may put another body in the place of a weak one.
    if (callee.function_type.varArg || callee.linkage === "weak" || callee.linkage === "linkonce") return false;
    if (placesArgument(operation) || placesArgument(target)) return false;
    return (
      !NEEDS_OWN_FRAME.some((name) => settingOf(target, name)) &&
      MUST_AGREE.every((name) => settingOf(target, name) === settingOf(caller, name))
    );
  },
  isLegalToInlineOp(op, symbols) {
    // Alias scopes hold within one call, so two copies must not share them.
    if (TIED_TO_FUNCTION.test(op.name) || elementsOf(op, "noalias_scopes").length > 0) return false;
    if (op.attribute("inalloca") || INTRINSIC_TIED_TO_FRAME.test(op.tryAs(CallIntrinsicOp)?.intrin ?? "")) return false;
    const call = op.tryAs(CallOp);
    if (!call) return true;
    // A tail call promises not to touch the stack of its function, which would then hold the caller's variables.
    if (call.TailCallKind === "tail" || call.TailCallKind === "musttail") return false;
    const reference = op.attribute("callee");
    const callee = reference instanceof SymbolRefAttr ? symbols.lookup(op, reference) : undefined;
    return !callee || !settingOf(callee, "returns_twice");
  },
  returnedValues: (terminator) => (terminator.is(ReturnOp) ? terminator.operands : undefined),
  neverReturns: (terminator) => terminator.is(UnreachableOp),
  buildBranch: (builder, dest, destOperands) => void BrOp.create(builder, { dest, destOperands }),
  canBranchWith: (type) => isCompatibleType(type),
  acceptsManyBlocks: (region) => region.parentOp?.is(LLVMFuncOp) ?? false,
};
