// What generated code says about a TypeDef or an AttrDef. Users' stored modules depend on these shapes.
import type { Parser, Printer } from "../syntax/index.js";
import type { Type } from "../types/index.js";
import type { Context } from "./context.js";
import type { Hook } from "./hooks.js";
import type { Constraint } from "./op-spec.js";

export interface DefinitionClass<Instance> {
  readonly prototype: Instance;
  readonly name: string;
  readonly dialect: string;
  /** One that has no mnemonic in ODS has its class name here, and no syntax. */
  readonly mnemonic: string;
  /** Is called on first use, so that importing a dialect costs nothing. */
  define(): DefinitionSpec<Instance>;
}

export interface DefinitionSpec<Instance> {
  /** The rules of its parameters and traits. */
  readonly checks?: readonly Constraint<never>[];
  /** The qualified names of its interfaces and native traits. */
  readonly interfaces?: readonly string[];
  /** The interface methods that follow from the declaration. Hooks take precedence. */
  readonly methods?: Readonly<Record<string, Hook>>;
  /** The hooks that the declaration asks for. */
  readonly hooks?: readonly string[];
  readonly format?: DefinitionFormat<Instance>;
  /** The types and attributes that the format writes without their mnemonics. */
  readonly formatOpens?: readonly DefinitionClass<unknown>[];
  /** The members that hold its parameters. Given where its syntax may need a hook, so that it may be kept as text. */
  readonly parameters?: readonly string[];
  /** The mnemonic under which it is printed, if that is another definition's, whose `parse` hook reads both. */
  readonly sharedMnemonic?: string;
  /** The alias under which it is printed. */
  readonly alias?: string;
}

/** The syntax of all that follows the mnemonic. */
export interface DefinitionFormat<Instance> {
  /** `selfType` is an attribute's type, where the text or the op gives one. */
  parse(parser: Parser, selfType: Type | undefined): Instance;
  print(printer: Printer, value: Instance, context: Context): void;
  /** The hooks that the format calls, as "directives.Name" or "functions.name". */
  readonly hooks?: readonly string[];
  /** Whether the text of some values may be read as another value, or not at all. */
  readonly mayNotReadBack?: boolean;
}
