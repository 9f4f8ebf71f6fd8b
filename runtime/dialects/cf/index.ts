import { attachInterface, type Dialect, InlinerInterface, OperandRange } from "ods-ts";
import { chooseByCondition } from "ods-ts/authoring";
import { BranchOp, CfDialect } from "../../../generated/dialects/cf.js";
import { canonicalizeBranch, condBranchPatterns } from "./branch-patterns.js";
import { truthOf } from "./conditions.js";
import { switchTarget, verifySwitch } from "./switch-cases.js";
import { switchPatterns } from "./switch-patterns.js";
import { switchCasesDirective } from "./switch-syntax.js";

export * from "../../../generated/dialects/cf.js";
export { type BranchTarget, buildSwitch, type SwitchCase, type SwitchTable } from "./builders.js";
export { assumeTruth, truthOf } from "./conditions.js";
export { replaceWithJump, type Target } from "./targets.js";

export const cf: Dialect = CfDialect.withHooks({
  attachments: [
    attachInterface(InlinerInterface, "cf", {
      buildBranch: (builder, dest, destOperands) => void BranchOp.create(builder, { dest, destOperands }),
    }),
  ],
  BranchOp: {
    getSuccessorOperands: (op) => ({ forwarded: OperandRange.of(op, "destOperands") }),
    canonicalize: canonicalizeBranch,
  },
  CondBranchOp: {
    getSuccessorOperands: (op, index) => ({
      forwarded: OperandRange.of(op, index === 0 ? "trueDestOperands" : "falseDestOperands"),
    }),
    getSuccessorForOperands: (op, [condition]) => chooseByCondition(condition, op.trueDest, op.falseDest),
    canonicalizationPatterns: condBranchPatterns,
  },
  SwitchOp: {
    verify: verifySwitch,
    getSuccessorForOperands: (op, [flag]) => switchTarget(op, flag),
    canonicalizationPatterns: switchPatterns,
    getSuccessorOperands: (op, index) => ({
      forwarded: index === 0 ? OperandRange.of(op, "defaultOperands") : OperandRange.of(op, "caseOperands", index - 1),
    }),
  },
  AssertOp: {
    // Stopping the program counts as a write, which keeps the op alive and in its place.
    getEffects: (_op, effects) => void effects.push({ kind: "write" }),
    canonicalize(op, rewriter) {
      if (!truthOf(op.arg)) return false;
      rewriter.eraseOp(op);
      return true;
    },
  },
  directives: { SwitchOpCases: switchCasesDirective },
});
