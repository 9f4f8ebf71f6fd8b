import { Block, UnrankedMemRefType } from "ods-ts";
import { BrOp, StackRestoreOp, StackSaveOp } from "ods-ts/dialects/llvm";
import { type AllocaScopeOp, AllocaScopeReturnOp } from "ods-ts/dialects/memref";
import { plainPointer } from "ods-ts/to-llvm";
import type { Emitter, Lowered } from "./emitter.js";
import { findExit } from "./regions.js";

/** The body is inlined between saving the stack pointer and restoring it. */
export function lowerAllocaScope(op: AllocaScopeOp, _operands: unknown, emit: Emitter): Lowered {
  const { rewriter } = emit;
  if (op.results.some(({ type }) => type instanceof UnrankedMemRefType)) {
    return "the descriptor of an unranked memref may be on the part of the stack that it releases";
  }
  const { exit, block: lastBlock } = findExit(op.bodyRegion, AllocaScopeReturnOp) ?? {};
  if (!exit || !lastBlock) return "its body does not end in 'memref.alloca_scope.return'";
  const destOperands = exit.results.map((value) => emit.converted(value, exit));

  const ptr = StackSaveOp.create(rewriter, { res: plainPointer }).res;
  const rest = emit.branchBefore(op, op.bodyRegion.entry);
  rewriter.inlineRegionBefore(op.bodyRegion, rest);
  const resultTypes = destOperands.map(({ type }) => type);
  const dest = resultTypes.length === 0 ? rest : new Block(resultTypes, rewriter.location);
  if (dest !== rest) {
    rest.region?.insert(dest, rest);
    rewriter.within(dest, () => BrOp.create(rewriter, { dest: rest }));
  }
  rewriter.eraseOp(exit);
  rewriter.within(lastBlock, () => {
    StackRestoreOp.create(rewriter, { ptr });
    rewriter.location = exit.operation.location;
    BrOp.create(rewriter, { dest, destOperands });
  });
  return dest.arguments;
}
