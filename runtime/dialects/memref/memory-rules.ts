// The rules for the ops that allocate and access memory.
import {
  AffineMapAttr,
  type BaseMemRefType,
  isElementsAttr,
  isMemoryEffectFree,
  MemRefType,
  hint,
  type Operation,
  RankedTensorType,
  type SymbolTableCache,
  UnitAttr,
} from "ods-ts";
import { checkSizeCount, countDynamic, counted, equal, formatTypeList, isPowerOfTwo, typesOf } from "ods-ts/authoring";
import {
  type AllocaOp,
  type AllocOp,
  type AssumeAlignmentOp,
  type AtomicRMWOp,
  type AtomicYieldOp,
  type DistinctObjectsOp,
  type GenericAtomicRMWOp,
  type GetGlobalOp,
  GlobalOp,
  type ReallocOp,
} from "../../../generated/dialects/memref.js";
import { hasIdentityLayout, layoutNumbers } from "./layouts.js";

const PROPERTY_NAMES = { elementType: "element type", memorySpace: "memory space" } as const;

export function checkKeeps(
  op: Operation,
  from: BaseMemRefType,
  to: BaseMemRefType,
  ...properties: (keyof typeof PROPERTY_NAMES)[]
): void {
  const changed = properties.find((property) => from[property] !== to[property]);
  if (changed) throw op.error(`cannot change the ${PROPERTY_NAMES[changed]}, but goes from '${from}' to '${to}'`);
}

export function checkIdentityLayouts(op: Operation, ...types: BaseMemRefType[]): void {
  const offender = types.find((type) => type instanceof MemRefType && !hasIdentityLayout(type));
  if (offender) throw op.error(`needs the identity layout, which '${offender}' does not have`);
}

function symbolCount(type: MemRefType): number {
  if (!type.layout) return 0;
  if (type.layout instanceof AffineMapAttr) return type.layout.value.symbolCount;
  return countDynamic(layoutNumbers(type) ?? []);
}

export function verifyAlloc({ operation, dynamicSizes, symbolOperands, memref: { type } }: AllocOp | AllocaOp): void {
  checkSizeCount(operation, type, dynamicSizes.length);
  const wanted = symbolCount(type);
  if (symbolOperands.length === wanted) return;
  throw operation.error(
    `needs ${counted(wanted, "symbol")} for the layout of '${type}', but has ${symbolOperands.length}`,
  );
}

function allocationScopeOf(op: Operation): Operation | undefined {
  let scope = op.parentOp;
  while (scope && !scope.hasTrait("AutomaticAllocationScope")) scope = scope.parentOp;
  return scope;
}

export function verifyAlloca(op: AllocaOp): void {
  if (!allocationScopeOf(op.operation))
    throw op.operation.error("must be inside an allocation scope, such as a function");
  verifyAlloc(op);
}

export function verifyRealloc({ operation, source, dynamicResultSize, result }: ReallocOp): void {
  checkIdentityLayouts(operation, source.type, result.type);
  checkKeeps(operation, source.type, result.type, "elementType", "memorySpace");
  checkSizeCount(operation, result.type, dynamicResultSize ? 1 : 0);
}

export function verifyGlobal({ operation, type, initial_value: value }: GlobalOp): void {
  if (!type.hasStaticShape) throw operation.error(`needs a static shape, but has '${type}'`);
  if (!value || value instanceof UnitAttr) return;
  if (!isElementsAttr(value)) throw operation.error(`needs elements or 'unit' as its initial value, but has ${value}`);
  const { elementType, shape } = value.type;
  if (value.type instanceof RankedTensorType && elementType === type.elementType && equal(shape, type.shape)) return;
  throw operation.error(`needs a tensor with the shape and element type of '${type}', but starts as '${value.type}'`);
}

export function verifyGlobalUse({ operation, name, result }: GetGlobalOp, symbols: SymbolTableCache): boolean {
  const global = symbols.lookup(operation, name)?.tryAs(GlobalOp);
  if (!global) throw operation.error(`refers to '@${name}', which is not a global memref`);
  if (global.type === result.type) return true;
  throw operation.error(`gives '${result.type}', but '@${name}' is '${global.type}'`, [
    hint(global.operation.location, "the global is here"),
  ]);
}

export function verifyAtomic(op: AtomicRMWOp): void {
  const { kind, value } = op;
  const wantsFloat = kind.endsWith("f");
  if (kind === "assign" || wantsFloat === value.type.implementsInterface("mlir::FloatType")) return;
  throw op.operation.error(`needs ${wantsFloat ? "a float" : "an integer"} for '${kind}', but has '${value.type}'`);
}

export function verifyGenericAtomic(op: GenericAtomicRMWOp): void {
  const { operation, atomic_body, result } = op;
  const types = typesOf(atomic_body.first?.arguments ?? []);
  if (!equal(types, [result.type])) {
    throw operation.error(
      `needs a body with one argument of type '${result.type}', but it takes ${formatTypeList(types)}`,
    );
  }
  operation.walk((inner) => {
    if (inner === operation || isMemoryEffectFree(inner)) return;
    throw inner.error(`may have a memory effect, so it cannot be inside '${operation.name}'`);
  });
}

export function verifyAtomicYield({ operation, result: { type } }: AtomicYieldOp): void {
  const wanted = operation.parentOp?.results.at(0)?.type;
  if (type !== wanted) throw operation.error(`must give the element type '${wanted}', but gives '${type}'`);
}

export function verifyAssumeAlignment({ operation, alignment }: AssumeAlignmentOp): void {
  if (!isPowerOfTwo(alignment))
    throw operation.error(`needs an alignment that is a power of two, but has ${alignment}`);
}

export function verifyDistinctObjects({ operation, operands }: DistinctObjectsOp): void {
  if (operands.length === 0) throw operation.error("needs at least one memref");
}
