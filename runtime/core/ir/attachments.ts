// What is added to ops, types, attributes and dialects from outside their definitions, and the table of it that each
// Context has. The table is keyed by classes and names, so an entry does not wait for its dialect to be loaded.
import type { Attribute } from "../attributes/index.js";
import { InvalidIRError, type Type } from "../types/index.js";
import type { Hook } from "./hooks.js";
import type { OpInterface } from "./interface.js";
import { irNameOf } from "./ir-names.js";
import type { OpView } from "./op-view.js";

/** An op class, a class of types or attributes, or the name of a type, an attribute or a dialect. */
export type AttachmentTarget = string | { readonly prototype: object; readonly name: string };

/** The methods of one interface for one target. */
export interface AttachedModel {
  /** The qualified name of an op, type or attribute interface, or a dialect interface itself. */
  readonly interface: string | { readonly name: string };
  readonly target: AttachmentTarget;
  /** Undefined where the target is known to have the interface, but its methods exist only in C++. */
  readonly methods: object | undefined;
  /** Whether it gives way to any other model, as that of a base interface which comes with a derived one does. */
  readonly isFallback: boolean;
  /** The op interface itself, whose own check the verifier makes. */
  readonly opInterface?: OpInterface<OpView>;
}

/**
 * When an attached verifier runs. Each stage may count on those before it.
 * - "structure": once the op has the right numbers of operands, results, regions and successors.
 * - "signature": once its declared constraints hold. It may look only at the op's types, attributes and counts, since
 *   it is asked once for each combination of those.
 * - "beforeRegions": before the op's `verify` hook.
 * - "afterRegions": once the ops inside are valid, before the op's `verifyRegions` hook.
 */
export type VerifierStage = "structure" | "signature" | "beforeRegions" | "afterRegions";

/** A rule for all ops that have one trait or one interface. */
export interface AttachedVerifier {
  readonly of: "trait" | "interface";
  readonly name: string;
  readonly stage: VerifierStage;
  readonly verify: Hook;
}

/** What `attachInterface` and `attachVerifier` give. It holds in each Context that it is given to, and in no other. */
export class Attachment {
  /** @internal */
  readonly models: readonly AttachedModel[];
  /** @internal */
  readonly verifiers: readonly AttachedVerifier[];
  /** Keeps other objects from passing for one. */
  declare private readonly brand: never;

  /** @internal */
  constructor(models: readonly AttachedModel[], verifiers: readonly AttachedVerifier[] = []) {
    this.models = models;
    this.verifiers = verifiers;
  }
}

export const nameOfTarget = (target: AttachmentTarget): string =>
  typeof target === "string" ? target : "operationName" in target ? String(target.operationName) : target.name;

const isInstance = (value: object, { prototype }: { readonly prototype: object }): boolean =>
  Object.prototype.isPrototypeOf.call(prototype, value);

const covers = ({ target }: AttachedModel, value: Type | Attribute): boolean =>
  typeof target === "string" ? target === irNameOf(value) : isInstance(value, target);

/** A name says more than a class, and a class more than its base class. */
function isNarrower({ target }: AttachedModel, { target: other }: AttachedModel): boolean {
  if (typeof other === "string") return false;
  return typeof target === "string" || isInstance(target.prototype, other);
}

/** All that is attached in one Context. */
export class AttachmentTable {
  readonly verifiers: AttachedVerifier[] = [];
  /** Grows whenever ops, types or attributes gain something, so that what was worked out from them can be dropped. */
  version = 0;
  readonly #added = new Set<Attachment>();
  readonly #byInterface = new Map<AttachedModel["interface"], Map<AttachmentTarget, AttachedModel>>();

  /** One that conflicts with another throws, and changes nothing. */
  add(attachment: Attachment): void {
    if (this.#added.has(attachment)) return;
    const { models, verifiers } = attachment;
    for (const model of models) {
      if (model.isFallback || this.find(model.interface, model.target)?.isFallback !== false) continue;
      const name = typeof model.interface === "string" ? model.interface : model.interface.name;
      throw new InvalidIRError(`${name} is attached to '${nameOfTarget(model.target)}' twice`);
    }
    this.#added.add(attachment);
    for (const model of models) this.#addModel(model);
    this.verifiers.push(...verifiers);
    if (verifiers.length > 0) this.version++;
  }

  find(wanted: AttachedModel["interface"], target: AttachmentTarget): AttachedModel | undefined {
    return this.#byInterface.get(wanted)?.get(target);
  }

  /** The models that are attached to exactly this target, by the names of their interfaces. */
  allOn(target: AttachmentTarget): Map<string, AttachedModel> {
    const found = new Map<string, AttachedModel>();
    for (const [name, models] of this.#byInterface) {
      const model = models.get(target);
      if (model && typeof name === "string") found.set(name, model);
    }
    return found;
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

  #addModel(model: AttachedModel): void {
    const models = this.#byInterface.get(model.interface) ?? new Map<AttachmentTarget, AttachedModel>();
    const earlier = models.get(model.target);
    if (earlier && model.isFallback && (earlier.methods || !model.methods)) return;
    this.#byInterface.set(model.interface, models.set(model.target, model));
    if (typeof model.interface === "string") this.version++;
  }
}
