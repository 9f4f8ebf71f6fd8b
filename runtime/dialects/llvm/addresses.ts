// The constants that are addresses of symbols and blocks.
import { type Operation, SymbolRefAttr, type SymbolTableCache } from "ods-ts";
import {
  AddressOfOp,
  AliasOp,
  type BlockAddressOp,
  BlockTagOp,
  DSOLocalEquivalentAttr,
  type DSOLocalEquivalentOp,
  GlobalOp,
  IFuncOp,
  LLVMFuncOp,
  type LlvmHooks,
  LLVMPointerType,
} from "../../../generated/dialects/llvm.js";
import { initialValue } from "./globals.js";

/** The block tags of functions, kept for as long as the symbols are: one run of the verifier. */
const tagsByRun = new WeakMap<SymbolTableCache, Map<Operation, ReadonlySet<number>>>();

function tagsIn(target: Operation, symbols: SymbolTableCache): ReadonlySet<number> {
  const tagsByFunction = tagsByRun.get(symbols) ?? new Map<Operation, ReadonlySet<number>>();
  const tags = tagsByFunction.get(target) ?? new Set(target.findAll(BlockTagOp).map(({ tag }) => tag.id));
  tagsByRun.set(symbols, tagsByFunction.set(target, tags));
  return tags;
}

function addressSpaceOf(target: Operation): number | undefined {
  const alias = target.tryAs(AliasOp);
  const type = alias && initialValue(alias)?.type;
  return type instanceof LLVMPointerType ? type.addressSpace : target.tryAs(GlobalOp)?.addr_space;
}

function verifyAddressOf({ operation, global_name: name, res }: AddressOfOp, symbols: SymbolTableCache): boolean {
  const target = symbols.lookup(operation, name);
  if (!target || ![GlobalOp, LLVMFuncOp, AliasOp, IFuncOp].some((kind) => target.is(kind))) {
    throw operation.error(`refers to '@${name}', which is not an llvm global, function, alias or ifunc`);
  }
  const space = addressSpaceOf(target);
  if (space === undefined || space === res.type.addressSpace) return true;
  throw operation.error(`gives '${res.type}', but '@${name}' is in address space ${space}`);
}

function verifyLocalEquivalent(
  { operation, function_name: name }: DSOLocalEquivalentOp,
  symbols: SymbolTableCache,
): boolean {
  const target = symbols.lookup(operation, name);
  const callee = target?.tryAs(LLVMFuncOp) ?? target?.tryAs(AliasOp);
  if (!callee) throw operation.error(`refers to '@${name}', which is not an llvm function or alias`);
  const aliased = callee instanceof AliasOp ? callee.operation.findAll(AddressOfOp) : [];
  if (aliased.some(({ global_name }) => symbols.lookup(callee.operation, global_name)?.is(GlobalOp))) {
    throw operation.error(`refers to '@${name}', which is an alias of a global and not of a function`);
  }
  if (callee.linkage === "extern_weak")
    throw operation.error(`cannot refer to '@${name}', which has 'extern_weak' linkage`);
  return true;
}

function verifyBlockAddress({ operation, block_addr: address }: BlockAddressOp, symbols: SymbolTableCache): boolean {
  const target = symbols.lookup(operation, address.function);
  if (!target?.is(LLVMFuncOp)) throw operation.error(`refers to '${address.function}', which is not an llvm function`);
  if (tagsIn(target, symbols).has(address.tag.id)) return true;
  throw operation.error(`refers to the tag ${address.tag.id}, which no block of '${address.function}' has`);
}

export const addressHooks: Pick<LlvmHooks, "AddressOfOp" | "DSOLocalEquivalentOp" | "BlockAddressOp"> = {
  AddressOfOp: { verifySymbolUses: verifyAddressOf, fold: (op) => SymbolRefAttr.get(op.global_name) },
  DSOLocalEquivalentOp: {
    verifySymbolUses: verifyLocalEquivalent,
    fold: (op) => DSOLocalEquivalentAttr.get({ sym: SymbolRefAttr.get(op.function_name) }),
  },
  BlockAddressOp: { verifySymbolUses: verifyBlockAddress, fold: (op) => op.block_addr },
};
