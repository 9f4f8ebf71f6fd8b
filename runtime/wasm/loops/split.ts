import { type Builder, integerConstantOf, type Value } from "ods-ts";
import { buildConstant, MaxSIOp, RemUIOp, SubIOp } from "ods-ts/dialects/arith";
import type { CounterType, ForOp, ForRange } from "ods-ts/dialects/scf";
import { counterOf, tripCountOf } from "./loop-facts.js";

function endOfWholeGroups(builder: Builder, loop: ForOp, size: number): Value<CounterType> {
  const { lowerBound, upperBound } = loop;
  const { type } = counterOf(loop);
  const [from, count] = [integerConstantOf(lowerBound)?.value, tripCountOf(loop)];
  if (from !== undefined && count !== undefined)
    return buildConstant(builder, type, from + BigInt(count - (count % size)));
  const end = MaxSIOp.create(builder, { lhs: upperBound, rhs: lowerBound }).result;
  const length = SubIOp.create(builder, { lhs: end, rhs: lowerBound }).result;
  const rest = RemUIOp.create(builder, { lhs: length, rhs: buildConstant(builder, type, size) }).result;
  return SubIOp.create(builder, { lhs: end, rhs: rest }).result;
}

/**
 * Takes the first iterations from a loop that counts up by one, in groups of `size`, and leaves it the rest. `build`
 * makes the loop that does those groups, and gives the values that the rest starts from. False if no rest is left.
 */
export function peelGroups(
  builder: Builder,
  loop: ForOp,
  size: number,
  build: (range: ForRange<CounterType, []>) => readonly Value[],
): boolean {
  const middle = endOfWholeGroups(builder, loop, size);
  const results = build({ lowerBound: loop.lowerBound, upperBound: middle, step: size });
  loop.lowerBound = middle;
  loop.initArgs = results;
  if (tripCountOf(loop) !== 0) return true;
  loop.operation.replaceAllUsesWith(results);
  loop.operation.erase();
  return false;
}
