// Allocation, loads, stores and atomics.
import {
  bySignature,
  elementTypeOrSelf,
  FunctionType,
  IntegerAttr,
  IntegerType,
  type MemoryEffect,
  type Operation,
  type OperationState,
  type OpParser,
  type OpPrinter,
  type Type,
  TypeAttr,
  UnitAttr,
} from "ods-ts";
import {
  type AllocaOp,
  type AtomicBinOp,
  type AtomicCmpXchgOp,
  type AtomicOrdering,
  type AtomicRMWOp,
  type LlvmHooks,
  LLVMTargetExtType,
  type LoadOp,
  type StoreOp,
} from "../../../generated/dialects/llvm.js";
import { canBeInMemory, isAtomicType, isCompatibleFloatType } from "./compatibility.js";
import { allocaSlotHooks, loadSlotHooks, storeSlotHooks } from "./memory-slots.js";
import { parseOtherAttributes } from "./op-syntax.js";

const UNORDERED: readonly AtomicOrdering[] = ["not_atomic", "unordered"];
const RELEASING: readonly AtomicOrdering[] = ["release", "acq_rel"];
const ACQUIRING: readonly AtomicOrdering[] = ["acquire", "acq_rel"];
const FLOAT_UPDATES: readonly AtomicBinOp[] = ["fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum"];

function parseAlloca(parser: OpParser, state: OperationState): void {
  if (parser.accept("inalloca")) state.setAttribute("inalloca", UnitAttr.get());
  const size = parser.parseOperand();
  parser.expect("x");
  state.setAttribute("elem_type", TypeAttr.get(parser.parseType()));
  parseOtherAttributes(parser, state);
  const alignment = state.attribute("alignment");
  if (alignment instanceof IntegerAttr && alignment.value === 0n) state.setAttribute("alignment", undefined);
  parser.expect(":");
  const { position } = parser;
  const type = parser.parseType();
  if (!(type instanceof FunctionType) || type.inputs.length !== 1 || type.results.length !== 1) {
    throw parser.error(`expected a type such as '(i64) -> !llvm.ptr', but got '${type}'`, position);
  }
  state.operands = [parser.resolveOperand(size, type.inputs[0])];
  state.resultTypes = type.results;
}

function printAlloca(op: AllocaOp, printer: OpPrinter): void {
  printer.write(op.inalloca ? " inalloca " : " ");
  printer.printOperand(op.arraySize);
  printer.write(" x ");
  printer.printType(op.elem_type);
  printer.printAttrDict(
    op.operation,
    op.alignment ? ["elem_type", "inalloca"] : ["elem_type", "inalloca", "alignment"],
  );
  printer.write(" : ");
  printer.printFunctionType([op.arraySize.type], [op.res.type]);
}

function checkOrdering(
  op: Operation,
  ordering: AtomicOrdering,
  refused: readonly AtomicOrdering[],
  role: string = "ordering",
): void {
  if (refused.includes(ordering)) throw op.error(`cannot have '${ordering}' as its ${role}`);
}

function checkAtomicType(op: Operation, type: Type): void {
  if (isAtomicType(type)) return;
  throw op.error(
    `cannot access '${type}' atomically: it needs a pointer, or a number whose width is a power of two from 8`,
  );
}

function checkAccess(op: LoadOp | StoreOp, type: Type, refused: readonly AtomicOrdering[]): void {
  const { operation, ordering } = op;
  if (ordering === "not_atomic") {
    if (op.syncscope !== undefined) throw operation.error("is not atomic, so it cannot have a 'syncscope'");
    return;
  }
  checkAtomicType(operation, type);
  checkOrdering(operation, ordering, refused);
  if (op.alignment === undefined) throw operation.error("is atomic, so it needs an 'alignment'");
}

function addAccessEffects(op: LoadOp | StoreOp, kind: "read" | "write", effects: MemoryEffect[]): void {
  effects.push({ kind, value: op.addr });
  // Such an access can signal to a device or another thread, after which any memory may differ.
  if (op.volatile_ || !UNORDERED.includes(op.ordering)) effects.push({ kind: "write" }, { kind: "read" });
}

function verifyUpdate({ operation, bin_op: update, val, ordering }: AtomicRMWOp): void {
  const type: Type = val.type;
  if (update === "xchg") checkAtomicType(operation, type);
  else if (FLOAT_UPDATES.includes(update)) {
    if (!isCompatibleFloatType(elementTypeOrSelf(type)))
      throw operation.error(`'${update}' needs floats, but got '${type}'`);
  } else if (!(type instanceof IntegerType && type.width <= 64 && isAtomicType(type))) {
    throw operation.error(`'${update}' needs an integer of 8, 16, 32 or 64 bits, but got '${type}'`);
  }
  checkOrdering(operation, ordering, UNORDERED);
}

function verifyExchange({ operation, val, success_ordering, failure_ordering }: AtomicCmpXchgOp): void {
  checkAtomicType(operation, val.type);
  checkOrdering(operation, success_ordering, UNORDERED, "ordering on success");
  checkOrdering(operation, failure_ordering, [...UNORDERED, ...RELEASING], "ordering on failure");
}

export const memoryHooks: Pick<
  LlvmHooks,
  "AllocaOp" | "LoadOp" | "StoreOp" | "AtomicRMWOp" | "AtomicCmpXchgOp" | "FenceOp"
> = {
  AllocaOp: {
    ...allocaSlotHooks,
    parse: parseAlloca,
    print: printAlloca,
    verify({ operation, elem_type: type }) {
      if (type instanceof LLVMTargetExtType && !canBeInMemory(type))
        throw operation.error(`cannot keep '${type}' in memory`);
    },
  },
  LoadOp: {
    ...loadSlotHooks,
    verify: bySignature((op) => checkAccess(op, op.res.type, RELEASING)),
    getEffects: (op, effects) => addAccessEffects(op, "read", effects),
  },
  StoreOp: {
    ...storeSlotHooks,
    verify: bySignature((op) => checkAccess(op, op.value.type, ACQUIRING)),
    getEffects: (op, effects) => addAccessEffects(op, "write", effects),
  },
  AtomicRMWOp: { verify: verifyUpdate },
  AtomicCmpXchgOp: { verify: verifyExchange },
  FenceOp: { verify: (op) => checkOrdering(op.operation, op.ordering, [...UNORDERED, "monotonic"]) },
};
