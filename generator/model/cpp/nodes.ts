// Short ways to make expressions and their types.
import {
  ANY_TYPE,
  BOOL,
  listOf,
  optionalOf,
  type Shape,
  type ShapeArgument,
  STRING,
  type ValueType,
} from "../core/value-type.js";
import { type Binding, type Call, type Expression, giveUp } from "./expression.js";

export const VOID: ValueType = { kind: "void" };
export const SIZE: ValueType = { kind: "size" };
export const APINT: ValueType = { kind: "apint" };
export const DOUBLE: ValueType = { kind: "float", width: 64 };
/** The type of a hook's result or of an empty list's items, until their use tells more. */
export const UNKNOWN: ValueType = { kind: "opaque", cpp: "auto" };

export { listOf, optionalOf };
export const runtimeType = (name: string): ValueType => ({ kind: "runtime", name });
export const builtin = (name: string, ...args: ShapeArgument[]): Shape => ({ kind: "builtin", name, arguments: args });
export const irType = (name: string, ...args: ShapeArgument[]): ValueType => ({
  kind: "type",
  shape: builtin(name, ...args),
});
export const irAttribute = (name: string, ...args: ShapeArgument[]): ValueType => ({
  kind: "attribute",
  shape: builtin(name, ...args),
});

export const VALUE: ValueType = { kind: "value", shape: { kind: "any" } };
export const OPERATION = runtimeType("Operation");
export const SIZES = listOf(SIZE);
export const TYPES = listOf(ANY_TYPE);

export const isRuntime = (type: ValueType, name: string): boolean => type.kind === "runtime" && type.name === name;
export const isInteger = ({ kind }: ValueType): boolean => kind === "int" || kind === "size" || kind === "apint";
export const elementOf = (type: ValueType): ValueType => (type.kind === "list" ? type.element : giveUp());

export const bool = (value: boolean): Expression => ({ kind: "literal", type: BOOL, value });
export const text = (value: string): Expression => ({ kind: "literal", type: STRING, value });
export const nothing = (type: ValueType = optionalOf(UNKNOWN)): Expression => ({
  kind: "literal",
  type,
  value: undefined,
});

export const integer = (value: bigint | number): Expression => ({
  kind: "literal",
  type: Number.isSafeInteger(Number(value)) ? SIZE : APINT,
  value: BigInt(value),
});

/** The value of an integer or enum literal. */
export const integerIn = (node: Expression): bigint | undefined =>
  node.kind === "literal" && typeof node.value === "bigint" ? node.value : undefined;

export const binding = (name: Binding, type: ValueType): Expression => ({ kind: "binding", name, type });
export const CONTEXT = binding("context", runtimeType("Context"));
export const constant = (name: string, type: ValueType): Expression => ({ kind: "constant", name, type });
export const DYNAMIC = constant("DYNAMIC", SIZE);

export const list = (
  operands: readonly Expression[],
  element: ValueType = operands[0]?.type ?? UNKNOWN,
): Expression => ({
  kind: "list",
  type: listOf(element),
  operands,
});

export const field = (object: Expression, name: string, type: ValueType): Expression => ({
  kind: "field",
  name,
  type,
  operands: [object],
});

const calling =
  (of: Call["of"], mayFail: boolean) =>
  (name: string, type: ValueType, ...operands: Expression[]): Expression & Call => ({
    kind: "call",
    of,
    name,
    type,
    operands,
    mayFail,
  });

/** A call of a member of `generatedCodeV1`. The fallible forms may throw on IR that is not as the C++ assumes. */
export const support = calling("support", false);
export const fallibleSupport = calling("support", true);
/** A call of one of the public exports of `ods-ts`. */
export const runtimeCall = calling("runtime", true);
/** A call of a method of the first operand. */
export const methodCall = calling("object", false);
export const fallibleMethodCall = calling("object", true);

/** A test by a support function, which holds only for a `subject` of the given shape. */
export const shapeTest = (name: string, implies: Shape, subject: Expression, ...rest: Expression[]): Expression => ({
  ...support(name, BOOL, subject, ...rest),
  implies,
});

export function not(operand: Expression): Expression {
  if (operand.kind === "literal") return bool(!operand.value);
  return operand.kind === "not" ? operand.operands[0] : { kind: "not", type: BOOL, operands: [operand] };
}

/** Flattened, and with no constant operands. */
export function logical(kind: "and" | "or", parts: readonly Expression[]): Expression {
  const decisive = kind === "or";
  const flat = parts.flatMap((part) => (part.kind === kind ? part.operands : part));
  if (flat.some((part) => part.kind === "literal" && part.value === decisive)) return bool(decisive);
  const operands = flat.filter((part) => part.kind !== "literal");
  return operands.length > 1 ? { kind, type: BOOL, operands } : (operands[0] ?? bool(!decisive));
}

export const isPresent = (operand: Expression): Expression =>
  operand.kind === "literal"
    ? bool(operand.value !== undefined)
    : { kind: "isPresent", type: BOOL, operands: [operand] };

/** The content of an optional value, which fails if there is none. Any other value is its own content. */
export function present(value: Expression): Expression {
  if (value.type.kind !== "optional") return value;
  return value.kind === "literal"
    ? giveUp()
    : { ...fallibleSupport("present", value.type.element, value), seenAs: value.seenAs };
}

let nextLocal = 0;

export function lambda(
  parameter: ValueType,
  makeBody: (item: Expression) => Expression,
): Expression & { kind: "lambda" } {
  const id = nextLocal++;
  const body = makeBody({ kind: "local", id, type: parameter });
  return {
    kind: "lambda",
    id,
    type: { kind: "function", parameters: [parameter], result: body.type },
    operands: [body],
  };
}

export function mapped(items: Expression, change: (item: Expression) => Expression): Expression {
  if (items.kind === "list" && items.operands.length > 0) return list(items.operands.map(change));
  const each = lambda(elementOf(items.type), change);
  const [body] = each.operands;
  if (items.kind === "list") return list([], body.type);
  if (body.kind === "local" && body.id === each.id) return { ...items, type: listOf(body.type) };
  return methodCall("map", listOf(body.type), items, each);
}

/** The context and the builder are left out: types and attributes are made without them. */
export const withoutContext = (args: readonly Expression[]): Expression[] =>
  args.filter((arg) => !(arg.kind === "binding" && arg.name === "context"));

export const hook = (name: string, args: readonly Expression[], type: ValueType = UNKNOWN): Expression => ({
  kind: "hook",
  name: name.replace(/\W/g, "_"),
  type,
  operands: withoutContext(args),
});
