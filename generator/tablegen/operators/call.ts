import { DiagnosticError } from "../diagnostics.js";
import type { SourceLocation } from "../source.js";
import type { OperatorNode } from "../syntax/ast.js";
import { describe } from "../values/convert.js";
import { apply } from "../values/resolve.js";
import { commonType, isConvertible, type ListType, type Type } from "../values/types.js";
import { type Context, type Operator, type TypedValue, type Value, variable, type Variable } from "../values/values.js";

/** What a call needs in order to evaluate its operands. */
export interface CallSite {
  readonly node: OperatorNode;
  readonly context: Context;
  readonly typeArgument: Type | undefined;
  /** The type that the surrounding code expects of the call. It gives empty lists their type. */
  readonly expected: Type | undefined;
  /** The variables of the operators around the call. */
  readonly bound: readonly string[];
  evaluate(index: number, expected: Type | undefined, variables: readonly Variable[]): Value;
}

/** How a bang operator is written and typed. */
export interface Signature {
  readonly name: string;
  readonly operands: readonly [least: number, most: number];
  readonly typeArgument?: "required" | "optional";
  build(call: Call): Value;
}

/** One use of a bang operator, as its signature checks it. */
export class Call {
  readonly count: number;
  readonly at: SourceLocation;
  readonly expected: Type | undefined;
  readonly typeArgument: Type | undefined;
  /** Whether it stands in the body of `!foreach`, `!filter` or `!foldl`. */
  readonly inLoop: boolean;
  readonly #site: CallSite;

  constructor(site: CallSite) {
    this.#site = site;
    this.count = site.node.operands.length;
    this.at = site.node.at;
    this.inLoop = site.bound.length > 0;
    this.expected = site.expected;
    this.typeArgument = site.typeArgument;
  }

  operand(index: number, expected?: Type, variables: readonly Variable[] = []): Value {
    return this.#site.evaluate(index, expected, variables);
  }

  error(message: string, index?: number): DiagnosticError {
    const { node } = this.#site;
    return new DiagnosticError(index === undefined ? node.at : node.operands[index].at, `'${node.name}' ${message}`);
  }

  mismatch(index: number, wanted: string, value: Value): DiagnosticError {
    return this.error(`needs ${wanted} here, not ${describe(value)}`, index);
  }

  /** An operand whose type passes `accepts`. `wanted` describes such types, for the error message. */
  matching(index: number, wanted: string, accepts: (type: Type) => boolean, expected?: Type): TypedValue {
    const value = this.operand(index, expected);
    if (value.kind === "unset" || !accepts(value.type)) throw this.mismatch(index, wanted, value);
    return value;
  }

  typed(index: number): TypedValue {
    return this.matching(index, "a value with a type", () => true);
  }

  /** An operand that has a common type with `type`. */
  like(index: number, type: Type): TypedValue {
    const wanted = type.kind === "record" && type.classes.length === 0 ? "a record" : `a value of type '${type.name}'`;
    return this.matching(index, wanted, (actual) => commonType(type, actual) !== undefined, type);
  }

  /** An operand of exactly one of these types, or `?`. */
  exactly(index: number, ...types: Type[]): Value {
    const value = this.operand(index);
    if (!value.type || types.some(({ name }) => name === value.type.name)) return value;
    throw this.mismatch(index, `a value of type ${types.map(({ name }) => `'${name}'`).join(" or ")}`, value);
  }

  list(index: number, expected?: Type): { value: TypedValue; type: ListType } {
    const value = this.operand(index, expected);
    if (value.kind === "unset" || value.type.kind !== "list") throw this.mismatch(index, "a list", value);
    return { value, type: value.type };
  }

  /** An operand that names a variable of the operator's own. */
  variable(index: number, type: Type): Variable {
    const operand = this.#site.node.operands[index];
    if (operand.kind !== "name") throw this.error("needs the name of a variable here", index);
    if (this.#site.context.record?.field(operand.text)) {
      throw this.error(`cannot name its variable '${operand.text}', as that is a field`, index);
    }
    if (this.#site.bound.includes(operand.text)) {
      throw this.error(`cannot name its variable '${operand.text}', as an operator around it does`, index);
    }
    return variable(operand.text, type);
  }

  /** Checks that the surrounding code accepts a result of this type. */
  gives(type: Type): Type {
    if (!this.expected || isConvertible(type, this.expected)) return type;
    throw this.error(`gives a value of type '${type.name}', where '${this.expected.name}' is needed`);
  }

  apply(operator: Operator, args: readonly Value[], type: Type): Value {
    return apply(operator, args, type, this.at, this.#site.context);
  }

  /** Applies an operator of two operands to any number, from the right. */
  chain(operator: Operator, args: readonly Value[], type: Type): Value {
    return args.reduceRight((right, left) => this.apply(operator, [left, right], type));
  }

  each<Result>(operand: (index: number) => Result): Result[] {
    return Array.from({ length: this.count }, (_, index) => operand(index));
  }
}

/** An operator of one operand, whose type is looked at only when it is folded. */
export const unary = (operator: Operator, result: Type): Signature => ({
  name: operator.name,
  operands: [1, 1],
  build: (call) => call.apply(operator, [call.operand(0)], result),
});

/** An operator whose operands and result all have one type. */
export const uniform = (operator: Operator, type: Type, most: number): Signature => ({
  name: operator.name,
  operands: [2, most],
  build(call) {
    call.gives(type);
    return call.chain(
      operator,
      call.each((index) => call.like(index, type)),
      type,
    );
  },
});

/** An operator of two operands, each of a fixed type. */
export const binary = (operator: Operator, first: Type, second: Type, result: Type): Signature => ({
  name: operator.name,
  operands: [2, 2],
  build(call) {
    call.gives(result);
    return call.apply(operator, [call.like(0, first), call.like(1, second)], result);
  },
});
