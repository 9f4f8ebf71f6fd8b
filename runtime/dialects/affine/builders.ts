import {
  type AffineExpr,
  type Builder,
  index,
  type IndexType,
  InvalidIRError,
  type MayBe,
  type MemRefType,
  type Type,
  type Value,
  type ValuesOf,
  withArguments,
} from "ods-ts";
import { typedResults, typedValues, typesOf, type Yielded } from "ods-ts/authoring";
import * as ops from "../../../generated/dialects/affine.js";
import { type AppliedMap, type Index, isAffine, joinMaps, OperandTable, setOfMap } from "./applied.js";
import { canonicalForm } from "./compose.js";
import { buildAffineApply } from "./expressions.js";
import { type AffineCondition, type AffineIndex, term } from "./terms.js";
import { AffineScope } from "./validity.js";

export interface AffineRange<Carried extends readonly Type[]> {
  /** Of a list, the greatest counts. 0, if absent. */
  readonly lowerBound?: AffineIndex | readonly AffineIndex[];
  /** Of a list, the least counts. */
  readonly upperBound: AffineIndex | readonly AffineIndex[];
  /** 1, if absent. */
  readonly step?: number | bigint;
  /** The first values of what each iteration passes to the next. */
  readonly carried?: readonly [...ValuesOf<Carried>];
}

export interface AffineBranches<Results extends readonly Type[]> {
  /** All of them must hold. */
  readonly conditions: readonly AffineCondition[];
  readonly results?: Results;
  readonly then: NoInfer<(builder: Builder) => Yielded<Results>>;
  readonly else?: NoInfer<(builder: Builder) => Yielded<Results>>;
}

/** One subscript for each dimension, where the compiler knows the rank. */
export type AffineSubscripts<Shape extends readonly number[]> = { readonly [N in keyof Shape]: AffineIndex };

/** A map with a result for each index, whose symbols are those values that can be one where the builder stands. */
export function affineMapOf(builder: Builder, indices: readonly AffineIndex[]): AppliedMap {
  const scope = new AffineScope(builder.block?.region);
  const table = new OperandTable();
  const variableFor = (value: Index): AffineExpr => table.variableFor(value, scope.isSymbol(value) ? "symbol" : "dim");
  const results = table.adopt(joinMaps(indices.map((each) => term(each).applied)), variableFor);
  const applied = table.applied(results);
  if (results.every(isAffine)) return canonicalForm(applied, scope);
  throw new InvalidIRError(
    `'${applied.map}' is not affine: a factor or a divisor must be the same throughout the function`,
  );
}

/** The value of an expression: one of its values, a constant, or an `affine.apply`. */
export function buildAffineValue(builder: Builder, expression: AffineIndex): Value<IndexType> {
  const { map, operands } = affineMapOf(builder, [expression]);
  return buildAffineApply(builder, map, operands);
}

export const buildAffineMin = (builder: Builder, indices: readonly AffineIndex[]): Value<IndexType> =>
  ops.AffineMinOp.create(builder, affineMapOf(builder, indices)).result;

export const buildAffineMax = (builder: Builder, indices: readonly AffineIndex[]): Value<IndexType> =>
  ops.AffineMaxOp.create(builder, affineMapOf(builder, indices)).result;

export function buildAffineLoad<T extends MemRefType>(
  builder: Builder,
  memref: Value<T>,
  subscripts: AffineSubscripts<T["shape"]>,
): Value<T["elementType"]> {
  const { map, operands: indices } = affineMapOf(builder, subscripts);
  const result: T["elementType"] = memref.type.elementType;
  return ops.AffineLoadOp.create(builder, { memref, map, indices, result }).result;
}

export function buildAffineStore<T extends MemRefType>(
  builder: Builder,
  value: Value<MayBe<NoInfer<T>["elementType"]>>,
  memref: Value<T>,
  subscripts: AffineSubscripts<T["shape"]>,
): void {
  const { map, operands: indices } = affineMapOf(builder, subscripts);
  ops.AffineStoreOp.create(builder, { value, memref, map, indices });
}

/** Leaves alone a block that the callback has ended itself. */
function endWithYield(builder: Builder, operands: readonly Value[] | void): void {
  if (!builder.block?.terminator) ops.AffineYieldOp.create(builder, { operands: operands ?? [] });
}

/** Builds an `affine.for`, and gives the last carried values. `body` gives those of the next iteration. */
export function buildAffineFor<Carried extends readonly Type[] = []>(
  builder: Builder,
  { lowerBound = 0, upperBound, step = 1, carried }: AffineRange<Carried>,
  body: NoInfer<(builder: Builder, counter: Value<IndexType>, ...carried: ValuesOf<Carried>) => Yielded<Carried>>,
): ValuesOf<Carried> {
  const [lower, upper] = [lowerBound, upperBound].map((bound) => affineMapOf(builder, [bound].flat()));
  const inits: readonly Value[] = carried ?? [];
  const results = typesOf(inits);
  const op = ops.AffineForOp.create(builder, {
    lowerBoundMap: lower.map,
    lowerBoundOperands: lower.operands,
    upperBoundMap: upper.map,
    upperBoundOperands: upper.operands,
    step,
    inits,
    results,
    region: withArguments([index, ...results], (inner, counter, ...args) =>
      endWithYield(inner, body(inner, counter, ...typedValues<Carried>(args))),
    ),
  });
  return typedResults<Carried>(op);
}

/** Builds an `affine.if`, and gives its results. With results, it needs an `else`. */
export function buildAffineIf<const Results extends readonly Type[] = []>(
  builder: Builder,
  branches: AffineBranches<Results> & ({ readonly else: unknown } | { readonly results?: readonly [] }),
): ValuesOf<Results> {
  const { conditions, results, then, else: otherwise }: AffineBranches<Results> = branches;
  const { map, operands } = affineMapOf(
    builder,
    conditions.map((each) => each.term),
  );
  const op = ops.AffineIfOp.create(builder, {
    condition: setOfMap(
      map,
      conditions.map(({ isEquality }) => isEquality),
    ),
    operands,
    results,
    thenRegion: (inner) => endWithYield(inner, then(inner)),
    elseRegion: otherwise && ((inner) => endWithYield(inner, otherwise(inner))),
  });
  return typedResults<Results>(op);
}
