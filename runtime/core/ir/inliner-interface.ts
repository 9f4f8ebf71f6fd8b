import type { Type } from "../types/index.js";
import type { Block } from "./block.js";
import type { Builder } from "./builder.js";
import { DialectInterface } from "./dialect-interface.js";
import type { Operation } from "./operation.js";
import type { Region } from "./region.js";
import type { SymbolTableCache } from "./symbol-table.js";
import type { Value } from "./value.js";

/** What the `inline` pass asks of a dialect. With no method at all, its calls, functions and ops may be inlined. */
export interface InlinerMethods {
  /** Is asked of the dialects of both the call and the callee. True, if absent. */
  isLegalToInlineCall?(call: Operation, callee: Operation): boolean;
  /** Whether one of the dialect's ops means the same in another function. True, if absent. */
  isLegalToInlineOp?(op: Operation, symbols: SymbolTableCache): boolean;
  /** Whether the dialect's ops in `callee` stay valid in the place of `call`. True, if absent. */
  isLegalToInlineAt?(call: Operation, callee: Operation): boolean;
  /** Whether a region of one of the dialect's ops may receive the body of `callee`. True, if absent. */
  isLegalToInlineInto?(region: Region, callee: Operation): boolean;
  /** What a terminator hands to the caller, if it returns. A `ReturnLike` op needs no answer: it returns its operands. */
  returnedValues?(terminator: Operation): readonly Value[] | undefined;
  /** Whether control ends at a terminator, wherever it stands. */
  neverReturns?(terminator: Operation): boolean;
  /** Casts an argument or a result of one of the dialect's calls. Without a cast, the call stays. */
  materializeCallConversion?(builder: Builder, value: Value, type: Type): Value | undefined;
  /** Builds a jump, to stand for a return in a body of many blocks that has one of the dialect's terminators. */
  buildBranch?(builder: Builder, target: Block, values: readonly Value[]): void;
  /** Whether that jump can pass a value of this type. True, if absent. */
  canBranchWith?(type: Type): boolean;
  /** Whether a region of one block may get more. One that has several, or is of the callee's kind, is not asked. */
  acceptsManyBlocks?(region: Region): boolean;
  /**
   * How often a region runs when its op does: at most once, or one run after another. With no answer its runs may
   * overlap, so that a callee which takes stack memory is not inlined there.
   */
  howRegionRuns?(region: Region): "once" | "repeatedly" | undefined;
}

/** Lets the `inline` pass work on a dialect's ops. It leaves alone whatever involves a dialect without it. */
export const InlinerInterface: DialectInterface<InlinerMethods> = /* @__PURE__ */ new DialectInterface(
  "InlinerInterface",
);
