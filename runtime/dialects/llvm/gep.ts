// llvm.getelementptr, whose indices are a mix of constants and values.
import {
  bySignature,
  type ConstantLookup,
  IntegerAttr,
  IntegerType,
  InvalidIRError,
  type Type,
  type UnresolvedOperand,
  type Value,
  VectorType,
} from "ods-ts";
import { mergeMixedList, parseSizedInteger } from "ods-ts/authoring";
import { type GEPOp, LLVMArrayType, type LlvmHooks, LLVMStructType } from "../../../generated/dialects/llvm.js";
import { integerAtWidth } from "./constants.js";
import { gepSlotHooks } from "./memory-slots.js";
import { structFields } from "./structs.js";

export type GEPIndex = number | GEPOp["dynamicIndices"][number];

/** Among the constant indices, it holds the place of the next dynamic one. */
const DYNAMIC_INDEX = -(2 ** 31);
/** MLIR folds a constant into the op only if it has at most this many bits. */
const FOLDED_INDEX_WIDTH = 29;

/** The op's indices, in order. */
export const gepIndices = (op: GEPOp): GEPIndex[] =>
  mergeMixedList(op.rawConstantIndices, op.dynamicIndices, DYNAMIC_INDEX);

/** The arguments of `GEPOp.create` that stand for these indices. */
export function splitGEPIndices(indices: readonly GEPIndex[]): Pick<GEPOp, "dynamicIndices" | "rawConstantIndices"> {
  const invalid = indices.find(
    (index) => typeof index === "number" && !(Number.isInteger(index) && Math.abs(index) < 2 ** 31),
  );
  if (invalid !== undefined)
    throw new InvalidIRError(`${String(invalid)} cannot be a constant index; pass it as a value`);
  return {
    dynamicIndices: indices.filter((index) => typeof index !== "number"),
    rawConstantIndices: indices.map((index) => (typeof index === "number" ? index : DYNAMIC_INDEX)),
  };
}

function verifyGEP({ operation, rawConstantIndices: constants, dynamicIndices, noWrapFlags, elem_type }: GEPOp): void {
  const places = constants.filter((constant) => constant === DYNAMIC_INDEX).length;
  if (places !== dynamicIndices.length) {
    throw operation.error(
      `has ${dynamicIndices.length} dynamic indices, but 'rawConstantIndices' has places for ${places}`,
    );
  }
  if (noWrapFlags.length === 1 && noWrapFlags[0] === "inbounds_flag")
    throw operation.error("cannot have 'inbounds_flag' alone: write 'inbounds'");
  let type = elem_type;
  // The first index steps over whole values, and does not go into one.
  for (let at = 1; at < constants.length; at++) {
    if (type instanceof LLVMArrayType || type instanceof VectorType) type = type.elementType;
    else if (type instanceof LLVMStructType) {
      if (constants[at] === DYNAMIC_INDEX)
        throw operation.error(`index #${at} goes into a struct, so it must be a constant`);
      const field: Type | undefined = structFields(type)[constants[at]];
      if (!field) throw operation.error(`index #${at} is ${constants[at]}, but '${type}' has no such field`);
      type = field;
    } else throw operation.error(`index #${at} goes into '${type}', which has no parts`);
  }
}

function foldIndex(index: GEPIndex, constantOf: ConstantLookup): GEPIndex {
  if (typeof index === "number") return index;
  const constant = constantOf(index);
  if (!(constant instanceof IntegerAttr && index.type instanceof IntegerType)) return index;
  const value = integerAtWidth(index.type.width, constant);
  return BigInt.asIntN(FOLDED_INDEX_WIDTH, value) === value ? Number(value) : index;
}

function foldGEP(op: GEPOp, constantOf: ConstantLookup): Value | undefined {
  const indices = gepIndices(op).map((index) => foldIndex(index, constantOf));
  if (indices.length === 1 && indices[0] === 0 && op.base.type === op.res.type) return op.base;
  const { dynamicIndices, rawConstantIndices } = splitGEPIndices(indices);
  if (dynamicIndices.length === op.dynamicIndices.length) return undefined;
  op.dynamicIndices = dynamicIndices;
  op.rawConstantIndices = rawConstantIndices;
  return op.res;
}

export const gepHooks: Pick<LlvmHooks, "GEPOp"> = {
  GEPOp: { ...gepSlotHooks, verify: bySignature(verifyGEP), fold: foldGEP },
};

export const gepIndicesDirective: LlvmHooks["directives"]["GEPIndices"] = {
  parse(parser) {
    const operands: UnresolvedOperand[] = [];
    const constants = parser.parseSeparated(() => {
      const operand = parser.parseOptionalOperand();
      if (operand) operands.push(operand);
      return operand ? DYNAMIC_INDEX : Number(parseSizedInteger(parser, 32, true));
    });
    return [operands, constants];
  },
  print: (printer, _op, values, constants) =>
    printer.printList(mergeMixedList(constants, values, DYNAMIC_INDEX), (index) =>
      typeof index === "number" ? printer.write(String(index)) : printer.printOperand(index),
    ),
};
