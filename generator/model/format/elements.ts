// A format once its names are resolved and checked.
import type { SourceLocation } from "../../tablegen/index.js";
import type { Expression } from "../cpp/index.js";
import type { Definition, EnumModel, Parameter } from "../core/declarations.js";
import type { Arity, Property } from "../ops/op-model.js";
import type { Shape, ValueType } from "../core/value-type.js";

export interface Located {
  readonly location: SourceLocation;
}

/** A keyword or punctuation. */
export interface Literal extends Located {
  readonly kind: "literal";
  readonly text: string;
}

/** Steers the printer, and reads nothing. */
export interface Whitespace extends Located {
  readonly kind: "whitespace";
  readonly text: "" | " " | "\n";
}

export interface OptionalGroup<Leaf> extends Located {
  readonly kind: "group";
  /** Read if its first element is there. */
  readonly present: readonly Element<Leaf>[];
  readonly otherwise: readonly Element<Leaf>[];
  /** The branch that holds it is printed if it has a value. */
  readonly anchor: Leaf;
  /** Whether the anchor is in `otherwise`. */
  readonly inverted: boolean;
}

export type Element<Leaf> = Literal | Whitespace | OptionalGroup<Leaf> | Leaf;

/** A string argument of `custom`. Where its C++ cannot be translated, the hook gets the text. */
export interface Constant {
  readonly kind: "constant";
  readonly text: string;
  readonly value: Expression | undefined;
}

/** The format gives a "bound" variable its value. A "ref" only names one that has been read. */
export type Use = "ref" | "bound";

export interface Custom<Variable> extends Located {
  readonly kind: "custom";
  readonly name: string;
  readonly arguments: readonly (Constant | { readonly kind: Use; readonly variable: Variable })[];
}

/** Tells the C++ class of a type or an attribute from the others. */
export interface ClassCheck {
  readonly className: string;
  /** Of `$_self`. */
  readonly test: Expression;
}

/** How a plain value is written. */
export type ValueSyntax =
  | { readonly kind: "bool" | "unit" | "string" | "float" | "affineMap" }
  | { readonly kind: "integer"; readonly type: ValueType }
  /** With `keywords`, flags are never joined in one string. */
  | { readonly kind: "enum"; readonly definition: EnumModel; readonly keywords: boolean }
  | { readonly kind: "type" | "attribute"; readonly shape: Shape; readonly check: ClassCheck | undefined }
  /** A type or an attribute without its dialect and mnemonic. */
  | { readonly kind: "stripped"; readonly definition: Definition }
  /** A type without the name of its dialect. */
  | { readonly kind: "localType"; readonly dialect: string }
  /** `[1, 2]` for a dense array attribute. */
  | { readonly kind: "denseArray"; readonly element: string }
  | { readonly kind: "list"; readonly element: ValueSyntax; readonly bracketed: boolean }
  /** `mnemonic<element>`. */
  | { readonly kind: "named"; readonly mnemonic: string; readonly element: ValueSyntax }
  /** Absence is written as nothing, or as `none`; for "some", a value is written `some<element>`. */
  | { readonly kind: "optional"; readonly element: ValueSyntax; readonly style: "nothing" | "none" | "some" }
  /** Only C++ says how, so the directive of this name does. */
  | { readonly kind: "hook"; readonly name: string };

/** Operands, results, regions or successors that a format names together. */
export interface Group {
  readonly kind: "operand" | "result" | "region" | "successor";
  readonly name: string;
  /** "all" for the directives `operands`, `results`, `regions` and `successors`. */
  readonly index: number | "all";
  /** "nested" for a variadic of variadics. */
  readonly arity: Arity | "nested";
}

export interface Members extends Located {
  readonly kind: "members";
  readonly group: Group;
}

export interface Types extends Located {
  readonly kind: "types";
  readonly group: Group;
  readonly stripped: Definition | undefined;
}

export type AttributeSyntax =
  | Extract<ValueSyntax, { kind: "denseArray" }>
  /** `bareEnum` is present where the stripped form is just a case of that enum. */
  | { readonly kind: "stripped"; readonly definition: Definition; readonly bareEnum: EnumModel | undefined }
  | { readonly kind: "symbolName" }
  | { readonly kind: "enum"; readonly definition: EnumModel }
  /** `start` is how every attribute of its class starts, as far as that is known. `takesType`: it may be of any class. */
  | {
      readonly kind: "full";
      readonly start: "[" | "string literal" | "@id" | "no brace" | undefined;
      readonly takesType: boolean;
    };

export interface AttributeVariable extends Located {
  readonly kind: "attribute";
  readonly property: Property;
  readonly syntax: AttributeSyntax;
}

export interface PropertyVariable extends Located {
  readonly kind: "property";
  readonly property: Property;
  readonly syntax: ValueSyntax;
}

export interface Dictionary extends Located {
  readonly kind: "dictionary";
  readonly name: "attr-dict" | "attr-dict-with-keyword" | "prop-dict";
}

export type OpVariable = Members | Types | AttributeVariable | PropertyVariable | Dictionary;

export interface FunctionalType extends Located {
  readonly kind: "functionalType";
  readonly inputs: Types;
  readonly results: Types;
}

export interface Oilist extends Located {
  readonly kind: "oilist";
  readonly clauses: readonly { readonly keyword: Literal; readonly elements: readonly OpElement[] }[];
}

/** A `custom` directive that the runtime supplies. */
export type SuppliedDirective = Located & { readonly variables: readonly OpVariable[] } & (
    | { readonly kind: "dimensionList"; readonly dimensions: Property }
    | {
        readonly kind: "indexList";
        readonly values: Group;
        readonly integers: Property;
        readonly scalable: Property | undefined;
        readonly types: Group | undefined;
        readonly open: string;
      }
  );

export type OpLeaf = OpVariable | FunctionalType | Oilist | Custom<OpVariable> | SuppliedDirective;
export type OpElement = Element<OpLeaf>;

/** Where the parser finds the types of a group that the format leaves out. */
export type TypeSource =
  | { readonly kind: "buildable"; readonly type: Expression }
  /** One for each element of a shaped type. */
  | { readonly kind: "elements"; readonly source: Group }
  | { readonly kind: "relation"; readonly source: Group | Property; readonly transform: Expression | undefined };

export interface OpFormat {
  readonly elements: readonly OpElement[];
  /** Each after those that it depends on. */
  readonly impliedTypes: readonly { readonly group: Group; readonly from: TypeSource }[];
  /** Whether the result types are left to the hook `inferReturnTypes`. */
  readonly infersResults: boolean;
  /** The hooks that the format calls, as "directives.Name", "functions.name" or the name of one of the op's own. */
  readonly hooks: readonly string[];
}

export interface ParameterVariable extends Located {
  readonly kind: "parameter";
  readonly parameter: Parameter;
  readonly syntax: ValueSyntax;
}

/** `params`, or with the names, `struct`. A `custom` field has one parameter. */
export interface ParameterList extends Located {
  readonly kind: "params" | "struct";
  readonly fields: readonly { readonly parameter: Parameter; readonly value: ParameterVariable | Custom<Parameter> }[];
}

export type DefinitionLeaf = ParameterVariable | ParameterList | Custom<Parameter>;
export type DefinitionElement = Element<DefinitionLeaf>;

export interface DefinitionFormat {
  readonly elements: readonly DefinitionElement[];
  /** What an attribute's own type must be. */
  readonly selfTypeCheck: ClassCheck | undefined;
  /** Whether the text of some values may be read as another value, or not at all. */
  readonly mayNotReadBack: boolean;
  /** The hooks that the format calls, as "directives.Name" or "functions.name". */
  readonly hooks: readonly string[];
}
