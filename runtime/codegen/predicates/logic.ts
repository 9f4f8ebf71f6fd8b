// A test has three outcomes: true, false, and undecided, which is a thrown MissingHookError. Where C++ would assert,
// a function throws InvalidIRError, which `holds` turns into false.
import type { Attribute } from "../../core/attributes/index.js";
import type { Context } from "../../core/ir/context.js";
import type { DefinitionClass } from "../../core/ir/definition-spec.js";
import { isStandInContext } from "../../core/ir/dialect-values.js";
import { type Hook, invoke, MissingHookError } from "../../core/ir/hooks.js";
import type { AttributeView, InterfaceSpec, OpInterface, TypeView } from "../../core/ir/interface.js";
import { dialectOf, isUndeclared, undeclaredError } from "../../core/ir/kept-text.js";
import type { OpView } from "../../core/ir/op-view.js";
import type { Operation } from "../../core/ir/operation.js";
import { findView } from "../../core/ir/value-interfaces.js";
import { InvalidIRError, type Type } from "../../core/types/index.js";
import { declaredNameOf } from "../../core/types/display.js";

/** Valid IR meets a missing hook at every use, and making an error is slow, so each is made once. */
class MissingFunctions {
  readonly errors = new Map<string, MissingHookError>();
}

export function callHook<Result>(context: Context, dialect: string, name: string, ...args: unknown[]): Result {
  const hook = context.dialect(dialect)?.hook("functions", name);
  if (typeof hook === "function") return invoke(hook as Hook, ...args);
  const { errors } = context.storage(MissingFunctions);
  const key = `${dialect}.${name}`;
  const error = errors.get(key) ?? new MissingHookError(dialect, `functions.${name}`);
  errors.set(key, error);
  throw error;
}

/** Whether `test` gives `wanted` for some item. It is undecided only if no item settles it. */
function finds<Item>(items: readonly Item[], test: (item: Item) => boolean, wanted: boolean): boolean {
  let undecided: MissingHookError | undefined;
  for (const item of items) {
    try {
      if (test(item) === wanted) return true;
    } catch (error) {
      if (!(error instanceof MissingHookError)) throw error;
      undecided ??= error;
    }
  }
  if (undecided) throw undecided;
  return false;
}

const run = (test: () => boolean): boolean => test();

export const every = <Item>(items: readonly Item[], test: (item: Item) => boolean): boolean =>
  !finds(items, test, false);
export const some = <Item>(items: readonly Item[], test: (item: Item) => boolean): boolean => finds(items, test, true);
export const allOf = (...tests: (() => boolean)[]): boolean => every(tests, run);
export const anyOf = (...tests: (() => boolean)[]): boolean => some(tests, run);

export function holds(test: () => boolean): boolean {
  try {
    return test();
  } catch (error) {
    if (error instanceof InvalidIRError) return false;
    throw error;
  }
}

export function present<Content>(value: Content | undefined): Content {
  if (value === undefined) throw new InvalidIRError("expected a value, but there is none");
  return value;
}

/** Constructors may be private, so a class is known by its prototype. */
export interface IrClass<Instance> {
  readonly prototype: Instance;
  readonly name: string;
}

/** `instanceof`, without telling the compiler. */
export const isa = (value: Type | Attribute, irClass: IrClass<object>): boolean =>
  Object.prototype.isPrototypeOf.call(irClass.prototype, value);

export { dialectOf };

export const belongsTo = (value: Type | Attribute, dialect: string): boolean => dialectOf(value) === dialect;

/** `isa` for a class that has no mnemonic, of which any undeclared member of its dialect may be an instance. */
export function isInstance(value: Type | Attribute, irClass: IrClass<object> & { readonly dialect?: string }): boolean {
  if (isUndeclared(value) && dialectOf(value) === irClass.dialect) throw undeclaredError(value);
  return isa(value, irClass);
}

/** Follows a failed check that built a value. Where values of that class are kept as text, none equals a built one. */
export function mayBeKept(context: Context, definition: DefinitionClass<unknown>): false {
  const { missingSyntaxHook } = context.syntaxInfo(definition);
  if (missingSyntaxHook) throw missingSyntaxHook;
  return false;
}

/** Undecided for a value that its dialect does not declare. */
export function hasInterface(value: Type | Attribute, name: string): boolean {
  if (isUndeclared(value)) throw undeclaredError(value);
  return value.implementsInterface(name);
}

/** Whether the value's definition lists the interface, or the context has it attached. */
export function listsOrHasAttached(value: Type | Attribute, name: string, context: Context): boolean {
  if (value.implementsInterface(name) || context.attachments.findFor(name, value)) return true;
  // A `get` cannot know what the context of the value's use will attach, so that is left to the verifier.
  if (isStandInContext(context)) throw new MissingHookError(dialectOf(value), name);
  return false;
}

/** The same, but undecided for a value that its dialect does not declare and that has no attachment. */
export const hasInterfaceIn = (value: Type | Attribute, name: string, context: Context): boolean =>
  listsOrHasAttached(value, name, context) || hasInterface(value, name);

export function cast<Instance extends object>(value: Type | Attribute, irClass: IrClass<Instance>): Instance {
  if (!isInstance(value, irClass))
    throw new InvalidIRError(`expected ${declaredNameOf(irClass)}, but got '${value.toString()}'`);
  return value as Instance;
}

/** Gives a value the static type that its declaration states. */
export const assume = <Stated>(value: unknown): Stated => value as Stated;

export function opView<View extends OpView>(op: Operation, spec: OpInterface<View>): View {
  const view = op.tryAs(spec);
  if (!view) throw new InvalidIRError(`'${op.name}' does not implement ${spec.name}`);
  return view;
}

/** The builtin types and attributes have no views, so what is asked of them through an interface is undecided. */
export function valueView<View extends TypeView | AttributeView>(
  value: Type | Attribute,
  spec: InterfaceSpec<"type" | "attribute", View>,
  context: Context,
): View {
  const view = findView(value, spec, context);
  if (view) return view;
  // Where it lacks the interface, the test that comes before the cast was undecided or answered by a hook.
  throw new MissingHookError(hasInterface(value, spec.name) ? "builtin" : dialectOf(value), spec.name);
}
