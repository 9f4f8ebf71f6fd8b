import {
  type Builder,
  type i1,
  index,
  type IndexType,
  type IntegerType,
  type Type,
  type Value,
  type ValuesFor,
  type ValuesOf,
  withArguments,
} from "ods-ts";
import { typedResults, typedValues, typesOf, type Yielded } from "ods-ts/authoring";
import { buildConstant } from "ods-ts/dialects/arith";
import { ConditionOp, ForOp, IfOp, IndexSwitchOp, WhileOp, YieldOp } from "../../../generated/dialects/scf.js";

/** Fills a region that takes no arguments. */
export type BranchBody<Results extends readonly Type[]> = NoInfer<(builder: Builder) => Yielded<Results>>;

export type CounterType = IndexType | IntegerType<number, "signless">;

/** A plain number becomes an `arith.constant` of the type of the other bounds, or else of `index`. */
export interface ForRange<Counter extends CounterType, Carried extends readonly Type[]> {
  /** 0, if absent. */
  readonly lowerBound?: Value<Counter> | number | bigint;
  readonly upperBound: Value<Counter> | number | bigint;
  /** 1, if absent. */
  readonly step?: Value<Counter> | number | bigint;
  /** Whether the counter and the upper bound are compared as unsigned. */
  readonly unsigned?: boolean;
  /** The first values of what each iteration passes to the next. */
  readonly carried?: readonly [...ValuesOf<Carried>];
}

export interface IfBranches<Results extends readonly Type[]> {
  readonly condition: Value<typeof i1>;
  readonly results?: Results;
  readonly then: BranchBody<Results>;
  readonly else?: BranchBody<Results>;
}

export interface IndexSwitchBranches<Results extends readonly Type[]> {
  readonly arg: Value<IndexType>;
  readonly results?: Results;
  readonly cases: readonly (readonly [value: number | bigint, body: BranchBody<Results>])[];
  readonly default: BranchBody<Results>;
}

export interface WhileRegions<Carried extends readonly Type[], Results extends readonly Type[]> {
  /** The first arguments of `before`. */
  readonly carried?: readonly [...ValuesOf<Carried>];
  /** The types of what `before` passes on, to `after` or out of the loop. Those of `carried`, if absent. */
  readonly results?: Results;
  /** Gives whether to go on, and then the values to pass on. */
  readonly before: NoInfer<
    (builder: Builder, ...carried: ValuesOf<Carried>) => readonly [Value<typeof i1>, ...ValuesFor<Results>]
  >;
  /** Gives the next arguments of `before`. */
  readonly after: NoInfer<(builder: Builder, ...passed: ValuesOf<Results>) => Yielded<Carried>>;
}

/** Leaves alone a block that the callback has ended itself. */
function endWithYield(builder: Builder, results: readonly Value[] | void): void {
  if (!builder.block?.terminator) YieldOp.create(builder, { results: results ?? [] });
}

const yielding =
  (body: (builder: Builder) => readonly Value[] | void) =>
  (builder: Builder): void =>
    endWithYield(builder, body(builder));

/** Builds an `scf.for`, and gives the last carried values. `body` gives those of the next iteration. */
export function buildFor<Counter extends CounterType = IndexType, Carried extends readonly Type[] = []>(
  builder: Builder,
  { lowerBound = 0, upperBound, step = 1, unsigned, carried }: ForRange<Counter, Carried>,
  body: NoInfer<(builder: Builder, counter: Value<Counter>, ...carried: ValuesOf<Carried>) => Yielded<Carried>>,
): ValuesOf<Carried> {
  const range = [lowerBound, upperBound, step];
  const type: CounterType = range.find((part) => typeof part === "object")?.type ?? index;
  const [from, to, by] = range.map((part): Value<CounterType> =>
    typeof part === "object" ? part : buildConstant(builder, type, part),
  );
  const initArgs: readonly Value[] = carried ?? [];
  const results = typesOf(initArgs);
  const region = withArguments([type, ...results], (inner, counter, ...args) =>
    endWithYield(inner, body(inner, counter as Value<Counter>, ...typedValues<Carried>(args))),
  );
  const parts = { lowerBound: from, upperBound: to, step: by, unsignedCmp: unsigned, initArgs, results, region };
  return typedResults<Carried>(ForOp.create(builder, parts));
}

/** Builds one `scf.for` inside another, the first range outermost. With no ranges, `body` is built where the builder is. */
export function buildLoopNest(
  builder: Builder,
  ranges: readonly Omit<ForRange<IndexType, []>, "carried">[],
  body: (builder: Builder, counters: readonly Value<IndexType>[]) => void,
): void {
  const nest = (outer: Builder, counters: readonly Value<IndexType>[]): void => {
    if (counters.length === ranges.length) body(outer, counters);
    else buildFor(outer, ranges[counters.length], (inner, counter) => nest(inner, [...counters, counter]));
  };
  nest(builder, []);
}

/** Builds an `scf.if`, and gives its results. With results, it needs an `else`. */
export function buildIf<const Results extends readonly Type[] = []>(
  builder: Builder,
  branches: IfBranches<Results> & ({ readonly else: unknown } | { readonly results?: readonly [] }),
): ValuesOf<Results> {
  const { condition, results, then, else: otherwise }: IfBranches<Results> = branches;
  const regions = { thenRegion: yielding(then), elseRegion: otherwise && yielding(otherwise) };
  return typedResults<Results>(IfOp.create(builder, { condition, results: results ?? [], ...regions }));
}

/** Builds an `scf.index_switch`, and gives its results. */
export function buildIndexSwitch<const Results extends readonly Type[] = []>(
  builder: Builder,
  { arg, results, cases, default: fallback }: IndexSwitchBranches<Results>,
): ValuesOf<Results> {
  const op = IndexSwitchOp.create(builder, {
    arg,
    results,
    cases: cases.map(([value]) => value),
    caseRegions: cases.map(([, body]) => yielding(body)),
    defaultRegion: yielding(fallback),
  });
  return typedResults<Results>(op);
}

/** Builds an `scf.while`, and gives what `before` passed on when its condition was false. */
export function buildWhile<Carried extends readonly Type[] = [], const Results extends readonly Type[] = Carried>(
  builder: Builder,
  { carried, results, before, after }: WhileRegions<Carried, Results>,
): ValuesOf<Results> {
  const inits: readonly Value[] = carried ?? [];
  const passedTypes: readonly Type[] = results ?? typesOf(inits);
  const op = WhileOp.create(builder, {
    inits,
    results: passedTypes,
    before: withArguments(typesOf(inits), (inner, ...received) => {
      const [condition, ...args] = before(inner, ...typedValues<Carried>(received));
      ConditionOp.create(inner, { condition, args });
    }),
    after: withArguments(passedTypes, (inner, ...passed) =>
      endWithYield(inner, after(inner, ...typedValues<Results>(passed))),
    ),
  });
  return typedResults<Results>(op);
}
