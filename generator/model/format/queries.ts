// Questions about resolved formats that both the checks and the emitter ask.
import type { Parameter } from "../core/declarations.js";
import { stringField } from "../core/fields.js";
import type { Property, RegionGroup, SuccessorGroup, ValueGroup } from "../ops/op-model.js";
import type { Custom, DefinitionElement, Group, OpElement, OpVariable } from "./elements.js";

export function groupOf(member: ValueGroup | RegionGroup | SuccessorGroup): Group {
  const { kind, name, index, arity } = member;
  return { kind, name, index, arity: "innerSizes" in member && member.innerSizes ? "nested" : arity };
}

export const allOf = (kind: Group["kind"]): Group => ({ kind, name: `${kind}s`, index: "all", arity: "variadic" });

export const hasDefault = ({ record }: Property): boolean => stringField(record, "defaultValue") !== "";

export const hasOptionalParser = ({ record }: Property): boolean => stringField(record, "optionalParser") !== "";

export const mayBeAbsent = (property: Property): boolean => property.optional || hasDefault(property);

export const boundBy = <Variable>(custom: Custom<Variable>): Variable[] =>
  custom.arguments.flatMap((argument) => (argument.kind === "bound" ? [argument.variable] : []));

/** All that reading `element` may give a value. */
export function variablesIn(element: OpElement): readonly OpVariable[] {
  switch (element.kind) {
    case "literal":
    case "whitespace":
      return [];
    case "group":
      return [...element.present, ...element.otherwise].flatMap(variablesIn);
    case "oilist":
      return element.clauses.flatMap(({ elements }) => elements.flatMap(variablesIn));
    case "functionalType":
      return [element.inputs, element.results];
    case "custom":
      return boundBy(element);
    case "indexList":
    case "dimensionList":
      return element.variables;
    default:
      return [element];
  }
}

export function parametersIn(element: DefinitionElement): readonly Parameter[] {
  switch (element.kind) {
    case "literal":
    case "whitespace":
      return [];
    case "group":
      return [...element.present, ...element.otherwise].flatMap(parametersIn);
    case "custom":
      return boundBy(element);
    case "parameter":
      return [element.parameter];
    default:
      return element.fields.map(({ parameter }) => parameter);
  }
}

/** The unit attribute or property that `element` is, if it is one. */
export const flagOf = (element: OpElement): Property | undefined =>
  (element.kind === "attribute" || element.kind === "property") && element.property.storage.kind === "unit"
    ? element.property
    : undefined;

/** The element that tells the parser whether a group is there. */
export const openingOf = <Part extends { readonly kind: string }>(present: readonly Part[]): Part | undefined =>
  present.find(({ kind }) => kind !== "whitespace");
