import {
  type Builder,
  DenseElementsAttr,
  i8,
  InvalidIRError,
  type Operation,
  type OpView,
  RankedTensorType,
  type SymbolTableCache,
  type Type,
  type Value,
} from "ods-ts";
import { nearestSymbolTable, stringToBytes } from "ods-ts/authoring";
import {
  AddressOfOp,
  buildGEP,
  GlobalOp,
  LLVMArrayType,
  LLVMFuncOp,
  LLVMFunctionType,
  type LLVMPointerType,
} from "ods-ts/dialects/llvm";
import { plainPointer, voidType } from "./values.js";

/** Builds a symbol at the top of the module around the builder. Its name gets a suffix if it is taken. */
export function addSymbol<Op extends OpView>(builder: Builder, symbols: SymbolTableCache, build: () => Op): Op {
  const module = moduleAround(builder);
  // The table is built before the symbol is, so that a clash with an earlier name is noticed.
  const table = symbols.table(module);
  return builder.scoped(() => {
    builder.setInsertionPointToStart(module.regions[0].entry);
    const symbol = build();
    table.insert(symbol.operation);
    return symbol;
  });
}

function moduleAround({ block }: Builder): Operation {
  const module = block?.parentOp && nearestSymbolTable(block.parentOp);
  if (module) return module;
  const message = "needs a module around it, to hold the symbols that its lowering refers to";
  throw block?.parentOp?.error(message) ?? new InvalidIRError(`the code ${message}`);
}

/** Compares the parts, which is far quicker than building the function type to compare that. */
function hasSignature({ function_type: type }: LLVMFuncOp, params: readonly Type[], returnType: Type): boolean {
  if (type.varArg || type.returnType !== returnType || type.params.length !== params.length) return false;
  return params.every((param, at) => param === type.params[at]);
}

/**
 * The `llvm.func` of this name in the module around the builder, declared at its top if there is none. Throws if the
 * name means something else there. One cache of `symbols` should serve a whole conversion.
 */
export function declareFunction(
  builder: Builder,
  symbols: SymbolTableCache,
  name: string,
  params: readonly Type[],
  returnType: Type = voidType,
): LLVMFuncOp {
  const module = moduleAround(builder);
  // The conversion may have replaced the function since it was indexed.
  const indexed = symbols.lookupIn(module, name);
  if (indexed && !indexed.block) symbols.invalidate(module);
  const existing = symbols.lookupIn(module, name);
  const declared = existing?.tryAs(LLVMFuncOp);
  if (declared && hasSignature(declared, params, returnType)) return declared;

  const type = LLVMFunctionType.get({ returnType, params, varArg: false });
  if (existing) throw existing.error(`is named '${name}', which the lowering needs for an llvm.func of type '${type}'`);
  return addSymbol(builder, symbols, () => {
    builder.location = module.location;
    return LLVMFuncOp.create(builder, { sym_name: name, function_type: type });
  });
}

/** The address of a text that ends in a zero byte, in a global of its own that is named after `sym_name`. */
export function buildCString(
  builder: Builder,
  symbols: SymbolTableCache,
  sym_name: string,
  text: string,
): Value<LLVMPointerType> {
  const bytes = stringToBytes(`${text}\0`);
  const global_type = LLVMArrayType.get({ elementType: i8, numElements: bytes.length });
  const value = DenseElementsAttr.fromBytes(RankedTensorType.get([bytes.length], i8), bytes);
  const global = addSymbol(builder, symbols, () =>
    GlobalOp.create(builder, { sym_name, global_type, value, constant: true, linkage: "private", addr_space: 0 }),
  );
  const address = AddressOfOp.create(builder, { global_name: global.sym_name, res: plainPointer }).res;
  return buildGEP(builder, address, global_type, [0]);
}
