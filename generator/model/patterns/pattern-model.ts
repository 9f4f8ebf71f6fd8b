// A pattern as a list of steps: first those that match, then those that build.
import type { SourceFile, TdRecord } from "../../tablegen/index.js";
import type { Expression } from "../cpp/index.js";
import type { OpDeclaration } from "../core/declarations.js";
import type { OpMember, Storage } from "../ops/op-model.js";
import type { Shape, ValueType } from "../core/value-type.js";

/** The patterns of one input. */
export interface PatternFile {
  readonly file: SourceFile;
  /** The file's name without folder and extension. */
  readonly stem: string;
  readonly patterns: readonly PatternModel[];
}

export interface PatternModel {
  readonly record: TdRecord;
  /** Undefined for an anonymous record. */
  readonly name: string | undefined;
  readonly root: OpDeclaration;
  readonly benefit: number;
  readonly steps: readonly Step[];
}

/** Known by its identity. `hint` is for its name. */
export interface Local {
  readonly hint: string;
}

export type Step =
  /** "find" ends the match if the term is undefined. "make" has effects, so it stays even if nothing uses the local. */
  | { readonly kind: "name" | "find" | "make"; readonly local: Local; readonly term: Term }
  | { readonly kind: "require" | "locate"; readonly term: Term }
  /** The later steps are tried with the term's two values in the locals, and then with the two swapped. */
  | { readonly kind: "either"; readonly locals: readonly [Local, Local]; readonly term: Term }
  /** The term is the list of values that replace the root's results. */
  | { readonly kind: "replace"; readonly term: Term };

export type Term = { readonly operands: readonly Term[] } & (
  | { readonly kind: "root" | "rewriter" | "list" | "spread" }
  | { readonly kind: "local"; readonly local: Local }
  | { readonly kind: "plain"; readonly value: string | number }
  | { readonly kind: "literal"; readonly value: Expression }
  | { readonly kind: "class"; readonly op: OpDeclaration }
  | { readonly kind: "codec"; readonly storage: Storage }
  /** Read from the view that is the operand. */
  | { readonly kind: "member"; readonly member: OpMember }
  /** A field of one of the runtime's classes, or a support function. */
  | { readonly kind: "field" | "support"; readonly name: string }
  | { readonly kind: "item"; readonly index: number }
  /** A function of `parameters`, whose body is the operand. */
  | { readonly kind: "lambda"; readonly parameters: readonly Local[] }
  /** The argument of an op's `create`, with an operand for each member. */
  | { readonly kind: "arguments"; readonly members: readonly OpMember[] }
  | { readonly kind: "call"; readonly callee: Callee }
);

/** A piece of C++ as a function: translated, or else a hook. */
export interface Callee {
  /** Pieces with the same name and code are one hook. */
  readonly name: string;
  readonly code: string;
  /** Each is named after its placeholder: "_self", "0", "1" and so on, or "rewriter" or "context". */
  readonly parameters: readonly { readonly name: string; readonly type: ValueType }[];
  readonly result: ValueType;
  readonly body: Expression | undefined;
  /** A hook that may be left out, and then gives undefined. */
  readonly isOptional?: boolean;
  /** What a true result tells of the attribute that is the first parameter. */
  readonly implies?: Shape;
}
