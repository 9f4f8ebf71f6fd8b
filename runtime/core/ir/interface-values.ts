// The values that the methods of the bundled interfaces exchange.
import type { Attribute } from "../attributes/index.js";
import type { Type } from "../types/index.js";
import type { OperandRange } from "./operand-range.js";
import type { Operation } from "./operation.js";
import type { Region } from "./region.js";
import type { Value } from "./value.js";

/** What a branch passes to one successor. */
export interface SuccessorOperands {
  /** How many leading block arguments the op produces itself, as `llvm.invoke` does. None, if absent. */
  readonly producedCount?: number;
  /** The operands for the remaining block arguments. */
  readonly forwarded: OperandRange;
}

/** Where control comes from: the op itself, or the terminator of one of its regions. */
export type RegionBranchPoint = "parent" | Operation;

/** Where control goes: into one of the op's regions, or back out to the op's results. */
export type RegionSuccessor = "parent" | Region;

/** How often a region may run. With no `upper`, there is no known limit. */
export interface InvocationBounds {
  readonly lower: number;
  readonly upper?: number;
}

/** Memory that a value points to, with the type of its content. */
export interface MemorySlot {
  readonly ptr: Value;
  readonly valueType: Type;
}

/** A slot that could be split, with the type of each field under its index. */
export interface DestructurableMemorySlot extends MemorySlot {
  readonly subelementTypes: ReadonlyMap<Attribute, Type>;
}

export type DeletionKind = "Keep" | "Delete";

/** An existing value, or a constant. */
export type FoldResult = Value | Attribute;

/** Gives a value's constant, if it is known. */
export type ConstantLookup = (value: Value) => Attribute | undefined;

/** In a graph, a value may be used before it is defined. */
export type RegionKind = "SSACFG" | "Graph";
