import type { Catalog } from "../core/catalog.js";
import {
  declaresMethod,
  type Expression,
  getterOf,
  type Subject,
  tryTranslateBody,
  usesBinding,
} from "../cpp/index.js";
import type { InterfaceDeclaration } from "../core/declarations.js";
import { madeUpCode } from "../core/fields.js";
import { defaultOf, type InheritedMethod, methodsOf } from "./interfaces.js";

/** Where an op, a type or an attribute gets one method of its interfaces. A hook of its own always takes precedence. */
export interface Implementation extends InheritedMethod {
  readonly source:
    | { readonly kind: "hook" }
    /** The interface's default, or the runtime. */
    | { readonly kind: "inherited" }
    /** A default in C++, which one hook supplies for all implementers. */
    | { readonly kind: "sharedHook" }
    | { readonly kind: "expression"; readonly body: Expression };
}

export interface Implementer {
  readonly interfaces: readonly InterfaceDeclaration[];
  readonly subject: Omit<Subject, "hookName">;
  /** The ODS names of its arguments or parameters. */
  readonly memberNames: readonly string[];
  readonly overridden: readonly string[];
  /** The methods that the runtime derives from the declaration. */
  readonly supplied: readonly string[];
}

export function implementationsOf(implementer: Implementer, catalog: Catalog): Implementation[] {
  const getters = new Set(implementer.memberNames.flatMap((name) => [getterOf(name), `${getterOf(name)}Attr`]));

  const sourceOf = (inherited: InheritedMethod): Implementation["source"] => {
    const { method, owner } = inherited;
    const subject = { ...implementer.subject, hookName: method.name, variables: method.parameters };
    const record = (subject.op?.declaration ?? subject.definition)?.record;
    if (record && declaresMethod(record, method.name)) {
      const call = `return ${method.name}(${method.parameters.map(({ name }) => name).join(", ")});`;
      const body = tryTranslateBody(madeUpCode(call, record.location), subject, method.result);
      // A static method is not given the op or the instance, and a type's method is given no context.
      const unbound = method.isStatic
        ? (["op", "instance", "context"] as const)
        : subject.op
          ? []
          : (["context"] as const);
      const isUsable = body && !unbound.some((binding) => usesBinding(body, binding));
      return isUsable ? { kind: "expression", body } : { kind: "hook" };
    }
    if (implementer.overridden.includes(method.name.replace(/\$$/, ""))) return { kind: "hook" };
    if (implementer.supplied.includes(method.name)) return { kind: "inherited" };
    if (getters.has(method.name) && method.parameters.length === 0 && !method.isStatic) {
      const body = tryTranslateBody(
        madeUpCode(`return ${method.name}();`, owner.record.location),
        subject,
        method.result,
      );
      if (body) return { kind: "expression", body };
    }
    if (!method.body) return { kind: "hook" };
    if (defaultOf(inherited, catalog.scopeOf(owner))) return { kind: "inherited" };
    const body = method.isStatic ? undefined : tryTranslateBody(method.body, subject, method.result);
    return body ? { kind: "expression", body } : { kind: "sharedHook" };
  };

  return methodsOf(implementer.interfaces).map((inherited) => ({ ...inherited, source: sourceOf(inherited) }));
}
