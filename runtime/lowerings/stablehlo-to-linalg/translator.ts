// Builds the lowered ops after the original ones, and erases those at the end. Until then each original value keeps its
// type, which says whether it is unsigned, and a region can be translated any number of times.
import {
  type Block,
  Builder,
  FunctionType,
  isMemoryEffectFree,
  isSymbol,
  type OpClass,
  type Operation,
  type OpView,
  RankedTensorType,
  type Region,
  SymbolTableCache,
  TupleType,
  type Type,
  type Value,
} from "ods-ts";
import { reversePostorder, typesOf } from "ods-ts/authoring";
import { FuncOp } from "ods-ts/dialects/func";
import { TokenType } from "ods-ts/dialects/stablehlo";
import { type Scalar, signless, Unsupported } from "./emit/scalar.js";
import { Tensor } from "./emit/tensor.js";

/** What an original value has become. A tuple is a list, a token an empty one, and any other type a plain value. */
export type Lowered = Tensor | Value | readonly Lowered[];

/** Gives what each of an op's results becomes. */
export type Lower<Op> = (op: Op, translator: Translator) => Tensor | readonly Lowered[];

export type Rule = readonly [opName: string, lower: Lower<Operation>];

export const rule = <Op extends OpView>(opClass: OpClass<Op>, lower: Lower<Op>): Rule => [
  opClass.operationName,
  (op, translator) => lower(op.as(opClass), translator),
];

/** Functions and other dialects' ops take tensors of rank 0 as they are. The loops that are made here take the number. */
export type Form = "tensors" | "numbers";

const isList = (lowered: Lowered): lowered is readonly Lowered[] => Array.isArray(lowered);

const partsOf = (type: Type): readonly Type[] | undefined =>
  type instanceof TupleType ? type.types : type instanceof TokenType ? [] : undefined;

/** The types with tuples and tokens taken out. */
export const flatTypes = (types: readonly Type[]): Type[] => types.flatMap((type) => flatTypesOf(type));
const flatTypesOf = (type: Type): Type[] => partsOf(type)?.flatMap(flatTypesOf) ?? [type];

export const loweredTypes = (types: readonly Type[], form: Form): Type[] =>
  flatTypes(types).map((type) =>
    signless(form === "numbers" && type instanceof RankedTensorType && type.rank === 0 ? type.elementType : type),
  );

export const flatValues = (lowered: Lowered, form: Form): Value[] =>
  isList(lowered)
    ? lowered.flatMap((item) => flatValues(item, form))
    : [lowered instanceof Tensor ? (form === "numbers" ? lowered.value : lowered.whole()) : lowered];

export class Translator {
  readonly builder: Builder;
  readonly symbols: SymbolTableCache = new SymbolTableCache();
  /** The function that has been declared for each target of a custom call, and each type. */
  readonly declarations: Map<string, FuncOp> = new Map();
  /** The regions that are being translated where their ops stand. */
  readonly inlining: Set<Region> = new Set();
  /** Whether the ops that are being built work on single elements. */
  isInElementRegion: boolean = false;
  readonly #rules: ReadonlyMap<string, Lower<Operation>>;
  readonly #lowered = new Map<Value, Lowered>();
  readonly #originals = new Map<Block, { readonly args: readonly Value[]; readonly ops: readonly Operation[] }>();

  constructor(root: Operation, rules: ReadonlyMap<string, Lower<Operation>>) {
    this.builder = new Builder(root.context);
    this.#rules = rules;
  }

  /** Lowers all that is inside `root`. */
  run(root: Operation): void {
    this.#lowerInside(root);
    const stale = [...this.#originals.values()].flatMap(({ ops }) => ops.filter((op) => !standsAlone(op)));
    for (const op of stale) op.dropReferences();
    for (const op of stale) op.erase();
    for (const [block, { args }] of this.#originals) block.eraseArguments(({ index }) => index < args.length);
  }

  of(value: Value): Lowered {
    const lowered = this.#lowered.get(value);
    if (!lowered) throw new Unsupported("it uses a value that is defined after it");
    return lowered;
  }

  tensor(value: Value): Tensor {
    const lowered = this.of(value);
    if (!(lowered instanceof Tensor))
      throw new Unsupported(`it takes a '${value.type}', which is no tensor of a static shape`);
    return lowered;
  }

  tensors(values: readonly Value[]): Tensor[] {
    return values.map((value) => this.tensor(value));
  }

  /** The first element of a tensor, which is usually its only one. */
  scalar(value: Value): Scalar {
    return this.tensor(value).at();
  }

  operandsOf(op: Operation, form: Form): Value[] {
    return op.operands.flatMap((operand) => flatValues(this.of(operand), form));
  }

  /** The inverse of `flatValues`, for values whose original types were `types`. */
  received(types: readonly Type[], values: readonly Value[]): Lowered[] {
    let next = 0;
    const take = (type: Type): Lowered =>
      partsOf(type)?.map(take) ??
      (type instanceof RankedTensorType && type.hasStaticShape
        ? Tensor.of(this.builder, values[next++], type.elementType)
        : values[next++]);
    return types.map(take);
  }

  /** As they were before the region's function was lowered. */
  argumentTypesOf({ entry }: Region): Type[] {
    return typesOf(this.#originals.get(entry)?.args ?? entry.arguments);
  }

  /** Translates a region of one block at the insertion point, and gives what its terminator is given. */
  inline(region: Region, args: readonly Lowered[]): Lowered[] {
    const { entry } = region;
    const original = this.#originals.get(entry) ?? { args: entry.arguments, ops: entry.operations };
    original.args.forEach((argument, n) => this.#lowered.set(argument, args[n]));
    this.inlining.add(region);
    for (const op of original.ops.slice(0, -1)) this.#translate(op);
    this.inlining.delete(region);
    return original.ops[original.ops.length - 1].operands.map((operand) => this.of(operand));
  }

  /** The same, for a region that takes and gives single elements. */
  applyTo(region: Region, elements: readonly Scalar[]): Scalar[] {
    if (this.argumentTypesOf(region).some((type) => type instanceof RankedTensorType && type.rank > 0))
      throw new Unsupported("its region takes more than single elements");
    const wasInElementRegion = this.isInElementRegion;
    this.isInElementRegion = true;
    const results = this.inline(
      region,
      elements.map((element) => Tensor.filled(element)),
    );
    this.isInElementRegion = wasInElementRegion;
    return results.filter((result) => result instanceof Tensor).map((result) => result.at());
  }

  #translate(op: Operation): void {
    const { builder } = this;
    const outer = builder.location;
    builder.location = op.location;
    try {
      const results = this.#resultsOf(op);
      op.results.forEach((result, n) => this.#lowered.set(result, results[n]));
    } catch (error) {
      throw error instanceof Unsupported ? op.error(`cannot be lowered to linalg: ${error.message}`) : error;
    }
    builder.location = outer;
  }

  #resultsOf(op: Operation): readonly Lowered[] {
    const lower = this.#rules.get(op.name);
    if (!lower) return this.copy(op);
    // Nothing need be computed of a tensor without elements, and there may be nothing to compute it from.
    const types = op.resultTypes
      .filter((type) => type instanceof RankedTensorType)
      .filter(({ elementCount }) => elementCount === 0);
    if (types.length > 0 && types.length === op.results.length && isMemoryEffectFree(op))
      return types.map(({ shape, elementType }) => Tensor.empty(this.builder, shape, elementType));
    const results = lower(op, this);
    return results instanceof Tensor ? [results] : results;
  }

  /** Keeps an op of another dialect, with lowered operands and results. */
  copy(op: Operation): Lowered[] {
    const operands = this.operandsOf(op, "tensors");
    const copy = this.builder.clone(op);
    copy.setOperands(operands);
    if (op.resultTypes.some(partsOf)) throw new Unsupported("it gives a tuple or a token");
    for (const result of copy.results) result.setType(signless(result.type));
    this.#lowerInside(copy);
    return this.received(op.resultTypes, copy.results);
  }

  #lowerInside(op: Operation): void {
    const func = op.tryAs(FuncOp);
    if (func) lowerSignature(func);
    for (const region of op.regions) {
      for (const block of reversePostorder(region)) this.builder.within(block, () => this.#lowerBlock(block));
    }
  }

  #lowerBlock(block: Block): void {
    const original = { args: [...block.arguments], ops: block.operations };
    this.#originals.set(block, original);
    const added = original.args.flatMap(({ type, location }) =>
      loweredTypes([type], "tensors").map((each) => block.addArgument(each, location)),
    );
    this.builder.location = block.parentOp?.location ?? this.builder.location;
    this.received(typesOf(original.args), added).forEach((lowered, n) => this.#lowered.set(original.args[n], lowered));
    for (const op of original.ops) {
      if (!standsAlone(op)) this.#translate(op);
      else this.#lowerInside(op);
    }
  }
}

/** A function, a module or the like. It is lowered where it stands, so that symbol tables stay as they are. */
const standsAlone = (op: Operation): boolean =>
  op.operands.length + op.results.length === 0 && (op.hasTrait("IsIsolatedFromAbove") || isSymbol(op));

function lowerSignature(func: FuncOp): void {
  const { inputs, results } = func.function_type;
  const repeated = <Item>(items: readonly Item[] | undefined, types: readonly Type[]): Item[] | undefined =>
    items?.flatMap((item, n) => flatTypesOf(types[n]).map(() => item));
  func.arg_attrs = repeated(func.arg_attrs, inputs);
  func.res_attrs = repeated(func.res_attrs, results);
  func.function_type = FunctionType.get(loweredTypes(inputs, "tensors"), loweredTypes(results, "tensors"));
}
