// The verifiers of the dialect's ops, and of the attributes that it gives to others.
import {
  type Attribute,
  BaseMemRefType,
  i1,
  IntegerAttr,
  memoryEffectsOf,
  type Operation,
  type OpView,
  StringAttr,
  TensorType,
  type Type,
} from "ods-ts";
import { counted, equal, mayAllEqual } from "ods-ts/authoring";
import { FunctionOpInterface } from "ods-ts/interfaces";
import type {
  AllocTensorOp,
  DeallocOp,
  MaterializeInDestinationOp,
} from "../../../generated/dialects/bufferization.js";

/** On a function's argument: whether the body may write into its buffer. */
export const WRITABLE = "bufferization.writable";
/** On a declaration's argument: what the function does with its buffer. */
export const ACCESS = "bufferization.access";
/** On a function's argument: the layout of its memref. */
export const BUFFER_LAYOUT = "bufferization.buffer_layout";
/** On an op that allocates or frees: the program frees the buffer itself. */
export const MANUAL_DEALLOCATION = "bufferization.manual_deallocation";

const ACCESSES = ["none", "read", "write", "read-write"];

export function verifyArgumentAttribute(op: Operation, name: string, value: Attribute): void {
  const refuse = (wanted: string): Error => op.error(`needs ${wanted} as '${name}', but has ${value}`);
  if (name === WRITABLE) {
    if (!(value instanceof IntegerAttr && value.type === i1)) throw refuse("true or false");
    if (op.is(FunctionOpInterface) && op.regions[0].isEmpty) {
      throw op.error(`has no body, so it takes '${ACCESS}' and not '${name}'`);
    }
  } else if (name === ACCESS) {
    if (!(value instanceof StringAttr && ACCESSES.includes(value.value))) {
      throw refuse(`one of ${ACCESSES.map((each) => `"${each}"`).join(", ")}`);
    }
  } else if (name === BUFFER_LAYOUT) {
    if (!value.implementsInterface("mlir::MemRefLayoutAttrInterface")) throw refuse("a memref layout");
  } else {
    throw op.error(`has '${name}' on an argument, but the bufferization dialect has no such attribute`);
  }
}

export function verifyOpAttribute(op: Operation, name: string): void {
  if (name !== MANUAL_DEALLOCATION)
    throw op.error(`has '${name}', but the bufferization dialect has no such attribute`);
  const effects = op.regions.length === 0 ? memoryEffectsOf(op) : undefined;
  if (effects?.some(({ kind }) => kind === "allocate" || kind === "free")) return;
  throw op.error(`neither allocates nor frees, so it cannot have '${name}'`);
}

/** Types of other dialects answer for themselves. */
export function verifyCrossing({ operation }: OpView, tensor: Type, buffer: Type): void {
  if (!(tensor instanceof TensorType) || (buffer instanceof BaseMemRefType && equal(tensor.shape, buffer.shape)))
    return;
  throw operation.error(`needs a memref with the very shape of '${tensor}', but has '${buffer}'`);
}

export function verifyAllocTensor({ operation, dynamic_sizes, copy, result: { type } }: AllocTensorOp): void {
  if (copy && dynamic_sizes.length > 0) throw operation.error("takes its sizes from 'copy', so it can have no others");
  if (copy && copy.type !== type) throw operation.error(`gives '${type}', but copies a '${copy.type}'`);
  if (!copy && dynamic_sizes.length !== type.dynamicDimCount) {
    throw operation.error(
      `needs ${counted(type.dynamicDimCount, "size")} for '${type}', but has ${dynamic_sizes.length}`,
    );
  }
}

export function verifyMaterialize(op: MaterializeInDestinationOp): void {
  const { operation, result } = op;
  const [from, to] = [op.source.type, op.dest.type];
  if (to instanceof TensorType) {
    if (result?.type !== to) throw operation.error(`needs a result with the type of its destination, '${to}'`);
    if (op.restrict || op.writable) throw operation.error("can be 'restrict' or 'writable' only into a memref");
  } else if (to instanceof BaseMemRefType) {
    if (result) throw operation.error("writes into a memref, so it can have no result");
    if (!op.writable) throw operation.error("writes into a memref, so it must be marked 'writable'");
  } else {
    throw operation.error(`needs a tensor or a memref as its destination, but has '${to}'`);
  }
  if (from.hasRank !== to.hasRank || !mayAllEqual(from.shape, to.shape)) {
    throw operation.error(`cannot put a '${from}' into a '${to}': the shapes differ`);
  }
}

export function verifyDealloc({ operation, memrefs, conditions }: DeallocOp): void {
  if (memrefs.length === conditions.length) return;
  throw operation.error(`has ${counted(memrefs.length, "memref")}, but ${counted(conditions.length, "condition")}`);
}
