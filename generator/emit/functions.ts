import type { Method } from "../model/index.js";
import { emitValueType } from "./expressions/index.js";
import { NameAllocator } from "./names.js";
import type { OutputModule } from "./output-module.js";

export interface FunctionParameter {
  readonly name: string;
  readonly type?: string;
}

export const parameterList = (parameters: readonly FunctionParameter[]): string =>
  parameters.map(({ name, type }) => (type === undefined ? name : `${name}: ${type}`)).join(", ");

/** The parameters up to the last that `body` uses, or "all". One that it does not use gains `_`. */
export function neededParameters(
  parameters: readonly FunctionParameter[],
  body: string,
  takes?: "all",
): FunctionParameter[] {
  const code = body.replace(/"(\\.|[^"\\])*"/g, '""');
  // A name after a dot is a member, and one right before a colon is a key.
  const words = new Set(code.match(/(?<![\w$]|[^.]\.)[\w$]+(?![\w$:])/g));
  return parameters
    .slice(0, takes ? undefined : parameters.findLastIndex(({ name }) => words.has(name)) + 1)
    .map((parameter) => (words.has(parameter.name) ? parameter : { ...parameter, name: `_${parameter.name}` }));
}

/** An arrow function that names only the parameters that its body uses, unless it is to take "all". */
export function arrow(parameters: readonly FunctionParameter[], body: string, result?: string, takes?: "all"): string {
  const named = neededParameters(parameters, body, takes);
  return `(${parameterList(named)})${result === undefined ? "" : `: ${result}`} => ${body.startsWith("{") ? `(${body})` : body}`;
}

export interface MethodParts {
  readonly parameters: readonly FunctionParameter[];
  /** From the names in the .td to those of `parameters`. */
  readonly variables: ReadonlyMap<string, string>;
  readonly result: string;
}

export function methodParts({ parameters, result }: Method, module: OutputModule): MethodParts {
  const names = new NameAllocator(["op", "view", "instance", "context"]);
  const locals = parameters.map(({ name, type }) => ({
    name: names.allocate(name.charAt(0).toLowerCase() + name.slice(1)),
    type: emitValueType(type, module, "output"),
  }));
  return {
    parameters: locals,
    variables: new Map(parameters.map(({ name }, index) => [name, locals[index].name])),
    result: emitValueType(result, module, "output"),
  };
}
