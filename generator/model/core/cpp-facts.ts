// What is known of a project's C++ beyond its .td files. It is plain data, so a config file can hold it.
// C++ names are fully qualified, with no leading `::`. Names in the IR have no `!` or `#`.

/**
 * A C++ expression that gives the same value as a function or a method, in the language of ODS predicates. `$0`, `$1`
 * and so on are the arguments other than a context, and `$_self` is a method's receiver. It applies to calls whose last
 * argument is the last that it names. A list holds one expression for each number of arguments.
 */
export type Equivalent = string | readonly string[];

export interface ClassFact {
  /** For a type that no .td declares, its name in the IR. */
  readonly type?: string;
  /** For an attribute that no .td declares, its name in the IR. */
  readonly attribute?: string;
  /** For a type that no name tells apart: one of `runtimeFunctions`, and the strings that it takes after the type. */
  readonly typeTest?: readonly string[];
  /** The parameters of a declared type or attribute that C++ may leave null. */
  readonly optionalParameters?: readonly string[];
  /** The class whose methods it has. */
  readonly methodsOf?: string;
  /** They also apply to a type, an attribute or an op of this name that a .td declares. */
  readonly methods?: Readonly<Record<string, Equivalent>>;
}

/** An entry says that nothing has the interface but the definitions that list it, and `attachedTo`. */
export interface InterfaceFact {
  /** The types or attributes to which C++ attaches it, by their names in the IR. */
  readonly attachedTo?: readonly string[];
  /** Whether other projects attach it too, so that the entry holds only for the members of `completeDialects`. */
  readonly open?: boolean;
  /** Whether some definitions list it. Where the input includes none of them, a test for it is left to a hook. */
  readonly isListed?: boolean;
}

/** A type that is another name for the type in one of its parameters. */
export interface AliasType {
  readonly class: string;
  /** Its name in the IR. */
  readonly type: string;
  readonly parameter: string;
}

/** Alias types, and the function templates that act as `isa`, `cast` and `dyn_cast` do but look through them. */
export interface AliasFact {
  readonly types: readonly AliasType[];
  readonly isa?: readonly string[];
  readonly cast?: readonly string[];
  readonly dynCast?: readonly string[];
}

/** The syntax of a declared type or attribute that C++ writes as its one parameter between `<` and `>`. */
export interface WrapperFact {
  readonly parameter: string;
  /** Whether the parameter is a type of the same dialect, written without that dialect's name. */
  readonly omitsDialect?: boolean;
}

/** A member of `generatedCodeV1Mlir`, which an `Equivalent` calls as `ods::name`. */
export interface RuntimeFunction {
  /** As a C++ function type. The call leaves out a leading `MLIRContext *`. */
  readonly signature: string;
  /** Whether it throws on IR that is not as it assumes. */
  readonly mayFail?: boolean;
}

export interface CppFacts {
  readonly classes?: Readonly<Record<string, ClassFact>>;
  /** Free functions and static methods. */
  readonly functions?: Readonly<Record<string, Equivalent>>;
  /** Interfaces of types and attributes. */
  readonly interfaces?: Readonly<Record<string, InterfaceFact>>;
  /** The dialects of which `interfaces` has every attachment, each with its C++ namespace. */
  readonly completeDialects?: Readonly<Record<string, string>>;
  /** The full names of the ops that no .td declares, by the C++ namespace of their dialect. */
  readonly undeclaredOps?: Readonly<Record<string, readonly string[]>>;
  /** For a C++ type that is neither an IR type nor an attribute, the TypeScript type of its values. */
  readonly valueTypes?: Readonly<Record<string, string>>;
  /** For a native trait, those of MLIR's own whose compile-time checks and result types hold for it too. */
  readonly traits?: Readonly<Record<string, readonly string[]>>;
  readonly aliases?: readonly AliasFact[];
  readonly wrappers?: Readonly<Record<string, WrapperFact>>;
  readonly runtimeFunctions?: Readonly<Record<string, RuntimeFunction>>;
}

/** The entry of this name. A name such as "constructor" finds nothing that the table only inherits. */
export const factIn = <Fact>(table: Readonly<Record<string, Fact>> | undefined, name: string): Fact | undefined =>
  table && Object.hasOwn(table, name) ? table[name] : undefined;
