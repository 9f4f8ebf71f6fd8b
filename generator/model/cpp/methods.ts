// The known methods of lists, numbers, strings, values, ops, regions and blocks.
import { ANY_ATTRIBUTE, BOOL, STRING, type ValueType } from "../core/value-type.js";
import { asList, convert, typeOfValue } from "./convert.js";
import { type Expression, giveUp } from "./expression.js";
import * as n from "./nodes.js";
import { binary, choose, elementAt, equal, unsignedReading } from "./operators.js";
import { calls, reads, type Rule, type Rules, rules } from "./rules.js";

const REGION = n.runtimeType("Region");
const BLOCK = n.runtimeType("Block");
const VALUES = n.listOf(n.VALUE);
const ZERO = n.integer(0);
const ONE = n.integer(1);

export const sizeOf = (items: Expression): Expression => n.field(asList(items), "length", n.SIZE);

const slicing =
  (name: string): Rule =>
  (items, count = ONE) =>
    n.support(name, n.listOf(n.elementOf(asList(items).type)), asList(items), convert(count, n.SIZE));

export const LIST_METHODS = rules({
  size: sizeOf,
  empty: (items) => equal(sizeOf(items), ZERO),
  front: (items) => elementAt(items, ZERO),
  back: (items) => n.fallibleSupport("last", n.elementOf(asList(items).type), asList(items)),
  drop_front: slicing("dropFront"),
  drop_back: slicing("dropBack"),
  take_front: slicing("takeFront"),
  take_back: slicing("takeBack"),
  equals: equal,
  "asArrayRef vec": asList,
  "getType getTypes": (items) => (n.elementOf(items.type).kind === "value" ? convert(items, n.TYPES) : giveUp()),
});

export const OPTIONAL_METHODS = rules({
  has_value: n.isPresent,
  value: n.present,
  value_or: (value, fallback) => choose(value, n.present(value), convert(fallback, n.present(value).type)),
});

const plain = (value: Expression): Expression => ({ ...value, seenAs: undefined });
const unsigned = (value: Expression): Expression => plain(unsignedReading(value));
const COMPARISONS = Object.entries({ lt: "<", le: "<=", gt: ">", ge: ">=" });

const INTEGER_METHODS = rules({
  "getSExtValue getKnownMinValue getFixedValue": plain,
  "getZExtValue getLimitedValue": unsigned,
  isNegative: (value) => binary("<", value, ZERO),
  isNonNegative: (value) => binary(">=", value, ZERO),
  isStrictlyPositive: (value) => binary(">", value, ZERO),
  isNonPositive: (value) => binary("<=", value, ZERO),
  isZero: (value) => equal(value, ZERO),
  isOne: (value) => equal(value, ONE),
  isAllOnes: (value) => equal(plain(value), n.integer(-1)),
  isPowerOf2: (value) => n.support("isPowerOfTwo", BOOL, unsigned(value)),
  ...Object.fromEntries(
    COMPARISONS.flatMap(([name, operator]): [string, Rule][] => [
      [`s${name}`, (a, b) => binary(operator, a, b)],
      [`u${name}`, (a, b) => binary(operator, unsigned(a), unsigned(b))],
    ]),
  ),
});

const FLOAT_METHODS = rules({
  "convertToDouble convertToFloat": (value) => value,
  isZero: (value) => equal(value, ZERO),
  isNegative: calls(n.support, "hasSignBit", BOOL, n.DOUBLE),
  isExactlyValue: equal,
});

const STRING_METHODS = rules({
  "str getValue strref": (value) => value,
  getNamespace: (dialect) => (dialect.seenAs === "Dialect" ? plain(dialect) : giveUp()),
  empty: (value) => equal(value, n.text("")),
  "size length": calls(n.support, "byteLength", n.SIZE, STRING),
  equals: equal,
  "starts_with startswith": calls(n.methodCall, "startsWith", BOOL, STRING, STRING),
  "ends_with endswith": calls(n.methodCall, "endsWith", BOOL, STRING, STRING),
  contains: calls(n.methodCall, "includes", BOOL, STRING, STRING),
});

const RESULT_METHODS = rules({ succeeded: (result) => result, failed: n.not });

const VALUE_METHODS = rules({
  getType: typeOfValue,
  getDefiningOp: reads("definingOp", n.optionalOf(n.OPERATION)),
  getParentBlock: reads("block", n.optionalOf(BLOCK)),
  getParentRegion: reads("region", n.optionalOf(REGION)),
  getLoc: reads("location", n.runtimeType("Location")),
  hasOneUse: reads("hasOneUse", BOOL),
  use_empty: (value) => n.not(n.field(value, "hasUses", BOOL)),
});

/** `getThings()`, `getNumThings()` and `getThing(index)`. */
export function listGetters(thing: string, items: (owner: Expression) => Expression): Record<string, Rule> {
  return {
    [`get${thing}s`]: (owner) => items(owner),
    [`getNum${thing}s`]: (owner) => sizeOf(items(owner)),
    [`get${thing}`]: (owner, index = ZERO) => elementAt(items(owner), index),
  };
}

const attributeOf = (op: Expression, name: Expression): Expression =>
  n.methodCall("attribute", n.optionalOf(ANY_ATTRIBUTE), op, convert(name, STRING));

const OPERATION_METHODS = rules({
  ...listGetters("Operand", reads("operands", VALUES)),
  ...listGetters("Result", reads("results", VALUES)),
  ...listGetters("Region", reads("regions", n.listOf(REGION))),
  ...listGetters("Successor", reads("successors", n.listOf(BLOCK))),
  getOperandTypes: (op) => convert(n.field(op, "operands", VALUES), n.TYPES),
  getResultTypes: reads("resultTypes", n.TYPES),
  getOperation: (op) => op,
  getParentOp: reads("parentOp", n.optionalOf(n.OPERATION)),
  getParentRegion: reads("region", n.optionalOf(REGION)),
  getBlock: reads("block", n.optionalOf(BLOCK)),
  getLoc: reads("location", n.runtimeType("Location")),
  getAttr: attributeOf,
  hasAttr: (op, name) => n.isPresent(attributeOf(op, name)),
  isAncestor: calls(n.methodCall, "contains", BOOL, n.OPERATION, n.optionalOf(n.OPERATION)),
  moveBefore: calls(n.methodCall, "moveBefore", n.VOID, n.OPERATION, n.OPERATION),
  use_empty: (op) => n.not(n.field(op, "hasUses", BOOL)),
});

const argumentsOf = reads("arguments", VALUES);
const parentOp = reads("parentOp", n.optionalOf(n.OPERATION));
const entryArguments = (region: Expression): Expression => n.support("entryArguments", VALUES, region);

const REGION_METHODS = rules({
  ...listGetters("Argument", entryArguments),
  getArgumentTypes: (region) => convert(entryArguments(region), n.TYPES),
  getBlocks: asList,
  empty: reads("isEmpty", BOOL),
  hasOneBlock: reads("hasOneBlock", BOOL),
  getParentOp: parentOp,
});

const BLOCK_METHODS = rules({
  ...listGetters("Argument", argumentsOf),
  getArgumentTypes: (block) => convert(argumentsOf(block), n.TYPES),
  getOperations: asList,
  getTerminator: reads("terminator", n.optionalOf(n.OPERATION)),
  getParent: reads("region", n.optionalOf(REGION)),
  getParentOp: parentOp,
  isEntryBlock: reads("isEntry", BOOL),
});

const RUNTIME_METHODS: ReadonlyMap<string, Rules> = new Map([
  ["Operation", OPERATION_METHODS],
  ["Region", REGION_METHODS],
  ["Block", BLOCK_METHODS],
  ["BlockArgument", VALUE_METHODS],
  ["OpResult", VALUE_METHODS],
  [
    "Use",
    rules({
      get: reads("value", n.VALUE),
      getOwner: reads("owner", n.OPERATION),
      getOperandNumber: reads("index", n.SIZE),
    }),
  ],
  [
    "AffineMap",
    rules({
      getNumDims: reads("dimCount", n.SIZE),
      getNumSymbols: reads("symbolCount", n.SIZE),
      getNumResults: (map) => sizeOf(n.field(map, "results", n.listOf(n.UNKNOWN))),
      isIdentity: reads("isIdentity", BOOL),
      isPermutation: reads("isPermutation", BOOL),
    }),
  ],
]);

/** The methods of a value that is neither an IR type nor an IR attribute. */
export function plainMethods(type: ValueType): Rules | undefined {
  if (n.isInteger(type)) return INTEGER_METHODS;
  if (type.kind === "bool") return RESULT_METHODS;
  if (type.kind === "float") return FLOAT_METHODS;
  if (type.kind === "string") return STRING_METHODS;
  if (type.kind === "value") return VALUE_METHODS;
  return type.kind === "runtime" ? RUNTIME_METHODS.get(type.name) : undefined;
}
