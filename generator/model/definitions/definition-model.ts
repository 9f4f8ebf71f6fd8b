import type { DefinitionBuilder } from "../builders/builder-model.js";
import type { Expression } from "../cpp/index.js";
import type { Definition, Parameter } from "../core/declarations.js";
import type { DefinitionFormat } from "../format/index.js";
import type { Implementation } from "./implementations.js";
import type { Constraint } from "../ops/op-model.js";

/** All that is generated for a TypeDef or an AttrDef. */
export interface DefinitionModel {
  readonly declaration: Definition;
  /** Has each parameter that may be left out. An expression of undefined stands for null or `std::nullopt`. */
  readonly defaults: ReadonlyMap<Parameter, Expression | undefined>;
  /** Conditions on one parameter, as `$_self`, or on the whole type or attribute. */
  readonly checks: readonly { readonly constraint: Constraint; readonly parameter: Parameter | undefined }[];
  /** The qualified names of its native traits. */
  readonly traits: readonly string[];
  /** Undefined where hooks give the syntax, or where it has no mnemonic. */
  readonly format: DefinitionFormat | undefined;
  /** Those that are translated. */
  readonly builders: readonly DefinitionBuilder[];
  readonly alias: string | undefined;
  /** The mnemonic of another definition, under which this one is printed too. */
  readonly sharedMnemonic: string | undefined;
  readonly implementations: readonly Implementation[];
  readonly hooks: readonly ("verify" | "parse" | "print")[];
}
