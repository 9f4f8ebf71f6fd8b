// The rules of calls.
import {
  FusedLoc,
  type Location,
  OperandRange,
  StringAttr,
  SymbolRefAttr,
  type SymbolTableCache,
  UnknownLoc,
  type Value,
} from "ods-ts";
import {
  type AssumeOp,
  type CallIntrinsicOp,
  type CallOp,
  DISubprogramAttr,
  IFuncOp,
  type InvokeOp,
  LandingpadOp,
  LLVMFuncOp,
  LLVMFunctionType,
  type LlvmHooks,
  LLVMPointerType,
} from "../../../generated/dialects/llvm.js";
import { argumentsOf, callSyntax, intrinsicCallSyntax, invokeSyntax } from "./call-syntax.js";
import { resultTypesOf } from "./types.js";

function checkBundles({
  operation,
  op_bundle_sizes: sizes,
  op_bundle_tags: tags = [],
}: CallOp | InvokeOp | CallIntrinsicOp | AssumeOp): void {
  if (tags.length !== sizes.length)
    throw operation.error(`has ${sizes.length} operand bundle(s), but ${tags.length} tag(s)`);
  const invalid = tags.find((tag) => !(tag instanceof StringAttr));
  if (invalid) throw operation.error(`needs strings as the tags of its operand bundles, but got ${invalid}`);
}

function checkSignature(op: CallOp | InvokeOp, type: LLVMFunctionType, owner: string): void {
  const { params, varArg } = type;
  const args = argumentsOf(op);
  if (varArg ? args.length < params.length : args.length !== params.length) {
    throw op.operation.error(
      `passes ${args.length} argument(s), but ${owner} takes ${varArg ? "at least " : ""}${params.length}`,
    );
  }
  const wrong = params.findIndex((param, index) => param !== args[index].type);
  if (wrong >= 0)
    throw op.operation.error(`argument #${wrong} is '${args[wrong].type}', but ${owner} takes '${params[wrong]}'`);
  if (op.result?.type !== resultTypesOf(type).at(0)) {
    throw op.operation.error(
      `gives ${op.result ? `'${op.result.type}'` : "no result"}, but ${owner} returns '${type.returnType}'`,
    );
  }
}

function verifyCall(op: CallOp | InvokeOp): void {
  const { operation, var_callee_type: declared } = op;
  checkBundles(op);
  if (op.callee === undefined) {
    const type = op.callee_operands.at(0)?.type;
    if (!type) throw operation.error("needs a 'callee', or an address as its first operand");
    if (!(type instanceof LLVMPointerType)) throw operation.error(`calls through '${type}', which is not a pointer`);
  }
  if (!declared) return;
  if (!declared.varArg) throw operation.error(`has the 'vararg' type '${declared}', which is not variadic`);
  checkSignature(op, declared, "its 'vararg' type");
}

function hasSubprogram(root: Location): boolean {
  const reached = new Set([root]);
  for (const location of reached) {
    if (location instanceof FusedLoc && location.metadata instanceof DISubprogramAttr) return true;
    for (const child of location.children) reached.add(child);
  }
  return false;
}

/** LLVM could not inline the call, which it needs a location for where both functions have debug information. */
function lacksLocation({ operation }: CallOp, callee: LLVMFuncOp): boolean {
  if (!(operation.location instanceof UnknownLoc) || callee.body.isEmpty) return false;
  const caller = operation.findParent(LLVMFuncOp);
  return caller !== undefined && hasSubprogram(caller.operation.location) && hasSubprogram(callee.operation.location);
}

function verifyCallee(op: CallOp, symbols: SymbolTableCache): boolean {
  const { operation, callee } = op;
  if (callee === undefined) return true;
  const target = symbols.lookup(operation, callee);
  const definition = target?.tryAs(LLVMFuncOp);
  const type = definition?.function_type ?? target?.tryAs(IFuncOp)?.i_func_type;
  if (!(type instanceof LLVMFunctionType))
    throw operation.error(`refers to '@${callee}', which is not an llvm function or ifunc`);
  if (type.varArg && !op.var_callee_type)
    throw operation.error(`calls the variadic '@${callee}', so it needs 'vararg(${type})'`);
  if (definition && lacksLocation(op, definition)) {
    throw operation.error("needs a location, since its caller and its callee both have debug information");
  }
  checkSignature(op, type, `'@${callee}'`);
  return true;
}

const calleeOf = ({ callee, callee_operands }: CallOp | InvokeOp): SymbolRefAttr | Value =>
  callee === undefined ? callee_operands[0] : SymbolRefAttr.get(callee);

type Name = "CallOp" | "InvokeOp" | "CallIntrinsicOp" | "AssumeOp" | "InlineAsmOp";

export const callHooks: Pick<LlvmHooks, Name> = {
  CallOp: {
    ...callSyntax,
    verify: verifyCall,
    verifySymbolUses: verifyCallee,
    getCallableForCallee: calleeOf,
    getArgOperands: argumentsOf,
  },
  InvokeOp: {
    ...invokeSyntax,
    verify(op) {
      verifyCall(op);
      if (!op.unwindDest.first?.is(LandingpadOp))
        throw op.operation.error("must unwind to a block that starts with 'llvm.landingpad'");
    },
    getCallableForCallee: calleeOf,
    getArgOperands: argumentsOf,
    getSuccessorOperands: (op, index) => ({
      forwarded: OperandRange.of(op, index === 0 ? "normalDestOperands" : "unwindDestOperands"),
    }),
  },
  CallIntrinsicOp: {
    ...intrinsicCallSyntax,
    verify(op) {
      if (!op.intrin.startsWith("llvm."))
        throw op.operation.error(`needs a name that starts with 'llvm.', but got '${op.intrin}'`);
      checkBundles(op);
    },
  },
  AssumeOp: { verify: checkBundles },
  InlineAsmOp: {
    verify(op) {
      if (op.tail_call_kind === "musttail") throw op.operation.error("cannot be 'musttail'");
    },
    getEffects(op, effects) {
      if (op.has_side_effects) effects.push({ kind: "write" }, { kind: "read" });
    },
  },
};
