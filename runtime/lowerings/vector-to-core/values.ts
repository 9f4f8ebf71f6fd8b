// Small steps on scalars and vectors, in ops of the core.
import {
  type Builder,
  createOrFold,
  elementTypeOrSelf,
  FloatType,
  i1,
  index,
  type IndexType,
  integerConstantOf,
  IntegerType,
  isSignlessInteger,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import { isPowerOfTwo, type MixedIndex } from "ods-ts/authoring";
import * as arith from "ods-ts/dialects/arith";
import { buildIf } from "ods-ts/dialects/scf";
import { PoisonOp } from "ods-ts/dialects/ub";
import * as vector from "ods-ts/dialects/vector";

type Signless = IntegerType<number, "signless">;
type Integer = Signless | IndexType;

// What the ops of arith take.
export const isFixedIntegers = (type: Type): type is Signless | VectorType<Signless> =>
  isSignlessInteger(elementTypeOrSelf(type));
export const isIntegers = (type: Type): type is Integer | VectorType<Integer> =>
  elementTypeOrSelf(type) === index || isFixedIntegers(type);
export const isFloats = (type: Type): type is FloatType | VectorType<FloatType> =>
  elementTypeOrSelf(type) instanceof FloatType;

const isFlags = (type: Type): type is typeof i1 | VectorType<typeof i1> => elementTypeOrSelf(type) === i1;

export const elementCountOf = ({ type }: Pick<Value, "type">): number => vector.countOf(vector.shapeOf(type));

/** A scalar or a vector like `type`, with other elements. */
export const withElements = <Element extends Type>(type: Type, element: Element): Element | VectorType<Element> =>
  type instanceof VectorType ? type.withElementType(element) : element;

export const poison = (b: Builder, result: Type): Value => PoisonOp.create(b, { result }).result;

/** A value of `type` whose elements are all `scalar`. */
export const splat = (b: Builder, scalar: Value, type: Type): Value =>
  type instanceof VectorType ? vector.BroadcastOp.create(b, { source: scalar, vector: type }).vector : scalar;

/** The same elements as a value of `type`. A scalar counts as one element. */
export function reshape(b: Builder, value: Value, type: Type): Value {
  if (value.type === type) return value;
  if (!value.is(VectorType)) return splat(b, value, type);
  if (type instanceof VectorType) return vector.ShapeCastOp.create(b, { source: value, result: type }).result;
  return vector.buildExtract(
    b,
    value,
    value.type.shape.map(() => 0),
  );
}

export const rowType = (count: number, like: Type): VectorType => VectorType.get([count], elementTypeOrSelf(like));

export const flatten = (b: Builder, value: Value): Value<VectorType> =>
  reshape(b, value, rowType(elementCountOf(value), value.type)).as(VectorType);

/** A row of elements of `v1` and `v2`, which are rows. */
export function shuffle(
  b: Builder,
  mask: readonly number[],
  v1: Value<VectorType>,
  v2: Value<VectorType> = v1,
): Value<VectorType> {
  if (mask.length === elementCountOf(v1) && mask.every((position, n) => position === n)) return v1;
  return vector.ShuffleOp.create(b, { v1, v2, mask }).vector;
}

/** The same bits as elements of another type of the same width. */
export function reinterpret(b: Builder, value: Value, element: Type): Value {
  if (elementTypeOrSelf(value.type) === element) return value;
  const source = value.is(VectorType) ? value : flatten(b, value);
  const { result } = vector.BitCastOp.create(b, { source, result: source.type.withElementType(element) });
  return reshape(b, result, withElements(value.type, element));
}

/** Arith computes with signless integers alone. */
export function signless(b: Builder, value: Value): Value {
  const element = elementTypeOrSelf(value.type);
  return element instanceof IntegerType ? reinterpret(b, value, IntegerType.get(element.width)) : value;
}

/** The width of elements that a vector packs more tightly than a memref, if they are such. */
export function packedWidthOf(element: Type): number | undefined {
  const isNumber = element instanceof IntegerType || element instanceof FloatType;
  return isNumber && (element.width < 8 || !isPowerOfTwo(element.width)) ? element.width : undefined;
}

/** An integer of any type as an index. */
export function toIndex(b: Builder, value: Value): MixedIndex {
  if (value.is(index)) return value;
  const args = { in: signless(b, value).as(isIntegers), out: index };
  const isUnsigned = value.type instanceof IntegerType && value.type.signedness === "unsigned";
  return (isUnsigned ? arith.IndexCastUIOp.create(b, args) : arith.IndexCastOp.create(b, args)).out;
}

export function compare(b: Builder, predicate: arith.CmpIPredicate, lhs: MixedIndex, rhs: MixedIndex): Value {
  return createOrFold(b, arith.CmpIOp, { predicate, lhs: arith.indexValue(b, lhs), rhs: arith.indexValue(b, rhs) })[0];
}

/** Undefined, which stands for true, if there are no conditions. */
export function allOf(b: Builder, conditions: readonly (Value | undefined)[]): Value | undefined {
  const given = conditions.filter((condition) => condition !== undefined);
  const both = (lhs: Value, rhs: Value): Value =>
    createOrFold(b, arith.AndIOp, { lhs: lhs.as(isIntegers), rhs: rhs.as(isIntegers) })[0];
  return given.length > 0 ? given.reduce(both) : undefined;
}

export const select = (b: Builder, condition: Value | undefined, ifTrue: Value, ifFalse: Value): Value =>
  condition
    ? arith.SelectOp.create(b, { condition: condition.as(isFlags), true_value: ifTrue, false_value: ifFalse }).result
    : ifTrue;

/** Builds only one branch where the condition is known. An undefined condition is true. */
export function branch(
  b: Builder,
  condition: Value | undefined,
  results: readonly Type[],
  then: () => readonly Value[] | void,
  otherwise?: () => readonly Value[] | void,
): readonly Value[] {
  const known = condition ? integerConstantOf(condition)?.value : 1n;
  if (!condition || known !== undefined) return (known ? then() : otherwise?.()) ?? [];
  return buildIf(b, {
    condition: condition.as(i1),
    results,
    then: () => then() ?? [],
    else: otherwise && (() => otherwise() ?? []),
  });
}
