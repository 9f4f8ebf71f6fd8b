import type { SourceLocation, TdRecord } from "../../tablegen/index.js";
import type { OpBuilder } from "../builders/builder-model.js";
import type { Expression } from "../cpp/index.js";
import type { Definition, EnumModel, InterfaceDeclaration, OpDeclaration } from "../core/declarations.js";
import type { OpFormat } from "../format/index.js";
import type { Implementation } from "../definitions/implementations.js";
import type { Shape, ValueType } from "../core/value-type.js";

/** A condition on `$_self`, or on a whole op. */
export interface Constraint {
  readonly summary: string;
  /** The name of its def, if it has one. */
  readonly name: string | undefined;
  /** That name, or else its class and arguments, where those tell what it tests. */
  readonly title: string | undefined;
  /** For one with no name, where it is used: as in `LoadOp_memref`. */
  readonly place: string;
  readonly test: Expression;
  readonly shape: Shape;
}

interface Named {
  /** Its ODS name; one is made up where it has none. */
  readonly name: string;
  readonly summary: string;
  readonly location: SourceLocation;
  /** Its position among the op's groups of the same kind. Attributes and properties count together. */
  readonly index: number;
}

export type Arity = "single" | "optional" | "variadic";

/** A group of operands or of results. */
export interface ValueGroup extends Named {
  readonly kind: "operand" | "result";
  readonly arity: Arity;
  /** The fewest values that a variadic group may have. */
  readonly minSize: number;
  readonly constraint: Constraint;
  /** The constraint's `cppType`. A format prints a type stripped of its prefix where this is one definition. */
  readonly declaredType: ValueType;
  /** The constraint's one type, from its `builderCall`. */
  readonly buildable: Expression | undefined;
  /** For a variadic of variadics, the attribute with the inner sizes. */
  readonly innerSizes: Property | undefined;
}

/** An attribute or an ODS `Property`. Both are stored in attribute form. */
export interface Property extends Named {
  readonly kind: "property";
  /** The `Attr` or `Property` record, with its wrappers. */
  readonly record: TdRecord;
  /** An ODS `Property`, whose constraint is on the plain value; an attribute's is on the attribute. */
  readonly native: boolean;
  /** Whether bytecode holds its attribute form, and not its plain value. */
  readonly isAttributeInBytecode: boolean;
  readonly constraint: Constraint;
  /** May be absent from a valid op. */
  readonly optional: boolean;
  /** How the plain value is stored. */
  readonly storage: Storage;
  /** Of the plain value, where it is present. */
  readonly plainType: ValueType;
  /** Of `plainType`. */
  readonly default: Expression | undefined;
  /** The attribute's `valueType`, where that is buildable: a format leaves it out. */
  readonly valueType: Expression | undefined;
}

/** The attribute form of a plain value. */
export type Storage =
  /** The plain value is the attribute. */
  | { readonly kind: "attribute"; readonly shape: Shape }
  /** A UnitAttr if true. If false, an attribute is absent, and a property is `false`. */
  | { readonly kind: "unit"; readonly native: boolean }
  | { readonly kind: "bool" | "string" | "symbol" | "type" | "affineMap" | "integerSet" | "location" }
  /** An IntegerAttr. `plain` is its "int" type. */
  | {
      readonly kind: "integer";
      readonly width: number | "index";
      readonly signedness: Signedness;
      readonly plain: ValueType;
    }
  | { readonly kind: "float"; readonly width: 32 | 64 }
  /** An IntegerAttr of the enum's width. `alsoReads` is the other form that an EnumPropWithAttrForm accepts. */
  | { readonly kind: "enum"; readonly definition: EnumModel; readonly alsoReads?: Definition }
  /** An AttrDef whose one parameter is the plain value, as in an EnumAttr. */
  | { readonly kind: "wrapper"; readonly definition: Definition }
  | { readonly kind: "denseArray"; readonly element: "i1" | "i8" | "i16" | "i32" | "i64" | "f32" | "f64" }
  /** An ArrayAttr; for "optional", one with at most one element. */
  | { readonly kind: "array" | "optional"; readonly element: Storage };

export type Signedness = "signless" | "signed" | "unsigned";

export interface RegionGroup extends Named {
  readonly kind: "region";
  readonly arity: "single" | "variadic";
  readonly constraint: Constraint;
  readonly oneBlock: boolean;
}

export interface SuccessorGroup extends Named {
  readonly kind: "successor";
  readonly arity: "single" | "variadic";
  readonly constraint: Constraint;
}

/** What has a type that a relation can speak of. */
export type TypedMember = ValueGroup | Property;

export type OpMember = ValueGroup | Property | RegionGroup | SuccessorGroup;

export interface OpSignature {
  readonly declaration: OpDeclaration;
  readonly operands: readonly ValueGroup[];
  readonly properties: readonly Property[];
  /** The operands and the properties together, in the order of their declaration. */
  readonly arguments: readonly (ValueGroup | Property)[];
  readonly results: readonly ValueGroup[];
  readonly regions: readonly RegionGroup[];
  readonly successors: readonly SuccessorGroup[];
}

/** The types of `target` follow from the type of `source`. */
export interface TypeRelation {
  readonly source: TypedMember;
  readonly target: ValueGroup;
  /** Of `$_self`: the source's type, or its types if it is variadic. Undefined where the types are equal. */
  readonly transform: Expression | undefined;
}

/** Operands and results whose types agree in one respect. "elementwise" is the shape, of vectors and tensors only. */
export interface Agreement {
  readonly on: "type" | "shape" | "elementwise" | "rank" | "elementType";
  readonly members: readonly ValueGroup[];
}

/** A variadic operand that has one value for each dimension of `shaped`. */
export interface Subscript {
  readonly indices: ValueGroup;
  readonly shaped: ValueGroup;
}

export interface Effect {
  readonly kind: "allocate" | "free" | "read" | "write";
  readonly on: ValueGroup | Property | undefined;
  /** Undefined for the default resource. */
  readonly resource: string | undefined;
  readonly stage: number;
  readonly full: boolean;
}

export interface OpTraits {
  /** Native traits, by the runtime's names. */
  readonly names: readonly string[];
  /** Those of MLIR's traits that a fact says one of `names` is like. Only the compiler's checks follow from them. */
  readonly resembled: readonly string[];
  readonly parents: readonly string[] | undefined;
  readonly implicitTerminator: string | undefined;
  readonly checks: readonly Constraint[];
  /** Declared rules that neither the runtime nor a hook can check. */
  readonly uncheckable: readonly string[];
  /** Native traits whose rules, if they have any, exist only in C++. */
  readonly unknownTraits: readonly string[];
  /** Inherited ones too. */
  readonly interfaces: readonly InterfaceDeclaration[];
  /** Methods that the op must implement although they have a default. */
  readonly overriddenMethods: readonly string[];
  /** Equalities come in both directions. SameOperandsAndResultType and SameTypeOperands give them too. */
  readonly relations: readonly TypeRelation[];
}

/** A value that is computed from the op, and not stored. */
export interface DerivedAttribute {
  readonly name: string;
  readonly summary: string;
  readonly type: ValueType;
  /** Undefined where the hook computes it. */
  readonly body: Expression | undefined;
  readonly hookName: string;
}

/** How a result's types are found when the caller leaves them out. */
export type ResultInference =
  /** A "default" is no rule, so the caller may give another type. */
  | { readonly kind: "buildable" | "default"; readonly type: Expression }
  | ({ readonly kind: "relation" } & TypeRelation);

export interface OpModel extends OpSignature {
  readonly traits: OpTraits;
  /** Its attributes are written in `{...}`, and never in `<{...}>`. */
  readonly attributesInDictionary: boolean;
  readonly derived: readonly DerivedAttribute[];
  /** What each group of results is called in the IR, where the declaration decides that. "" leaves it a number. */
  readonly resultNames: readonly string[] | undefined;
  /** Undefined where they are not declared. */
  readonly effects: readonly Effect[] | undefined;
  readonly inference: ReadonlyMap<ValueGroup, ResultInference>;
  readonly builders: readonly OpBuilder[];
  /** False under `skipDefaultBuilders`. */
  readonly hasDefaultBuilders: boolean;
  readonly format: OpFormat | undefined;
  readonly implementations: readonly Implementation[];
  /** The fixed hooks that the record asks for. */
  readonly hooks: readonly OpHook[];
}

export type OpHook =
  | "verify"
  | "verifyRegions"
  | "parse"
  | "print"
  | "inferReturnTypes"
  | "isCompatibleReturnTypes"
  | "fold"
  | "canonicalize"
  | "canonicalizationPatterns";
