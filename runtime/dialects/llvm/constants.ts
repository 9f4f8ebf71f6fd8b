// Which attributes can give a constant of which type, and how a folded attribute becomes an op again.
import {
  ArrayAttr,
  type Attribute,
  type Builder,
  bySignature,
  type ConstantLookup,
  DenseElementsAttr,
  type ElementsAttr,
  FloatAttr,
  FloatType,
  i8,
  IntegerAttr,
  IntegerType,
  isElementsAttr,
  isTypedAttr,
  StringAttr,
  SymbolRefAttr,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import { stringToBytes } from "ods-ts/authoring";
import {
  AddressOfOp,
  ConstantOp,
  LLVMArrayType,
  type LlvmHooks,
  LLVMPointerType,
  LLVMPPCFP128Type,
  LLVMStructType,
  LLVMTargetExtType,
  PoisonAttr,
  PoisonOp,
  UndefAttr,
  UndefOp,
  ZeroAttr,
  ZeroOp,
} from "../../../generated/dialects/llvm.js";
import { isCompatibleType, isSpirvType } from "./compatibility.js";
import { structFields } from "./structs.js";

/** What is wrong, or undefined if nothing is. */
type Problem = string | undefined;

/** The array of `i8` that has room for exactly the bytes of the text. */
export const stringType = (text: string): LLVMArrayType =>
  LLVMArrayType.get({ elementType: i8, numElements: stringToBytes(text).length });

/**
 * The signed value that a constant has in an integer of `width` bits, which need not be its attribute's width.
 * An attribute that is unsigned, or of one bit, is extended with zeros.
 */
export function integerAtWidth(width: number, constant: IntegerAttr): bigint {
  const isBit = constant.type instanceof IntegerType && constant.type.width === 1;
  return BigInt.asIntN(width, isBit ? constant.unsignedValue : constant.value);
}

/** The bits of a scalar integer constant, at the width of the value. */
export function unsignedConstant(value: Value, constantOf: ConstantLookup): bigint | undefined {
  const constant = constantOf(value);
  if (!(constant instanceof IntegerAttr && value.type instanceof IntegerType)) return undefined;
  return BigInt.asUintN(value.type.width, integerAtWidth(value.type.width, constant));
}

/** A float that LLVM lacks is carried as an integer of its width. */
function floatProblem(format: FloatType, type: Type): Problem {
  const isOtherFloat = type instanceof LLVMPPCFP128Type || (type instanceof FloatType && type !== format);
  const isOtherWidth = type instanceof IntegerType && type.width !== format.width;
  return isOtherFloat || isOtherWidth ? `'${format}' needs the same float type, or an integer of its width` : undefined;
}

function elementsProblem(value: ElementsAttr, type: Type): Problem {
  let element = type;
  let count = 1;
  for (; element instanceof LLVMArrayType; element = element.elementType) count *= Number(element.numElements);
  if (element instanceof VectorType) {
    if (element.isScalable)
      return value instanceof DenseElementsAttr && value.isSplat ? undefined : "a scalable vector takes only a splat";
    count *= element.elementCount;
    element = element.elementType;
  }
  if (element === type) return "elements give only a vector or an array";
  const { elementType, elementCount } = value.type;
  if (count !== elementCount) return `there are ${elementCount} element(s) where ${count} are needed`;
  if (elementType instanceof FloatType) return floatProblem(elementType, element);
  return elementType instanceof IntegerType && !(element instanceof IntegerType)
    ? "integer elements give only integers"
    : undefined;
}

function structProblem(value: Attribute, fields: readonly Type[]): Problem {
  if (!(value instanceof ArrayAttr) || value.elements.length !== fields.length) {
    return `a struct takes an array of ${fields.length} attribute(s)`;
  }
  const wrong = value.elements.findIndex(
    (field, at) => !(field instanceof IntegerAttr || field instanceof FloatAttr) || field.type !== fields[at],
  );
  return wrong < 0 ? undefined : `field #${wrong} takes an integer or a float of type '${fields[wrong]}'`;
}

/** For nested arrays of structs, in which any part may be zero or undef. */
function nestedProblem(value: Attribute, type: Type): Problem {
  if (!(type instanceof LLVMArrayType || type instanceof LLVMStructType))
    return "an array of attributes gives only a struct, or an array of structs";
  if (value instanceof ZeroAttr || value instanceof UndefAttr) return undefined;
  const count = type instanceof LLVMArrayType ? Number(type.numElements) : structFields(type).length;
  if (!(value instanceof ArrayAttr) || value.elements.length !== count) {
    return `'${type}' takes an array of ${count} attribute(s), #llvm.zero or #llvm.undef`;
  }
  if (type instanceof LLVMStructType) return undefined;
  // The element type is checked even where there are no elements.
  for (const element of count > 0 ? value.elements : [ZeroAttr.get()]) {
    const problem = nestedProblem(element, type.elementType);
    if (problem) return problem;
  }
  return undefined;
}

function constantProblem(value: Attribute, type: Type): Problem {
  if (value instanceof StringAttr)
    return type === stringType(value.value) ? undefined : `a string gives '${stringType(value.value)}'`;
  if (type instanceof LLVMStructType) return structProblem(value, structFields(type));
  if (type instanceof LLVMTargetExtType) return "a target type has no constants";
  if (value instanceof IntegerAttr) return type instanceof IntegerType ? undefined : "an integer gives only an integer";
  if (value instanceof FloatAttr) return floatProblem(value.type, type);
  if (value instanceof ArrayAttr) return nestedProblem(value, type);
  return isElementsAttr(value)
    ? elementsProblem(value, type)
    : "it takes an integer, a float, a string, elements or an array";
}

/** The zero of a number, or of a vector of numbers, is the same constant as one that spells it out. */
function zeroOf(type: Type): Attribute {
  const element: Type = type instanceof VectorType ? type.elementType : type;
  if (!(element instanceof IntegerType || element instanceof FloatType)) return ZeroAttr.get();
  const zero = element instanceof IntegerType ? IntegerAttr.get(element, 0) : FloatAttr.get(element, 0);
  return type instanceof VectorType ? DenseElementsAttr.splat(type, zero) : zero;
}

function materializeConstant(builder: Builder, value: Attribute, res: Type): Value | undefined {
  if (value instanceof UndefAttr) return UndefOp.create(builder, { res }).res;
  if (value instanceof PoisonAttr) return PoisonOp.create(builder, { res }).res;
  if (value instanceof ZeroAttr) return ZeroOp.create(builder, { res }).res;
  if (value instanceof SymbolRefAttr && value.isFlat && res instanceof LLVMPointerType) {
    return AddressOfOp.create(builder, { global_name: value.root, res }).res;
  }
  const isNumeric = value instanceof IntegerAttr || value instanceof FloatAttr || isElementsAttr(value);
  const isExact = isNumeric && isTypedAttr(value) && value.type === res && isCompatibleType(res);
  return isExact ? ConstantOp.create(builder, { value, res }).res : undefined;
}

export const constantHooks: Pick<LlvmHooks, "materializeConstant" | "ConstantOp" | "UndefOp" | "PoisonOp" | "ZeroOp"> =
  {
    materializeConstant,
    ConstantOp: {
      verify: bySignature(({ operation, value, res }) => {
        const problem = constantProblem(value, res.type);
        if (problem) throw operation.error(`cannot give '${res.type}' from its value: ${problem}`);
      }),
      fold: (op) => op.value,
    },
    UndefOp: { fold: () => UndefAttr.get() },
    PoisonOp: { fold: () => PoisonAttr.get() },
    ZeroOp: {
      verify({ operation, res: { type } }) {
        if (type instanceof LLVMTargetExtType && !isSpirvType(type))
          throw operation.error(`cannot give '${type}', which has no zero`);
      },
      fold: (op) => zeroOf(op.res.type),
    },
  };
