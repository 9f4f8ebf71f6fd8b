import type { Definition, EnumModel, InterfaceDeclaration, OpDeclaration } from "./declarations.js";

/** The type of a plain value: a parameter, an attribute's content, a C++ expression, an argument of a hook. */
export type ValueType =
  | { readonly kind: "void" }
  | { readonly kind: "bool" }
  /** Stored data. Wider than 32 bits, it is exact at any size. */
  | { readonly kind: "int"; readonly width: number; readonly signed: boolean }
  /** An integer of any width. */
  | { readonly kind: "apint" }
  /** A count, a position or a dimension, which fits a double. */
  | { readonly kind: "size" }
  | { readonly kind: "float"; readonly width: 32 | 64 }
  | { readonly kind: "string" }
  | { readonly kind: "enum"; readonly definition: EnumModel }
  /** An IR type or an IR attribute. */
  | { readonly kind: "type" | "attribute"; readonly shape: Shape }
  /** An SSA value, whose type has `shape`. */
  | { readonly kind: "value"; readonly shape: Shape }
  /** The view of an op through its class or an op interface. */
  | { readonly kind: "view"; readonly of: OpDeclaration | InterfaceDeclaration }
  /** Something else that the runtime exports under `name`, such as "Operation", "Region" or "MemorySlot". */
  | { readonly kind: "runtime"; readonly name: string }
  /** `mutable` is for a parameter that the callee appends to. */
  | { readonly kind: "list"; readonly element: ValueType; readonly mutable?: boolean }
  | { readonly kind: "optional"; readonly element: ValueType }
  | { readonly kind: "tuple"; readonly elements: readonly ValueType[] }
  | { readonly kind: "union"; readonly members: readonly ValueType[] }
  | { readonly kind: "map"; readonly key: ValueType; readonly value: ValueType; readonly mutable?: boolean }
  | { readonly kind: "set"; readonly element: ValueType; readonly mutable?: boolean }
  | { readonly kind: "function"; readonly parameters: readonly ValueType[]; readonly result: ValueType }
  /** Exists only in C++. `typescript` is the type that the facts give it. */
  | { readonly kind: "opaque"; readonly cpp: string; readonly typescript?: string };

/** What the compiler can know of an IR type or attribute. It may admit more than its constraint, never less. */
export type Shape =
  | { readonly kind: "any" }
  /** A class of the runtime with its type arguments: IntegerType<32, "signless">, VectorType<FloatType<"f32">>. */
  | { readonly kind: "builtin"; readonly name: string; readonly arguments: readonly ShapeArgument[] }
  | { readonly kind: "definition"; readonly definition: Definition }
  | { readonly kind: "union"; readonly members: readonly Shape[] };

/** Undefined leaves the argument open. */
export type ShapeArgument = Shape | number | string | undefined;

export const ANY_SHAPE: Shape = { kind: "any" };
export const ANY_TYPE: ValueType = { kind: "type", shape: ANY_SHAPE };
export const ANY_ATTRIBUTE: ValueType = { kind: "attribute", shape: ANY_SHAPE };
export const BOOL: ValueType = { kind: "bool" };
export const STRING: ValueType = { kind: "string" };

export const listOf = (element: ValueType): ValueType => ({ kind: "list", element });
export const optionalOf = (element: ValueType): ValueType =>
  element.kind === "optional" ? element : { kind: "optional", element };
