// What C++ is translated into: a typed tree with no side effects, over the runtime's classes and support functions.
import type { Definition, InterfaceDeclaration, Parameter } from "../core/declarations.js";
import type { OpMember } from "../ops/op-model.js";
import type { Shape, ValueType } from "../core/value-type.js";

export type Binding = "self" | "op" | "instance" | "context";

export type Expression = Node & {
  readonly type: ValueType;
  /** The interface, or the name of the class that exists only in C++, that the value was cast to. */
  readonly seenAs?: InterfaceDeclaration | string;
};

type Node =
  /** An integer or an enum is a bigint, whatever its type. Undefined is null, `std::nullopt` or no result. */
  | { readonly kind: "literal"; readonly value: boolean | bigint | number | string | undefined }
  | { readonly kind: "binding"; readonly name: Binding }
  /** One of the subject's variables, or a constant of the runtime. */
  | { readonly kind: "variable" | "constant"; readonly name: string }
  /** The parameter of the lambda with the same `id`. */
  | { readonly kind: "local"; readonly id: number }
  | { readonly kind: "lambda"; readonly id: number; readonly operands: readonly [body: Expression] }
  | { readonly kind: "list" | "and" | "or"; readonly operands: readonly Expression[] }
  | { readonly kind: "not"; readonly operands: readonly [Expression] }
  | { readonly kind: "isPresent"; readonly operands: readonly [Expression] }
  /** A change of representation, to `type`, between numbers and enums. */
  | { readonly kind: "convert"; readonly operands: readonly [Expression] }
  /** Fails unless the operand is of the class of `type`. */
  | { readonly kind: "cast"; readonly operands: readonly [Expression] }
  /** Changes only the static type. */
  | { readonly kind: "assume"; readonly operands: readonly [Expression] }
  /** False where its operand fails. */
  | { readonly kind: "guard"; readonly operands: readonly [Expression] }
  /** Whether the operand is an instance of one class. */
  | { readonly kind: "is"; readonly shape: Shape; readonly operands: readonly [Expression] }
  /** Both sides have the same representation. */
  | { readonly kind: "equal"; readonly operands: readonly [Expression, Expression] }
  | { readonly kind: "binary"; readonly operator: BinaryOperator; readonly operands: readonly [Expression, Expression] }
  | { readonly kind: "conditional"; readonly operands: readonly [test: Expression, Expression, Expression] }
  /** A field of one of the runtime's classes. */
  | { readonly kind: "field"; readonly name: string; readonly operands: readonly [Expression] }
  | Call
  /** The runtime's object for the enum or the interface that `of` names. */
  | {
      readonly kind: "declaration";
      readonly of: Definition | InterfaceDeclaration | Extract<ValueType, { kind: "enum" }>["definition"];
    }
  /** An operand, result, region or successor group, or a property: its plain value, or if `stored` its attribute. */
  | {
      readonly kind: "opMember";
      readonly member: OpMember;
      readonly stored: boolean;
      readonly operands: readonly [op: Expression];
    }
  | { readonly kind: "parameter"; readonly parameter: Parameter; readonly operands: readonly [Expression] }
  /** The operands are the definition's first parameters. */
  | { readonly kind: "construct"; readonly definition: Definition; readonly operands: readonly Expression[] }
  /** The operands are a view of the interface, then the arguments. */
  | {
      readonly kind: "interfaceCall";
      readonly of: InterfaceDeclaration;
      readonly name: string;
      readonly operands: readonly Expression[];
    }
  | {
      readonly kind: "hook";
      readonly name: string;
      readonly operands: readonly Expression[];
      readonly falseFor?: CompleteDialects;
    };

/** Where a test's hook is missing, the test is false if its first operand is a type or an attribute of these dialects. */
interface CompleteDialects {
  readonly dialects: readonly string[];
  /** Whether every type, or every attribute, that the .td declares is of one of them. */
  readonly hasAllDeclared: boolean;
}

export type BinaryOperator = "<" | ">" | "<=" | ">=" | "+" | "-" | "*" | "&" | "|" | "^" | "<<" | ">>";

export interface Call {
  readonly kind: "call";
  /** A support function, a public function of the runtime, or a method of the first operand. */
  readonly of: "support" | "runtime" | "object";
  readonly name: string;
  readonly operands: readonly Expression[];
  /** It may throw on IR that is not as the C++ assumes. */
  readonly mayFail?: boolean;
  /** What a true result tells of the first operand. */
  readonly implies?: Shape;
}

/** The C++ is outside what can be translated, so a hook stands in for it or for something around it. */
class Untranslatable extends Error {}

const UNTRANSLATABLE = new Untranslatable();

export function giveUp(): never {
  throw UNTRANSLATABLE;
}

export function attempt<Result>(translate: () => Result): Result | undefined {
  try {
    return translate();
  } catch (error) {
    if (error instanceof Untranslatable) return undefined;
    throw error;
  }
}

export const operandsOf = (expression: Expression): readonly Expression[] =>
  "operands" in expression ? expression.operands : [];

const sizes = new WeakMap<Expression, number>();

/** The nodes of the tree once shared parts are written out. */
export function sizeOfTree(root: Expression): number {
  const size = sizes.get(root) ?? operandsOf(root).reduce((sum, operand) => sum + sizeOfTree(operand), 1);
  sizes.set(root, size);
  return size;
}

/** Parents come before their operands. */
export function nodesOf(root: Expression): Expression[] {
  const found: Expression[] = [];
  const visit = (node: Expression): void => {
    found.push(node);
    operandsOf(node).forEach(visit);
  };
  visit(root);
  return found;
}

export const someNode = (root: Expression, test: (node: Expression) => boolean): boolean =>
  test(root) || operandsOf(root).some((operand) => someNode(operand, test));

export const usesBinding = (expression: Expression, binding: Binding): boolean =>
  someNode(expression, (node) =>
    node.kind === "binding" ? node.name === binding : node.kind === "hook" && binding === "context",
  );

/** The names, under "functions", of the hooks that it calls. */
export const hooksIn = (expression: Expression): string[] => [
  ...new Set(nodesOf(expression).flatMap((node) => (node.kind === "hook" ? node.name : []))),
];

/** The names of the subject's variables that it reads. */
export const variablesIn = (expression: Expression): string[] =>
  nodesOf(expression).flatMap((node) => (node.kind === "variable" ? node.name : []));

/** Whether a builtin or a declared type or attribute may meet a missing hook in it. */
export const needsHook = (expression: Expression): boolean =>
  someNode(expression, (node) => node.kind === "hook" && !node.falseFor?.hasAllDeclared);

/** Whether a missing hook may leave it without an answer. */
export const mayBeUndecided = (expression: Expression): boolean =>
  someNode(expression, ({ kind }) => kind === "hook" || kind === "interfaceCall");

export const isAlwaysTrue = (expression: Expression): boolean =>
  expression.kind === "literal" && expression.value === true;

/** Whether it is a null type or attribute, or `std::nullopt`. */
export const isNull = (expression: Expression): boolean =>
  expression.kind === "literal" && expression.value === undefined;

export const withoutCasts = (expression: Expression): Expression =>
  expression.kind === "cast" || expression.kind === "assume" ? withoutCasts(expression.operands[0]) : expression;

/** Whether integers of this type may be too large for a double. */
export const isWide = (type: ValueType): boolean => type.kind === "apint" || (type.kind === "int" && type.width > 32);
