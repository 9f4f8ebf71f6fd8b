// Views of the interfaces that are attached, whose methods come from a model and not from the implementer's hooks.
import { type AttachedModel, nameOfTarget } from "./attachments.js";
import { type Hook, hookIn, MissingHookError } from "./hooks.js";
import { baseWithMethod, type InterfaceSpec, type MethodSource, viewPrototype } from "./interface.js";
import type { Context } from "./context.js";

/** One kind of op, type or attribute, as far as its attached interfaces need it. */
export interface Implementer {
  /** Whether its own definition lists the interface. */
  declares(interfaceName: string): boolean;
  /** A method that its own definition or hooks give it. */
  ownMethod(name: string): Hook | undefined;
  modelOf(interfaceName: string): AttachedModel | undefined;
}

class MissingMethodError extends MissingHookError {
  constructor(spec: { readonly name: string }, model: AttachedModel, method: string) {
    super("", `${spec.name}.${method}`);
    this.message = `${spec.name} is attached to '${nameOfTarget(model.target)}' without the method ${method}`;
  }
}

/** An inherited method is that of the base interface, so that a view of the base gives the same answer. */
export function attachedViewPrototype<View>(
  spec: InterfaceSpec<string, View>,
  model: AttachedModel,
  implementer: Implementer,
  context: Context,
  subjectOf: (view: View) => unknown,
): object {
  const method = (name: string): Hook | undefined => {
    const base = baseWithMethod(spec, name);
    if (!base) return hookIn(model.methods, name);
    if (implementer.declares(base.name)) return implementer.ownMethod(name);
    return hookIn(implementer.modelOf(base.name)?.methods, name);
  };
  const source: MethodSource = {
    method,
    suppliedDefault: (interfaceName, name) => model.methods && context.interfaceDefault(interfaceName, name),
    missing: (name) => new MissingMethodError(spec, model, name),
  };
  // Methods that exist only in C++ may replace the defaults, so those cannot be trusted.
  return viewPrototype(model.methods ? spec : { ...spec, defaults: undefined }, source, subjectOf);
}
