// What generated code says about an op. Users' stored modules depend on these shapes.
import type { Attribute } from "../attributes/index.js";
import type { Type } from "../types/index.js";
import type { Block } from "./block.js";
import type { BuilderSpec } from "./builder-spec.js";
import type { Context } from "./context.js";
import type { DefinitionClass } from "./definition-spec.js";
import type { EffectKind } from "./effects.js";
import type { Hook } from "./hooks.js";
import type { OpInterface } from "./interface.js";
import type { OpParser, OpPrinter } from "./op-syntax.js";
import type { OpView } from "./op-view.js";
import type { OperationState } from "./operation-state.js";
import type { Operation } from "./operation.js";
import type { Region } from "./region.js";
import type { TraitName } from "./traits.js";

export interface OpSpec {
  readonly operands?: readonly OperandSpec[];
  readonly results?: readonly ResultSpec[];
  /** The name that each group of results is printed with. "" leaves it a number. */
  readonly resultNames?: readonly string[];
  /** Attributes and properties. Segment sizes are added after them. */
  readonly properties?: readonly PropertySpec[];
  /** The attributes are written among the discardable ones, as `usePropertiesForAttributes = 0` asks. */
  readonly attributesInDictionary?: true;
  readonly regions?: readonly RegionSpec[];
  readonly successors?: readonly SuccessorSpec[];
  readonly traits?: readonly TraitName[];
  /** The names of the ops, one of which must be the parent. */
  readonly parents?: readonly string[];
  /** The name of the op that ends each region. */
  readonly implicitTerminator?: string;
  /** Rules about the whole op, such as relations between its types. */
  readonly checks?: readonly Constraint<Operation>[];
  /** Declared rules that no hook can supply, such as native traits that the runtime does not know. */
  readonly uncheckable?: readonly string[];
  readonly interfaces?: readonly OpInterface<OpView>[];
  /** Present, if empty, for each op whose memory effects are declared. */
  readonly effects?: readonly EffectSpec[];
  /** The interface methods that follow from the op's declaration. Hooks take precedence. */
  readonly methods?: Readonly<Record<string, Hook>>;
  readonly builders?: readonly BuilderSpec[];
  /** The hooks that the op's declaration asks for. */
  readonly hooks?: readonly string[];
  /** The interface methods and derived attributes that it leaves to hooks. */
  readonly methodHooks?: readonly string[];
  readonly format?: OpFormat;
  /** The types and attributes whose parameters the format needs, so that they cannot be kept as text. */
  readonly formatOpens?: readonly DefinitionClass<unknown>[];
}

/** `test` throws MissingHookError where it cannot decide. */
export interface Constraint<T> {
  readonly summary: string;
  /** For one on an op: whether it looks at nothing but the op's types, attributes and counts. */
  readonly bySignature?: true;
  readonly test: (subject: T, context: Context) => boolean;
  /** For one on an op that fails it: what the op has instead. */
  readonly details?: (subject: T) => string;
}

export interface GroupSpec {
  /** The member of the class, and the key among the arguments of `create`. */
  readonly key: string;
  /** Exactly one, if absent. */
  readonly arity?: "optional" | "variadic";
}

export interface OperandSpec extends GroupSpec {
  readonly constraint?: Constraint<Type>;
  /** For a variadic of variadics, the slot of the attribute that holds the inner sizes. */
  readonly innerSizes?: number;
}

export interface ResultSpec extends GroupSpec {
  readonly constraint?: Constraint<Type>;
  /** `op` has no results yet; `given` has the types that the caller gave, by group. */
  readonly infer?: (op: Operation, given: readonly (readonly Type[])[]) => Type | readonly Type[];
}

export interface RegionSpec extends GroupSpec {
  readonly constraint?: Constraint<Region>;
  /** The region must have exactly one block, so `create` makes it. */
  readonly oneBlock?: true;
}

export interface SuccessorSpec extends GroupSpec {
  readonly constraint?: Constraint<Block>;
}

/** Every attribute and property is stored in its attribute form. */
export interface PropertySpec {
  readonly name: string;
  /** The member of the class, where that is not `name`. */
  readonly key?: string;
  readonly constraint?: Constraint<Attribute>;
  /** A native property's constraint, which is on its plain value. */
  readonly plainConstraint?: Constraint<never>;
  /** Absent where the plain value is the attribute itself. */
  readonly codec?: Codec<unknown, never>;
  /** May be absent from a valid op. */
  readonly optional?: true;
  /** The plain value that stands in for an absent one. Unless `optional`, it is stored when the op is made. */
  readonly default?: (context: Context) => unknown;
  /** An ODS `Property`. It is never part of `attr-dict`, and where the text omits it, it starts as `codec.zero`. */
  readonly native?: true;
  /** How bytecode holds a native property. */
  readonly bytecode?: PropertyLayout;
}

/** A plain value in bytecode. "attribute" is its attribute form, and an enum is the number of its case. */
export type PropertyLayout =
  | ("attribute" | "bool" | "integer" | "string")
  | { readonly enum: { toInteger(value: never): bigint; fromInteger(value: bigint): unknown } }
  | { readonly list: PropertyLayout }
  | { readonly optional: PropertyLayout };

/** Converts between an attribute and its plain value. */
export interface Codec<Plain, Input = Plain> {
  /** Whether `decode` can take the attribute. */
  accepts(attribute: Attribute): boolean;
  decode(attribute: Attribute): Plain;
  /** Undefined stands for an absent attribute, as for a unit attribute that is false. */
  encode(value: Input): Attribute | undefined;
  readonly zero?: Plain;
}

export interface EffectSpec {
  readonly kind: EffectKind;
  /** What is affected: a group of operands or results, or the slot of a symbol reference. */
  readonly operand?: number;
  readonly result?: number;
  readonly symbol?: number;
  /** The default resource, if absent. */
  readonly resource?: string;
  readonly stage?: number;
  readonly full?: true;
}

export interface OpFormat {
  readonly parse: (parser: OpParser, state: OperationState) => void;
  /** Prints all that follows the op's name. */
  readonly print: (printer: OpPrinter, op: Operation) => void;
  /** The hooks that the format calls, as "directives.Name", "functions.name" or the name of one of the op's own. */
  readonly hooks?: readonly string[];
  /** Whether `parse` leaves the result types to the op's `inferReturnTypes`. */
  readonly infersResults?: boolean;
}
