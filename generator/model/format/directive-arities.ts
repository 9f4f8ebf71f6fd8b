import type { DefinitionElement, OpElement } from "./elements.js";

type AnyElement = OpElement | DefinitionElement;
type Directive = Extract<AnyElement, { kind: "custom" }>;

interface HasFormat {
  readonly format: { readonly elements: readonly AnyElement[] } | undefined;
}

function directivesIn(element: AnyElement): readonly Directive[] {
  switch (element.kind) {
    case "custom":
      return [element];
    case "group":
      return [...element.present, ...element.otherwise].flatMap(directivesIn);
    case "oilist":
      return element.clauses.flatMap(({ elements }) => elements.flatMap(directivesIn));
    case "params":
    case "struct":
      return element.fields.flatMap(({ value }) => directivesIn(value));
    default:
      return [];
  }
}

/** A dictionary is no value: the directive adds its entries to the op's state. */
const valueCountOf = (directive: Directive): number =>
  directive.arguments.filter(
    (argument) =>
      argument.kind === "bound" && !("kind" in argument.variable && argument.variable.kind === "dictionary"),
  ).length;

/** The names of a dialect's `custom` directives whose uses differ in how many values they read. */
export function directivesOfSeveralArities(dialect: {
  readonly ops: readonly HasFormat[];
  readonly definitions: readonly HasFormat[];
}): Set<string> {
  const elements = [...dialect.ops, ...dialect.definitions].flatMap(({ format }) => format?.elements ?? []);
  const directives = elements.flatMap(directivesIn);
  const lastCounts = new Map(directives.map((directive) => [directive.name, valueCountOf(directive)]));
  return new Set(directives.filter((it) => valueCountOf(it) !== lastCounts.get(it.name)).map(({ name }) => name));
}
