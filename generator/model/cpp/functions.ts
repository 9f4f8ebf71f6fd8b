// The known free functions and static methods, and the methods of `$_builder`.
import type { Signedness } from "../ops/op-model.js";
import { ANY_ATTRIBUTE, ANY_TYPE, BOOL, type Shape, STRING } from "../core/value-type.js";
import { vectorType } from "./builtin-methods.js";
import { castTo, DENSE_ARRAY_ELEMENTS, FLOAT_NAMES, implementsTest, signless } from "./classes.js";
import { asList, convert, onlyType, typeOfValue } from "./convert.js";
import { type Expression, giveUp, isNull } from "./expression.js";
import { LIST_METHODS, sizeOf } from "./methods.js";
import * as n from "./nodes.js";
import { binary, choose, contains, equal } from "./operators.js";
import { applyRule, calls, type Rule, rules } from "./rules.js";
import { union } from "./shapes.js";

const ZERO = n.integer(0);
const entries = <Item>(items: Iterable<Item>, entry: (item: Item) => [string, Rule]): Record<string, Rule> =>
  Object.fromEntries([...items].map(entry));

/** The type of a value or of an attribute, or a type itself. */
function typeIn(subject: Expression): Expression {
  const content = n.present(subject);
  if (content.type.kind === "value") return typeOfValue(content);
  if (content.type.kind !== "attribute") return convert(content, ANY_TYPE);
  return n.field(castTo(content, { kind: "attribute", shape: n.builtin("TypedAttr") }), "type", ANY_TYPE);
}

const hasItems =
  (operator: string): Rule =>
  (items, count) => {
    const isOneBlock = operator === "==" && n.isRuntime(items.type, "Region") && n.integerIn(count) === 1n;
    return isOneBlock ? n.field(items, "hasOneBlock", BOOL) : binary(operator, sizeOf(items), count);
  };

const flagsIn = (flags: Expression, wanted: Expression): Expression =>
  binary("&", convert(flags, n.APINT), convert(wanted, n.APINT));

const ofList =
  (name: string): Rule =>
  (items, ...rest) =>
    rest.length === 0 ? n.support(name, BOOL, asList(items)) : giveUp();

const listMethod =
  (name: string): Rule =>
  (...args) =>
    applyRule(LIST_METHODS.get(name), args);

/** By their names outside the namespaces of MLIR, LLVM and the standard library. */
export const FUNCTIONS = rules({
  getElementTypeOrSelf: (subject) => n.support("elementTypeOrSelf", ANY_TYPE, typeIn(subject)),
  getFlattenedTypes: (tuple) => n.field(convert(tuple, n.irType("TupleType")), "flattenedTypes", n.TYPES),
  isOpaqueTypeWithName: (type, dialect, data) =>
    n.shapeTest(
      "isOpaqueType",
      n.builtin("OpaqueType"),
      convert(type, ANY_TYPE),
      convert(dialect, STRING),
      convert(data, STRING),
    ),
  isStrided: calls(n.support, "isStrided", BOOL, n.irType("MemRefType")),
  "OpTrait::util::getBroadcastedType": calls(n.support, "broadcastType", n.optionalOf(ANY_TYPE), ANY_TYPE, ANY_TYPE),
  verifyCompatibleShape: calls(n.support, "haveCompatibleShapes", BOOL, ANY_TYPE, ANY_TYPE),
  "ShapedType::isDynamic": (size) => equal(size, n.DYNAMIC),
  "ShapedType::isStatic": (size) => n.not(equal(size, n.DYNAMIC)),
  "ShapedType::isDynamicShape": (shape) => contains(shape, n.DYNAMIC),
  "ShapedType::isStaticShape": (shape) => n.not(contains(shape, n.DYNAMIC)),
  "TensorType::isValidElementType": calls(n.runtimeCall, "TensorType.isValidElementType", BOOL, ANY_TYPE),
  "BaseMemRefType::isValidElementType MemRefType::isValidElementType": calls(
    n.runtimeCall,
    "BaseMemRefType.isValidElementType",
    BOOL,
    ANY_TYPE,
  ),
  "VectorType::Builder": (type) => convert(type, n.irType("VectorType")),

  "success succeeded": (ok = n.bool(true)) => convert(ok, BOOL),
  failure: (failed = n.bool(true)) => n.not(convert(failed, BOOL)),
  failed: (result) => n.not(convert(result, BOOL)),
  "move make_optional to_vector": (value) => value,
  "make_pair make_tuple": (...items) => n.list(items),
  min: (a, b) => choose(binary("<", b, a), b, a),
  max: (a, b) => choose(binary("<", a, b), b, a),
  "isPowerOf2_32 isPowerOf2_64 has_single_bit": (value) => n.support("isPowerOfTwo", BOOL, convert(value, n.APINT)),

  is_contained: contains,
  equal: (a, b, ...rest) => (rest.length === 0 ? equal(a, b) : giveUp()),
  is_sorted: ofList("isSorted"),
  all_equal: ofList("allEqual"),
  "size range_size": sizeOf,
  drop_begin: listMethod("drop_front"),
  drop_end: listMethod("drop_back"),
  hasNItems: hasItems("=="),
  hasNItemsOrMore: hasItems(">="),
  hasNItemsOrLess: hasItems("<="),
  hasSingleElement: (items) => hasItems("==")(items, n.integer(1)),
});

/** Generated for every bit enum, in its own namespace. */
export const FLAG_FUNCTIONS = rules({
  bitEnumContainsAll: (flags, wanted) => equal(flagsIn(flags, wanted), convert(wanted, n.APINT)),
  bitEnumContainsAny: (flags, wanted) => n.not(equal(flagsIn(flags, wanted), ZERO)),
});

function integerType(width: Expression, signedness: Signedness): Expression {
  const literalWidth = n.integerIn(width);
  if (literalWidth !== undefined) return onlyType(n.builtin("IntegerType", Number(literalWidth), signedness));
  return n.runtimeCall(
    "IntegerType.get",
    n.irType("IntegerType", undefined, signedness),
    convert(width, n.SIZE),
    n.text(signedness),
  );
}

function signednessIn(value: Expression): Signedness {
  const found = (["signless", "signed", "unsigned"] as const).find(
    (name) => value.kind === "literal" && value.value === name,
  );
  return found ?? giveUp();
}

const attributeOf =
  (shape: Shape): Rule =>
  (value) =>
    convert(value, { kind: "attribute", shape });

const arrayOf =
  (element: Shape): Rule =>
  (items) =>
    attributeOf(n.builtin("ArrayAttr"))(convert(items, n.listOf({ kind: "attribute", shape: element })));

const ofElement =
  (name: string, ...parameters: Parameters<typeof n.listOf>[0][]): Rule =>
  (...args) =>
    calls(n.runtimeCall, `${name}.get`, n.irType(name), ...parameters, ANY_TYPE)(...args.filter((arg) => !isNull(arg)));

const integerAttr: Rule = (type, value) =>
  n.fallibleSupport("integerAttr", n.irAttribute("IntegerAttr"), convert(type, ANY_TYPE), convert(value, n.APINT));
const floatAttr = calls(n.runtimeCall, "FloatAttr.get", n.irAttribute("FloatAttr"), n.irType("FloatType"), n.DOUBLE);
const [indexShape, f32Shape, f64Shape] = [
  n.builtin("IndexType"),
  n.builtin("FloatType", "f32"),
  n.builtin("FloatType", "f64"),
];

/** The `get` of each builtin class, without its context. */
export const GETTERS = rules({
  IntegerType: (width, signedness = n.text("signless")) => integerType(width, signednessIn(signedness)),
  IndexType: () => onlyType(indexShape),
  NoneType: () => onlyType(n.builtin("NoneType")),
  ...entries(FLOAT_NAMES, ([name, spelling]) => [`${name}Type`, () => onlyType(n.builtin("FloatType", spelling))]),
  VectorType: (shape, element, flags = n.list([])) => vectorType(shape, element, flags),
  RankedTensorType: ofElement("RankedTensorType", n.SIZES),
  UnrankedTensorType: ofElement("UnrankedTensorType"),
  MemRefType: ofElement("MemRefType", n.SIZES),
  ComplexType: ofElement("ComplexType"),
  TupleType: (types = n.list([])) => n.runtimeCall("TupleType.get", n.irType("TupleType"), convert(types, n.TYPES)),
  FunctionType: calls(n.runtimeCall, "FunctionType.get", n.irType("FunctionType"), n.TYPES, n.TYPES),
  OpaqueType: calls(n.runtimeCall, "OpaqueType.get", n.irType("OpaqueType"), STRING, STRING),
  IntegerAttr: integerAttr,
  FloatAttr: floatAttr,
  BoolAttr: (value) =>
    n.runtimeCall("IntegerAttr.bool", n.irAttribute("IntegerAttr", signless(1)), convert(value, BOOL)),
  UnitAttr: () => n.runtimeCall("UnitAttr.get", n.irAttribute("UnitAttr")),
  StringAttr: (...args) =>
    calls(
      n.runtimeCall,
      "StringAttr.get",
      n.irAttribute("StringAttr"),
      STRING,
    )(...(args.length > 0 ? args : [n.text("")])),
  "SymbolRefAttr FlatSymbolRefAttr": calls(n.runtimeCall, "SymbolRefAttr.get", n.irAttribute("SymbolRefAttr"), STRING),
  "DenseElementsAttr DenseIntElementsAttr DenseFPElementsAttr SplatElementsAttr": (type, values) => {
    const items = values.type.kind === "list" ? values : n.list([values]);
    if (!["int", "size", "apint", "float", "bool", "string"].includes(n.elementOf(items.type).kind)) giveUp();
    return n.fallibleSupport(
      "denseElements",
      n.irAttribute("DenseElementsAttr"),
      convert(type, n.irType("ShapedType")),
      items,
    );
  },
  TypeAttr: attributeOf(n.builtin("TypeAttr")),
  ArrayAttr: calls(n.runtimeCall, "ArrayAttr.get", n.irAttribute("ArrayAttr"), n.listOf(ANY_ATTRIBUTE)),
  DictionaryAttr: (items = n.list([])) => attributeOf(n.builtin("DictionaryAttr"))(items),
  AffineMapAttr: calls(n.runtimeCall, "AffineMapAttr.get", n.irAttribute("AffineMapAttr"), n.runtimeType("AffineMap")),
  ...entries(DENSE_ARRAY_ELEMENTS, ([name, { shape }]) => [
    `Dense${name}ArrayAttr`,
    attributeOf(n.builtin("DenseArrayAttr", shape)),
  ]),
});

const SCALARS: readonly (readonly [name: string, shape: Shape])[] = [
  ...[1, 2, 4, 8, 16, 32, 64].map((width) => [`I${width}`, signless(width)] as const),
  ...["bf16", "f16", "tf32", "f32", "f64", "f80", "f128"].map(
    (name) => [name.toUpperCase(), n.builtin("FloatType", name)] as const,
  ),
];

/** Without the builder. `getFoo` is also `Foo::get` for each of GETTERS. */
export const BUILDER_METHODS = rules({
  ...entries(GETTERS, ([name, rule]) => [`get${name}`, rule]),
  ...entries(SCALARS, ([name, shape]) => [`get${name}Type`, () => onlyType(shape)]),
  getIntegerType: (width, ...isSigned) => {
    if (isSigned.length === 0) return integerType(width, "signless");
    return isSigned[0].kind === "literal" ? integerType(width, isSigned[0].value ? "signed" : "unsigned") : giveUp();
  },
  ...entries([8, 16, 32, 64], (width) => [
    `getI${width}IntegerAttr`,
    (value) => integerAttr(onlyType(signless(width)), value),
  ]),
  getIndexAttr: (value) => integerAttr(onlyType(indexShape), value),
  getF32FloatAttr: (value) => floatAttr(onlyType(f32Shape), value),
  getF64FloatAttr: (value) => floatAttr(onlyType(f64Shape), value),
  getBoolArrayAttr: arrayOf(n.builtin("IntegerAttr", signless(1))),
  getI32ArrayAttr: arrayOf(n.builtin("IntegerAttr", signless(32))),
  getI64ArrayAttr: arrayOf(n.builtin("IntegerAttr", signless(64))),
  getIndexArrayAttr: arrayOf(n.builtin("IntegerAttr", indexShape)),
  getF32ArrayAttr: arrayOf(n.builtin("FloatAttr", f32Shape)),
  getF64ArrayAttr: arrayOf(n.builtin("FloatAttr", f64Shape)),
  getStrArrayAttr: arrayOf(n.builtin("StringAttr")),
  getTypeArrayAttr: arrayOf(n.builtin("TypeAttr")),
});

export const CONSTANTS: ReadonlyMap<string, Expression> = new Map([
  ["true", n.bool(true)],
  ["false", n.bool(false)],
  ...["nullptr", "nullopt", "NULL"].map((name) => [name, n.nothing()] as const),
  ["ShapedType::kDynamic", n.DYNAMIC],
  ["IndexType::kInternalStorageBitWidth", n.integer(64)],
  ...["Signless", "Signed", "Unsigned"].flatMap((name) =>
    ["IntegerType", "IntegerType::SignednessSemantics"].map(
      (owner) => [`${owner}::${name}`, n.text(name.toLowerCase())] as const,
    ),
  ),
  ...[8n, 16n, 32n, 64n].flatMap((width) => [
    [`INT${width}_MIN`, n.integer(-(2n ** (width - 1n)))] as const,
    [`INT${width}_MAX`, n.integer(2n ** (width - 1n) - 1n)] as const,
    [`UINT${width}_MAX`, n.integer(2n ** width - 1n)] as const,
  ]),
  ...[
    ["Speculation", "Speculatability", "NotSpeculatable", "Speculatable", "RecursivelySpeculatable"],
    ["DeletionKind", "DeletionKind", "Keep", "Delete"],
  ].flatMap(([owner, type, ...cases]) =>
    cases.map((name) => [`${owner}::${name}`, { ...n.text(name), type: n.runtimeType(type) }] as const),
  ),
]);

/** `type.hasTrait<Name>()`, given the qualified name. */
export function traitTest(subject: Expression, trait: string): Expression {
  if (n.isRuntime(subject.type, "Operation"))
    return n.methodCall("hasTrait", BOOL, subject, n.text(trait.replace(/^(mlir::)?OpTrait::/, "")));
  if (trait !== "mlir::ValueSemantics") return implementsTest(subject, trait);
  // As with ShapedType, the static type names only the builtin containers, or arith would accept anything.
  return n.shapeTest("hasValueSemantics", union([n.builtin("VectorType"), n.builtin("TensorType")]), subject);
}
