// What the compiler works out and checks of the builders' shapes. Where it does not know enough, the verifier decides.
import type { RankedTensorType, Type, Value } from "ods-ts";

export type TensorValue<E extends Type = Type, S extends number[] = number[]> = Value<RankedTensorType<E, S>>;

/** A tensor of rank 0 with the elements of each of some tensors. */
export type ScalarsOf<Tensors extends readonly TensorValue[]> = {
  -readonly [N in keyof Tensors]: TensorValue<Tensors[N]["type"]["elementType"], []>;
};

export type SizesOf<T extends TensorValue> = T extends TensorValue<Type, infer S> ? S : number[];

/** Asks nothing of an argument, unless `Possible` is `never`. The name of `Demand` is then the compiler's message. */
export type Unless<Possible, Demand> = { yes: unknown }[[Possible] extends [never] ? never : "yes"] | Demand;

export interface MustPermuteTheDimensionsOf<Shape> {
  readonly mustPermuteTheDimensionsOf: Shape;
}

export interface MustBeAMatrixWithRows<Rows> {
  readonly mustBeAMatrixWithRows: Rows;
}

export type Permuted<S extends number[], Order extends readonly number[]> = {
  -readonly [N in keyof Order]: Order[N] extends keyof S ? S[Order[N]] & number : number;
};

/** `never` where `Order` provably does not name each dimension of `S` once. */
export type AsPermutation<S extends number[], Order extends readonly number[]> = [
  S["length"] & Order["length"],
] extends [never]
  ? never
  : number extends Order[number]
    ? Order
    : keyof Order & `${number}` extends `${Order[number]}`
      ? Order
      : never;

/** `never` where `S` is provably not the shape of a matrix with that many rows. */
export type AsMatrix<S extends number[], Rows> = [S["length"] & 2] extends [never] ? never : S[0] & Rows;

/** `S` less the sizes at the positions `Dims`. `Seen` counts the positions that have been passed. */
export type Without<S extends number[], Dims extends number, Seen extends 0[] = []> = number extends Dims | S["length"]
  ? number[]
  : S extends [infer Size extends number, ...infer Rest extends number[]]
    ? [...(Seen["length"] extends Dims ? [] : [Size]), ...Without<Rest, Dims, [...Seen, 0]>]
    : [];

/** The builders' signatures have checked the types, of which the ops themselves keep no static record. */
export const typed = <Result>(made: Value | readonly Value[]): Result => made as Result;
