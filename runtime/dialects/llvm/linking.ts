// Linkage and comdats, and the module-level ops that speak to the linker and the loader.
import { type Attribute, type Operation, SymbolRefAttr, type SymbolTableCache } from "ods-ts";
import {
  AliasOp,
  ComdatSelectorOp,
  type IFuncOp,
  type Linkage,
  LLVMFuncOp,
  type LlvmHooks,
  LLVMPointerType,
  ModuleFlagAttr,
  ZeroAttr,
} from "../../../generated/dialects/llvm.js";

interface FunctionTable {
  readonly operation: Operation;
  readonly priorities: readonly number[];
  readonly data: readonly Attribute[];
}

export function checkLinkage(op: Operation, linkage: Linkage, refused: readonly Linkage[]): void {
  if (refused.includes(linkage)) throw op.error(`cannot have '${linkage}' linkage`);
}

export function verifyComdat(
  { operation, comdat }: { operation: Operation; comdat: SymbolRefAttr | undefined },
  symbols: SymbolTableCache,
): boolean {
  if (!comdat || symbols.lookup(operation, comdat)?.is(ComdatSelectorOp)) return true;
  throw operation.error(`has the comdat '${comdat}', which is not an 'llvm.comdat_selector'`);
}

function checkInModule(op: Operation): void {
  const { parentOp } = op;
  if (!parentOp || (parentOp.hasTrait("SymbolTable") && parentOp.hasTrait("IsIsolatedFromAbove"))) return;
  throw op.error(`must be directly inside a module, but is inside '${parentOp.name}'`);
}

function checkTable({ operation, priorities, data }: FunctionTable, functions: readonly string[]): void {
  if (functions.length !== priorities.length || functions.length !== data.length) {
    throw operation.error(
      `needs lists of one length, but got ${functions.length}, ${priorities.length} and ${data.length}`,
    );
  }
  const invalid = data.find(
    (entry) => !(entry instanceof ZeroAttr || (entry instanceof SymbolRefAttr && entry.isFlat)),
  );
  if (invalid) throw operation.error(`takes symbols or #llvm.zero as 'data', but got ${invalid}`);
}

function checkDefined(op: Operation, functions: readonly string[], symbols: SymbolTableCache): boolean {
  for (const name of functions) {
    const target = symbols.lookup(op, name)?.tryAs(LLVMFuncOp);
    if (!target || target.body.isEmpty) throw op.error(`refers to '@${name}', which is not an 'llvm.func' with a body`);
  }
  return true;
}

function verifyResolver({ operation, resolver, resolver_type }: IFuncOp, symbols: SymbolTableCache): boolean {
  if (!(resolver_type instanceof LLVMPointerType) || resolver_type.addressSpace !== 0) {
    throw operation.error(`needs '!llvm.ptr' as the type of its resolver, but got '${resolver_type}'`);
  }
  const target = symbols.lookup(operation, resolver);
  if (target?.is(AliasOp)) return true;
  const definition = target?.tryAs(LLVMFuncOp);
  if (!definition || definition.body.isEmpty || definition.linkage === "available_externally") {
    throw operation.error(`has the resolver '@${resolver}', which is not a function that this module defines`);
  }
  const { returnType } = definition.function_type;
  if (!(returnType instanceof LLVMPointerType))
    throw operation.error(`has a resolver that returns '${returnType}', not a pointer`);
  return true;
}

type Name = "IFuncOp" | "GlobalCtorsOp" | "GlobalDtorsOp" | "ComdatOp" | "LinkerOptionsOp" | "ModuleFlagsOp";

export const linkingHooks: Pick<LlvmHooks, Name> = {
  IFuncOp: {
    verify: (op) =>
      checkLinkage(op.operation, op.linkage, ["appending", "available_externally", "common", "extern_weak"]),
    verifySymbolUses: verifyResolver,
  },
  GlobalCtorsOp: {
    verify: (op) => checkTable(op, op.ctors),
    verifySymbolUses: (op, symbols) => checkDefined(op.operation, op.ctors, symbols),
  },
  GlobalDtorsOp: {
    verify: (op) => checkTable(op, op.dtors),
    verifySymbolUses: (op, symbols) => checkDefined(op.operation, op.dtors, symbols),
  },
  ComdatOp: {
    verifyRegions({ body }) {
      const stray = body.entry.operations.find((op) => !op.is(ComdatSelectorOp));
      if (stray) throw stray.error("cannot be in an 'llvm.comdat', which holds only selectors");
    },
  },
  LinkerOptionsOp: { verify: (op) => checkInModule(op.operation) },
  ModuleFlagsOp: {
    verify({ operation, flags }) {
      checkInModule(operation);
      const invalid = flags.find((flag) => !(flag instanceof ModuleFlagAttr));
      if (invalid) throw operation.error(`takes only #llvm.mlir.module_flag, but got ${invalid}`);
    },
  },
};
