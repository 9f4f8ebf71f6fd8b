// The JavaScript types that stand for a function's signature, as far as the compiler knows it.
import type { ComplexType, FloatType, IndexType, IntegerType, ShapedType, Type } from "ods-ts";
import type { Complex, Elements, RunInput, RunValue, ShapedArray, ShapedInput, TypedArray } from "./host/values.js";

/** The numbers from 1 to `N`. */
export type WidthsUpTo<
  N extends number,
  Counted extends unknown[] = [unknown],
  Below = never,
> = Counted["length"] extends N ? Below | N : WidthsUpTo<N, [...Counted, unknown], Below | Counted["length"]>;

/** What holds integers of a width and a signedness. */
export type IntegerArray<Width, Sign> = Width extends 1
  ? Uint8Array
  : Width extends WidthsUpTo<8>
    ? Sign extends "unsigned"
      ? Uint8Array
      : Int8Array
    : Width extends WidthsUpTo<16>
      ? Sign extends "unsigned"
        ? Uint16Array
        : Int16Array
      : Width extends WidthsUpTo<32>
        ? Sign extends "unsigned"
          ? Uint32Array
          : Int32Array
        : Width extends WidthsUpTo<64>
          ? Sign extends "unsigned"
            ? BigUint64Array
            : BigInt64Array
          : number extends Width
            ? Elements
            : bigint[];

/** What holds elements of a type. */
export type DataOf<T> =
  T extends IntegerType<infer Width, infer Sign>
    ? IntegerArray<Width, Sign>
    : T extends FloatType<infer Name>
      ? Name extends "f64"
        ? Float64Array
        : Float32Array
      : T extends IndexType
        ? BigInt64Array
        : T extends ComplexType<infer Part>
          ? DataOf<Part>
          : Elements;

/** What a program gives for a type. */
export type ResultOf<T> =
  T extends IntegerType<infer Width>
    ? number extends Width
      ? boolean | number | bigint
      : Width extends 1
        ? boolean
        : Width extends WidthsUpTo<32>
          ? number
          : bigint
    : T extends FloatType
      ? number
      : T extends IndexType
        ? bigint
        : T extends ComplexType
          ? Complex
          : T extends ShapedType<infer Element>
            ? ShapedArray<DataOf<Element>>
            : RunValue;

/** A signless integer may also come in the unsigned array of its size. */
export type InputDataOf<T> =
  | (T extends IntegerType<infer Width, "signless">
      ? IntegerArray<Width, "signed" | "unsigned">
      : DataOf<T> & TypedArray)
  | readonly (T extends FloatType | ComplexType ? number : number | bigint | boolean)[];

/** What a program takes for a type. */
export type ArgumentOf<T> =
  T extends ShapedType<infer Element>
    ? ShapedInput<InputDataOf<Element>>
    : Type extends T
      ? RunInput
      : bigint extends ResultOf<T>
        ? ResultOf<T> | number
        : ResultOf<T>;

export type ReturnedFor<Results extends readonly Type[]> = number extends Results["length"]
  ? RunValue | RunValue[] | undefined
  : Results extends readonly []
    ? undefined
    : Results extends readonly [infer Only]
      ? ResultOf<Only>
      : { -readonly [N in keyof Results]: ResultOf<Results[N]> };

export type FunctionFor<Inputs extends readonly Type[], Results extends readonly Type[]> = (
  ...args: { [N in keyof Inputs]: ArgumentOf<Inputs[N]> }
) => ReturnedFor<Results>;
