// C++'s operators over translated operands.
import { ANY_ATTRIBUTE, ANY_TYPE, BOOL, STRING, type ValueType } from "../core/value-type.js";
import { asList, conditional, convert } from "./convert.js";
import { type BinaryOperator, type Expression, giveUp, isNull, isWide, withoutCasts } from "./expression.js";
import { MAX_SHIFT } from "./limits.js";
import * as n from "./nodes.js";

const isNumber = (type: ValueType): boolean => n.isInteger(type) || type.kind === "float";

/** A type that both convert to without loss. */
function commonType(a: ValueType, b: ValueType): ValueType {
  if (a === n.UNKNOWN) return b;
  if (b === n.UNKNOWN) return a;
  if (a.kind === "optional") return n.optionalOf(commonType(a.element, b.kind === "optional" ? b.element : b));
  if (b.kind === "optional") return commonType(b, a);
  if (a.kind === "list" && b.kind === "list") return n.listOf(commonType(a.element, b.element));
  if (a.kind === "float" || b.kind === "float") return n.DOUBLE;
  if (isNumber(a) || isNumber(b)) return [a, b].some((type) => isWide(type) || type.kind === "enum") ? n.APINT : n.SIZE;
  if (a.kind === "string" || b.kind === "string") return STRING;
  if (a.kind === "type" || b.kind === "type") return ANY_TYPE;
  if (a.kind === "attribute" || b.kind === "attribute") return ANY_ATTRIBUTE;
  if (a.kind === "view") return n.OPERATION;
  return a.kind === "value" ? n.VALUE : a;
}

/** Constants take the type of the other side where they fit it, so that `shape == {2, 3}` converts nothing at run time. */
function unify(left: Expression, right: Expression): [Expression, Expression] {
  const loosened = (value: Expression): Expression => {
    const literal = n.isInteger(value.type) ? n.integerIn(value) : undefined;
    if (literal !== undefined) return n.integer(literal);
    return value.kind === "list" && value.operands.length > 0 ? listOfItems(value.operands.map(loosened)) : value;
  };
  const [a, b] = [loosened(left), loosened(right)];
  const type = commonType(a.type, b.type);
  return [convert(a, type), convert(b, type)];
}

/** A braced list, whose items may still be converted one by one if they have nothing in common. */
export const listOfItems = (items: readonly Expression[]): Expression =>
  n.list(items, items.map(({ type }) => type).reduce(commonType, n.UNKNOWN));

/** An APInt taken from an attribute is read as signed. This reads it as unsigned. */
export const unsignedReading = (value: Expression): Expression =>
  value.kind === "field" && value.name === "signedValue" ? { ...value, name: "unsignedValue" } : value;

/** Bit enums are compared as integers, since their flags have no order. */
function comparable(value: Expression): Expression {
  if (value.type.kind === "enum" && value.type.definition.bits) return convert(value, n.APINT);
  if (value.seenAs === "APInt") return unsignedReading(value);
  return value.type.kind === "type" || value.type.kind === "attribute" ? withoutCasts(value) : value;
}

export function equal(left: Expression, right: Expression): Expression {
  if (isNull(left) || isNull(right)) return n.not(convert(isNull(left) ? right : left, BOOL));
  // One type converts to a range of one.
  const isTypes = ({ type }: Expression): boolean => type.kind === "list" && type.element.kind === "type";
  if (isTypes(left) && right.type.kind === "type") return equal(left, n.list([right]));
  if (isTypes(right) && left.type.kind === "type") return equal(n.list([left]), right);
  const [a, b] = unify(
    ...((left.type === n.UNKNOWN || right.type === n.UNKNOWN ? unify(left, right) : [left, right]).map(comparable) as [
      Expression,
      Expression,
    ]),
  );
  if (a.kind === "literal" && b.kind === "literal") return n.bool(a.value === b.value);
  return { kind: "equal", type: BOOL, operands: [a, b] };
}

export function contains(items: Expression, item: Expression): Expression {
  const range = items.type === n.UNKNOWN ? convert(items, n.listOf(item.type)) : asList(items);
  const [all, one] = unify(range, n.list([item]));
  return one.kind === "list" ? n.support("contains", BOOL, all, one.operands[0]) : giveUp();
}

export function choose(test: Expression, ifTrue: Expression, ifFalse: Expression): Expression {
  // Each side is converted again to what the result is used as, so neither loses its class here.
  const type = commonType(ifTrue.type, ifFalse.type);
  const keep = (value: Expression): Expression => (type === n.UNKNOWN ? value : convert(value, type));
  return conditional(convert(test, BOOL), keep(ifTrue), keep(ifFalse), type);
}

const FOLDERS: Readonly<Record<BinaryOperator | "/" | "%", (a: bigint, b: bigint) => bigint | boolean>> = {
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => BigInt.asIntN(128, a * b),
  "/": (a, b) => (b === 0n ? giveUp() : a / b),
  "%": (a, b) => (b === 0n ? giveUp() : a % b),
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => (b < 0n || b > MAX_SHIFT ? giveUp() : BigInt.asIntN(128, a << b)),
  ">>": (a, b) => (b < 0n || b > MAX_SHIFT ? giveUp() : a >> b),
};

const isArithmetic = (operator: string): operator is keyof typeof FOLDERS => Object.hasOwn(FOLDERS, operator);

export function binary(operator: string, left: Expression, right: Expression): Expression {
  if (operator === "==") return equal(left, right);
  if (operator === "!=") return n.not(equal(left, right));
  if (!isArithmetic(operator)) giveUp();
  const isBitwise = /^([&|^]|<<|>>)$/.test(operator);
  if (isBitwise && left.type.kind === "bool" && right.type.kind === "bool") {
    return operator === "^" ? n.not(equal(left, right)) : n.logical(operator === "&" ? "and" : "or", [left, right]);
  }
  const result = arithmetic(operator, asNumber(left, isBitwise), asNumber(right, isBitwise));
  const isFlags = isBitwise && left.type.kind === "enum" && right.type.kind === "enum" && left.type.definition.bits;
  return isFlags ? convert(result, left.type) : result;
}

function asNumber(value: Expression, exact: boolean): Expression {
  const content = n.present(value);
  if (exact || content.type.kind === "enum") return convert(content, n.APINT);
  return isNumber(content.type) ? content : convert(content, n.SIZE);
}

function arithmetic(operator: keyof typeof FOLDERS, left: Expression, right: Expression): Expression {
  const [first, second] = [n.integerIn(left), n.integerIn(right)];
  if (first !== undefined && second !== undefined) {
    const value = FOLDERS[operator](first, second);
    return typeof value === "boolean" ? n.bool(value) : n.integer(value);
  }
  const [a, b] = unify(left, right);
  if (operator === "/" || operator === "%") {
    if (a.type.kind === "float") giveUp();
    return n.fallibleSupport(operator === "/" ? "quotient" : "remainder", a.type, a, b);
  }
  return { kind: "binary", operator, type: /^[<>]=?$/.test(operator) ? BOOL : a.type, operands: [a, b] };
}

export function unary(operator: string, operand: Expression): Expression {
  switch (operator) {
    case "!":
      return n.not(convert(operand, BOOL));
    case "-":
      if (operand.kind === "literal" && typeof operand.value === "number") return { ...operand, value: -operand.value };
      return binary("-", n.integer(0), operand);
    case "~": {
      if (operand.type.kind !== "enum") return binary("^", operand, n.integer(-1));
      const all = operand.type.definition.cases.reduce((bits, { value }) => bits | value, 0n);
      return convert(binary("^", operand, n.integer(all)), operand.type);
    }
    case "*":
      return n.present(operand);
    default:
      return operand;
  }
}

export function elementAt(items: Expression, index: Expression): Expression {
  if (items.kind === "hook" && items.type === n.UNKNOWN) return n.hook(`${items.name}_at`, [...items.operands, index]);
  const range = asList(items);
  return n.fallibleSupport("at", n.elementOf(range.type), range, convert(index, n.SIZE));
}
