// All that generated modules call. Users store those modules, so nothing here may change or go.
export type { DefinitionFormat, DefinitionSpec } from "../core/ir/definition-spec.js";
export type { Constraint, OpFormat, OpSpec } from "../core/ir/op-spec.js";
export * from "./accessors.js";
export * from "./codecs.js";
export * from "./create.js";
export * from "./definitions.js";
export { BitEnum, IntEnum } from "./enums.js";
export * from "./formats/index.js";
export * from "./patterns.js";
export * from "./predicates.js";
export type * from "./relations.js";

/** The hooks of a dialect that needs none. */
export type NoHooks = Record<string, never>;
