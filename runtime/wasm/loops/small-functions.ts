// The engine inlines no calls in WebAssembly, and a call in a loop keeps the loop from being improved.
import { type Operation, SymbolTableCache } from "ods-ts";
import { builderBefore } from "ods-ts/authoring";
import { CallOp, FuncOp, ReturnOp } from "ods-ts/dialects/func";
import { AllocaOp } from "ods-ts/dialects/memref";
import { ForOp } from "ods-ts/dialects/scf";
import { cloneBody, countOpsIn } from "./loop-facts.js";

const MAX_INLINED_SIZE = 60;
/** Each round makes leaves of the functions that called only leaves. */
const ROUNDS = 3;

/** A function with a loop stays apart: the engine optimizes a function for its next call, never for the one that runs. */
const isSmallLeaf = (callee: FuncOp): boolean =>
  callee.body.hasOneBlock &&
  callee.body.entry.terminator?.is(ReturnOp) === true &&
  countOpsIn(callee) <= MAX_INLINED_SIZE &&
  callee.operation.walk((op) => (op.is(CallOp) || op.is(AllocaOp) || op.is(ForOp) ? "interrupt" : undefined));

export function inlineSmallFunctions(module: Operation): void {
  const symbols = new SymbolTableCache();
  for (let round = 0; round < ROUNDS; round++) {
    const leaves = new Set(module.findAll(FuncOp).flatMap((each) => (isSmallLeaf(each) ? each.operation : [])));
    let changed = false;
    for (const { operation: call, callee: name } of leaves.size > 0 ? module.findAll(CallOp) : []) {
      const callee = symbols.lookup(call, name);
      if (!callee || !leaves.has(callee)) continue;
      call.replaceAllUsesWith(cloneBody(builderBefore(call), callee.regions[0].entry, call.operands));
      call.erase();
      changed = true;
    }
    if (!changed) return;
  }
}
