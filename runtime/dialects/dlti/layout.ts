// What a `#dlti.dl_spec` means, and which of its entries are valid.
import {
  type Alignments,
  type Attribute,
  type ByteOrder,
  DataLayout,
  DataLayoutDialectInterface,
  type DataLayoutDialectMethods,
  FloatType,
  IndexType,
  IntegerAttr,
  IntegerType,
  InvalidIRError,
  type Operation,
  type StatedLayout,
  StringAttr,
  type Type,
} from "ods-ts";
import { MAX_INTEGER_WIDTH, readEntryAlignments } from "ods-ts/authoring";
import { DataLayoutSpecAttr } from "../../../generated/dialects/dlti.js";
import { plainKey } from "./tables.js";

const BYTE_ORDER_KEY = "dlti.endianness";

const OWN_KEYS: readonly string[] = [
  BYTE_ORDER_KEY,
  "dlti.alloca_memory_space",
  "dlti.default_memory_space",
  "dlti.function_pointer_alignment",
  "dlti.global_memory_space",
  "dlti.legal_int_widths",
  "dlti.mangling_mode",
  "dlti.program_memory_space",
  "dlti.stack_alignment",
];

function readByteOrder(value: Attribute): ByteOrder {
  const order = value instanceof StringAttr ? value.value : undefined;
  if (order === "big" || order === "little") return order;
  throw new InvalidIRError(`the entry "${BYTE_ORDER_KEY}" takes "big" or "little", but is ${value}`);
}

function readIndexBitwidth(value: Attribute): number {
  if (value instanceof IntegerAttr && value.value > 0n && value.value <= MAX_INTEGER_WIDTH) return Number(value.value);
  throw new InvalidIRError(`the entry for 'index' takes a width from 1 to ${MAX_INTEGER_WIDTH}, but is ${value}`);
}

/** Throws InvalidIRError if the byte order, or the entry for a builtin type, is malformed. */
function readSpec(spec: DataLayoutSpecAttr): StatedLayout {
  const entries = new Map(spec.entries.map(({ key, value }) => [plainKey(key), value]));
  const integerAlignments = new Map<number, Alignments>();
  const floatAlignments = new Map<Type, Alignments>();
  let byteOrder: ByteOrder | undefined;
  let indexBitwidth: number | undefined;
  for (const [key, value] of entries) {
    if (key === BYTE_ORDER_KEY) byteOrder = readByteOrder(value);
    else if (key instanceof IndexType) indexBitwidth = readIndexBitwidth(value);
    else if (key instanceof IntegerType) integerAlignments.set(key.width, readEntryAlignments(key, value));
    else if (key instanceof FloatType) floatAlignments.set(key, readEntryAlignments(key, value));
  }
  return { byteOrder, indexBitwidth, integerAlignments, floatAlignments, entries };
}

export const layoutMethods: DataLayoutDialectMethods = {
  layoutStatedBy: (_name, attribute) => (attribute instanceof DataLayoutSpecAttr ? readSpec(attribute) : undefined),
  verifyEntry(key) {
    if (typeof key === "string" && OWN_KEYS.includes(key)) return;
    throw new InvalidIRError(`a data layout has no key "${key}"; those of dlti are ${OWN_KEYS.join(", ")}`);
  },
};

function verifyEntry(op: Operation, key: Type | string, value: Attribute, enclosing: DataLayout): void {
  if (key instanceof IndexType || key instanceof IntegerType || key instanceof FloatType) return;
  const [dialect] = (typeof key === "string" ? key : key.typeName).split(".");
  if (typeof key === "string") {
    const outer = enclosing.entry(key);
    if (outer && outer !== value) throw new InvalidIRError(`"${key}" is ${value}, but an enclosing op has ${outer}`);
  } else if (dialect === "builtin" || !enclosing.supports(key)) {
    throw new InvalidIRError(`the type '${key}' cannot have an entry`);
  }
  op.context.dialectInterface(DataLayoutDialectInterface, dialect)?.verifyEntry?.(key, value, enclosing);
}

/** Checks each entry, on its own and against the layouts of the enclosing ops. */
export function verifySpec(op: Operation, spec: DataLayoutSpecAttr): void {
  try {
    readSpec(spec);
    const enclosing = op.parentOp ? DataLayout.of(op.parentOp) : new DataLayout(op.context);
    for (const { key, value } of spec.entries) verifyEntry(op, plainKey(key), value, enclosing);
  } catch (error) {
    throw error instanceof InvalidIRError ? op.error(`has an invalid data layout: ${error.message}`) : error;
  }
}
