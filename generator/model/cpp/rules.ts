// The form of the tables of known functions and methods.
import type { ValueType } from "../core/value-type.js";
import { convert } from "./convert.js";
import { type Expression, giveUp } from "./expression.js";
import * as n from "./nodes.js";

/** Takes a method's receiver first. It gives up on arguments that it does not know. */
export type Rule = (...args: Expression[]) => Expression;
export type Rules = ReadonlyMap<string, Rule>;

/** A key may list several names. Unless a rule takes any number of arguments, its `length` is the least it takes. */
export const rules = (table: Readonly<Record<string, Rule>>): Rules =>
  new Map(Object.entries(table).flatMap(([names, rule]) => names.split(" ").map((name) => [name, rule])));

export const applyRule = (rule: Rule | undefined, args: readonly Expression[]): Expression =>
  rule && args.length >= rule.length ? rule(...args) : giveUp();

/** A getter that is a field in the runtime. */
export const reads =
  (name: string, type: ValueType): Rule =>
  (object, ...rest) =>
    rest.length === 0 ? n.field(object, name, type) : giveUp();

/** A rule that converts exactly these arguments, then calls `name`. */
export const calls =
  (make: typeof n.support, name: string, result: ValueType, ...parameters: ValueType[]): Rule =>
  (...args) =>
    args.length === parameters.length
      ? make(name, result, ...args.map((arg, index) => convert(arg, parameters[index])))
      : giveUp();
