// Hooks that are written once for many ops.
import { hookMember } from "./hooks.js";
import type { OpClass } from "./op-view.js";

/**
 * The keys of `Ops` that are op classes and have an entry among `Hooks`. With `&` in place of `Extract`, the compiler
 * would work out the first half again for each key of the second.
 */
export type OpNames<Hooks, Ops> = Extract<
  { [Key in keyof Ops]: Ops[Key] extends OpClass ? Key : never }[keyof Ops],
  keyof Hooks
>;

/** The hooks that any of the entries still needs. */
export type NeededHookNames<Entry> = Entry extends object
  ? { [Name in keyof Entry]-?: undefined extends Entry[Name] ? never : Name }[keyof Entry]
  : never;

/** The hook `Name` of each entry that needs one. */
export type NeededHooks<Entry, Name> = Entry extends object
  ? Name extends keyof Entry
    ? undefined extends Entry[Name]
      ? never
      : Entry[Name]
    : never
  : never;

/** The union of what the hooks are given at one position. */
export type HookArgument<Hooks, Position extends number> = Hooks extends (...args: infer Arguments) => unknown
  ? Arguments[Position]
  : never;

/** A result that each of the hooks may give. */
export type HookResult<Hooks> = (
  Hooks extends (...args: never) => infer Result ? (result: Result) => void : never
) extends (result: infer Common) => void
  ? Common
  : never;

/**
 * What can stand for each of `Hooks`. It is made position by position, so that it is one signature however many ops
 * share it.
 */
export type SharedHook<Hooks> = [Hooks] extends [(...args: never) => unknown]
  ? (
      op: HookArgument<Hooks, 0>,
      second: HookArgument<Hooks, 1>,
      third: HookArgument<Hooks, 2>,
      fourth: HookArgument<Hooks, 3>,
      fifth: HookArgument<Hooks, 4>,
      sixth: HookArgument<Hooks, 5>,
      ...rest: HookArgument<Hooks, number>[]
    ) => HookResult<Hooks>
  : Hooks;

/** An op's entry in which the hooks `Names` may be left out. */
export type WithOptional<Entry, Names> = Omit<Entry, Names & keyof Entry> & Partial<Pick<Entry, Names & keyof Entry>>;

/** Those of `Ops` that need no hook other than `Names`. */
export type CompletedOps<Hooks, Ops extends keyof Hooks, Names> = {
  [Op in Ops]-?: [NeededHookNames<Hooks[Op]>] extends [Names] ? Op : never;
}[Ops];

/** The hooks that are left once `Ops` have been given `Names`. */
export type RemainingHooks<Hooks, Ops extends keyof Hooks, Names> = Omit<Hooks, Ops> & {
  [Op in Exclude<Ops, CompletedOps<Hooks, Ops, Names>>]: WithOptional<NonNullable<Hooks[Op]>, Names>;
} & { [Op in Extract<CompletedOps<Hooks, Ops, Names>, keyof Hooks>]?: WithOptional<NonNullable<Hooks[Op]>, Names> };

export interface SharedHooks {
  readonly ops: ReadonlySet<unknown>;
  readonly hooks: object;
}

/** An op's own hooks, and behind them those shared ones that its declaration asks for, the earliest first. */
export function hooksOfOp(opClass: OpClass, own: unknown, shared: readonly SharedHooks[]): unknown {
  const tables = shared.filter(({ ops }) => ops.has(opClass)).map(({ hooks }) => hooks);
  if (tables.length === 0) return own;
  const { hooks = [], methodHooks = [] } = opClass.define();
  const chosen = [...hooks, ...methodHooks].map((name) => [
    name,
    [own, ...tables].map((table) => hookMember(table, name)).find((hook) => hook !== undefined),
  ]);
  return { ...Object(own), ...Object.fromEntries(chosen) };
}
