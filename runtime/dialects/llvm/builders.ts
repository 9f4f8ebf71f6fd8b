// Builders for the ops whose `create` would need types or encodings that follow from the other arguments.
import {
  type Builder,
  FloatAttr,
  type FloatType,
  IntegerAttr,
  IntegerType,
  InvalidIRError,
  type Type,
  type Value,
  type ValuesOf,
  withArguments,
} from "ods-ts";
import {
  CallOp,
  ConstantOp,
  ExtractValueOp,
  GEPOp,
  LLVMFuncOp,
  LLVMFunctionType,
  type LLVMPointerType,
  LLVMVoidType,
  ReturnOp,
} from "../../../generated/dialects/llvm.js";
import { typeAtPosition } from "./aggregates.js";
import { type GEPIndex, splitGEPIndices } from "./gep.js";
import { resultTypesOf } from "./types.js";

export type FuncArguments = Parameters<typeof LLVMFuncOp.create>[1];

/** Any other attribute of `llvm.func`, such as `linkage`, goes by its ODS name. */
export interface FuncSignature<Inputs extends readonly Type[]> extends Omit<
  FuncArguments,
  "sym_name" | "function_type" | "body"
> {
  readonly name: string;
  readonly inputs?: Inputs;
  /** Void unless given. */
  readonly result?: Type;
  readonly isVariadic?: boolean;
}

/**
 * Defines a function or, with no `body`, declares one. What `body` gives is returned from the block in which it leaves
 * the builder, unless it has ended that block itself.
 */
export function buildFunc<const Inputs extends readonly Type[] = []>(
  builder: Builder,
  { name, inputs, result = LLVMVoidType.get(), isVariadic = false, ...attributes }: FuncSignature<Inputs>,
  body?: (builder: Builder, ...args: ValuesOf<Inputs>) => Value | void,
): LLVMFuncOp {
  const type = LLVMFunctionType.get({ returnType: result, params: inputs ?? [], varArg: isVariadic });
  const buildBody = (inner: Builder, ...args: ValuesOf<Inputs>): void => {
    const arg = body?.(inner, ...args) ?? undefined;
    if (!inner.block?.terminator) ReturnOp.create(inner, { arg });
  };
  return LLVMFuncOp.create(builder, {
    ...attributes,
    sym_name: name,
    function_type: type,
    body: body && withArguments(type.params as Inputs, buildBody),
  });
}

/** Calls a function, with its calling convention and, if it is variadic, its signature. */
export function buildCall(builder: Builder, callee: LLVMFuncOp, ...args: readonly Value[]): CallOp {
  const type = callee.function_type;
  return CallOp.create(builder, {
    callee: callee.sym_name,
    callee_operands: args,
    CConv: callee.CConv,
    var_callee_type: type.varArg ? type : undefined,
    result: resultTypesOf(type).at(0),
  });
}

/** An integer or float constant whose attribute has the type of its result. */
export function buildConstant<T extends IntegerType<number, "signless">>(
  builder: Builder,
  type: T,
  value: number | bigint | boolean,
): Value<T>;
export function buildConstant<T extends FloatType>(builder: Builder, type: T, value: number): Value<T>;
export function buildConstant(
  builder: Builder,
  type: IntegerType | FloatType,
  value: number | bigint | boolean,
): Value {
  const attribute = type instanceof IntegerType ? IntegerAttr.get(type, value) : FloatAttr.get(type, Number(value));
  return ConstantOp.create(builder, { value: attribute, res: type }).res;
}

/** The address that `indices`, numbers or values, lead to from `base`, which points at values of `elementType`. */
export function buildGEP(
  builder: Builder,
  base: Value<LLVMPointerType>,
  elementType: Type,
  indices: readonly GEPIndex[],
  noWrapFlags?: Parameters<typeof GEPOp.create>[1]["noWrapFlags"],
): Value<LLVMPointerType> {
  return GEPOp.create(builder, {
    base,
    elem_type: elementType,
    ...splitGEPIndices(indices),
    noWrapFlags,
    res: base.type,
  }).res;
}

/** The part of a struct or an array at `position`. */
export function buildExtractValue(
  builder: Builder,
  container: ExtractValueOp["container"],
  position: readonly (number | bigint)[],
): Value {
  const res = typeAtPosition(container.type, position);
  if (!res) throw new InvalidIRError(`the position [${position.join(", ")}] is not in '${container.type}'`);
  return ExtractValueOp.create(builder, { container, position, res }).res;
}
