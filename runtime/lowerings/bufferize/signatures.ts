// The memref types at the boundaries of functions.
import {
  ArrayAttr,
  type Attribute,
  type BaseMemRefType,
  DictionaryAttr,
  FunctionType,
  IntegerAttr,
  MemRefType,
  type Operation,
  StringAttr,
  TensorType,
  type Type,
} from "ods-ts";
import { ACCESS, BUFFER_LAYOUT, WRITABLE } from "ods-ts/dialects/bufferization";
import type { FuncOp } from "ods-ts/dialects/func";
import {
  anyLayoutType,
  type BufferSignature,
  bufferType,
  commonType,
  type Convention,
} from "../../transforms/bufferization/index.js";

/** "visible-strides" is the identity layout for what others call, and otherwise what the callers have in common. */
export type BoundaryLayout =
  "identity-layout-map" | "infer-layout-map" | "fully-dynamic-layout-map" | "visible-strides";

function argumentAttribute({ operation }: FuncOp, position: number, name: string): Attribute | undefined {
  const all = operation.attribute("arg_attrs");
  const own: unknown = all instanceof ArrayAttr && all.elements[position];
  return own instanceof DictionaryAttr ? own.get(name) : undefined;
}

/** Undefined if the function does not say. */
export function statedWritable(func: FuncOp, position: number): boolean | undefined {
  const stated = argumentAttribute(func, position, WRITABLE);
  return stated instanceof IntegerAttr ? stated.value !== 0n : undefined;
}

/** A declaration may do anything with an argument, unless it says otherwise. */
export function declaredConvention(func: FuncOp): Convention {
  const args = func.function_type.inputs.map((_, position) => {
    const stated = argumentAttribute(func, position, ACCESS);
    const access = stated instanceof StringAttr ? stated.value : "read-write";
    return { reads: access.includes("read"), writes: access.includes("write") };
  });
  return { args, results: [] };
}

/** For a function that unknown callers reach. */
export const standardArgument = (type: TensorType, layout: BoundaryLayout): BaseMemRefType =>
  layout === "identity-layout-map" || layout === "visible-strides" ? bufferType(type) : anyLayoutType(type);

export const standardResult = (type: TensorType, layout: BoundaryLayout): BaseMemRefType =>
  layout === "fully-dynamic-layout-map" ? anyLayoutType(type) : bufferType(type);

/** The type of a value that is no tensor, but may be a function of tensors. */
function convertFunctionType(type: Type, layout: BoundaryLayout): Type {
  if (!(type instanceof FunctionType)) return type;
  const convert = (types: readonly Type[], standard: typeof standardResult): Type[] =>
    types.map((each) => (each instanceof TensorType ? standard(each, layout) : convertFunctionType(each, layout)));
  return FunctionType.get(convert(type.inputs, standardArgument), convert(type.results, standardResult));
}

export function convertFunctionValues(root: Operation, layout: BoundaryLayout): void {
  root.walk(({ results, regions }) => {
    for (const value of [results, ...regions.flatMap(({ blocks }) => blocks.map((block) => block.arguments))].flat()) {
      if (value.type instanceof FunctionType) value.setType(convertFunctionType(value.type, layout));
    }
  });
}

const hasUnitStride = (type: BaseMemRefType): boolean =>
  !(type instanceof MemRefType) || type.rank === 0 || type.stridesAndOffset()?.strides.at(-1) === 1;

function inferArgument(type: TensorType, passed: readonly BaseMemRefType[], layout: BoundaryLayout): BaseMemRefType {
  if (layout !== "infer-layout-map" && layout !== "visible-strides") return standardArgument(type, layout);
  const common = commonType(type, passed);
  // One caller with a column would otherwise cost all the others their unit stride.
  return hasUnitStride(common) || !passed.some(hasUnitStride) ? common : bufferType(type);
}

export interface Callers {
  /** Whether it can be called through a value, whose type has no room for a layout of its own. */
  readonly isAddressTaken: boolean;
  /** The types that its calls pass, by position, if they are all known. */
  readonly passed: ((position: number) => BaseMemRefType[]) | undefined;
}

export function chooseSignature(
  func: FuncOp,
  convention: Convention,
  { isAddressTaken, passed }: Callers,
  layout: BoundaryLayout,
): BufferSignature {
  const { inputs, results } = func.function_type;
  const args = inputs.map((type, position) => {
    if (!(type instanceof TensorType)) return undefined;
    const stated = isAddressTaken ? undefined : argumentAttribute(func, position, BUFFER_LAYOUT);
    if (stated) return bufferType(type, undefined, stated);
    return passed ? inferArgument(type, passed(position), layout) : standardArgument(type, layout);
  });
  const isReturned = (position: number): boolean => convention.results[position] === undefined;
  return {
    args,
    results: results.map((type, n) =>
      type instanceof TensorType && isReturned(n) ? standardResult(type, layout) : undefined,
    ),
  };
}

/** Leaves out the attributes of the results that a function or a call no longer has. */
export function dropResultAttributes(op: Operation, { results }: Convention): void {
  const all = op.attribute("res_attrs");
  if (!(all instanceof ArrayAttr)) return;
  const kept = all.elements.filter((_, position) => results[position] === undefined);
  op.setAttribute("res_attrs", kept.length > 0 ? ArrayAttr.get(kept) : undefined);
}

/** They have been acted on, and say nothing about a memref. */
function dropArgumentAttributes({ operation }: FuncOp): void {
  const all = operation.attribute("arg_attrs");
  if (!(all instanceof ArrayAttr)) return;
  const kept = all.elements.map((own: unknown) =>
    own instanceof DictionaryAttr
      ? [...own.entries].filter(([name]) => ![ACCESS, BUFFER_LAYOUT, WRITABLE].includes(name))
      : [],
  );
  const dictionaries = kept.map((entries) => DictionaryAttr.get(entries));
  operation.setAttribute("arg_attrs", kept.some(({ length }) => length > 0) ? ArrayAttr.get(dictionaries) : undefined);
}

/** Gives the function its new type, and tells which of its results are now buffers for the caller to free. */
export function applySignature(
  func: FuncOp,
  convention: Convention,
  signature: BufferSignature,
  layout: BoundaryLayout,
): boolean[] {
  const { inputs, results } = func.function_type;
  const kept = results.flatMap((_, position) => (convention.results[position] === undefined ? position : []));
  func.function_type = FunctionType.get(
    inputs.map((type, position) => signature.args[position] ?? convertFunctionType(type, layout)),
    kept.map((position) => signature.results[position] ?? convertFunctionType(results[position], layout)),
  );
  dropArgumentAttributes(func);
  dropResultAttributes(func.operation, convention);
  return kept.map((position) => signature.results[position] !== undefined);
}
