import { DiagnosticError } from "../diagnostics.js";
import { MAX_BITS_WIDTH, MAX_LIST_LENGTH, MAX_VALUE_DEPTH, MAX_VALUE_SIZE } from "../limits.js";
import type { SourceLocation } from "../source.js";
import type { RecordDefinition } from "./record.js";
import type { Store } from "./store.js";
import type { StringValue } from "./strings.js";
import {
  BIT,
  type BitsType,
  bitsType,
  DAG,
  INT,
  type ListType,
  listType,
  type RecordType,
  type Type,
} from "./types.js";

/** Values never change, so records share them. Each is also the `TdValue` of its kind. */
export type Value = Unset | TypedValue;
export type TypedValue = IntValue | BitsValue | StringValue | ListValue | DagValue | DefValue | Unresolved;
export type Unresolved = Variable | BitReference | Operation;

interface Shape<Kind extends string, OwnType> {
  readonly kind: Kind;
  readonly type: OwnType;
  /** Whether the value is free of variables and unfolded operators. */
  readonly concrete: boolean;
}

interface Container {
  readonly location: SourceLocation;
  readonly depth: number;
  readonly size: number;
}

export type Unset = Shape<"unset", undefined>;

export interface IntValue extends Shape<"int", Type> {
  readonly value: bigint;
}

export interface BitsValue extends Shape<"bits", BitsType> {
  readonly bits: readonly Value[];
}

export interface ListValue extends Shape<"list", ListType>, Container {
  readonly items: readonly Value[];
}

export interface DagArgument {
  readonly value: Value;
  readonly name: string | undefined;
  readonly location: SourceLocation;
}

export interface DagParts {
  readonly operator: Value;
  readonly name: string | undefined;
  readonly args: readonly DagArgument[];
  readonly location: SourceLocation;
}

export interface DagValue extends Shape<"dag", Type>, Container, DagParts {}

export interface DefValue extends Shape<"def", RecordType> {
  readonly record: RecordDefinition;
}

/** A field, a template parameter, a loop variable, or the name of an anonymous record, which may yet change. */
export interface Variable extends Shape<"unresolved", Type> {
  readonly form: "variable";
  readonly name: string;
  /** Given for the name of an anonymous record. */
  readonly anonymousAt: SourceLocation | undefined;
}

export interface BitReference extends Shape<"unresolved", Type> {
  readonly form: "bit";
  readonly base: Value;
  readonly index: number;
}

/** An operator whose operands are not yet known well enough. */
export interface Operation extends Shape<"unresolved", Type> {
  readonly form: "operation";
  readonly operator: Operator;
  readonly args: readonly Value[];
  readonly at: SourceLocation;
  readonly depth: number;
}

/** Where and when an operation is folded. */
export interface Context {
  readonly store: Store;
  readonly record: RecordDefinition | undefined;
  /** Whether this is the final resolution, which happens just before `record` is defined. */
  readonly final: boolean;
}

export interface Operator {
  readonly name: string;
  /** Undefined while the result is not yet known. */
  fold(operation: Operation, context: Context): Value | undefined;
  /** What replaces the operation, where its first operand alone decides that. */
  shortCircuit?(first: Value, operation: Operation): Value | undefined;
  /** Why the operation can never fold. This is reported only if the result is needed; what `fold` throws always is. */
  obstacle?(operation: Operation): string | undefined;
  /** For operators that do not print as `!name(operands)`. */
  print?(operands: readonly string[], operation: Operation): string;
  /** Variables that the operator itself binds in its last operand. */
  readonly binds?: readonly string[];
  /** The operator looks records up, so it is folded again in the final resolution. */
  readonly late?: boolean;
  /** The operands go into another record, and their final resolution happens there. */
  readonly passesOperandsOn?: boolean;
  /** The operator takes the same time for operands of any size. */
  readonly constantTime?: boolean;
}

export const UNSET: Unset = { kind: "unset", type: undefined, concrete: true };

export const intValue = (value: bigint | number): IntValue => ({
  kind: "int",
  type: INT,
  concrete: true,
  value: BigInt.asIntN(64, BigInt(value)),
});

const ZERO_BIT: IntValue = { kind: "int", type: BIT, concrete: true, value: 0n };
const ONE_BIT: IntValue = { kind: "int", type: BIT, concrete: true, value: 1n };
export const bitValue = (set: boolean): IntValue => (set ? ONE_BIT : ZERO_BIT);

/** TableGen's tests give an `int`, except for the comparisons. */
export const truthValue = (holds: boolean): IntValue => intValue(holds ? 1n : 0n);

export const bitsValue = (bits: readonly Value[]): BitsValue => ({
  kind: "bits",
  type: bitsType(bits.length),
  concrete: bits.every((bit) => bit.concrete),
  bits,
});

export function checkWidth(width: number | bigint, at: SourceLocation): void {
  if (width > MAX_BITS_WIDTH)
    throw new DiagnosticError(at, `${width} bits are more than the limit of ${MAX_BITS_WIDTH}`);
}

export function checkLength(length: number | bigint, at: SourceLocation): void {
  if (length > MAX_LIST_LENGTH) {
    throw new DiagnosticError(at, `${length} items are more than the limit of ${MAX_LIST_LENGTH}`);
  }
}

/** Roughly what it costs to write the value out. */
export function sizeOf(value: Value): number {
  switch (value.kind) {
    case "list":
    case "dag":
      return value.size;
    case "bits":
      return 1 + (value.bits.length >> 2);
    case "string":
      return 1 + (value.text.length >> 4);
    default:
      return 1;
  }
}

function depthOf(value: Value): number {
  if (value.kind === "list" || value.kind === "dag") return value.depth;
  if (value.concrete) return 0;
  if (value.kind === "bits") return value.bits.reduce((deepest, bit) => Math.max(deepest, depthOf(bit)), 0) + 1;
  if (value.kind !== "unresolved" || value.form === "variable") return 0;
  return value.form === "bit" ? depthOf(value.base) + 1 : value.depth;
}

/** The depth of a value made of `parts`. The limit lets every walk over a value recurse. */
function depthAbove(parts: readonly Value[], at: SourceLocation): number {
  let deepest = 0;
  for (const part of parts) deepest = Math.max(deepest, depthOf(part));
  if (deepest < MAX_VALUE_DEPTH) return deepest + 1;
  throw new DiagnosticError(at, `this value nests deeper than the limit of ${MAX_VALUE_DEPTH}`);
}

function measure(items: readonly Value[], at: SourceLocation): { concrete: boolean; depth: number; size: number } {
  checkLength(items.length, at);
  let concrete = true;

  let size = 1;
  for (const item of items) {
    concrete &&= item.concrete;
    size += sizeOf(item);
  }
  if (size > MAX_VALUE_SIZE)
    throw new DiagnosticError(at, `this value grows beyond the limit of ${MAX_VALUE_SIZE} items`);
  return { concrete, depth: depthAbove(items, at), size };
}

export function listValue(items: readonly Value[], element: Type, location: SourceLocation): ListValue {
  const { concrete, depth, size } = measure(items, location);
  return { kind: "list", type: listType(element), concrete, items, location, depth, size };
}

export function dagValue({ operator, name, args, location }: DagParts): DagValue {
  const { concrete, depth, size } = measure([operator, ...args.map(({ value }) => value)], location);
  return { kind: "dag", type: DAG, concrete, operator, name, args, location, depth, size };
}

export const variable = (name: string, type: Type, anonymousAt?: SourceLocation): Variable => ({
  kind: "unresolved",
  type,
  concrete: false,
  form: "variable",
  name,
  anonymousAt,
});

export const operation = (operator: Operator, args: readonly Value[], type: Type, at: SourceLocation): Operation => ({
  kind: "unresolved",
  type,
  concrete: false,
  form: "operation",
  operator,
  args,
  at,
  depth: depthAbove(args, at),
});

export const isVariable = (value: Value): value is Variable => value.kind === "unresolved" && value.form === "variable";

/** The values directly inside `value`. */
export function partsOf(value: Value): readonly Value[] {
  if (value.kind === "list") return value.items;
  if (value.kind === "bits") return value.bits;
  if (value.kind === "dag") return [value.operator, ...value.args.map((arg) => arg.value)];
  if (value.kind !== "unresolved" || value.form === "variable") return [];
  return value.form === "bit" ? [value.base] : value.args;
}

export function bitOf(value: Value, index: number): Value {
  switch (value.kind) {
    case "int":
      return bitValue(index < 64 && ((value.value >> BigInt(index)) & 1n) === 1n);
    case "bits":
      return value.bits[index] ?? UNSET;
    case "unset":
      return value;
    default:
      return value.type === BIT
        ? value
        : { kind: "unresolved", type: BIT, concrete: false, form: "bit", base: value, index };
  }
}

/** The number that an `int`, a `bit` or fully known `bits` stand for. */
export function integerOf(value: Value): bigint | undefined {
  if (value.kind === "int") return value.value;
  if (value.kind !== "bits") return undefined;
  let result = 0n;
  for (let index = value.bits.length - 1; index >= 0; index--) {
    const bit = value.bits[index];
    if (bit.kind !== "int") return undefined;
    if (index < 64) result = (result << 1n) | bit.value;
  }
  return BigInt.asIntN(64, result);
}
