// The types and attributes on whose own syntax a format depends. One that lacks a hook for it is kept as text.
import { type Expression, nodesOf } from "../cpp/index.js";
import type { Definition } from "../core/declarations.js";
import type { DefinitionElement, DefinitionFormat, OpFormat, ValueSyntax } from "./elements.js";
import { expressionOf } from "./implied-types.js";
import { variablesIn } from "./queries.js";

/** Those that the expression makes from parameters. */
export function definitionsBuiltBy(expression: Expression): Definition[] {
  const built = nodesOf(expression).flatMap((node) => (node.kind === "construct" ? node.definition : []));
  return [...new Set(built)].filter(({ parameters }) => parameters.length > 0);
}

const definitionsReadBy = (expression: Expression): Definition[] =>
  nodesOf(expression).flatMap((node) => {
    const owner = node.kind === "parameter" ? node.operands[0].type : undefined;
    return owner && "shape" in owner && owner.shape.kind === "definition" ? owner.shape.definition : [];
  });

/** Those whose parameters the expressions read or give. */
export const definitionsOpenedBy = (expressions: readonly (Expression | undefined)[]): Definition[] => [
  ...new Set(expressions.flatMap((each) => (each ? [...definitionsReadBy(each), ...definitionsBuiltBy(each)] : []))),
];

/** Those that an op's format looks into, to find the types that it leaves out. */
export const definitionsImplying = ({ impliedTypes }: OpFormat): Definition[] =>
  definitionsOpenedBy(impliedTypes.map(({ from }) => expressionOf(from)));

const strippedBy = (syntax: ValueSyntax): Definition[] =>
  syntax.kind === "stripped"
    ? [syntax.definition]
    : "element" in syntax && typeof syntax.element === "object"
      ? strippedBy(syntax.element)
      : [];

/** Those that an op's format writes without their mnemonics. */
export const strippedInOp = ({ elements }: OpFormat): Definition[] =>
  elements.flatMap(variablesIn).flatMap((variable) => {
    if (variable.kind === "types") return variable.stripped ?? [];
    return variable.kind === "attribute" && variable.syntax.kind === "stripped" ? variable.syntax.definition : [];
  });

/** Those that the format of a type or an attribute writes without their mnemonics. */
export function strippedInDefinition({ elements }: DefinitionFormat): Definition[] {
  const inside = (element: DefinitionElement): Definition[] => {
    if (element.kind === "group") return [...element.present, ...element.otherwise].flatMap(inside);
    if (element.kind === "parameter") return strippedBy(element.syntax);
    return "fields" in element ? element.fields.flatMap(({ value }) => inside(value)) : [];
  };
  return [...new Set(elements.flatMap(inside))];
}
