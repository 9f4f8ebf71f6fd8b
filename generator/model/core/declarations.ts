// The named things of ODS, as far as others refer to them. They are complete before any C++ or format is translated.
import type { CppFacts } from "./cpp-facts.js";
import type { SourceLocation, TdRecord, TdString } from "../../tablegen/index.js";
import type { CppClass } from "./cpp-members.js";
import type { ValueType } from "./value-type.js";

export interface Documented {
  readonly summary: string;
  readonly description: string;
}

interface Declared extends Documented {
  readonly record: TdRecord;
  /** Qualified, with no leading `::`. */
  readonly cppName: string;
  /** As MLIR names the class. Two in one dialect may clash. */
  readonly className: string;
  /** The dialect whose module holds it. Interfaces, and enums outside every dialect's namespace, have none. */
  readonly dialect: string | undefined;
  /** The name that ods-ts exports it under, where the bundled one is used and none is generated. */
  readonly bundledAs: string | undefined;
  /** Where it is deprecated, the reason. */
  readonly deprecation: string | undefined;
}

export type Declaration = EnumModel | Definition | InterfaceDeclaration | OpDeclaration;

export interface EnumModel extends Declared {
  readonly kind: "enum";
  readonly width: number;
  readonly cases: readonly EnumCase[];
  /** Present for a bit enum. */
  readonly bits: { readonly separator: string; readonly printsGroups: boolean; readonly quoted: boolean } | undefined;
  /** The C++ name of the IntegerAttr subclass that holds it, if it has one. */
  readonly specializedAttr: string | undefined;
}

export interface EnumCase {
  /** Its name in C++. */
  readonly symbol: string;
  /** Its name in the IR, and in the generated API. */
  readonly spelling: string;
  /** Not negative. */
  readonly value: bigint;
  /** Whether it is declared as a group of flags, which it may be with only one. */
  readonly isGroup: boolean;
}

/** A TypeDef or an AttrDef. The builtin ones are written by hand, and have none. */
export interface Definition extends Declared {
  readonly kind: "type" | "attribute";
  readonly dialect: string;
  readonly mnemonic: string | undefined;
  readonly parameters: readonly Parameter[];
  /** Inherited ones too. */
  readonly interfaces: readonly InterfaceDeclaration[];
}

export interface Parameter {
  readonly name: string;
  readonly summary: string;
  readonly location: SourceLocation;
  /** Optional where it may be null or `std::nullopt`. */
  readonly type: ValueType;
  /** The `AttrOrTypeParameter`, `Type` or `Attr`; undefined where the parameter is a plain C++ type name. */
  readonly record: TdRecord | undefined;
  readonly isSelfType: boolean;
}

export interface InterfaceDeclaration extends Declared {
  readonly kind: "interface";
  readonly of: "op" | "type" | "attribute";
  /** The direct ones. */
  readonly bases: readonly InterfaceDeclaration[];
  /** Its own. */
  readonly methods: readonly Method[];
}

export interface Method {
  readonly name: string;
  readonly description: string;
  readonly isStatic: boolean;
  readonly parameters: readonly { readonly name: string; readonly type: ValueType }[];
  readonly result: ValueType;
  /** The C++ of its default. */
  readonly body: TdString | undefined;
}

export interface OpDeclaration extends Declared {
  readonly kind: "op";
  readonly dialect: string;
  /** With its dialect. */
  readonly name: string;
}

/** Resolves C++ names as code inside `namespace` would. */
export interface CppScope {
  readonly namespace: string;
  readonly facts: CppFacts;
  /** The dialects that come with ods-ts and that the input does not define anew. */
  readonly bundledDialects: ReadonlySet<string>;
  /** The scope of the namespace that holds `cppName`. */
  scopeOf(cppName: string): CppScope;
  /** `name` may be qualified, with or without a leading `::`. The name of a specialized attribute gives its enum. */
  lookup(name: string): Declaration | undefined;
  /** False for a type or attribute interface that no definition lists, so that only C++ can attach it. */
  isImplemented(declared: InterfaceDeclaration): boolean;
  /** Every TypeDef and AttrDef of the input. */
  definitions(): readonly Definition[];
  /** Whether the .td shows that the dialect has types or attributes that exist only in C++. */
  hasUndeclaredMembers(dialect: string): boolean;
  /** The name in the IR of the dialect whose C++ class is `name`. */
  dialectNamed(name: string): string | undefined;
  /** What the .td tells of a class that it does not declare. */
  cppClass(name: string): CppClass | undefined;
}
