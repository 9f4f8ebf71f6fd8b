import type { RecordDefinition, Template } from "../values/record.js";
import { STRING } from "../values/types.js";
import { type Value, type Variable, variable } from "../values/values.js";

/** The names that one block, record or template adds to those around it. */
export class Scope {
  readonly outer: Scope | undefined;
  readonly locals: Map<string, Value> = new Map();
  readonly #record: RecordDefinition | undefined;
  readonly #template: Template | undefined;

  constructor(outer?: Scope, record?: RecordDefinition, template?: Template) {
    this.outer = outer;
    this.#record = record;
    this.#template = template;
  }

  lookup(name: string): Value | undefined {
    return this.locals.get(name) ?? this.#member(name) ?? this.outer?.lookup(name);
  }

  #member(name: string): Value | undefined {
    const field = this.#record?.field(name);
    if (field) return variable(name, field.type);
    if (!this.#template) return undefined;
    if (name === "NAME") return ownName(this.#template);
    const qualified = this.#template.qualifier + name;
    const parameter = this.#template.parameters.find((candidate) => candidate.name === qualified);
    return parameter && variable(parameter.name, parameter.type);
  }

  names(): string[] {
    return [
      ...this.locals.keys(),
      ...(this.#record?.fields.map(({ name }) => name) ?? []),
      ...(this.#template ? parameterNames(this.#template) : []),
      ...(this.outer?.names() ?? []),
    ];
  }
}

/** By the names in the source, without the qualifier of their template. */
export const parameterNames = ({ parameters, qualifier }: Template): string[] =>
  parameters.map(({ name }) => name.slice(qualifier.length));

/** What `NAME` stands for inside a class or a multiclass. */
export const ownName = ({ qualifier }: Template): Variable => variable(`${qualifier}NAME`, STRING);
