import { UnrealizedConversionCastOp } from "../../generated/dialects/builtin.js";
import type { Location } from "../core/attributes/index.js";
import { Builder } from "../core/ir/builder.js";
import type { Context } from "../core/ir/context.js";
import type { Operation } from "../core/ir/operation.js";
import { Value } from "../core/ir/value.js";
import { InvalidIRError, type Type } from "../core/types/index.js";
import { haveTypes, reconcileCasts } from "./casts.js";
import { firstDefined, type TypeConverter } from "./type-converter.js";

export type Replacement = Value | readonly Value[];

/** A cast that stands in for a materialization. `original` is the unconverted type, if the cast gives converted ones. */
interface PendingCast {
  readonly cast: Operation;
  readonly original: Type | undefined;
}

/**
 * What replaces each value during a conversion. Uses move only at the end, so that folders and patterns see the
 * original IR behind an op's operands, as they do in MLIR.
 */
export class Replacements {
  readonly #builder: Builder;
  #replacing = new Map<Value, Replacement>();
  /** By the first input. */
  #castsFrom = new Map<Value, PendingCast[]>();
  #pending: PendingCast[] = [];

  constructor(context: Context) {
    this.#builder = new Builder(context);
  }

  set(value: Value, replacement: Replacement): void {
    const given = replacement instanceof Value || replacement.length !== 1 ? replacement : replacement[0];
    if (given === value) return;
    // Looking ahead keeps chains short, and shows a cycle.
    const latest = given instanceof Value ? this.#follow(given) : given.flatMap((each) => this.latest(each));
    if (latest instanceof Value ? latest === value : latest.includes(value)) {
      throw new InvalidIRError("a value cannot be replaced by values that it has itself replaced, or that include it");
    }
    this.#replacing.set(value, latest);
  }

  has(value: Value): boolean {
    return this.#replacing.has(value);
  }

  /** Whether the replaced values have no users but casts made here, and ops that have `stamp`. */
  areOnlyUsedBy(stamp: number): boolean {
    for (const { cast } of this.#pending) cast.stamp = stamp;
    for (const value of this.#replacing.keys()) {
      for (let use = value.firstUse; use; use = use.next) if (use.owner.stamp !== stamp) return false;
    }
    return true;
  }

  /** What stands for `value` now. */
  latest(value: Value): readonly Value[] {
    const end = this.#follow(value);
    return end instanceof Value ? [end] : end.flatMap((each) => this.latest(each));
  }

  /** What stands for `value`, cast to `types` if need be. `user` is where it is needed. */
  asTypes(value: Value, types: readonly Type[], user: Operation): readonly Value[] {
    const latest = this.latest(value);
    if (haveTypes(latest, types)) return latest;
    if (types.length === 1 && types[0] === value.type) return [value];
    return types.length === 0 ? [] : this.#cast(latest, types, value.type, user, user.location);
  }

  get castCount(): number {
    return this.#pending.length;
  }

  /** Takes back the casts that were made for a pattern that then did not apply. */
  dropCastsFrom(count: number): void {
    for (const { cast } of this.#pending.splice(count).reverse()) cast.erase();
  }

  /** Moves the remaining uses to the replacements, and turns the casts that are still needed into real code. */
  commit(converter: TypeConverter | undefined): void {
    if (this.#replacing.size === 0 && this.#pending.length === 0) return;
    for (const value of this.#replacing.keys()) {
      if (!value.hasUses) continue;
      const latest = this.latest(value);
      if (haveTypes(latest, [value.type])) value.replaceAllUsesWith(latest[0]);
      for (let use = value.firstUse; use; use = value.firstUse) {
        use.set(this.#cast(this.#targetsOf(latest), [value.type], undefined, use.owner, value.location)[0]);
      }
    }
    reconcileCasts(this.#pending.map(({ cast }) => cast));
    for (const pending of this.#pending) if (converter && pending.cast.block) this.#materialize(pending, converter);
    this.#replacing = new Map();
    this.#castsFrom = new Map();
    this.#pending = [];
  }

  /** What the values were last cast to for a converted op, if anything. Going on from there saves building it twice. */
  #targetsOf(values: readonly Value[]): readonly Value[] {
    const isTarget = ({ cast, original }: PendingCast): boolean => original !== undefined && isCastOf(cast, values);
    return this.#castsFrom.get(values[0])?.findLast(isTarget)?.cast.results ?? values;
  }

  /** Follows the replacements of one value by one, and links each value on the way to the end. */
  #follow(value: Value): Replacement {
    const replacing = this.#replacing;
    let end: Replacement = value;
    let steps = 0;
    for (let next = replacing.get(value); next; next = next instanceof Value ? replacing.get(next) : undefined) {
      end = next;
      steps++;
    }
    for (let link: Replacement | undefined = value; steps > 1 && link instanceof Value; steps--) {
      const next = replacing.get(link);
      replacing.set(link, end);
      link = next;
    }
    return end;
  }

  #cast(
    inputs: readonly Value[],
    types: readonly Type[],
    original: Type | undefined,
    user: Operation,
    location: Location,
  ): readonly Value[] {
    const earlier = this.#castsFrom.get(inputs[0])?.filter(({ cast }) => cast.block) ?? [];
    const existing = earlier.find(({ cast }) => haveTypes(cast.results, types) && isCastOf(cast, inputs));
    if (existing) return existing.cast.results;

    const builder = this.#builder;
    builder.location = location;
    placeAfter(builder, inputs, user);
    const cast = UnrealizedConversionCastOp.create(builder, { inputs, outputs: types }).operation;
    const pending = { cast, original };
    if (inputs.length > 0) this.#castsFrom.set(inputs[0], [...earlier, pending]);
    this.#pending.push(pending);
    return cast.results;
  }

  #materialize({ cast, original }: PendingCast, converter: TypeConverter): void {
    const builder = this.#builder;
    const { operands, resultTypes } = cast;
    builder.location = cast.location;
    builder.setInsertionPoint(cast);
    const values = firstDefined(converter.rules, (rule) => {
      if (original) return rule.materializeTarget?.(builder, resultTypes, operands, original);
      const value = rule.materializeSource?.(builder, resultTypes[0], operands);
      return value && [value];
    });
    if (!values) return;
    if (!haveTypes(values, resultTypes))
      throw new InvalidIRError(`a materialization did not give the types ${resultTypes.join(", ")}`);
    cast.replaceAllUsesWith(values);
    cast.erase();
  }
}

const isCastOf = (cast: Operation, inputs: readonly Value[]): boolean =>
  cast.block !== undefined &&
  cast.operandCount === inputs.length &&
  inputs.every((input, index) => cast.operand(index) === input);

/** Just after the last of the values is defined, so that one cast serves every user. */
function placeAfter(builder: Builder, values: readonly Value[], user: Operation): void {
  let last: Value | undefined;
  for (const value of values) {
    const [earlier, op] = [last?.definingOp, value.definingOp];
    const isEarlier = earlier?.block !== undefined && earlier.block === value.block && (!op || op.isBefore(earlier));
    if (!isEarlier) last = value;
  }
  if (!last?.block) builder.setInsertionPoint(user);
  else if (last.definingOp) builder.setInsertionPointAfter(last.definingOp);
  else builder.setInsertionPointToStart(last.block);
}
