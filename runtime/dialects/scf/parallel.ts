// `scf.parallel` and its reductions.
import { index } from "ods-ts";
import {
  checkTypes,
  parseArgumentNames,
  parseBody,
  parseOperandTuple,
  parseOptionalResultTypes,
  printBody,
  printOperandTuple,
  printResultTypes,
  typesOf,
} from "ods-ts/authoring";
import { ReduceOp, ReduceReturnOp, type ScfHooks } from "../../../generated/dialects/scf.js";
import { checkStep } from "./dimensions.js";
import { parallelLoopHooks } from "./loop-like.js";
import { parallelSlotHooks } from "./memory-slots.js";
import { parallelPatterns } from "./parallel-patterns.js";
import { requireTerminator } from "./rules.js";

export const parallelHooks: ScfHooks["ParallelOp"] = {
  ...parallelSlotHooks,
  ...parallelLoopHooks,
  canonicalizationPatterns: parallelPatterns,
  parse(parser, state) {
    const counters = parseArgumentNames(parser).map((counter) => ({ ...counter, type: index }));
    const ranges = ["=", "to", "step"].map((separator) => {
      parser.expect(separator);
      const { position } = parser;
      const operands = parseOperandTuple(parser);
      if (operands.length === counters.length) return parser.resolveOperands(operands, index);
      throw parser.error(`expected ${counters.length} operand(s), one for each counter`, position);
    });
    const initial = parser.accept("init") ? parseOperandTuple(parser) : [];
    state.resultTypes = parseOptionalResultTypes(parser);
    state.setOperandGroups([...ranges, parser.resolveOperands(initial, state.resultTypes)]);
    state.regions = [parseBody(parser, state, counters)];
    parser.parseAttrDict(state);
  },
  print({ operation, lowerBound, upperBound, step, initVals, region }, printer) {
    printOperandTuple(printer, " ", region.entry.arguments);
    printOperandTuple(printer, " = ", lowerBound);
    printOperandTuple(printer, " to ", upperBound);
    printOperandTuple(printer, " step ", step);
    if (initVals.length > 0) printOperandTuple(printer, " init ", initVals);
    printResultTypes(printer, operation.resultTypes);
    printBody(printer, region);
    printer.printAttrDict(operation, ["operandSegmentSizes"]);
  },
  verify({ operation, lowerBound, upperBound, step, initVals, region }) {
    if (step.length === 0) throw operation.error("needs at least one dimension");
    const counters = typesOf(step);
    checkTypes(operation, "lower bound", lowerBound, counters, "to match the steps");
    checkTypes(operation, "upper bound", upperBound, counters, "to match the steps");
    for (const value of step) checkStep(operation, value);
    checkTypes(operation, "block argument", region.entry.arguments, counters, "to count the dimensions");
    const { operands } = requireTerminator(operation, region, ReduceOp);
    checkTypes(operation, "result", operation.results, typesOf(operands), "to match the reductions");
    checkTypes(operation, "initial value", initVals, operation.resultTypes, "to match the results");
  },
  getSuccessorRegions: ({ region }, _point, regions) => void regions.push(region, "parent"),
  // The results come from the reductions, and not along an edge.
  getSuccessorInputs: () => [],
};

export const reduceHooks: ScfHooks["ReduceOp"] = {
  ...parallelSlotHooks,
  verifyRegions({ operation, operands, reductions }) {
    if (operands.length !== reductions.length) {
      throw operation.error(`has ${reductions.length} region(s) for ${operands.length} operand(s)`);
    }
    reductions.forEach((region, position) => {
      const { type } = operands[position];
      checkTypes(operation, "block argument", region.entry.arguments, [type, type], `to reduce operand #${position}`);
      requireTerminator(operation, region, ReduceReturnOp);
    });
  },
};

export const reduceReturnHooks: ScfHooks["ReduceReturnOp"] = {
  verify({ operation, result }) {
    const merged = operation.block?.arguments.at(0);
    if (merged) checkTypes(operation, "operand", [result], [merged.type], "like the values that it merges");
  },
};
