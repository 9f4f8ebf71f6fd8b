// What is added to ops, types, attributes and dialects from outside their definitions, and the table of it that each
// Context has. The table is keyed by classes and names, so an entry does not wait for its dialect to be loaded.
import type { Attribute } from "../attributes/index.js";
import { InvalidIRError, Type } from "../types/index.js";

/** An op class, a class of types or attributes, or the name of a type, an attribute or a dialect. */
export type AttachmentTarget = string | { readonly prototype: object; readonly name: string };

/** The methods of one interface for one target. */
export interface AttachedModel {
  /** The qualified name of an op, type or attribute interface, or a dialect interface itself. */
  readonly interface: string | { readonly name: string };
  readonly target: AttachmentTarget;
  readonly methods: object;
  /** Whether it gives way to any other model, as that of a base interface which comes with a derived one does. */
  readonly isFallback: boolean;
}

/** What `attachInterface` gives. It has an effect in each Context that it is given to, and in no other. */
export class Attachment {
  /** @internal */
  readonly models: readonly AttachedModel[];
  /** Keeps other objects from passing for one. */
  declare private readonly brand: never;

  /** @internal */
  constructor(models: readonly AttachedModel[]) {
    this.models = models;
  }
}

const nameOf = (named: string | { readonly name: string }): string => (typeof named === "string" ? named : named.name);

function covers({ target }: AttachedModel, value: Type | Attribute): boolean {
  if (typeof target !== "string") return Object.prototype.isPrototypeOf.call(target.prototype, value);
  return target === (value instanceof Type ? value.typeName : value.attrName);
}

/** A name says more than a class, and a class more than its base class. */
function isNarrower({ target }: AttachedModel, { target: other }: AttachedModel): boolean {
  if (typeof other === "string") return false;
  return typeof target === "string" || Object.prototype.isPrototypeOf.call(other.prototype, target.prototype);
}

/** All that is attached in one Context. */
export class AttachmentTable {
  readonly #added = new Set<Attachment>();
  readonly #byInterface = new Map<AttachedModel["interface"], Map<AttachmentTarget, AttachedModel>>();

  /** Tells whether it is new here. One that conflicts with another throws, and changes nothing. */
  add(attachment: Attachment): boolean {
    if (this.#added.has(attachment)) return false;
    for (const model of attachment.models) {
      const earlier = this.find(model.interface, model.target);
      if (earlier && !earlier.isFallback && !model.isFallback)
        throw new InvalidIRError(`${nameOf(model.interface)} is attached to '${nameOf(model.target)}' twice`);
    }
    this.#added.add(attachment);
    for (const model of attachment.models) {
      const models = this.#byInterface.get(model.interface) ?? new Map<AttachmentTarget, AttachedModel>();
      if (!model.isFallback || !models.has(model.target)) models.set(model.target, model);
      this.#byInterface.set(model.interface, models);
    }
    return true;
  }

  find(anInterface: AttachedModel["interface"], target: AttachmentTarget): AttachedModel | undefined {
    return this.#byInterface.get(anInterface)?.get(target);
  }

  /** The models of all interfaces that are attached to exactly this target. */
  allOn(target: AttachmentTarget): AttachedModel[] {
    return [...this.#byInterface.values()].flatMap((models) => models.get(target) ?? []);
  }

  /** The model that applies to a type or an attribute: the one whose target is the narrowest. */
  findFor(interfaceName: string, value: Type | Attribute): AttachedModel | undefined {
    const models = this.#byInterface.get(interfaceName);
    if (!models) return undefined;
    let best: AttachedModel | undefined;
    for (const model of models.values()) {
      if (!covers(model, value)) continue;
      if (!best || (model.isFallback === best.isFallback ? isNarrower(model, best) : best.isFallback)) best = model;
    }
    return best;
  }
}
