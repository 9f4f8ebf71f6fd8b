import type { Attribute } from "../attributes/index.js";
import type { Type } from "../types/index.js";
import { attachedViewPrototype } from "./attached-views.js";
import type { AttachedModel } from "./attachments.js";
import type { Context } from "./context.js";
import { declaredMethod } from "./declared-methods.js";
import { emptyList } from "./empty-list.js";
import { GroupLayout, sizesAttr, type Slots } from "./groups.js";
import { type Hook, hookIn, invoke, MissingHookError } from "./hooks.js";
import { baseWithMethod, type MethodSource, type OpInterface, viewPrototype } from "./interface.js";
import type { OperandSpec, OpFormat, OpSpec, PropertySpec, RegionSpec, ResultSpec, SuccessorSpec } from "./op-spec.js";
import { type OpClass, OpView } from "./op-view.js";
import type { Operation } from "./operation.js";

const SHARED_SLOTS_COUNT = 32;
const NO_SLOTS: (Attribute | undefined)[] = emptyList();

const specs = new WeakMap<OpClass, OpSpec>();

/** Stands for every op that no loaded dialect defines. Its `<...>` properties are its first slot. */
class UnregisteredOp extends OpView {
  static readonly operationName = "";
  static define(): OpSpec {
    return {};
  }
}

/** One kind of op in one context: its declaration joined with its hooks. */
export class OpInfo implements MethodSource {
  readonly context: Context;
  readonly name: string;
  readonly dialectName: string;
  readonly opClass: OpClass;
  readonly spec: OpSpec;
  readonly isRegistered: boolean;
  readonly traits: ReadonlySet<string>;
  readonly isTerminator: boolean;
  readonly mayBeTerminator: boolean;
  readonly isIsolated: boolean;
  readonly isConstant: boolean;
  /** The `fold` hook of a constant, which gives its value. */
  readonly constantFold: Hook | undefined;
  readonly properties: readonly PropertySpec[];
  readonly operands: GroupLayout<OperandSpec>;
  readonly results: GroupLayout<ResultSpec>;
  readonly regions: GroupLayout<RegionSpec>;
  readonly successors: GroupLayout<SuccessorSpec>;
  /** The custom syntax. Undefined if the op has none, or if it needs `missingSyntaxHook`. */
  readonly format: OpFormat | undefined;
  readonly missingSyntaxHook: MissingHookError | undefined;
  /** The op's entry among its dialect's hooks. */
  readonly hooks: unknown;
  /** What each `PerKind` has worked out. */
  readonly derived: (object | undefined)[] = new Array<undefined>(8).fill(undefined);
  /** For each slot, the attribute that was last read as a plain value. The next op mostly has the same. */
  readonly lastDecoded: readonly { attribute: Attribute | undefined; plain: unknown }[];
  readonly #className: string;
  readonly #methods = new Map<string, Hook | null>();
  readonly #slots: ReadonlyMap<string, number>;
  /** By interface name. A prototype is made on first use. */
  readonly #viewPrototypes = new Map<string, object | undefined>();
  /** The interfaces that it has by attachment alone, by name. */
  #attached: ReadonlyMap<string, AttachedModel> = new Map();
  readonly #defaults: (Attribute | undefined)[] = [];
  readonly #sharedSlots = new Array<Slots | undefined>(SHARED_SLOTS_COUNT).fill(undefined);
  #initialSlots: readonly (Attribute | undefined)[] | undefined = undefined;

  constructor(context: Context, name: string, definition?: { opClass: OpClass; className: string; hooks: unknown }) {
    this.context = context;
    this.name = name;
    this.dialectName = name.slice(0, Math.max(name.indexOf("."), 0));
    this.opClass = definition?.opClass ?? UnregisteredOp;
    this.#className = definition?.className ?? name;
    this.hooks = definition?.hooks;
    this.isRegistered = definition !== undefined;
    const spec = specs.get(this.opClass) ?? this.opClass.define();
    specs.set(this.opClass, spec);
    this.spec = spec;

    this.traits = new Set(spec.traits);
    this.isTerminator = this.traits.has("IsTerminator");
    this.mayBeTerminator = this.isTerminator || !this.isRegistered;
    this.isIsolated = this.traits.has("IsIsolatedFromAbove");
    this.isConstant = this.traits.has("ConstantLike");
    this.constantFold = this.isConstant ? this.method("fold") : undefined;

    const properties = [...(spec.properties ?? [])];
    const segmentSlot = (trait: string, name: string): number | undefined =>
      this.traits.has(trait) ? properties.push({ name }) - 1 : undefined;
    this.operands = new GroupLayout(
      spec.operands ?? [],
      segmentSlot("AttrSizedOperandSegments", "operandSegmentSizes"),
    );
    this.results = new GroupLayout(spec.results ?? [], segmentSlot("AttrSizedResultSegments", "resultSegmentSizes"));
    this.regions = new GroupLayout(spec.regions ?? []);
    this.successors = new GroupLayout(spec.successors ?? []);
    this.properties = properties;
    this.lastDecoded = properties.map(() => ({ attribute: undefined, plain: undefined }));
    this.#slots = new Map(properties.map(({ name }, slot) => [name, slot]));

    this.missingSyntaxHook = this.#missingSyntaxHooks().at(0);
    this.format = this.missingSyntaxHook ? undefined : (spec.format ?? this.#handWrittenFormat());
    // It comes last, since the lines above may load a dialect that attaches something.
    this.readAttachments();
  }

  /** Takes up what the context has attached, and forgets all that was worked out without that. */
  readAttachments(): void {
    const attached = this.context.attachments.allOn(this.opClass);
    const declared = this.spec.interfaces?.map(({ name }) => name) ?? [];
    for (const name of declared) attached.delete(name);
    this.#attached = attached;
    this.#viewPrototypes.clear();
    for (const name of [...declared, ...attached.keys()]) this.#viewPrototypes.set(name, undefined);
    this.#methods.clear();
    this.derived.fill(undefined);
  }

  /** Those that its definition lists, and then those that are attached. */
  get interfaces(): OpInterface<OpView>[] {
    const attached = [...this.#attached.values()].flatMap(({ opInterface }) => opInterface ?? []);
    return [...(this.spec.interfaces ?? []), ...attached];
  }

  /** Every hook for want of which its custom form cannot be read. */
  missingHooksToRead(): MissingHookError[] {
    const lacksInference = this.spec.format?.infersResults && !this.method("inferReturnTypes");
    return [...this.#missingSyntaxHooks(), ...(lacksInference ? [this.missing("inferReturnTypes")] : [])];
  }

  slotOf(name: string): number | undefined {
    return this.#slots.get(name);
  }

  /** Empty slots for a new op. An unregistered op may come to have one. */
  newSlots(): (Attribute | undefined)[] {
    const count = this.properties.length;
    if (count === 0 && this.isRegistered) return NO_SLOTS;
    const slots = new Array<Attribute | undefined>(count);
    for (let slot = 0; slot < count; slot++) slots[slot] = undefined;
    return slots;
  }

  /** An equal list that an earlier op has, if one is at hand. Ops of a kind mostly agree in their attributes. */
  shareSlots(slots: Slots): Slots {
    if (slots.length === 0) return slots;
    let hash = 0;
    for (let slot = 0; slot < slots.length; slot++)
      hash = (hash * 3 + (slots[slot]?.uniqueId ?? 0)) % SHARED_SLOTS_COUNT;
    const earlier = this.#sharedSlots[hash];
    let isEqual = earlier?.length === slots.length;
    for (let slot = 0; earlier && isEqual && slot < slots.length; slot++) isEqual = earlier[slot] === slots[slot];
    return earlier && isEqual ? earlier : (this.#sharedSlots[hash] = slots);
  }

  /** What each slot holds where neither the text nor the caller gives it. */
  get initialSlots(): readonly (Attribute | undefined)[] {
    return (this.#initialSlots ??= this.properties.map((property, slot) => {
      const segmented = [this.operands, this.results].find(({ segmentSlot }) => segmentSlot === slot);
      if (segmented) return sizesAttr(segmented.groups.map(() => 0));
      if (property.default && !property.optional) return this.defaultOf(slot);
      return property.native ? this.encode(slot, property.codec?.zero) : undefined;
    }));
  }

  /** The attribute form of a slot's default; undefined if it has none, or if it needs a hook that is missing. */
  defaultOf(slot: number): Attribute | undefined {
    const makeDefault = this.properties[slot].default;
    try {
      return makeDefault && (this.#defaults[slot] ??= this.encode(slot, makeDefault(this.context)));
    } catch (error) {
      if (error instanceof MissingHookError) return undefined;
      throw error;
    }
  }

  /** The attribute form of a slot's plain value, whose type the generated class has checked. */
  encode(slot: number, value: unknown): Attribute | undefined {
    const { codec, native } = this.properties[slot];
    if (value === undefined && !native) return undefined;
    return codec ? codec.encode(value as never) : (value as Attribute | undefined);
  }

  /** A hook, or a method of one of its interfaces, attached or not. */
  method(name: string): Hook | undefined {
    let method = this.#methods.get(name);
    if (method === undefined) {
      method = this.#ownMethod(name) ?? this.#attachedMethod(name) ?? null;
      this.#methods.set(name, method);
    }
    return method ?? undefined;
  }

  suppliedDefault(interfaceName: string, name: string): Hook | undefined {
    return this.context.interfaceDefault(interfaceName, name);
  }

  missing(name: string): MissingHookError {
    return new MissingHookError(this.dialectName, `${this.#className}.${name}`);
  }

  implements(spec: { readonly name: string }): boolean {
    return this.#viewPrototypes.has(spec.name);
  }

  interfaceView<View extends OpView>(spec: OpInterface<View>, operation: Operation): View | undefined {
    let prototype = this.#viewPrototypes.get(spec.name);
    if (!prototype) {
      if (!this.implements(spec)) return undefined;
      prototype = this.#makeViewPrototype(spec);
      this.#viewPrototypes.set(spec.name, prototype);
    }
    const view: { operation: Operation } = Object.create(prototype);
    view.operation = operation;
    return view as View;
  }

  /** The result types according to the `inferReturnTypes` hook. */
  inferReturnTypes(op: Operation): readonly Type[] {
    const infer = this.method("inferReturnTypes");
    if (!infer) throw this.missing("inferReturnTypes");
    return invoke(infer, op.view);
  }

  #missingSyntaxHooks(): MissingHookError[] {
    const { spec, context } = this;
    const paths = spec.hooks?.includes("parse") ? ["parse", "print"] : (spec.format?.hooks ?? []);
    return [
      ...paths.flatMap((path) => context.missingHookError(this.dialectName, path, this) ?? []),
      ...(spec.formatOpens ?? []).flatMap((definition) => context.syntaxInfo(definition).missingSyntaxHooks),
    ];
  }

  #ownMethod(name: string): Hook | undefined {
    return hookIn(this.hooks, name) ?? hookIn(this.spec.methods, name) ?? declaredMethod(this, name);
  }

  #attachedMethod(name: string): Hook | undefined {
    for (const { opInterface, methods } of this.#attached.values()) {
      // An inherited method counts only as that of the base, which the op may have by other means.
      const method = opInterface?.methods.includes(name) && !baseWithMethod(opInterface, name) && hookIn(methods, name);
      if (method) return method;
    }
    return undefined;
  }

  #makeViewPrototype<View extends OpView>(spec: OpInterface<View>): object {
    const subjectOf = (view: View): OpView => view.operation.view;
    const ownMethod = (name: string): Hook | undefined => this.#ownMethod(name);
    const model = this.#attached.get(spec.name);
    if (!model) {
      const source: MethodSource = {
        method: ownMethod,
        suppliedDefault: (interfaceName, name) => this.suppliedDefault(interfaceName, name),
        missing: (name) => this.missing(name),
      };
      return viewPrototype(spec, source, subjectOf);
    }
    const implementer = {
      declares: (name: string) => this.implements({ name }) && !this.#attached.has(name),
      ownMethod,
      modelOf: (name: string) => this.#attached.get(name),
    };
    return attachedViewPrototype(spec, model, implementer, this.context, subjectOf);
  }

  #handWrittenFormat(): OpFormat | undefined {
    const parse = hookIn(this.hooks, "parse");
    const print = hookIn(this.hooks, "print");
    if (!parse || !print) return undefined;
    return {
      parse: (parser, state) => invoke(parse, parser, state),
      print: (printer, op) => invoke(print, op.view, printer),
    };
  }
}
