// llvm.extractvalue and llvm.insertvalue.
import {
  ArrayAttr,
  type Attribute,
  bySignature,
  type ConstantLookup,
  DenseElementsAttr,
  FloatAttr,
  FloatType,
  type FoldResult,
  IntegerAttr,
  IntegerType,
  isTypedAttr,
  SparseElementsAttr,
  type Type,
  type Value,
} from "ods-ts";
import {
  ExtractValueOp,
  InsertValueOp,
  LLVMArrayType,
  type LlvmHooks,
  LLVMStructType,
  PoisonAttr,
  UndefAttr,
  ZeroAttr,
} from "../../../generated/dialects/llvm.js";
import { isCompatibleType } from "./compatibility.js";
import { structFields } from "./structs.js";

/** The type that `position` leads to inside nested structs and arrays. Undefined if it leads nowhere. */
export function typeAtPosition(container: Type, position: readonly (number | bigint)[]): Type | undefined {
  let type: Type | undefined = container;
  for (const index of position) {
    if (type instanceof LLVMStructType) type = structFields(type)[Number(index)];
    else if (type instanceof LLVMArrayType && index >= 0 && index < type.numElements) type = type.elementType;
    else return undefined;
  }
  return type;
}

function requirePart(container: Type, position: readonly bigint[], fail: (message: string) => Error): Type {
  if (!isCompatibleType(container)) throw fail(`needs an LLVM-compatible container, but got '${container}'`);
  const part = typeAtPosition(container, position);
  if (!part) throw fail(`has the position [${position.join(", ")}], which is not in '${container}'`);
  return part;
}

function checkPart({ operation, container, position }: ExtractValueOp | InsertValueOp, actual: Type): void {
  const part = requirePart(container.type, position, (message) => operation.error(message));
  if (part !== actual)
    throw operation.error(`has a value of type '${actual}', but the part at its position is '${part}'`);
}

/** Whether one position is the other, or lies inside it. */
const overlap = (a: readonly bigint[], b: readonly bigint[]): boolean =>
  a.every((index, at) => at >= b.length || index === b[at]);

function sparseElement({ indices, values, type }: SparseElementsAttr, index: bigint): Attribute | undefined {
  for (let at = 0; at < indices.elementCount; at++) {
    const stored = indices.elementAt(at);
    if (stored instanceof IntegerAttr && stored.value === index) return values.elementAt(at);
  }
  const { elementType } = type;
  if (elementType instanceof IntegerType) return IntegerAttr.get(elementType, 0);
  return elementType instanceof FloatType ? FloatAttr.get(elementType, 0) : undefined;
}

function constantPart(whole: Attribute, index: bigint): Attribute | undefined {
  if (whole instanceof ZeroAttr || whole instanceof UndefAttr || whole instanceof PoisonAttr) return whole;
  if (whole instanceof ArrayAttr) return whole.elements.at(Number(index));
  if (!(whole instanceof DenseElementsAttr || whole instanceof SparseElementsAttr)) return undefined;
  if (whole.type.rank !== 1 || index >= whole.type.elementCount) return undefined;
  return whole instanceof DenseElementsAttr ? whole.elementAt(Number(index)) : sparseElement(whole, index);
}

function foldConstant(whole: Attribute | undefined, position: readonly bigint[], type: Type): Attribute | undefined {
  const part = position.reduce((outer, index) => outer && constantPart(outer, index), whole);
  // No op is made from an array of attributes, nor from a number of another type.
  return part instanceof ArrayAttr || (part && isTypedAttr(part) && part.type !== type) ? undefined : part;
}

/** A part of an aggregate, or with an empty position the whole of a value. */
interface Part {
  readonly container: Value;
  readonly position: readonly bigint[];
}

/** The same part, in the earliest container that has it. `seen` ends the cycles that unreachable code can have. */
function skipInsertions({ container, position }: Part, seen: Set<Value>): Part {
  let earliest = container;
  for (;;) {
    const insert = earliest.definingOp?.tryAs(InsertValueOp);
    if (!insert || overlap(position, insert.position)) return { container: earliest, position };
    if (seen.has(earliest)) return { container, position };
    seen.add(earliest);
    earliest = insert.container;
  }
}

/** Follows a part into the inserted values that hold all of it. */
function followIntoInsertedValues(start: Part, seen: Set<Value>): Part {
  let part = start;
  while (!seen.has(part.container)) {
    const insert = part.container.definingOp?.tryAs(InsertValueOp);
    if (!insert || insert.position.length > part.position.length || !overlap(part.position, insert.position)) break;
    seen.add(part.container);
    part = skipInsertions({ container: insert.value, position: part.position.slice(insert.position.length) }, seen);
  }
  return part;
}

function foldExtract(op: ExtractValueOp, constantOf: ConstantLookup): FoldResult | undefined {
  const outer = op.container.definingOp?.tryAs(ExtractValueOp);
  if (outer && outer.container !== op.container) {
    op.position = [...outer.position, ...op.position];
    op.container = outer.container;
    return op.res;
  }
  const seen = new Set<Value>();
  const nearest = skipInsertions(op, seen);
  const { container, position } = followIntoInsertedValues(nearest, seen);
  if (position.length === 0 && op.position.length > 0) return container === op.res ? undefined : container;
  const constant = foldConstant(constantOf(container), position, op.res.type);
  if (constant) return constant;
  if (nearest.container === op.container) return undefined;
  op.container = nearest.container.as(op.container.type);
  return op.res;
}

export const aggregateHooks: Pick<LlvmHooks, "ExtractValueOp" | "InsertValueOp"> = {
  ExtractValueOp: { verify: bySignature((op) => checkPart(op, op.res.type)), fold: foldExtract },
  InsertValueOp: { verify: bySignature((op) => checkPart(op, op.value.type)) },
};

export const partTypeDirective: LlvmHooks["directives"]["InsertExtractValueElementType"] = {
  parse: (parser, container, position) => [
    requirePart(container, position, (message) => parser.error(`this op ${message}`, parser.endOfPrevious)),
  ],
  print: () => undefined,
};
