import { DiagnosticError } from "../diagnostics.js";
import { didYouMean } from "../../../shared/suggest.js";
import type { ClassReference, Expression } from "../syntax/ast.js";
import { coerce, describe } from "../values/convert.js";
import type { Field, Template } from "../values/record.js";
import { FollowOnError } from "../values/store.js";
import type { Type } from "../values/types.js";
import type { Value } from "../values/values.js";
import type { ArgumentLabel } from "./instances.js";
import { stringLiteral } from "./literals.js";
import { parameterNames } from "./scope.js";

export interface CheckedArguments {
  readonly labels: readonly ArgumentLabel[];
  readonly values: Map<string, Value>;
}

/** A parameter whose default contains `?` still needs an argument. */
function isComplete(value: Value): boolean {
  if (value.kind === "list") return value.items.every(isComplete);
  return value.kind === "bits" ? value.bits.every(isComplete) : value.kind !== "unset";
}

function parameterNamed(template: Template, name: Expression): Field {
  if (name.kind !== "name" && name.kind !== "string") {
    throw new DiagnosticError(name.at, "expected the name of a parameter before '='");
  }
  const text = name.kind === "name" ? name.text : name.pieces.map((piece) => stringLiteral(piece).text).join("");
  const parameter = template.parameters.find((candidate) => candidate.name === template.qualifier + text);
  if (parameter) return parameter;
  const suggestion = didYouMean(text, parameterNames(template));
  throw new DiagnosticError(name.at, `'${template.name}' has no parameter '${text}'${suggestion}`);
}

/** Matches the arguments of a class or multiclass with its parameters, and converts them to their types. */
export function checkArguments(
  template: Template,
  reference: ClassReference,
  evaluate: (expression: Expression, expected: Type) => Value,
): CheckedArguments {
  if (template.broken) throw new FollowOnError();
  const { parameters } = template;
  const labels: ArgumentLabel[] = [];
  const values = new Map<string, Value>();
  const title = ({ name }: Field): string =>
    `parameter '${name.slice(template.qualifier.length)}' of '${template.name}'`;
  const declared = ({ location }: Field | Template): { message: string; location: Field["location"] }[] => [
    { message: "it is declared here", location },
  ];
  reference.args.forEach(({ name, value: expression }, index) => {
    const { at } = name ?? expression;
    if (!name && index > 0 && reference.args[index - 1].name) {
      throw new DiagnosticError(at, "an argument without a name cannot follow one with a name");
    }
    if (!name && index >= parameters.length) {
      const message = `too many arguments: '${template.name}' takes ${parameters.length}, and is given ${reference.args.length}`;
      throw new DiagnosticError(at, message, declared(template));
    }
    const parameter = name ? parameterNamed(template, name) : parameters[index];
    if (values.has(parameter.name)) throw new DiagnosticError(at, `${title(parameter)} is given twice`);
    const value = evaluate(expression, parameter.type);
    if (name && value.kind === "unset") throw new DiagnosticError(expression.at, "a named argument cannot be '?'");
    const coerced = coerce(value, parameter.type, expression.at);
    if (!coerced) {
      const message = `${title(parameter)} has type '${parameter.type.name}', and cannot take ${describe(value)}`;
      throw new DiagnosticError(expression.at, message, declared(parameter));
    }
    labels.push({ parameter: parameter.name, position: name ? undefined : index });
    values.set(parameter.name, coerced);
  });
  const missing = parameters.find(({ name, value }) => !values.has(name) && !isComplete(value));
  if (missing) throw new DiagnosticError(reference.name.at, `${title(missing)} needs an argument`, declared(missing));
  return { labels, values };
}
