// Builders that make a structured op with its region, and give its results.
import {
  type AffineMap,
  type Attribute,
  type BaseMemRefType,
  type Builder,
  DenseElementsAttr,
  i64,
  type IndexType,
  InvalidIRError,
  type MayBe,
  type MemRefType,
  type OpClass,
  OperationState,
  type OpView,
  RankedTensorType,
  type ShapedType,
  type Type,
  type Value,
  type ValuesFor,
  type ValuesOf,
  type VectorType,
} from "ods-ts";
import { counted } from "ods-ts/authoring";
import * as ops from "../../../generated/dialects/linalg.js";
import { buildBody } from "./bodies.js";
import { mapsAttr } from "./named-maps.js";
import { mapsOf, parseNotation } from "./notation.js";
import { elementwiseMaps, impliedIterators, type LoopKind, shapeOf, tensorTypesOf } from "./structure.js";
import { completeNamed } from "./syntax.js";

/** What a structured op loops over. */
export type ArrayType<Element extends Type = Type> = RankedTensorType<Element> | MemRefType<Element>;

/** The type that the body sees for an operand. A scalar or a vector is passed whole. */
export type ElementOf<T extends Type> = T extends VectorType ? T : T extends ShapedType<infer Element> ? Element : T;
export type ElementsOf<Types extends readonly Type[]> = { -readonly [N in keyof Types]: ElementOf<Types[N]> };

/** An op gives the new value of a tensor, and nothing for a memref. */
export type ResultFor<T extends Type> = T extends BaseMemRefType ? undefined : Value<T>;
export type ResultsFor<Types extends readonly Type[]> = Types[number] extends BaseMemRefType ? [] : ValuesOf<Types>;

/** Gets an element of each input and of each output, and gives the new element of each output. */
export type StructuredBody<Inputs extends readonly Type[], Outputs extends readonly Type[]> = NoInfer<
  (
    builder: Builder,
    ...elements: [...ValuesOf<ElementsOf<Inputs>>, ...ValuesOf<ElementsOf<Outputs>>]
  ) => Readonly<ValuesFor<ElementsOf<Outputs>>>
>;

/** One map for each operand, or text such as `"mk, kn -> mn"`. */
export type IndexingMaps = string | readonly AffineMap[];

export interface GenericParts<Inputs extends readonly Type[], Outputs extends readonly ArrayType[]> {
  readonly inputs?: readonly [...ValuesOf<Inputs>];
  readonly outputs: readonly [...ValuesOf<Outputs>];
  /** If absent, the op works element by element, and uses a scalar or an input of rank 0 for every element. */
  readonly maps?: IndexingMaps;
  /** If absent, the loops that index an output are parallel, and the others are reductions. */
  readonly iterators?: readonly LoopKind[];
}

type UntypedBody<Result> = (builder: Builder, ...elements: readonly Value[]) => Result;

// The builders' signatures have checked the types, of which the ops themselves keep no static record.
const untyped = <Result>(body: (builder: Builder, ...elements: never) => unknown): UntypedBody<Result> =>
  body as UntypedBody<Result>;
const resultsOf = <Types extends readonly Type[]>({ operation }: OpView): ResultsFor<Types> =>
  [...operation.results] as readonly Value[] as ResultsFor<Types>;
const resultOf = <T extends Type>({ operation }: OpView): ResultFor<T> => operation.results.at(0) as ResultFor<T>;
const resultTypesFor = (outputs: readonly Value[]): RankedTensorType[] =>
  tensorTypesOf(outputs).filter((type) => type instanceof RankedTensorType);

function resolveMaps(maps: IndexingMaps, inputCount: number, outputCount: number): readonly AffineMap[] {
  if (typeof maps !== "string") return maps;
  const notation = parseNotation(maps);
  if (notation.outputCount === outputCount && notation.operands.length === inputCount + outputCount)
    return mapsOf(notation);
  const operands = `${counted(inputCount, "input")} and ${counted(outputCount, "output")}`;
  throw new InvalidIRError(`the indexing maps "${maps}" are not those of ${operands}`);
}

/** Builds a `linalg.generic`. */
export function buildGeneric<Inputs extends readonly Type[] = [], Outputs extends readonly ArrayType[] = []>(
  builder: Builder,
  parts: GenericParts<Inputs, Outputs>,
  body: StructuredBody<Inputs, Outputs>,
): ResultsFor<Outputs> {
  const inputs: readonly Value[] = parts.inputs ?? [];
  const outputs: readonly Value<ArrayType>[] = parts.outputs;
  const operands = [...inputs, ...outputs];
  const maps =
    parts.maps === undefined
      ? elementwiseMaps(operands, Math.max(0, ...operands.map((operand) => shapeOf(operand).length)))
      : resolveMaps(parts.maps, inputs.length, outputs.length);
  const op = ops.GenericOp.create(builder, {
    inputs,
    outputs,
    indexing_maps: maps,
    iterator_types: parts.iterators ?? impliedIterators(maps.slice(inputs.length)),
    result_tensors: resultTypesFor(outputs),
    region: buildBody(builder, operands, (elements) => untyped<Value[]>(body)(builder, ...elements)),
  });
  return resultsOf<Outputs>(op);
}

/** The counter of a loop, for use directly in the body of a structured op. */
export const buildIndex = (builder: Builder, dim: number): Value<IndexType> =>
  ops.IndexOp.create(builder, { dim }).result;

/** Builds a `linalg.map`. The body does not get the init's element. */
export function buildMap<Inputs extends readonly ArrayType[], Init extends ArrayType>(
  builder: Builder,
  parts: { readonly inputs: readonly [...ValuesOf<Inputs>]; readonly init: Value<Init> },
  body: NoInfer<(builder: Builder, ...elements: ValuesOf<ElementsOf<Inputs>>) => Value<MayBe<ElementOf<Init>>>>,
): ResultFor<Init> {
  const inputs: readonly Value<ArrayType>[] = parts.inputs;
  const init: Value<ArrayType> = parts.init;
  const mapper = buildBody(builder, [...inputs, init], (elements) => [
    untyped<Value>(body)(builder, ...elements.slice(0, -1)),
  ]);
  return resultOf<Init>(ops.MapOp.create(builder, { inputs, init, result: resultTypesFor([init]), mapper }));
}

/** Builds a `linalg.reduce`. The body gets an element of each input, and then the running values. */
export function buildReduce<Inputs extends readonly ArrayType[], Inits extends readonly ArrayType[]>(
  builder: Builder,
  parts: {
    readonly inputs: readonly [...ValuesOf<Inputs>];
    readonly inits: readonly [...ValuesOf<Inits>];
    readonly dimensions: readonly number[];
  },
  body: StructuredBody<Inputs, Inits>,
): ResultsFor<Inits> {
  const inputs: readonly Value<ArrayType>[] = parts.inputs;
  const inits: readonly Value<ArrayType>[] = parts.inits;
  const op = ops.ReduceOp.create(builder, {
    inputs,
    inits,
    dimensions: parts.dimensions.toSorted((a, b) => a - b),
    results: resultTypesFor(inits),
    combiner: buildBody(builder, [...inputs, ...inits], (elements) => untyped<Value[]>(body)(builder, ...elements)),
  });
  return resultsOf<Inits>(op);
}

/** An input and an init with elements of one type. */
export interface Rearranged<Init extends ArrayType> {
  readonly input: NoInfer<Value<MayBe<ArrayType<Init["elementType"]>>>>;
  readonly init: Value<Init>;
}

function copyingParts(
  builder: Builder,
  input: Value,
  init: Value<ArrayType>,
): Omit<Parameters<typeof ops.TransposeOp.create>[1], "permutation"> {
  const region = buildBody(builder, [input, init], ([element]) => [element]);
  return { input: input as Value<ArrayType>, init, result: resultTypesFor([init]), region };
}

/** Builds a `linalg.transpose`. Dimension `n` of the init is dimension `permutation[n]` of the input. */
export const buildTranspose = <Init extends ArrayType>(
  builder: Builder,
  { input, init, permutation }: Rearranged<Init> & { readonly permutation: readonly number[] },
): ResultFor<Init> =>
  resultOf<Init>(ops.TransposeOp.create(builder, { ...copyingParts(builder, input, init), permutation }));

/** Builds a `linalg.broadcast`. `dimensions` are those of the init that the input lacks. */
export const buildBroadcast = <Init extends ArrayType>(
  builder: Builder,
  { input, init, dimensions }: Rearranged<Init> & { readonly dimensions: readonly number[] },
): ResultFor<Init> =>
  resultOf<Init>(ops.BroadcastOp.create(builder, { ...copyingParts(builder, input, init), dimensions }));

/** An op whose body follows from its name. Of those with `outputs`, only `generic` states its loops. */
export type NamedView = OpView & { readonly outputs: unknown; readonly iterator_types?: never };

/** The attributes that a named op may have. */
export interface NamedSettings {
  readonly strides?: readonly number[];
  readonly dilations?: readonly number[];
  readonly cast?: ops.TypeFn;
  readonly kind?: ops.ElementwiseKind;
  readonly indexing_maps?: IndexingMaps;
}

/** Builds any op whose body follows from its name. It takes those settings that the op has. */
export function buildNamed<Op extends NamedView, Output extends ArrayType>(
  builder: Builder,
  { operationName }: OpClass<Op>,
  parts: { readonly inputs: readonly Value[]; readonly output: Value<Output> } & NoInfer<
    Pick<NamedSettings, keyof Op & keyof NamedSettings>
  >,
): ResultFor<Output> {
  const { inputs, output } = parts;
  const { strides, dilations, cast, kind, indexing_maps: maps }: NamedSettings & { inputs: unknown } = parts;
  const steps = (list: readonly number[] | undefined): Attribute | undefined =>
    list && DenseElementsAttr.get(RankedTensorType.get([list.length], i64), list);
  const state = new OperationState(builder.context, operationName, builder.location);
  state.setAttribute("strides", steps(strides));
  state.setAttribute("dilations", steps(dilations));
  state.setAttribute("cast", cast && ops.TypeFnAttr.get({ value: cast }));
  state.setAttribute("kind", kind && ops.ElementwiseKindAttr.get({ value: kind }));
  if (maps !== undefined) state.setAttribute("indexing_maps", mapsAttr(resolveMaps(maps, inputs.length, 1)));
  state.setOperandGroups([inputs, [output]]);
  state.resultTypes = resultTypesFor([output]);
  completeNamed(builder, state, { inputs, outputs: [output] });
  return resultOf<Output>(builder.insert(state.create()).view);
}

/** Builds a `linalg.fill`. */
export const buildFill = <Output extends ArrayType>(
  builder: Builder,
  { value, output }: { readonly value: NoInfer<Value<MayBe<Output["elementType"]>>>; readonly output: Value<Output> },
): ResultFor<Output> => buildNamed(builder, ops.FillOp, { inputs: [value], output });

/** Builds a `linalg.copy`, which converts the elements if their types differ. */
export const buildCopy = <Output extends ArrayType>(
  builder: Builder,
  {
    input,
    output,
    cast,
  }: { readonly input: Value<ArrayType>; readonly output: Value<Output>; readonly cast?: ops.TypeFn },
): ResultFor<Output> => buildNamed(builder, ops.CopyOp, { inputs: [input], output, cast });
