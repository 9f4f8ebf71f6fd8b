// The overloads of `build` that mlir-tblgen writes for an op, which the body of another builder may call.
import { attempt, type Expression, giveUp } from "../cpp/expression.js";
import * as n from "../cpp/nodes.js";
import { ANY_ATTRIBUTE, ANY_TYPE, STRING, type ValueType } from "../core/value-type.js";
import type { OpMember, OpSignature } from "../ops/op-model.js";
import { conversionsBetween, pass, passToMember, typeOfMember, withoutNull } from "./passing.js";

export const NAMED_ATTRIBUTES: ValueType = n.listOf({ kind: "tuple", elements: [STRING, ANY_ATTRIBUTE] });

/** Translates an argument of a call. The parameter's type tells which enum a bare case belongs to. */
export type Argument = (expected: ValueType) => Expression;

export interface DefaultCall {
  readonly members: ReadonlyMap<OpMember, Expression>;
  readonly attributes: readonly Expression[];
  readonly conversions: number;
}

const isList = ({ type }: Expression): boolean => withoutNull(type).kind === "list";

/** Shares out operands, types or successors, which C++ adds in a row, among their groups. */
export function distribute(added: readonly Expression[], groups: readonly OpMember[]): [OpMember, Expression][] {
  const arityOf = (group: OpMember): string => ("arity" in group ? group.arity : "single");
  const fits = (part: Expression, group: OpMember): boolean => isList(part) === (arityOf(group) === "variadic");
  const spread = added.flatMap((part) => (part.kind === "list" ? part.operands : part));
  for (const parts of [added, spread]) {
    if (parts.length === groups.length && parts.every((part, index) => fits(part, groups[index])))
      return groups.map((group, index) => [group, passToMember(parts[index], group).value]);
  }

  const variable = groups.filter((group) => arityOf(group) !== "single");
  const before = variable.length > 0 ? groups.indexOf(variable[0]) : groups.length;
  const after = groups.length - variable.length - before;
  const middle = spread.slice(before, spread.length - after);
  // With several variable groups, nothing here tells which of them has the values in the middle.
  const isClear = middle.length === 0 || (variable.length === 1 && arityOf(variable[0]) === "variadic");
  const isContiguous = groups.slice(before, before + variable.length).every((group) => variable.includes(group));
  if (spread.length < before + after || !isClear || !isContiguous) giveUp();
  const singles = [...spread.slice(0, before), ...spread.slice(spread.length - after)];
  const entries = groups
    .filter((group) => !variable.includes(group))
    .map((group, index): [OpMember, Expression] => [group, passToMember(singles[index], group).value]);
  if (middle.length === 0) return entries;
  if (middle.some(({ type }) => conversionsBetween(type, typeOfMember(variable[0])) === undefined)) giveUp();
  return [...entries, [variable[0], n.list(middle)]];
}

/** One argument for each member. Attributes that have a default or are optional may be left off the end. */
function oneByOne(args: readonly Argument[], members: readonly OpMember[]): DefaultCall {
  const mayBeLeftOut = (member: OpMember): boolean =>
    member.kind === "property" && (member.optional || member.default !== undefined);
  if (args.length > members.length || !members.slice(args.length).every(mayBeLeftOut)) giveUp();
  const passed = args.map((arg, index) => passToMember(arg(typeOfMember(members[index])), members[index]));
  return {
    members: new Map(passed.map(({ value }, index) => [members[index], value])),
    attributes: [],
    conversions: passed.reduce((sum, { conversions }) => sum + conversions, 0),
  };
}

/** All the operands in one list, and perhaps all the attributes in another. */
function collective(args: readonly Argument[], op: OpSignature): DefaultCall {
  if (args.length < 1 || args.length > 2) giveUp();
  const operands = pass(args[0](n.VALUE), n.listOf(n.VALUE));
  return {
    members: new Map(distribute([operands.value], op.operands)),
    attributes: args.slice(1).map((arg) => pass(arg(ANY_ATTRIBUTE), NAMED_ATTRIBUTES).value),
    conversions: operands.conversions + 1,
  };
}

/** The ways in which the default builders can take `args`. */
export function defaultCalls(args: readonly Argument[], op: OpSignature, infersResults: boolean): DefaultCall[] {
  const inputs = [...op.arguments, ...op.successors];
  const afterTypeRange = (readRest: (rest: readonly Argument[]) => DefaultCall): DefaultCall => {
    const types = pass((args.at(0) ?? giveUp())(ANY_TYPE), n.TYPES);
    const { members, attributes, conversions } = readRest(args.slice(1));
    return {
      members: new Map([...distribute([types.value], op.results), ...members]),
      attributes,
      conversions: conversions + types.conversions,
    };
  };
  const overloads = [
    (): DefaultCall => oneByOne(args, [...op.results, ...inputs]),
    (): DefaultCall => afterTypeRange((rest) => oneByOne(rest, inputs)),
    (): DefaultCall => afterTypeRange((rest) => collective(rest, op)),
    ...(infersResults ? [(): DefaultCall => oneByOne(args, inputs), (): DefaultCall => collective(args, op)] : []),
  ];
  return overloads.flatMap((overload) => attempt(overload) ?? []);
}
