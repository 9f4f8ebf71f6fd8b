// Builders that fill an op's regions from callbacks, and end each with the values that the callback gives.
import {
  type Builder,
  type EntryBlock,
  type i1,
  type MayBe,
  type RankedTensorType,
  type Type,
  type Value,
  type ValuesFor,
  type ValuesOf,
  withArguments,
} from "ods-ts";
import { typesOf } from "ods-ts/authoring";
import * as ops from "../../../../generated/dialects/stablehlo.js";
import { scalarOf } from "../rules/sizes.js";
import { paddingAttr } from "../syntax/convolution.js";
import { type ScalarsOf, type SizesOf, type TensorValue, typed, type Without } from "./shapes.js";
import { buildConstant, type PlainElement, type Scalar } from "./tensors.js";

export type Operand = TensorValue<PlainElement>;
export type Condition = Value<MayBe<RankedTensorType<typeof i1, []>>>;
export type CarriedType = ops.WhileOp["operand"][number]["type"];

/** Gets the totals and then an element of each input, and gives the new totals. */
export type Combiner<Inputs extends readonly TensorValue[]> = NoInfer<
  (
    builder: Builder,
    ...values: [...ScalarsOf<Inputs>, ...ScalarsOf<Inputs>]
  ) => { readonly [N in keyof Inputs]: TensorValue<Inputs[N]["type"]["elementType"]> }
>;

function returning(
  types: readonly Type[],
  body: (builder: Builder, ...args: never) => Value | readonly Value[],
): EntryBlock {
  return withArguments(types, (builder, ...args) => {
    ops.ReturnOp.create(builder, {
      results: typed<Value<CarriedType>[]>([body(builder, ...typed<never>(args))].flat()),
    });
  });
}

export interface Reduction<Inputs extends readonly Operand[]> {
  readonly inputs: Inputs;
  /** What each total starts as. A plain number becomes a constant. */
  readonly initial: NoInfer<{ readonly [N in keyof Inputs]: Scalar | ScalarsOf<Inputs>[N] }>;
}

function reductionParts(
  builder: Builder,
  { inputs, initial }: { readonly inputs: readonly Operand[]; readonly initial: readonly (Scalar | Value)[] },
  body: (builder: Builder, ...args: never) => readonly Value[],
): { inputs: readonly Operand[]; init_values: Operand[]; body: EntryBlock } {
  const types = inputs.map(({ type }) => scalarOf(type.elementType));
  const values = initial.map((each, n) => (typeof each === "object" ? each : buildConstant(builder, types[n], each)));
  return { inputs, init_values: typed(values), body: returning([...types, ...types], body) };
}

export function buildReduce<const Inputs extends readonly Operand[], const Dims extends readonly number[]>(
  builder: Builder,
  parts: Reduction<Inputs> & { readonly dimensions: Dims },
  body: Combiner<Inputs>,
): {
  -readonly [N in keyof Inputs]: TensorValue<
    Inputs[N]["type"]["elementType"],
    Without<SizesOf<Inputs[N]>, Dims[number]>
  >;
} {
  return typed(
    ops.ReduceOp.create(builder, { ...reductionParts(builder, parts, body), dimensions: parts.dimensions }).results,
  );
}

/** Each list has an entry for each dimension of the inputs. */
export interface Window {
  readonly window: readonly number[];
  readonly strides?: readonly number[];
  readonly padding?: readonly (readonly [before: number, after: number])[];
}

export function buildReduceWindow<const Inputs extends readonly Operand[]>(
  builder: Builder,
  parts: Reduction<Inputs> & Window,
  body: Combiner<Inputs>,
): { -readonly [N in keyof Inputs]: TensorValue<Inputs[N]["type"]["elementType"]> } {
  const { window, strides, padding } = parts;
  const attributes = { window_dimensions: window, window_strides: strides, padding: padding && paddingAttr(padding) };
  return typed(ops.ReduceWindowOp.create(builder, { ...reductionParts(builder, parts, body), ...attributes }).results);
}

/** A stable sort along `dimension`, or else the last. `goesFirst` gets an element of each input at two positions. */
export function buildSort<const Inputs extends readonly Operand[]>(
  builder: Builder,
  { inputs, dimension = -1 }: { readonly inputs: Inputs; readonly dimension?: number },
  goesFirst: NoInfer<(builder: Builder, first: ScalarsOf<Inputs>, second: ScalarsOf<Inputs>) => Condition>,
): { -readonly [N in keyof Inputs]: Inputs[N] } {
  const operands: readonly Operand[] = inputs;
  const types = operands.flatMap(({ type }) => [scalarOf(type.elementType), scalarOf(type.elementType)]);
  const comparator = returning(types, (inner, ...args: Value[]) => {
    const [first, second] = [0, 1].map((side) => typed<ScalarsOf<Inputs>>(args.filter((_, n) => n % 2 === side)));
    return goesFirst(inner, first, second);
  });
  return typed(ops.SortOp.create(builder, { inputs: operands, dimension, is_stable: true, comparator }).results);
}

export interface WhileRegions<Carried extends readonly CarriedType[]> {
  readonly carried: readonly [...ValuesOf<Carried>];
  /** Whether to go on. */
  readonly cond: NoInfer<(builder: Builder, ...carried: ValuesOf<Carried>) => Condition>;
  /** Gives the next values. */
  readonly body: NoInfer<(builder: Builder, ...carried: ValuesOf<Carried>) => Readonly<ValuesFor<Carried>>>;
}

export function buildWhile<Carried extends readonly CarriedType[]>(
  builder: Builder,
  { carried, cond, body }: WhileRegions<Carried>,
): ValuesOf<Carried> {
  const operand: readonly Value<CarriedType>[] = carried;
  const types = typesOf(operand);
  return typed(
    ops.WhileOp.create(builder, { operand, cond: returning(types, cond), body: returning(types, body) }).results,
  );
}

export interface IfBranches<Results extends readonly CarriedType[]> {
  readonly condition: Condition;
  readonly then: (builder: Builder) => readonly [...ValuesOf<Results>];
  readonly else: NoInfer<(builder: Builder) => Readonly<ValuesFor<Results>>>;
}

export function buildIf<Results extends readonly CarriedType[]>(
  builder: Builder,
  branches: IfBranches<Results>,
): ValuesOf<Results> {
  const pred: TensorValue<typeof i1> = branches.condition;
  return typed(
    ops.IfOp.create(builder, {
      pred,
      true_branch: returning([], branches.then),
      false_branch: returning([], branches.else),
    }).results,
  );
}
