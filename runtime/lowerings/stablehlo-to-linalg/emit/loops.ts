// Loops and conditions that carry scalars and tensors.
import { type Builder, i1, index, type Value } from "ods-ts";
import { typesOf } from "ods-ts/authoring";
import { buildFor, buildIf } from "ods-ts/dialects/scf";
import { type Operand, Scalar } from "./scalar.js";

export interface Carried<Self> {
  readonly value: Value;
  /** The same in all but its value. */
  holding(value: Value): Self;
}

const valuesOf = (items: readonly Carried<unknown>[]): Value[] => items.map(({ value }) => value);

// `holding` gives each item's own class, which `map` cannot say of a tuple.
const renewed = <State extends readonly Carried<unknown>[]>(state: State, values: readonly Value[]): State =>
  state.map((item, n) => item.holding(values[n])) as readonly unknown[] as State;

export interface Range {
  readonly from?: Operand;
  readonly to: Operand;
  readonly step?: Operand;
}

/** An `scf.for`. `body` gives the next state. */
export function repeat<const State extends readonly Carried<unknown>[]>(
  builder: Builder,
  { from = 0, to, step = 1 }: Range,
  state: State,
  body: (counter: Scalar, state: State) => NoInfer<State>,
): State {
  if (from === 0 && to === 1) return body(Scalar.index(builder, 0), state);
  const [lowerBound, upperBound, by] = [from, to, step].map((bound) => Scalar.index(builder, bound).value.as(index));
  const results = buildFor(
    builder,
    { lowerBound, upperBound, step: by, carried: valuesOf(state) },
    (_, counter, ...values) => valuesOf(body(new Scalar(builder, counter), renewed(state, values))),
  );
  return renewed(state, results);
}

/** Visits each position of a shape, in row-major order. */
export function repeatOver<const State extends readonly Carried<unknown>[]>(
  builder: Builder,
  shape: readonly number[],
  state: State,
  body: (position: readonly Scalar[], state: State) => NoInfer<State>,
): State {
  const nest = (position: readonly Scalar[], inner: State): State =>
    position.length === shape.length
      ? body(position, inner)
      : repeat(builder, { to: shape[position.length] }, inner, (counter, next) => nest([...position, counter], next));
  return nest([], state);
}

/** The state that `update` gives if all the conditions hold, and otherwise the old one. */
export function updateIf<const State extends readonly Carried<unknown>[]>(
  conditions: readonly Scalar[],
  state: State,
  update: () => NoInfer<State>,
): State {
  if (conditions.length === 0) return update();
  const { builder, value } = conditions.reduce((all, next) => all.and(next));
  const old = valuesOf(state);
  return renewed(
    state,
    buildIf(builder, {
      condition: value.as(i1),
      results: typesOf(old),
      then: () => valuesOf(update()),
      else: () => old,
    }),
  );
}
