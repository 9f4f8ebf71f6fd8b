import type { SourceLocation } from "./source.js";

/** A definition with all its fields resolved. */
export interface TdRecord {
  readonly name: string;
  readonly anonymous: boolean;
  /** The `def`, or the class reference that made an anonymous record. */
  readonly location: SourceLocation;
  /** The `defm`s and class references that led to this record, innermost first. */
  readonly instantiatedFrom: readonly SourceLocation[];
  /** For a record made by `Class<arguments>`, the arguments as they were written. */
  readonly classArguments?: readonly TdValue[];
  /** Every ancestor, in the order of `llvm-tblgen`: a class comes after its own ancestors. */
  readonly superclasses: readonly string[];
  readonly fieldNames: readonly string[];
  isA(className: string): boolean;
  /** Undefined where the record has no such field. */
  value(field: string): TdValue | undefined;
  /** Where the field got its final value. */
  fieldLocation(field: string): SourceLocation | undefined;
}

export type TdValue = TdUnset | TdInt | TdBits | TdString | TdList | TdDag | TdDef | TdUnresolved;

export interface TdUnset {
  readonly kind: "unset";
}

/** An `int` or a `bit`. */
export interface TdInt {
  readonly kind: "int";
  readonly value: bigint;
}

export interface TdBits {
  readonly kind: "bits";
  /** Least significant first. */
  readonly bits: readonly TdValue[];
}

/** A string or a code block. */
export interface TdString {
  readonly kind: "string";
  readonly text: string;
  /** Where `text[offset]` was written, through escapes, pasting and concatenation. */
  locationAt(offset: number): SourceLocation;
}

export interface TdList {
  readonly kind: "list";
  readonly items: readonly TdValue[];
}

export interface TdDag {
  readonly kind: "dag";
  readonly operator: TdValue;
  /** Without its `$`, as are the names of the arguments. */
  readonly name: string | undefined;
  readonly args: readonly TdDagArgument[];
  readonly location: SourceLocation;
}

export interface TdDagArgument {
  readonly value: TdValue;
  readonly name: string | undefined;
  readonly location: SourceLocation;
}

export interface TdDef {
  readonly kind: "def";
  readonly record: TdRecord;
}

/** An expression that a `field` or an unset operand kept from being evaluated. */
export interface TdUnresolved {
  readonly kind: "unresolved";
}
