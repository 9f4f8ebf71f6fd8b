import { Block } from "ods-ts";
import { BrOp, isCompatibleType, StackRestoreOp, StackSaveOp } from "ods-ts/dialects/llvm";
import type { AllocaScopeOp } from "ods-ts/dialects/memref";
import { plainPointer } from "ods-ts/to-llvm";
import type { Emitter, Lowered } from "./emitter.js";

export function lowerAllocaScope(op: AllocaScopeOp, _operands: unknown, emit: Emitter): Lowered {
  const { rewriter } = emit;
  const { resultTypes } = op.operation;
  const foreign = resultTypes.find((type) => !isCompatibleType(type));
  if (foreign)
    throw op.operation.error(`cannot be lowered: an llvm branch cannot carry its result of type '${foreign}'`);
  const body = op.bodyRegion.entry;
  const exit = body.terminator;
  const destOperands = exit?.operands;

  const ptr = StackSaveOp.create(rewriter, { res: plainPointer }).res;
  const rest = emit.branchBefore(op, body);
  rewriter.inlineRegionBefore(op.bodyRegion, rest);
  const dest = resultTypes.length === 0 ? rest : new Block(resultTypes, rewriter.location);
  if (dest !== rest) {
    rest.region?.insert(dest, rest);
    rewriter.within(dest, () => BrOp.create(rewriter, { dest: rest }));
  }
  if (exit) rewriter.eraseOp(exit);
  rewriter.within(body, () => {
    StackRestoreOp.create(rewriter, { ptr });
    if (exit) rewriter.location = exit.location;
    BrOp.create(rewriter, { dest, destOperands });
  });
  return dest.arguments;
}
