// llvm.mlir.global and llvm.mlir.alias: symbols whose region computes a value before the program starts.
import {
  ArrayAttr,
  type Attribute,
  DenseElementsAttr,
  FloatAttr,
  hasInterface,
  IntegerAttr,
  type MemoryEffect,
  type Operation,
  type OperationState,
  type OpParser,
  type OpPrinter,
  Region,
  SparseElementsAttr,
  StringAttr,
  type Type,
  TypeAttr,
  UnitAttr,
  type Value,
} from "ods-ts";
import { floatFromNumber, isPowerOfTwo } from "ods-ts/authoring";
import { MemoryEffectOpInterface, PointerElementTypeInterface } from "ods-ts/interfaces";
import {
  type AliasOp,
  type GlobalOp,
  LLVMArrayType,
  type LlvmHooks,
  LLVMLabelType,
  LLVMMetadataType,
  LLVMPointerType,
  LLVMTargetExtType,
  LLVMTokenType,
  LLVMVoidType,
  ReturnOp,
} from "../../../generated/dialects/llvm.js";
import { isCompatibleOuterType, isSpirvType } from "./compatibility.js";
import { stringType } from "./constants.js";
import { checkLinkage, verifyComdat } from "./linking.js";
import {
  parseOptionalComdat,
  parseOtherAttributes,
  parseSymbolKeywords,
  printKeywords,
  printOptionalComdat,
} from "./op-syntax.js";

const SHARED_ATTRIBUTES = ["sym_name", "linkage", "visibility_", "thread_local_", "unnamed_addr"];
const GLOBAL_ATTRIBUTES = [...SHARED_ATTRIBUTES, "global_type", "constant", "value", "comdat"];
const ALIAS_ATTRIBUTES = [...SHARED_ATTRIBUTES, "alias_type"];

/** What the region of a global or an alias returns. */
export const initialValue = ({ initializer }: GlobalOp | AliasOp): Value | undefined =>
  initializer.first?.last?.tryAs(ReturnOp)?.arg;

function printName(op: GlobalOp | AliasOp, printer: OpPrinter, isConstant: boolean): void {
  printKeywords(
    printer,
    op.linkage,
    op.visibility_,
    op.thread_local_ && "thread_local",
    op.unnamed_addr,
    isConstant && "constant",
  );
  printer.printSymbolName(op.sym_name);
}

function parseTypeAndInitializer(parser: OpParser, state: OperationState, typeAttribute: string): void {
  parser.expect(":");
  state.setAttribute(typeAttribute, TypeAttr.get(parser.parseType()));
  state.regions = [parser.parseOptionalRegion() ?? new Region()];
}

function printTypeAndInitializer(printer: OpPrinter, type: Type, initializer: Region): void {
  printer.write(" : ");
  printer.printType(type);
  if (initializer.isEmpty) return;
  printer.write(" ");
  printer.printRegion(initializer);
}

function parseGlobal(parser: OpParser, state: OperationState): void {
  parseSymbolKeywords(parser, state, { threadLocal: true });
  if (parser.accept("constant")) state.setAttribute("constant", UnitAttr.get());
  state.setAttribute("sym_name", StringAttr.get(parser.parseSymbolName()));
  parser.expect("(");
  const value = parser.at(")") ? undefined : parser.parseAttribute();
  state.setAttribute("value", value);
  parser.expect(")");
  parseOptionalComdat(parser, state);
  parseOtherAttributes(parser, state);
  if (parser.at(":") || !(value instanceof StringAttr)) return parseTypeAndInitializer(parser, state, "global_type");
  state.setAttribute("global_type", TypeAttr.get(stringType(value.value)));
  state.regions = [new Region()];
}

function printGlobal(op: GlobalOp, printer: OpPrinter): void {
  const { value } = op;
  printName(op, printer, op.constant);
  printer.write("(");
  if (value) printer.printAttribute(value);
  printer.write(")");
  printOptionalComdat(printer, op.comdat);
  printer.printAttrDict(op.operation, GLOBAL_ATTRIBUTES);
  if (!(value instanceof StringAttr)) printTypeAndInitializer(printer, op.global_type, op.initializer);
}

function checkContentType(op: Operation, type: Type): void {
  const isValid = isCompatibleOuterType(type)
    ? ![LLVMVoidType, LLVMTokenType, LLVMMetadataType, LLVMLabelType].some((kind) => type instanceof kind)
    : hasInterface(type, PointerElementTypeInterface, op.context);
  if (!isValid) throw op.error(`cannot hold a value of type '${type}'`);
}

function isAllZeros(value: Attribute): boolean {
  if (value instanceof IntegerAttr) return value.value === 0n;
  // The smallest values of a wide format are zero only as JavaScript numbers.
  if (value instanceof FloatAttr)
    return value.value === 0 && value.bits === floatFromNumber(value.type.format, value.value);
  if (value instanceof ArrayAttr) return value.elements.every(isAllZeros);
  if (value instanceof SparseElementsAttr) return isAllZeros(value.values);
  if (!(value instanceof DenseElementsAttr)) return false;
  if (value.splatValue) return isAllZeros(value.splatValue);
  for (const element of value.elements()) if (!isAllZeros(element)) return false;
  return true;
}

function verifyGlobal({ operation, global_type: type, value, linkage, alignment }: GlobalOp): void {
  checkContentType(operation, type);
  if (value instanceof StringAttr && type !== stringType(value.value)) {
    throw operation.error(`holds a string, so its type must be '${stringType(value.value)}', but is '${type}'`);
  }
  if (type instanceof LLVMTargetExtType) {
    if (!isSpirvType(type)) throw operation.error(`cannot hold a value of type '${type}'`);
    if (value) throw operation.error("holds a target type, which only its region can initialize");
  }
  if (linkage === "common" && value && !isAllZeros(value))
    throw operation.error("has 'common' linkage, so its value must be zero");
  if (linkage === "appending" && !(type instanceof LLVMArrayType)) {
    throw operation.error(`has 'appending' linkage, so it must hold an array, but holds '${type}'`);
  }
  if (alignment !== undefined && !isPowerOfTwo(alignment)) {
    throw operation.error(`needs a power of two as its alignment, but got ${alignment}`);
  }
}

/** Checks the region of a global or an alias, and gives the type that it returns. */
function checkInitializer(owner: GlobalOp | AliasOp): Type {
  const { entry } = owner.initializer;
  const returned = initialValue(owner);
  if (!returned) throw owner.operation.error("has an initializer that returns no value");
  if (entry.arguments.length > 0) throw owner.operation.error("has an initializer that takes arguments");
  for (let op = entry.first; op; op = op.next) {
    const effects: MemoryEffect[] = [];
    const view = op.tryAs(MemoryEffectOpInterface);
    view?.getEffects(effects);
    if (!view || effects.length > 0) throw op.error("may have side effects, so it cannot be in an initializer");
  }
  return returned.type;
}

export const globalHooks: Pick<LlvmHooks, "GlobalOp" | "AliasOp"> = {
  GlobalOp: {
    parse: parseGlobal,
    print: printGlobal,
    verify: verifyGlobal,
    verifySymbolUses: verifyComdat,
    verifyRegions(op) {
      if (op.initializer.isEmpty) return;
      const type = checkInitializer(op);
      if (type !== op.global_type)
        throw op.operation.error(`holds '${op.global_type}', but its initializer returns '${type}'`);
      if (op.value) throw op.operation.error("cannot have both a value and an initializer");
    },
  },
  AliasOp: {
    parse(parser, state) {
      parseSymbolKeywords(parser, state, { threadLocal: true });
      state.setAttribute("sym_name", StringAttr.get(parser.parseSymbolName()));
      parseOtherAttributes(parser, state);
      parseTypeAndInitializer(parser, state, "alias_type");
    },
    print(op, printer) {
      printName(op, printer, false);
      printer.printAttrDict(op.operation, ALIAS_ATTRIBUTES);
      printTypeAndInitializer(printer, op.alias_type, op.initializer);
    },
    verify({ operation, alias_type, linkage }) {
      checkContentType(operation, alias_type);
      checkLinkage(operation, linkage, ["appending", "common", "extern_weak"]);
    },
    verifyRegions(op) {
      const type = checkInitializer(op);
      if (!(type instanceof LLVMPointerType))
        throw op.operation.error(`has an initializer that returns '${type}', not a pointer`);
    },
  },
};
