import type { RankAndSizes } from "./dimensions.js";
import type { MemRefType, UnrankedMemRefType } from "./memref.js";
import type { RankedTensorType, UnrankedTensorType, VectorType } from "./shaped.js";
import type { Type } from "./type.js";

/** A shaped type whose rank and sizes are those of `S` wherever the compiler knows both. */
export interface MayHaveShape<S extends number[]> {
  readonly $shape?: { is(...sizes: RankAndSizes<S>): void };
}

/** `T`, or a type that differs from it only in how much the compiler knows of its shape. */
export type MayBe<T extends Type> =
  | T
  | (T extends VectorType<infer E, infer S>
      ? VectorType<E> & MayHaveShape<S>
      : T extends RankedTensorType<infer E, infer S>
        ? RankedTensorType<MayBe<E>> & MayHaveShape<S>
        : T extends MemRefType<infer E, infer S>
          ? MemRefType<MayBe<E>> & MayHaveShape<S>
          : T extends UnrankedTensorType<infer E>
            ? UnrankedTensorType<MayBe<E>>
            : T extends UnrankedMemRefType<infer E>
              ? UnrankedMemRefType<MayBe<E>>
              : never);
