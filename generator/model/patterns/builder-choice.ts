// Which of an op's `builders` a pattern calls.
import type { SourceLocation } from "../../tablegen/index.js";
import { takesMember } from "../builders/index.js";
import type { OpMember, OpModel, Property, ValueGroup } from "../ops/op-model.js";
import { NeedsCpp } from "./draft.js";
import type { Term } from "./pattern-model.js";
import * as t from "./terms.js";

/** The index of a builder whose parameters take the members in this order. One that needs no hook comes first. */
export function builderTaking({ builders }: OpModel, members: readonly OpMember[]): number | undefined {
  const fitting = builders.filter(
    ({ parameters }) =>
      parameters.length >= members.length &&
      parameters.every(({ type, optional }, index) =>
        index < members.length ? takesMember(type, members[index]) : optional,
      ),
  );
  const chosen = fitting.find(({ body }) => body) ?? fitting.at(0);
  return chosen && builders.indexOf(chosen);
}

type Given = ReadonlyMap<ValueGroup | Property, Term>;

const argumentsTerm = (...parts: readonly Given[]): Term => ({
  kind: "arguments",
  members: parts.flatMap((part) => [...part.keys()]),
  operands: parts.flatMap((part) => [...part.values()]),
});

/** The call that makes the op. `untyped` is the builder that the pattern calls for giving no result types, if it does. */
export function buildCall(
  op: OpModel,
  inputs: Given,
  types: Given,
  untyped: number | undefined,
  location: SourceLocation,
): Term {
  const through = (index: number, ...args: Term[]): Term =>
    t.support("buildWith", t.REWRITER, t.classOf(op), t.plain(index), ...args);
  if (untyped !== undefined)
    return through(untyped, argumentsTerm(inputs), ...(op.hasDefaultBuilders ? [argumentsTerm(types)] : []));
  if (op.hasDefaultBuilders) return t.support("build", t.REWRITER, t.classOf(op), argumentsTerm(inputs, types));

  const typed = builderTaking(op, [...types.keys(), ...inputs.keys()]);
  if (typed !== undefined) return through(typed, argumentsTerm(types, inputs));
  const inferring = builderTaking(op, [...inputs.keys()]);
  if (inferring !== undefined) return through(inferring, argumentsTerm(inputs));
  const message = `'${op.declaration.name}' skips the default builders, and none of its own takes its arguments one by one`;
  throw new NeedsCpp(location, message);
}
