// The `custom` directives that MLIR's headers offer to every dialect. The runtime has them, so they need no hook.
import type { Property } from "../ops/op-model.js";
import type { Custom, OpVariable, SuppliedDirective } from "./elements.js";
import { boundBy } from "./queries.js";

type Argument = Custom<OpVariable>["arguments"][number];

function denseArrayIn(argument: Argument | undefined, element: "i1" | "i64"): Property | undefined {
  if (argument?.kind !== "bound" || !("property" in argument.variable)) return undefined;
  const { property } = argument.variable;
  return property.storage.kind === "denseArray" && property.storage.element === element ? property : undefined;
}

const DELIMITERS = new Map([
  ["Square", "["],
  ["Paren", "("],
  ["LessGreater", "<"],
  ["Braces", "{"],
]);

/** Takes the values and the integers; then, each if wanted, the scalable flags, the types and the delimiter. */
function indexList(custom: Custom<OpVariable>): SuppliedDirective | undefined {
  const [first, second, ...rest] = custom.arguments;
  const values = first.kind === "bound" && first.variable.kind === "members" ? first.variable.group : undefined;
  const integers = denseArrayIn(second, "i64");
  if (values?.kind !== "operand" || values.arity !== "variadic" || !integers) return undefined;
  const scalable = denseArrayIn(rest[0], "i1");
  const [typed, delimiter, ...extra] = rest.slice(scalable ? 1 : 0) as (Argument | undefined)[];
  const types = typed?.kind === "bound" && typed.variable.kind === "types" ? typed.variable.group : undefined;
  const hasNoTypes = !typed || (typed.kind === "constant" && /^(\{\s*\}|nullptr)$/.test(typed.text.trim()));
  const delimiterName = delimiter?.kind === "constant" ? /Delimiter::(\w+)/.exec(delimiter.text)?.[1] : undefined;
  const open = delimiter ? DELIMITERS.get(delimiterName ?? "") : "[";
  if (!open || extra.length > 0 || !(hasNoTypes || types?.arity === "variadic")) return undefined;
  const { location } = custom;
  return { kind: "indexList", values, integers, scalable, types, open, variables: boundBy(custom), location };
}

function dimensionList(custom: Custom<OpVariable>): SuppliedDirective | undefined {
  const dimensions = custom.arguments.length === 1 ? denseArrayIn(custom.arguments[0], "i64") : undefined;
  return dimensions && { kind: "dimensionList", dimensions, variables: boundBy(custom), location: custom.location };
}

const SUPPLIED = new Map([
  ["DynamicIndexList", indexList],
  ["DimensionList", dimensionList],
]);

/** Undefined where the name or the arguments are the dialect's own. */
export const suppliedDirective = (custom: Custom<OpVariable>): SuppliedDirective | undefined =>
  SUPPLIED.get(custom.name)?.(custom);
