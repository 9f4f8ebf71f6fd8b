// For builders whose signatures check the types of values, of which the ops themselves keep no static record.
import type { OpView, Type, Value, ValuesFor, ValuesOf } from "../base.js";

/** What a callback gives for its region to yield. It may give nothing only where there is nothing to yield. */
export type Yielded<Types extends readonly Type[]> =
  Readonly<ValuesFor<Types>> | (Types extends readonly [] ? void : never);

/** Tells the compiler the types of the values. Nothing is checked. */
export const typedValues = <Types extends readonly Type[]>(values: readonly Value[]): ValuesOf<Types> =>
  values as ValuesOf<Types>;

/** The same, for a copy of the op's list of results. */
export const typedResults = <Types extends readonly Type[]>({ operation }: OpView): ValuesOf<Types> =>
  typedValues<Types>([...operation.results]);
