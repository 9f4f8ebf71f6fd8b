// Types and attributes seen through their interfaces: those that their definitions list, and those that are attached.
import type { Attribute } from "../attributes/index.js";
import { InvalidIRError, type Type } from "../types/index.js";
import { attachedViewPrototype } from "./attached-views.js";
import type { AttachedModel } from "./attachments.js";
import type { Context } from "./context.js";
import { definitionInfoOf, isDialectValue } from "./dialect-values.js";
import type { AttributeView, AttrInterface, InterfaceSpec, TypeInterface, TypeView } from "./interface.js";
import { irNameOf } from "./ir-names.js";

/** Whether a type or an attribute implements an interface, by its definition or by an attachment in `context`. */
export function hasInterface(
  value: Type | Attribute,
  { name }: TypeInterface<TypeView> | AttrInterface<AttributeView>,
  context: Context,
): boolean {
  return value.implementsInterface(name) || context.attachments.findFor(name, value) !== undefined;
}

/** A type or an attribute seen through an interface, or undefined if it does not implement it. */
export function tryInterface<View extends TypeView>(
  type: Type,
  spec: TypeInterface<View>,
  context: Context,
): View | undefined;
export function tryInterface<View extends AttributeView>(
  attribute: Attribute,
  spec: AttrInterface<View>,
  context: Context,
): View | undefined;
export function tryInterface<View extends TypeView & AttributeView>(
  value: Type | Attribute,
  spec: TypeInterface<View> | AttrInterface<View>,
  context: Context,
): View | undefined {
  const view = findView(value, spec, context);
  if (view || !value.implementsInterface(spec.name)) return view;
  throw new InvalidIRError(`${String(value)} is built in: use its own members, not ${spec.name}`);
}

/** Undefined also for a builtin class that implements the interface by its own members, since that has no views. */
export function findView<View>(
  value: Type | Attribute,
  spec: InterfaceSpec<"type" | "attribute", View>,
  context: Context,
): View | undefined {
  if (isDialectValue(value) && value.implementsInterface(spec.name))
    return definitionInfoOf(value, context).interfaceView(spec, value);
  const model = context.attachments.findFor(spec.name, value);
  if (!model) return undefined;
  return Object.assign(Object.create(prototypeFor(value, spec, model, context)), { [spec.kind]: value, context });
}

/** By the model, and then by the name of the type or the attribute. */
class AttachedPrototypes extends Map<AttachedModel, Map<string, object>> {}

function prototypeFor<View>(
  value: Type | Attribute,
  spec: InterfaceSpec<"type" | "attribute", View>,
  model: AttachedModel,
  context: Context,
): object {
  const cache = context.storageUntilAttach(AttachedPrototypes);
  const name = irNameOf(value);
  const cached = cache.get(model)?.get(name);
  if (cached) return cached;
  const prototype = attachedViewPrototype(
    spec,
    model,
    {
      declares: (base) => isDialectValue(value) && value.implementsInterface(base),
      ownMethod: (method) => (isDialectValue(value) ? definitionInfoOf(value, context).method(method) : undefined),
      modelOf: (base) => context.attachments.findFor(base, value),
    },
    context,
    (view) => Reflect.get(Object(view), spec.kind),
  );
  cache.set(model, (cache.get(model) ?? new Map<string, object>()).set(name, prototype));
  return prototype;
}
