import { stringField, traitsOf } from "../core/fields.js";
import type { OpMember, OpSignature, Property, ValueGroup } from "./op-model.js";

export const membersOf = (op: OpSignature): OpMember[] => [
  ...op.operands,
  ...op.properties,
  ...op.results,
  ...op.regions,
  ...op.successors,
];

export const memberNamesOf = (op: OpSignature): string[] => membersOf(op).map(({ name }) => name);

/** Whether the attribute has the inner sizes of a variadic of variadics. */
export const holdsInnerSizes = (op: OpSignature, property: Property): boolean =>
  op.operands.some(({ innerSizes }) => innerSizes === property);

/** Each variadic group that has one value for each element of a shaped one. */
export function elementGroupsOf(op: OpSignature): { source: ValueGroup; target: ValueGroup }[] {
  const groups = [...op.operands, ...op.results];
  const traits = traitsOf(op.declaration.record).filter((trait) => trait.isA("ShapedTypeMatchesElementCountAndTypes"));
  return traits.flatMap((trait) => {
    const [source, target] = ["shaped", "elements"].map((field) =>
      groups.find(({ name }) => name === stringField(trait, field)),
    );
    return source && target?.arity === "variadic" ? { source, target } : [];
  });
}
