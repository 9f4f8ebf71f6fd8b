import {
  type AffineMap,
  AffineMapAttr,
  ArrayAttr,
  type Attribute,
  DenseArrayAttr,
  type DenseArrayElementType,
  FloatAttr,
  IntegerAttr,
  type IntegerLikeType,
  type IntegerSet,
  IntegerSetAttr,
  type Location,
  StringAttr,
  SymbolRefAttr,
  TypeAttr,
  UnitAttr,
} from "../core/attributes/index.js";
import { attributeOfLocation, locationIn } from "../core/attributes/location.js";
import type { Codec } from "../core/ir/op-spec.js";
import { type FloatType, i1, i64, type IntegerType, type Type } from "../core/types/index.js";
import type { Enum } from "./enums.js";
import { isSameValue } from "./formats/values.js";
import { present } from "./predicates/logic.js";

/** A codec whose `decode` may rely on what `accepts` has established. */
function codec<Stored extends Attribute, Plain, Input = Plain>(parts: {
  accepts(attribute: Attribute): attribute is Stored;
  decode(attribute: Stored): Plain;
  encode(value: Input): Attribute | undefined;
  zero?: Plain;
}): Codec<Plain, Input> {
  return parts;
}

const isIntegerOf =
  (type: Type) =>
  (attribute: Attribute): attribute is IntegerAttr =>
    attribute instanceof IntegerAttr && attribute.type === type;

export const attributeCodec: Codec<Attribute> = {
  accepts: () => true,
  decode: (attribute) => attribute,
  encode: (value) => value,
};

export const unitCodec: Codec<boolean> = {
  accepts: (attribute) => attribute instanceof UnitAttr,
  decode: () => true,
  encode: (isSet) => (isSet ? UnitAttr.get() : undefined),
};

export const boolCodec: Codec<boolean> = codec({
  accepts: isIntegerOf(i1),
  decode: ({ value }) => value !== 0n,
  encode: (value: boolean) => IntegerAttr.bool(value),
  zero: false,
});

export const unitPropertyCodec: Codec<boolean> = {
  accepts: (attribute) => unitCodec.accepts(attribute) || boolCodec.accepts(attribute),
  decode: (attribute) => attribute !== IntegerAttr.bool(false),
  encode: (isSet) => unitCodec.encode(isSet) ?? IntegerAttr.bool(false),
  zero: false,
};

export const bigintCodec = (type: IntegerLikeType, reading?: "unsigned"): Codec<bigint, number | bigint> =>
  codec({
    accepts: (attribute) => attribute instanceof IntegerAttr,
    decode: (attribute: IntegerAttr) => (reading ? attribute.unsignedValue : attribute.value),
    encode: (value: number | bigint) => IntegerAttr.get(type, value),
    zero: 0n,
  });

export function integerCodec(type: IntegerLikeType, reading?: "unsigned"): Codec<number, number | bigint> {
  const wide = bigintCodec(type, reading);
  return { ...wide, decode: (attribute) => Number(wide.decode(attribute)), zero: 0 };
}

export const floatCodec = (type: FloatType): Codec<number> =>
  codec({
    accepts: (attribute) => attribute instanceof FloatAttr,
    decode: ({ value }: FloatAttr) => value,
    encode: (value: number) => FloatAttr.get(type, value),
    zero: 0,
  });

/** For the attributes that hold one `value`. */
function holder<Plain, Stored extends Attribute & { readonly value: Plain }>(holderClass: {
  prototype: Stored;
  get(value: Plain): Attribute;
}): Codec<Plain> {
  return codec({
    accepts: (attribute): attribute is Stored => Object.getPrototypeOf(attribute) === holderClass.prototype,
    decode: ({ value }) => value,
    encode: (value: Plain) => holderClass.get(value),
  });
}

export const stringCodec: Codec<string> = { ...holder<string, StringAttr>(StringAttr), zero: "" };
export const typeCodec: Codec<Type> = holder<Type, TypeAttr>(TypeAttr);
export const affineMapCodec: Codec<AffineMap> = holder<AffineMap, AffineMapAttr>(AffineMapAttr);
export const integerSetCodec: Codec<IntegerSet> = holder<IntegerSet, IntegerSetAttr>(IntegerSetAttr);

export const locationCodec: Codec<Location> = {
  accepts: (attribute) => locationIn(attribute) !== undefined,
  decode: (attribute) => present(locationIn(attribute)),
  encode: attributeOfLocation,
};

export const symbolCodec: Codec<string> = codec({
  accepts: (attribute): attribute is SymbolRefAttr => attribute instanceof SymbolRefAttr && attribute.isFlat,
  decode: ({ root }) => root,
  encode: (name: string) => SymbolRefAttr.get(name),
});

/** `other` is a second form that is read, and never written. */
export function enumCodec<Plain, Input>(
  cases: Enum<Plain, Input>,
  type: IntegerType,
  other?: Codec<unknown, never>,
): Codec<unknown, Input> {
  const read = (attribute: Attribute): unknown => {
    if (attribute instanceof IntegerAttr) return cases.fromInteger(attribute.unsignedValue);
    return other?.accepts(attribute) ? other.decode(attribute) : undefined;
  };
  return {
    accepts: (attribute) => read(attribute) !== undefined,
    decode: read,
    // An enum need not have a case for 0, and its `zero` is then absent.
    encode: (value) => (value === undefined ? undefined : IntegerAttr.get(type, cases.toInteger(value))),
    zero: cases.fromInteger(0n),
  };
}

/** For an AttrDef whose one parameter is the plain value. */
export function wrapperCodec<Key extends string, Stored extends Attribute & Record<Key, unknown>>(
  wrapperClass: { prototype: Stored; get(parameters: Record<Key, never>): Attribute },
  key: Key,
): Codec<unknown, never> {
  // One op after another tends to be made with the same value.
  let last: Stored | undefined;
  return codec({
    accepts: (attribute): attribute is Stored => Object.getPrototypeOf(attribute) === wrapperClass.prototype,
    decode: (attribute): unknown => attribute[key],
    encode: (value: never) =>
      last && isSameValue(last[key], value)
        ? last
        : (last = wrapperClass.get({ [key]: value } as Record<Key, never>) as Stored),
  });
}

export type DenseArrayInput = readonly (number | bigint | boolean)[];

export const denseArrayCodec = (type: DenseArrayElementType): Codec<DenseArrayInput> =>
  codec({
    accepts: (attribute): attribute is DenseArrayAttr =>
      attribute instanceof DenseArrayAttr && attribute.elementType === type,
    decode: (array): DenseArrayInput => (type === i1 ? array.booleans : type === i64 ? array.bigints : array.numbers),
    encode: (values: DenseArrayInput) => DenseArrayAttr.get(type, values),
    zero: [],
  });

export const arrayCodec = <Plain, Input>(element: Codec<Plain, Input>): Codec<readonly Plain[], readonly Input[]> =>
  codec({
    accepts: (attribute): attribute is ArrayAttr =>
      attribute instanceof ArrayAttr && attribute.elements.every(element.accepts),
    decode: ({ elements }): readonly Plain[] => elements.map(element.decode),
    encode: (values: readonly Input[]) => ArrayAttr.get(values.flatMap((value) => element.encode(value) ?? [])),
    zero: [],
  });

/** An array of at most one element. */
export function optionalCodec<Plain, Input>(element: Codec<Plain, Input>): Codec<Plain | undefined, Input | undefined> {
  const list = arrayCodec(element);
  return {
    accepts: (attribute) => list.accepts(attribute) && list.decode(attribute).length <= 1,
    decode: (attribute) => list.decode(attribute).at(0),
    encode: (value) => list.encode(value === undefined ? [] : [value]),
  };
}
