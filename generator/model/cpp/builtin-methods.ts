// The known methods of the builtin types and attributes.
import type { Signedness } from "../ops/op-model.js";
import { ANY_ATTRIBUTE, ANY_TYPE, BOOL, type Shape, STRING, type ValueType } from "../core/value-type.js";
import { builtinTest, FLOAT_NAMES, isFloat, signless } from "./classes.js";
import { asList, convert } from "./convert.js";
import { type Expression, giveUp, isNull, withoutCasts } from "./expression.js";
import { listGetters, sizeOf } from "./methods.js";
import * as n from "./nodes.js";
import { binary, contains, elementAt, equal } from "./operators.js";
import { calls, reads, type Rule, type Rules, rules } from "./rules.js";
import { includes, lineage } from "./shapes.js";

const SHAPED = n.irType("ShapedType");
const VECTOR = n.irType("VectorType");
const MAYBE_ATTRIBUTE = n.optionalOf(ANY_ATTRIBUTE);

const integerTest =
  (signedness?: Signedness): Rule =>
  (type, ...rest) => {
    const width = rest.length > 0 ? convert(rest[0], n.SIZE) : undefined;
    const literalWidth = width && n.integerIn(width);
    const shape = n.builtin("IntegerType", literalWidth === undefined ? undefined : Number(literalWidth), signedness);
    const name = { signless: "isSignless", signed: "isSigned", unsigned: "isUnsigned", any: "isInteger" }[
      signedness ?? "any"
    ];
    return n.shapeTest(name, shape, withoutCasts(type), ...(width ? [width] : []));
  };

const instanceOf =
  (name: string): Rule =>
  (type) =>
    builtinTest(withoutCasts(type), name);

const either =
  (...tests: Rule[]): Rule =>
  (type) =>
    n.logical(
      "or",
      tests.map((test) => test(type)),
    );

const [integer, index, float] = ["IntegerType", "IndexType", "FloatType"].map(instanceOf);
const isSignless = integerTest("signless");
const bitWidth = calls(n.fallibleSupport, "bitWidth", n.SIZE, ANY_TYPE);

export const TYPE_METHODS = rules({
  isInteger: integerTest(),
  isSignlessInteger: isSignless,
  isSignedInteger: integerTest("signed"),
  isUnsignedInteger: integerTest("unsigned"),
  isIndex: index,
  isFloat: (type, ...width) => n.logical("and", [float(type), ...width.map((bits) => equal(bitWidth(type), bits))]),
  isIntOrIndex: either(integer, index),
  isIntOrFloat: either(integer, float),
  isIntOrIndexOrFloat: either(integer, index, float),
  isSignlessIntOrIndex: either(isSignless, index),
  isSignlessIntOrFloat: either(isSignless, float),
  isSignlessIntOrIndexOrFloat: either(isSignless, index, float),
  ...Object.fromEntries(
    ["bf16", "f16", "tf32", "f32", "f64", "f80", "f128"].map((name): [string, Rule] => [
      `is${name.toUpperCase()}`,
      (type) => isFloat(withoutCasts(type), name),
    ]),
  ),
  ...Object.fromEntries(
    [...FLOAT_NAMES].map(([name, spelling]) => [
      `is${name}`,
      (type: Expression) => isFloat(withoutCasts(type), spelling),
    ]),
  ),
  getIntOrFloatBitWidth: bitWidth,
  getTypeID: calls(n.support, "classOf", STRING, ANY_TYPE),
});

const shapeOf = reads("shape", n.SIZES);
const elementType = reads("elementType", ANY_TYPE);
const scalableDims = reads("scalableDims", n.listOf(BOOL));

function withElementType(type: Expression, element: Expression): Expression {
  const shape = type.type.kind === "type" && type.type.shape.kind === "builtin" ? type.type.shape : giveUp();
  return n.fallibleMethodCall("withElementType", n.irType(shape.name), type, convert(element, ANY_TYPE));
}

const withShape = (type: Expression, shape: Expression): Expression =>
  n.fallibleMethodCall("withShape", SHAPED, type, convert(shape, n.SIZES));

const SHAPED_METHODS = rules({
  getElementType: elementType,
  getElementTypeBitWidth: (type) => bitWidth(elementType(type)),
  hasRank: reads("hasRank", BOOL),
  getShape: shapeOf,
  getRank: reads("rank", n.SIZE),
  getNumElements: reads("elementCount", n.SIZE),
  getNumDynamicDims: reads("dynamicDimCount", n.SIZE),
  getDimSize: (type, dimension) => elementAt(shapeOf(type), dimension),
  isDynamicDim: (type, dimension) => equal(elementAt(shapeOf(type), dimension), n.DYNAMIC),
  hasStaticShape: (type, ...shape) =>
    n.logical("and", [n.field(type, "hasStaticShape", BOOL), ...shape.map((sizes) => equal(shapeOf(type), sizes))]),
  clone: (type, first, ...rest) => {
    if (rest.length > 0) return withElementType(withShape(type, first), rest[0]);
    return first.type.kind === "list" ? withShape(type, first) : withElementType(type, first);
  },
  cloneWith: (type, shape, element) => {
    const keepsShape = isNull(convert(shape, n.optionalOf(n.SIZES)));
    return withElementType(keepsShape ? type : withShape(type, shape), element);
  },
});

/** With those of `VectorType::Builder`, which is taken for the type that it would build. */
const VECTOR_METHODS = rules({
  isScalable: reads("isScalable", BOOL),
  getScalableDims: scalableDims,
  allDimsScalable: (type) => n.not(contains(scalableDims(type), n.bool(false))),
  getNumScalableDims: (type) =>
    sizeOf(
      n.methodCall(
        "filter",
        n.listOf(BOOL),
        scalableDims(type),
        n.lambda(BOOL, (flag) => flag),
      ),
    ),
  scaleElementBitwidth: calls(n.fallibleSupport, "scaleElementWidth", VECTOR, VECTOR, n.SIZE),
  dropDim: calls(n.fallibleSupport, "dropDimension", VECTOR, VECTOR, n.SIZE),
  setDim: calls(n.fallibleSupport, "setDimension", VECTOR, VECTOR, n.SIZE, n.SIZE),
  setElementType: withElementType,
  setShape: (type, shape, flags = n.list([])) => vectorType(shape, elementType(type), flags),
});

export function vectorType(shape: Expression, element: Expression, flags: Expression = n.list([])): Expression {
  const item = convert(element, ANY_TYPE);
  const type = n.irType("VectorType", item.type.kind === "type" ? item.type.shape : undefined);
  const args = [convert(shape, n.SIZES), item];
  if (flags.kind === "list" && flags.operands.length === 0) return n.runtimeCall("VectorType.get", type, ...args);
  return n.fallibleSupport("scalableVector", type, ...args, convert(flags, n.listOf(BOOL)));
}

const hasSignedness =
  (signedness: Signedness): Rule =>
  (type) =>
    integerTest(signedness)(type);

/** An APInt has no sign of its own: the method that is called on it decides whether it is read as signed. */
const apint = (attribute: Expression): Expression => ({
  ...n.field(attribute, "signedValue", n.APINT),
  seenAs: "APInt",
});

const isBoolAttr = ({ type }: Expression): boolean =>
  type.kind === "attribute" && includes(n.builtin("IntegerAttr", signless(1)), type.shape);

const stringAttr = (value: Expression): Expression => convert(value, n.irAttribute("StringAttr"));
const entryOf = (dictionary: Expression, name: Expression): Expression =>
  n.methodCall("get", MAYBE_ATTRIBUTE, dictionary, convert(name, STRING));
const valueOf = (type: ValueType): Rules => rules({ "getValue getAffineMap": reads("value", type) });
const hasNone =
  (size: Rule): Rule =>
  (owner) =>
    equal(size(owner), n.integer(0));
const denseLength = reads("length", n.SIZE);
const elementCount = (attribute: Expression): Expression =>
  n.field(n.field(attribute, "type", SHAPED), "elementCount", n.SIZE);

const CLASS_METHODS: ReadonlyMap<string, Rules> = new Map(
  Object.entries({
    ShapedType: SHAPED_METHODS,
    VectorType: VECTOR_METHODS,
    RankedTensorType: rules({ getEncoding: reads("encoding", MAYBE_ATTRIBUTE) }),
    BaseMemRefType: rules({
      getMemorySpace: reads("memorySpace", MAYBE_ATTRIBUTE),
      getMemorySpaceAsInt: (type) => n.fallibleSupport("memorySpaceNumber", n.SIZE, type),
    }),
    MemRefType: rules({
      isStrided: (type) => n.support("isStrided", BOOL, type),
      isLastDimUnitStride: (type) => n.support("hasUnitInnerStride", BOOL, type),
      getLayout: (type) => ({ ...n.support("layoutOf", ANY_ATTRIBUTE, type), seenAs: "MemRefLayoutAttrInterface" }),
    }),
    IntegerType: rules({
      getWidth: reads("width", n.SIZE),
      isSignless: hasSignedness("signless"),
      isSigned: hasSignedness("signed"),
      isUnsigned: hasSignedness("unsigned"),
    }),
    FloatType: rules({ getWidth: bitWidth }),
    ComplexType: rules({ getElementType: elementType }),
    TupleType: rules({ getTypes: asList, getType: elementAt }),
    FunctionType: rules({
      ...listGetters("Input", reads("inputs", n.TYPES)),
      ...listGetters("Result", reads("results", n.TYPES)),
      clone: (_type, inputs, results) =>
        n.runtimeCall(
          "FunctionType.get",
          n.irType("FunctionType"),
          convert(inputs, n.TYPES),
          convert(results, n.TYPES),
        ),
    }),
    OpaqueType: rules({ getDialectNamespace: reads("dialectName", STRING), getTypeData: reads("data", STRING) }),
    TypedAttr: rules({ getType: reads("type", ANY_TYPE) }),
    ElementsAttr: rules({
      "getType getShapedType": reads("type", SHAPED),
      getElementType: (attribute) => elementType(n.field(attribute, "type", SHAPED)),
      "getNumElements size": elementCount,
      empty: hasNone(elementCount),
    }),
    DenseElementsAttr: rules({ isSplat: reads("isSplat", BOOL) }),
    IntegerAttr: rules({
      getValue: (attribute) =>
        isBoolAttr(attribute) ? binary("!=", n.field(attribute, "value", n.APINT), n.integer(0)) : apint(attribute),
      "getInt getSInt": reads("signedValue", n.APINT),
      getUInt: reads("unsignedValue", n.APINT),
      getAPSInt: reads("value", n.APINT),
    }),
    FloatAttr: rules({ "getValue getValueAsDouble": reads("value", n.DOUBLE) }),
    StringAttr: rules({
      "getValue strref str": reads("value", STRING),
      size: calls(n.support, "byteLength", n.SIZE, STRING),
      empty: (attribute) => equal(attribute, n.text("")),
    }),
    TypeAttr: valueOf(ANY_TYPE),
    AffineMapAttr: valueOf(n.runtimeType("AffineMap")),
    IntegerSetAttr: valueOf(n.runtimeType("IntegerSet")),
    SymbolRefAttr: rules({
      getValue: reads("root", STRING),
      "getRootReference getAttr": (symbol) => stringAttr(n.field(symbol, "root", STRING)),
      getLeafReference: (symbol) => stringAttr(n.field(symbol, "leaf", STRING)),
      getNestedReferences: (symbol) =>
        convert(n.field(symbol, "nested", n.listOf(STRING)), n.listOf(n.irAttribute("SymbolRefAttr"))),
    }),
    ArrayAttr: rules({ getValue: asList }),
    DenseArrayAttr: rules({ "size getSize": denseLength, empty: hasNone(denseLength), getElementType: elementType }),
    DictionaryAttr: rules({
      get: entryOf,
      contains: (dictionary, name) => n.isPresent(entryOf(dictionary, name)),
      size: reads("size", n.SIZE),
      empty: hasNone(reads("size", n.SIZE)),
    }),
    StridedLayoutAttr: rules({ getStrides: reads("strides", n.SIZES), getOffset: reads("offset", n.SIZE) }),
  }),
);

const LAYOUT_METHODS = rules({ isIdentity: calls(n.support, "isIdentityLayout", BOOL, ANY_ATTRIBUTE) });

/** A dialect is known by its name. */
const MEMBER_METHODS = rules({
  getDialect: (member) => ({ ...n.support("dialectOf", STRING, member), seenAs: "Dialect" }),
});

/** The tables for an IR type or attribute, nearest first. */
export function builtinMethods({ seenAs }: Expression, kind: "type" | "attribute", shape: Shape): Rules[] {
  const own = shape.kind === "builtin" ? lineage(shape.name).flatMap((name) => CLASS_METHODS.get(name) ?? []) : [];
  if (seenAs === "MemRefLayoutAttrInterface") own.push(LAYOUT_METHODS);
  own.push(MEMBER_METHODS);
  return kind === "type" ? [...own, TYPE_METHODS] : own;
}
