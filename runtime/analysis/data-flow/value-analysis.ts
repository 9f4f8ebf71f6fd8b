import type { Attribute } from "../../core/attributes/index.js";
import type { Block } from "../../core/ir/block.js";
import type { Operation } from "../../core/ir/operation.js";
import type { Value } from "../../core/ir/value.js";

/** A forward analysis that gives each value a state. `solveDataFlow` carries the states along all control flow. */
export interface ValueAnalysis<State extends NonNullable<unknown>> {
  /** The state of a value that could come from anywhere, such as an argument of a public function. */
  unknown(value: Value): State;
  /** A state that covers both, for a value that either may reach. */
  join(first: State, second: State): State;
  /** By default, `Object.is`. */
  equals?(first: State, second: State): boolean;
  /**
   * The state of each of the op's results, or undefined if all are unknown. It is asked again when a state that it
   * has read changes. It is not asked about results that control flow gives, and must not change the IR.
   */
  transfer(op: Operation, stateOf: (value: Value) => State): readonly State[] | undefined;
  /** The only constant that the state allows, if any. Branches that it rules out are not followed. */
  constantOf?(state: State): Attribute | undefined;
}

/** What an analysis has found. It describes the IR as it was when it was solved. */
export interface DataFlow<State> {
  /** Undefined for a value that no run of the program computes. */
  stateOf(value: Value): State | undefined;
  /** False if no run of the program enters the block. */
  isReachable(block: Block): boolean;
}
