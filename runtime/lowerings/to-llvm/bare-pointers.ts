// A bare pointer is the address of a memref's elements. Whoever receives one may free it, so it has to be the address
// that the allocator gave as well.
import { DiagnosticError, FloatType, IndexType, IntegerType, hint, type Operation, type Value } from "ods-ts";
import * as llvm from "ods-ts/dialects/llvm";
import { BranchOpInterface } from "ods-ts/interfaces";
import { ALIGNED_POINTER_FIELD } from "./descriptors.js";
import { C_HEAP, GENERIC_HEAP, type HeapFunctions } from "./heap.js";

/** The attribute that gives one function the bare-pointer convention. */
export const BARE_POINTER_ATTRIBUTE: string = "llvm.bareptr";

/** Whether a function inside `root` is marked as taking and returning its memrefs as bare pointers. */
export function hasBarePointerFunction(root: Operation): boolean {
  let found = false;
  root.walk((op) => {
    found ||= op.discardableAttributes.has(BARE_POINTER_ATTRIBUTE);
    return op.hasTrait("SymbolTable") ? undefined : "skip";
  }, "pre");
  return found;
}

function callsHeap(op: Operation | undefined, role: keyof HeapFunctions): boolean {
  const callee = op?.tryAs(llvm.CallOp)?.callee;
  return callee === C_HEAP[role] || callee === GENERIC_HEAP[role];
}

const allocates = (op: Operation | undefined): boolean => callsHeap(op, "malloc") || callsHeap(op, "alignedAlloc");

/** The call to `malloc` whose result the op rounds up, if it does that. */
function paddedMalloc(rounded: llvm.IntToPtrOp): Operation | undefined {
  const bumped = rounded.arg.definingOp?.tryAs(llvm.SubOp)?.lhs;
  const address = bumped?.definingOp?.tryAs(llvm.AddOp)?.lhs;
  const pointer = address?.definingOp?.tryAs(llvm.PtrToIntOp)?.arg;
  const op = (pointer?.definingOp?.tryAs(llvm.AddrSpaceCastOp)?.arg ?? pointer)?.definingOp;
  return callsHeap(op, "malloc") ? op : undefined;
}

/** Whether the op builds a descriptor whose two pointers are one argument, or one result of a call. */
function rebuildsDescriptor({ container, position, value }: llvm.InsertValueOp): boolean {
  if (position.length !== 1 || position[0] !== BigInt(ALIGNED_POINTER_FIELD)) return false;
  if (!(value.type instanceof llvm.LLVMPointerType)) return false;
  if (container.definingOp?.tryAs(llvm.InsertValueOp)?.value !== value) return false;
  const source = (value.definingOp?.tryAs(llvm.ExtractValueOp)?.container ?? value).definingOp;
  return !source || (source.is(llvm.CallOp) && !allocates(source));
}

const mayHoldPointer = ({ type }: Value): boolean =>
  !(type instanceof IntegerType || type instanceof IndexType || type instanceof FloatType);

/** What goes into an op, or leaves one of its regions, with the type of `value`. */
function regionInputs(op: Operation, value: Value): Value[] {
  const exits = op.regions.flatMap(({ blocks }) => blocks.flatMap(({ last }) => last?.operands ?? []));
  return [...op.operands, ...exits].filter(({ type }) => type === value.type);
}

/** The values that `value` may be taken from. Undefined if it comes from another function, or from memory. */
function sourcesOf(value: Value): readonly Value[] | undefined {
  const { definingOp: op, block } = value;
  if (op) {
    if (allocates(op)) return [];
    if (op.regions.length > 0) return regionInputs(op, value);
    const isOpaque = op.is(llvm.CallOp) || op.is(llvm.LoadOp);
    return isOpaque ? undefined : op.operands.filter(mayHoldPointer);
  }
  if (!block?.parentOp) return undefined;
  if (block.isEntry) return block.parentOp.is(llvm.LLVMFuncOp) ? undefined : regionInputs(block.parentOp, value);
  const position = block.arguments.findIndex((argument) => argument === value);
  return block.incomingEdges.flatMap(({ owner, index }) => {
    const passed = owner.tryAs(BranchOpInterface)?.getSuccessorOperands(index);
    return passed && !passed.producedCount ? passed.forwarded.values[position] : owner.operands.filter(mayHoldPointer);
  });
}

/** `cleared` has the values that earlier searches found to be allocated in their own function. */
function mayBeReceived(pointer: Value, cleared: Set<Value>): boolean {
  const pending = [pointer];
  for (let value = pending.pop(); value; value = pending.pop()) {
    if (cleared.has(value)) continue;
    cleared.add(value);
    const sources = sourcesOf(value);
    if (!sources) return true;
    for (const source of sources) pending.push(source);
  }
  return false;
}

/**
 * Throws if the module both pads a `malloc` to align it, and may free a bare pointer that it has received. It looks at
 * llvm ops, so it finds that once both the functions and the memrefs are lowered, in either order.
 */
export function checkBarePointerFrees(root: Operation): void {
  const frees: Operation[] = [];
  let padded: Operation | undefined;
  let receivesBarePointers = false;
  root.walk((op) => {
    if (callsHeap(op, "free")) frees.push(op);
    else if (op.is(llvm.IntToPtrOp)) padded ??= paddedMalloc(op.as(llvm.IntToPtrOp));
    else if (op.is(llvm.InsertValueOp)) receivesBarePointers ||= rebuildsDescriptor(op.as(llvm.InsertValueOp));
  });
  if (!padded || !receivesBarePointers) return;
  const cleared = new Set<Value>();
  const free = frees.find(({ operands }) => operands.some((pointer) => mayBeReceived(pointer, cleared)));
  if (!free) return;
  throw DiagnosticError.at(
    free.location,
    "this frees a memref that may have come as a bare pointer, which for an aligned buffer is not the address that " +
      "'malloc' gave; lower memref with use-aligned-alloc",
    [hint(padded.location, "this buffer is padded to align it")],
  );
}
