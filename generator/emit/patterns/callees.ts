// The C++ of a file's patterns: private functions where it was translated, and hooks where it was not.
import { type OptionalKind, type PropertySignatureStructure } from "ts-morph";
import type { Callee } from "../../model/index.js";
import { emitExpression, emitShape, emitValueType } from "../expressions/index.js";
import { arrow, type FunctionParameter, parameterList } from "../functions.js";
import { NameAllocator, pascalCase } from "../names.js";
import type { OutputModule } from "../output-module.js";
import { access, docs, intersection, propertyKey } from "../text.js";

interface Hook {
  readonly name: string;
  readonly code: string;
  /** One for each way in which it is called. */
  readonly types: Set<string>;
  /** Whether no call needs it. */
  isOptional: boolean;
}

const MAX_QUOTED_CODE = 400;

const parameterName = (name: string): string => (name === "_self" ? "self" : /^\d/.test(name) ? `$${name}` : name);

export class Callees {
  readonly #module: OutputModule;
  readonly #hooks = new Map<string, Hook>();
  /** Every object has these members, so the compiler would not miss a hook with such a name. */
  readonly #hookNames = new NameAllocator(Object.getOwnPropertyNames(Object.prototype));

  constructor(module: OutputModule) {
    this.#module = module;
  }

  /** The members of the hooks interface, once all patterns are written. */
  get hookMembers(): OptionalKind<PropertySignatureStructure>[] {
    return Array.from(this.#hooks.values(), ({ name, code, types, isOptional }) => ({
      name: propertyKey(name),
      isReadonly: true,
      hasQuestionToken: isOptional,
      type: intersection(types),
      docs: code.length > MAX_QUOTED_CODE ? [] : docs(`Stands for \`${code.replace(/\s+/g, " ")}\`.`),
    }));
  }

  /** The code to call. */
  refer(callee: Callee): string {
    const module = this.#module;
    const { body, code, implies } = callee;
    const parameters: FunctionParameter[] = callee.parameters.map(({ name, type }) => ({
      name: parameterName(name),
      type: emitValueType(type, module, "output"),
    }));
    const result = implies
      ? `self is ${emitShape(implies, "attribute", module)}`
      : emitValueType(callee.result, module, "output");
    if (!body) {
      const key = `${callee.name} ${code}`;
      const hook = this.#hooks.get(key) ?? {
        name: this.#hookNames.allocate(callee.name),
        code,
        types: new Set(),
        isOptional: true,
      };
      hook.isOptional &&= callee.isOptional === true;
      hook.types.add(`(${parameterList(parameters)}) => ${result}`);
      this.#hooks.set(key, hook);
      return access("hooks", hook.name) + (callee.isOptional ? "?." : "");
    }
    const variables = new Map(callee.parameters.map(({ name }) => [name, parameterName(name)]));
    const text = emitExpression(body, module, { self: "self", context: "context", variables });
    const hint = `${callee.result.kind === "bool" ? "is" : "make"}${pascalCase(callee.name) || "It"}`;
    return module.share(hint, (name) => `const ${name} = ${arrow(parameters, text, result, "all")};`);
  }
}
