// The typed ways to make an attachment.
import { Attribute } from "../attributes/index.js";
import { InvalidIRError, Type } from "../types/index.js";
import type { InstanceOf } from "../types/instance-test.js";
import {
  type AttachedModel,
  Attachment,
  type AttachmentTarget,
  nameOfTarget,
  type VerifierStage,
} from "./attachments.js";
import { specOf } from "./definition-info.js";
import type { DefinitionClass } from "./definition-spec.js";
import { DialectInterface } from "./dialect-interface.js";
import { Dialect } from "./dialect.js";
import type { Hook } from "./hooks.js";
import {
  type AttributeView,
  type AttrInterface,
  basesOf,
  baseWithMethod,
  type InterfaceSpec,
  type OpInterface,
  type TypeInterface,
  type TypeView,
} from "./interface.js";
import type { OpClass, OpView } from "./op-view.js";
import type { Operation } from "./operation.js";
import type { TraitName } from "./traits.js";

/** An interface that was generated without its `Optional` and `Static` names has `string` there. */
export type MethodNames<Names extends string> = string extends Names ? never : Names;

/** A view's method as a model gives it: with the op, type or attribute first, unless it is static. */
export type ModelMethod<Method, Subject, IsStatic> = Method extends (...args: infer Args) => infer Result
  ? IsStatic extends true
    ? (...args: Args) => Result
    : (subject: Subject, ...args: Args) => Result
  : never;

/** All the methods of an interface, as a model gives them. */
export type ModelMethods<View, Subject, Static extends string> = {
  readonly [Name in Exclude<keyof View, keyof OpView | keyof TypeView | keyof AttributeView>]: ModelMethod<
    View[Name],
    Subject,
    Name extends MethodNames<Static> ? true : false
  >;
};

/** The methods that make `Subject` implement an interface. Inherited ones and those with a default may be left out. */
export type ExternalModel<View, Subject, Optional extends string, Static extends string> = Partial<
  ModelMethods<View, Subject, Static>
> &
  Omit<ModelMethods<View, Subject, Static>, MethodNames<Optional>>;

/** A class of types or attributes. Its constructor may be private or abstract, so it is known by its prototype. */
export interface ClassOf<Instance> {
  readonly prototype: Instance;
  readonly name: string;
}

/** Makes the ops of one class implement an op interface, and the interfaces that it extends. */
export function attachInterface<View extends OpView, Optional extends string, Static extends string, Op extends OpView>(
  opInterface: OpInterface<View, Optional, Static>,
  opClass: OpClass<Op>,
  model: NoInfer<ExternalModel<View, Op, Optional, Static>>,
): Attachment;
/** Makes the types of one class, or those of one name such as "spirv.ptr", implement a type interface. */
export function attachInterface<
  View extends TypeView,
  Optional extends string,
  Static extends string,
  Class extends ClassOf<Type> = ClassOf<Type>,
>(
  typeInterface: TypeInterface<View, Optional, Static>,
  types: Class | string,
  model: NoInfer<ExternalModel<View, InstanceOf<Class>, Optional, Static>>,
): Attachment;
/** Makes the attributes of one class, or those of one name, implement an attribute interface. */
export function attachInterface<
  View extends AttributeView,
  Optional extends string,
  Static extends string,
  Class extends ClassOf<Attribute> = ClassOf<Attribute>,
>(
  attributeInterface: AttrInterface<View, Optional, Static>,
  attributes: Class | string,
  model: NoInfer<ExternalModel<View, InstanceOf<Class>, Optional, Static>>,
): Attachment;
/** Gives a dialect, or the dialect of this name, the methods of a dialect interface. */
export function attachInterface<Methods extends object>(
  dialectInterface: DialectInterface<Methods>,
  dialect: Dialect | string,
  methods: NoInfer<Methods>,
): Attachment;
export function attachInterface(
  spec: InterfaceSpec<string, unknown> | DialectInterface<object>,
  given: AttachmentTarget | Dialect,
  model: object,
): Attachment {
  const target = given instanceof Dialect ? given.name : given;
  if (spec instanceof DialectInterface) {
    if (typeof target !== "string") throw refusal(spec, target, "it is an interface of dialects");
    return new Attachment([{ interface: spec, target, methods: model, isFallback: false }]);
  }
  if (given instanceof Dialect) throw refusal(spec, target, `it is an interface of ${spec.kind}s`);
  checkTarget(spec, target);
  const methods = methodsIn(model, spec, target);
  const modelOf = (each: InterfaceSpec<string, unknown>): AttachedModel => ({
    interface: each.name,
    target,
    methods,
    isFallback: each !== spec,
    opInterface: each.kind === "op" ? (each as OpInterface<OpView>) : undefined,
  });
  return new Attachment([...basesOf(spec), spec].map(modelOf));
}

/** Adds a rule for every op that has a trait or implements an interface. `verify` throws `op.error(...)` to reject. */
export function attachVerifier(
  traitOrInterface: TraitName | OpInterface<OpView>,
  verify: (op: Operation) => void,
  stage: VerifierStage = "beforeRegions",
): Attachment {
  return new Attachment(
    [],
    [
      typeof traitOrInterface === "string"
        ? { of: "trait", name: traitOrInterface, stage, verify }
        : { of: "interface", name: traitOrInterface.name, stage, verify },
    ],
  );
}

/** Builtin types and attributes ask for these when they are made, which is without a Context. */
const ASKED_WITHOUT_CONTEXT: readonly string[] = [
  "mlir::ElementsAttr",
  "mlir::FloatType",
  "mlir::MemRefElementTypeInterface",
  "mlir::MemRefLayoutAttrInterface",
  "mlir::ShapedType",
  "mlir::TypedAttr",
  "mlir::VectorElementTypeInterface",
];

const refusal = (spec: { readonly name: string }, target: AttachmentTarget, reason: string): InvalidIRError =>
  new InvalidIRError(`cannot attach ${spec.name} to '${nameOfTarget(target)}': ${reason}`);

function checkTarget(spec: InterfaceSpec<string, unknown>, target: AttachmentTarget): void {
  const isOp = typeof target !== "string" && "operationName" in target;
  if (isOp !== (spec.kind === "op"))
    throw refusal(spec, target, isOp ? `it is an interface of ${spec.kind}s` : "it needs the class of an op");
  const otherKind = spec.kind === "type" ? Attribute : Type;
  if (typeof target !== "string" && target.prototype instanceof otherKind)
    throw refusal(spec, target, `it is an interface of ${spec.kind}s`);
  if (ASKED_WITHOUT_CONTEXT.includes(spec.name))
    throw refusal(spec, target, "types and attributes are made without a Context, so the definition must list it");
  if (typeof target === "string" || !("define" in target)) return;
  const listed = isOp
    ? (target as OpClass).define().interfaces?.map(({ name }) => name)
    : specOf(target as DefinitionClass<object>).interfaces;
  if (listed?.includes(spec.name))
    throw refusal(spec, target, "its definition lists it, so its hooks give the methods");
}

/** Checks what the compiler would, for callers in JavaScript. The model may be an instance of a class. */
function methodsIn(model: object, spec: InterfaceSpec<string, unknown>, target: AttachmentTarget): object {
  for (const [name, member] of Object.entries(model)) {
    if (typeof member === "function" && !spec.methods.includes(name))
      throw refusal(spec, target, `the interface has no method '${name}'`);
  }
  const methods: Record<string, Hook> = {};
  for (const name of spec.methods) {
    const method: unknown = Reflect.get(model, name);
    if (typeof method === "function") methods[name] = method.bind(model);
    else if (!spec.defaults?.[name] && !baseWithMethod(spec, name))
      throw refusal(spec, target, `the method '${name}' is missing`);
  }
  return methods;
}
