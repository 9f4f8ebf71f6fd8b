// Builders for `matmul` and its kin. The compiler checks the sizes that it knows against each other.
import type { Builder, OpClass, Value } from "ods-ts";
import type { HasShape } from "ods-ts/authoring";
import * as ops from "../../../generated/dialects/linalg.js";
import { type ArrayType, buildNamed, type NamedView, type ResultFor } from "./builders.js";

/** The size that `Shape` has where `Letters` has `Letter`, or else any number. */
export type SizeAt<
  Letter extends string,
  Letters extends string,
  Shape,
  Before extends unknown[] = [],
> = Letters extends `${infer First}${infer Rest}`
  ? First extends Letter
    ? Shape extends Record<`${Before["length"]}`, infer Size extends number>
      ? Size
      : number
    : SizeAt<Letter, Rest, Shape, [...Before, unknown]>
  : number;

/** The shape of an operand that is indexed by `Letters`, as far as one that is indexed by `Known` tells it. */
export type ShapeFrom<
  Letters extends string,
  Known extends string,
  Shape,
> = Letters extends `${infer First}${infer Rest}`
  ? [SizeAt<First, Known, Shape>, ...ShapeFrom<Rest, Known, Shape>]
  : [];

export type Agrees<
  T extends ArrayType,
  Letters extends string,
  Other extends ArrayType,
  Known extends string,
> = NoInfer<HasShape<T, ShapeFrom<Letters, Known, Other["shape"]>>>;

/** Adds the product of `lhs` and `rhs` to `init`. Each string has a letter for each dimension of one of them. */
export type ProductBuilder<L extends string, R extends string, I extends string> = <
  Lhs extends ArrayType,
  Rhs extends ArrayType,
  Init extends ArrayType,
>(
  builder: Builder,
  operands: {
    readonly lhs: Value<Lhs> & Agrees<Lhs, L, ArrayType, "">;
    readonly rhs: Value<Rhs> & Agrees<Rhs, R, Lhs, L>;
    readonly init: Value<Init> & Agrees<Init, I, Lhs, L> & Agrees<Init, I, Rhs, R>;
  },
) => ResultFor<Init>;

const building =
  (opClass: OpClass<NamedView>) =>
  <Init extends ArrayType>(
    builder: Builder,
    { lhs, rhs, init }: { readonly lhs: Value; readonly rhs: Value; readonly init: Value<Init> },
  ): ResultFor<Init> =>
    buildNamed(builder, opClass, { inputs: [lhs, rhs], output: init });

export const buildDot: ProductBuilder<"k", "k", ""> = building(ops.DotOp);
export const buildMatvec: ProductBuilder<"mk", "k", "m"> = building(ops.MatvecOp);
export const buildVecmat: ProductBuilder<"k", "kn", "n"> = building(ops.VecmatOp);
export const buildMatmul: ProductBuilder<"mk", "kn", "mn"> = building(ops.MatmulOp);
export const buildBatchMatvec: ProductBuilder<"bmk", "bk", "bm"> = building(ops.BatchMatvecOp);
export const buildBatchVecmat: ProductBuilder<"bk", "bkn", "bn"> = building(ops.BatchVecmatOp);
export const buildBatchMatmul: ProductBuilder<"bmk", "bkn", "bmn"> = building(ops.BatchMatmulOp);
export const buildBatchReduceMatmul: ProductBuilder<"bmk", "bkn", "mn"> = building(ops.BatchReduceMatmulOp);
export const buildMmt4D: ProductBuilder<"MKmk", "NKnk", "MNmn"> = building(ops.Mmt4DOp);
export const buildBatchMmt4D: ProductBuilder<"bMKmk", "bNKnk", "bMNmn"> = building(ops.BatchMmt4DOp);
