import { type Attribute, BaseMemRefType, type ConversionRewriter, DiagnosticError, Type, UnitAttr } from "ods-ts";
import type { FuncOp } from "ods-ts/dialects/func";
import { LinkageAttr, LLVMFuncOp, LoadOp, MemoryEffectsAttr } from "ods-ts/dialects/llvm";
import { isPointer, refuseType, withAttributes } from "ods-ts/to-llvm";
import { addCInterface } from "./c-interface.js";
import {
  type CallingConvention,
  functionTypeOf,
  hasAttribute,
  pointeeOf,
  type Signature,
  VARIADIC,
} from "./convention.js";

const [LINKAGE, READS_NOTHING, C_INTERFACE] = ["llvm.linkage", "llvm.readnone", "llvm.emit_c_interface"];
/** These become properties of the `llvm.func`, so they are not copied to it. */
const TRANSLATED_ATTRIBUTES: readonly string[] = [LINKAGE, READS_NOTHING, VARIADIC];

const noMemoryEffects = (): MemoryEffectsAttr =>
  MemoryEffectsAttr.get({
    other: "none",
    argMem: "none",
    inaccessibleMem: "none",
    errnoMem: "none",
    targetMem0: "none",
    targetMem1: "none",
  });

function checkBareArguments(op: FuncOp, { types }: CallingConvention): void {
  op.function_type.inputs.forEach((type, at) => {
    if (!(type instanceof BaseMemRefType) || !types.convert(type) || types.barePointerType(type)) return;
    throw DiagnosticError.at(
      op.body.first?.arguments[at].location ?? op.operation.location,
      `argument #${at} of '${op.sym_name}' cannot be a bare pointer: '${type}' needs static sizes, strides and offset`,
    );
  });
}

function attributeProblem(op: FuncOp, hasCInterface: boolean): string | undefined {
  const [linkage, readsNothing] = [LINKAGE, READS_NOTHING].map((name) => op.operation.attribute(name));
  if (linkage && !(linkage instanceof LinkageAttr)) return `'${LINKAGE}' must be a #llvm.linkage, but is ${linkage}`;
  if (readsNothing && !(readsNothing instanceof UnitAttr)) return `'${READS_NOTHING}' takes no value`;
  return hasCInterface && hasAttribute(op, VARIADIC) ? "a variadic function cannot have a C interface" : undefined;
}

/** An argument that is now passed by its address is loaded on entry. */
function convertEntry(
  op: FuncOp,
  lowered: LLVMFuncOp,
  { inputs }: Signature,
  { types }: CallingConvention,
  rewriter: ConversionRewriter,
): void {
  const { entry } = lowered.body;
  const originals = entry.arguments;
  rewriter.convertArguments(entry, ({ index }) => inputs[index]);
  if (!op.arg_attrs) return;
  rewriter.setInsertionPointToStart(entry);
  let end = 0;
  inputs.forEach(({ length }, at) => {
    const [first] = entry.arguments.slice(end, (end += length));
    const pointee = length === 1 && pointeeOf(op.arg_attrs?.[at]);
    const res = pointee && types.convert(pointee);
    const { type } = originals[at];
    if (!res || type instanceof BaseMemRefType || types.convert(type) === inputs[at][0]) return;
    const addr = first.as(isPointer);
    rewriter.replaceAllUsesWith(originals[at], LoadOp.create(rewriter, { addr, res }).res);
  });
}

export function lowerFunction(op: FuncOp, convention: CallingConvention, rewriter: ConversionRewriter): boolean {
  if (convention.usesBarePointers) checkBareArguments(op, convention);
  const { inputs, results } = op.function_type;
  const signature = convention.signature(inputs, results, op.arg_attrs);
  if (signature instanceof Type) return refuseType(rewriter, signature);
  const hasCInterface = !convention.usesBarePointers && hasAttribute(op, C_INTERFACE);
  const problem = attributeProblem(op, hasCInterface);
  if (problem) return rewriter.refuse(problem);

  const kept: (readonly [string, Attribute])[] = [...op.operation.discardableAttributes].filter(
    ([name]) => !TRANSLATED_ATTRIBUTES.includes(name),
  );
  const linkage = op.operation.attribute(LINKAGE);
  const lowered = LLVMFuncOp.create(rewriter, {
    sym_name: op.sym_name,
    sym_visibility: op.sym_visibility === "public" ? undefined : op.sym_visibility,
    function_type: functionTypeOf(signature, hasAttribute(op, VARIADIC)),
    linkage: linkage instanceof LinkageAttr ? linkage.linkage : undefined,
    memory_effects: hasAttribute(op, READS_NOTHING) ? noMemoryEffects() : undefined,
    arg_attrs: convention.argumentAttributes(op.arg_attrs, signature.inputs),
    res_attrs: results.length === 1 && signature.result ? op.res_attrs : undefined,
    body: op.body,
  });
  withAttributes(lowered, kept);
  if (!lowered.body.isEmpty) rewriter.scoped(() => convertEntry(op, lowered, signature, convention, rewriter));
  if (hasCInterface) addCInterface(rewriter, { original: op, lowered, signature, convention, attributes: kept });
  rewriter.eraseOp(op);
  return true;
}
