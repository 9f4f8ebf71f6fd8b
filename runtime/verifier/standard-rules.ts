// The rules that come with MLIR's traits and interfaces. They are attachments like a user's, which every Context has.
import { CastOpInterface } from "../../generated/interfaces/CastInterfaces.js";
import {
  BranchOpInterface,
  RegionBranchOpInterface,
  WeightedBranchOpInterface,
  WeightedRegionBranchOpInterface,
} from "../../generated/interfaces/ControlFlowInterfaces.js";
import { DestinationStyleOpInterface } from "../../generated/interfaces/DestinationStyleOpInterface.js";
import { FunctionOpInterface } from "../../generated/interfaces/FunctionInterfaces.js";
import { LoopLikeOpInterface } from "../../generated/interfaces/LoopLikeInterface.js";
import { PromotableAliaserInterface } from "../../generated/interfaces/MemorySlotInterfaces.js";
import { RegionKindInterface } from "../../generated/interfaces/RegionKindInterface.js";
import { SymbolOpInterface } from "../../generated/interfaces/SymbolInterfaces.js";
import { OffsetSizeAndStrideOpInterface } from "../../generated/interfaces/ViewLikeInterface.js";
import { attachVerifier } from "../core/ir/attach-interface.js";
import type { Attachment, VerifierStage } from "../core/ir/attachments.js";
import type { Operation } from "../core/ir/operation.js";
import { checkBranch, checkBranchWeights, checkRegionBranch, checkRegionWeights } from "./control-flow.js";
import type { Rule } from "./findings.js";
import { checkFunction } from "./functions.js";
import { checkAliaser, checkCast, checkDestinations } from "./interfaces.js";
import { checkLoop } from "./loops.js";
import { checkSlice } from "./slices.js";
import {
  checkGraphRegions,
  checkIsLast,
  checkNoRegionArguments,
  checkSingleBlocks,
  checkSymbolTableBody,
} from "./structure.js";
import { checkSymbol } from "./symbols.js";
import { TYPE_TRAITS } from "./type-traits.js";

/** The verifier gives every rule its findings too, which the public signature leaves out. */
const rule = (subject: Parameters<typeof attachVerifier>[0], verify: Rule, stage: VerifierStage): Attachment =>
  attachVerifier(subject, verify as (op: Operation) => void, stage);

export const standardRules = (): Attachment[] => [
  rule("IsTerminator", checkIsLast, "structure"),
  rule("SingleBlock", checkSingleBlocks, "structure"),
  rule("NoRegionArguments", checkNoRegionArguments, "structure"),
  rule("SymbolTable", checkSymbolTableBody, "structure"),
  rule(RegionKindInterface, checkGraphRegions, "structure"),

  ...[...TYPE_TRAITS].map(([trait, verify]) => rule(trait, verify, "signature")),
  rule(CastOpInterface, checkCast, "signature"),
  rule(WeightedBranchOpInterface, checkBranchWeights, "signature"),
  rule(WeightedRegionBranchOpInterface, checkRegionWeights, "signature"),

  rule(SymbolOpInterface, checkSymbol, "beforeRegions"),
  rule(FunctionOpInterface, checkFunction, "beforeRegions"),
  rule(BranchOpInterface, checkBranch, "beforeRegions"),
  rule(OffsetSizeAndStrideOpInterface, checkSlice, "beforeRegions"),
  rule(PromotableAliaserInterface, checkAliaser, "beforeRegions"),

  rule(RegionBranchOpInterface, checkRegionBranch, "afterRegions"),
  rule(DestinationStyleOpInterface, checkDestinations, "afterRegions"),
  rule(LoopLikeOpInterface, checkLoop, "afterRegions"),
];
