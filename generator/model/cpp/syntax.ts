// The C++ that is read: expressions, types, and bodies made of declarations, `if` and `return`.

export interface Segment {
  readonly name: string;
  readonly templateArguments: readonly TypeSyntax[];
}

export interface Name {
  /** Starts with `::`. */
  readonly global: boolean;
  readonly segments: readonly Segment[];
}

/** A number among template arguments is a name too. */
export interface TypeSyntax {
  readonly name: Name;
  readonly isConst: boolean;
  /** A reference or a pointer. */
  readonly indirect: boolean;
  /** Present for a function type, whose result the rest describes. */
  readonly parameters?: readonly TypeSyntax[];
}

export interface Declarator {
  readonly type: TypeSyntax;
  readonly name: string;
}

export type Syntax =
  | { readonly kind: "number" | "string" | "placeholder"; readonly text: string }
  | { readonly kind: "name"; readonly name: Name }
  | { readonly kind: "braces"; readonly items: readonly Syntax[] }
  | { readonly kind: "call"; readonly callee: Syntax; readonly args: readonly Syntax[] }
  | { readonly kind: "member"; readonly object: Syntax; readonly member: Segment }
  | { readonly kind: "index"; readonly object: Syntax; readonly index: Syntax }
  | { readonly kind: "unary"; readonly operator: string; readonly operand: Syntax }
  | { readonly kind: "binary"; readonly operator: string; readonly left: Syntax; readonly right: Syntax }
  | { readonly kind: "and" | "or"; readonly operands: readonly Syntax[] }
  | { readonly kind: "conditional"; readonly test: Syntax; readonly ifTrue: Syntax; readonly ifFalse: Syntax }
  | Lambda;

export interface Lambda {
  readonly kind: "lambda";
  readonly parameters: readonly Declarator[];
  readonly body: readonly Statement[];
}

export type Statement =
  | { readonly kind: "return"; readonly value: Syntax | undefined }
  /** Done for its effect. With `assigned`, it is `value = assigned`. */
  | { readonly kind: "evaluate"; readonly value: Syntax; readonly assigned: Syntax | undefined }
  | ({ readonly kind: "declare"; readonly value: Syntax } & Declarator)
  | {
      readonly kind: "if";
      readonly test: Syntax;
      readonly ifTrue: readonly Statement[];
      readonly ifFalse: readonly Statement[];
    };

export const lastSegment = ({ segments }: Name): Segment => segments[segments.length - 1];

export const qualifierOf = ({ global, segments }: Name): Name => ({ global, segments: segments.slice(0, -1) });

/** Without template arguments. */
export const nameText = ({ global, segments }: Name): string =>
  (global ? "::" : "") + segments.map(({ name }) => name).join("::");

/** The name without the namespaces of MLIR, LLVM and the standard library, which code may or may not spell out. */
export const libraryName = (name: Name): string => nameText(name).replace(/^(::)?((mlir|llvm|std)::)*/, "");
