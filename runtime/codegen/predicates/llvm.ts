// Dialects that lower to LLVM name its types and predicates without including their declarations, and have no hooks
// for them. The types are known here by their mnemonics, since this layer imports no dialect.
import { Attribute } from "../../core/attributes/index.js";
import type { Context } from "../../core/ir/context.js";
import { type Hook, invoke, MissingHookError } from "../../core/ir/hooks.js";
import { FloatType, InvalidIRError, OpaqueType, type Type, VectorType } from "../../core/types/index.js";
import { isSignless } from "./types.js";

const FLOATS: ReadonlySet<string> = /* @__PURE__ */ new Set(["bf16", "f16", "f32", "f64", "f80", "f128"]);

const isKeptAsText = (type: Type): type is OpaqueType => type instanceof OpaqueType && type.dialectName === "llvm";

export const isLlvmType = (type: Type, mnemonic: string): boolean =>
  isKeptAsText(type) ? type.data.split("<")[0] === mnemonic : type.typeName === `llvm.${mnemonic}`;

export const isLlvmFloat = (type: Type): boolean =>
  type instanceof FloatType ? FLOATS.has(type.name) : isLlvmType(type, "ppc_fp128");

/** A `!ptr.ptr` into one of LLVM's address spaces. */
function pointsIntoLlvmMemory(type: Type): boolean {
  const space: unknown = type.typeName === "ptr.ptr" && Reflect.get(type, "memorySpace");
  if (!(space instanceof Attribute)) return false;
  return space.attrName.startsWith("llvm.") || space.implementsInterface("mlir::LLVM::LLVMAddrSpaceAttrInterface");
}

/** Whether LLVM has such a type, whatever is nested in it. */
export function isLlvmOuterType(type: Type): boolean {
  if (type instanceof VectorType) return type.rank === 1;
  if (isSignless(type) || type.typeName.startsWith("llvm.")) return true;
  return isLlvmFloat(type) || isKeptAsText(type) || pointsIntoLlvmMemory(type);
}

export function isLlvmVector(type: Type): boolean {
  if (!(type instanceof VectorType) || type.rank !== 1) return false;
  const element: Type = type.elementType;
  if (element instanceof FloatType) return isLlvmFloat(element);
  return isSignless(element) || isLlvmType(element, "ptr") || pointsIntoLlvmMemory(element);
}

function parameterOf(type: Type, mnemonic: string, name: string): unknown {
  if (!isLlvmType(type, mnemonic)) throw new InvalidIRError(`expected !llvm.${mnemonic}, but got '${type.toString()}'`);
  // A named struct keeps its fields in its identity.
  if (!(name in type) || Reflect.get(type, "identity")) throw new MissingHookError("llvm", `${mnemonic}.${name}`);
  return Reflect.get(type, name);
}

export const llvmAddressSpace = (type: Type): number => Number(parameterOf(type, "ptr", "addressSpace"));

export const llvmStructBody = (type: Type): readonly Type[] => parameterOf(type, "struct", "body") as readonly Type[];

function llvmType(context: Context, mnemonic: string, parameters?: object): Type {
  const parts = context.dialect("llvm")?.parts ?? [];
  const definition = parts.map(({ types }) => types.get(mnemonic)?.value).find(Boolean);
  if (!definition) throw new InvalidIRError(`the type !llvm.${mnemonic} is needed: load the dialect 'llvm'`);
  return invoke(Reflect.get(definition, "get") as Hook, parameters);
}

export const llvmTokenType = (context: Context): Type => llvmType(context, "token");

export const llvmPointerType = (context: Context, addressSpace: number): Type =>
  llvmType(context, "ptr", { addressSpace });

export const llvmStructType = (context: Context, body: readonly Type[]): Type =>
  llvmType(context, "struct", { body, packed: false });
