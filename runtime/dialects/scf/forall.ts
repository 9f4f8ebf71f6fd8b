// `scf.forall` and its terminator.
import {
  Block,
  DenseArrayAttr,
  hasInterface,
  i64,
  index,
  type OpParser,
  type OpPrinter,
  tryInterface,
  type Value,
} from "ods-ts";
import {
  checkTypes,
  constantOfEntry,
  DYNAMIC_ENTRY,
  type DynamicIndexList,
  parseArgumentNames,
  parseBindings,
  parseBody,
  parseDynamicIndexList,
  parseOptionalResultTypes,
  printBindings,
  printBody,
  printDynamicIndexList,
  printOperandTuple,
  printResultTuple,
  resolveBindings,
  typesOf,
} from "ods-ts/authoring";
import {
  DeviceMappingAttrInterface,
  DeviceMaskingAttrInterface,
  ParallelCombiningOpInterface,
} from "ods-ts/interfaces";
import { ForallOp, type ScfHooks } from "../../../generated/dialects/scf.js";
import { checkStep, forallDimensions } from "./dimensions.js";
import { forallLoopHooks } from "./loop-like.js";
import { parallelSlotHooks } from "./memory-slots.js";
import { forallPatterns } from "./parallel-patterns.js";

const STATIC_LISTS = ["staticLowerBound", "staticUpperBound", "staticStep"];
const WRITTEN_ATTRIBUTES = [...STATIC_LISTS, "operandSegmentSizes"];

/** Reads the lower bounds, the upper bounds and the steps. `in (...)` counts from 0 by 1. */
function parseRanges(parser: OpParser, rank: number): Pick<DynamicIndexList, "operands" | "integers">[] {
  const parseList = (): DynamicIndexList => parseDynamicIndexList(parser, { open: "(" });
  if (parser.accept("in")) {
    const [zeros, ones] = [0n, 1n].map((value) => DenseArrayAttr.get(i64, new Array<bigint>(rank).fill(value)));
    return [{ operands: [], integers: zeros }, parseList(), { operands: [], integers: ones }];
  }
  return ["=", "to", "step"].map((separator) => {
    parser.expect(separator);
    return parseList();
  });
}

function printRanges(op: ForallOp, printer: OpPrinter): void {
  const printList = (prefix: string, operands: readonly Value[], numbers: readonly bigint[]): void => {
    printer.write(prefix);
    printDynamicIndexList(printer, operands, DenseArrayAttr.get(i64, numbers), { open: "(" });
  };
  if (forallDimensions(op).every(({ lower, step }) => constantOfEntry(lower) === 0n && constantOfEntry(step) === 1n)) {
    return printList(" in ", op.dynamicUpperBound, op.staticUpperBound);
  }
  printList(" = ", op.dynamicLowerBound, op.staticLowerBound);
  printList(" to ", op.dynamicUpperBound, op.staticUpperBound);
  printList(" step ", op.dynamicStep, op.staticStep);
}

function checkRange(op: ForallOp, noun: string, numbers: readonly bigint[], operands: readonly Value[]): void {
  const rank = op.staticLowerBound.length;
  if (numbers.length !== rank) throw op.operation.error(`has ${numbers.length} ${noun}(s) for ${rank} dimension(s)`);
  const places = numbers.filter((number) => number === DYNAMIC_ENTRY).length;
  if (places !== operands.length) {
    throw op.operation.error(`marks ${places} ${noun}(s) as dynamic, but has ${operands.length} operand(s) for them`);
  }
}

function checkMapping({ operation, mapping = [], staticLowerBound: { length: rank } }: ForallOp): void {
  if (mapping.length === 0) return;
  const axes = mapping.flatMap((entry) => tryInterface(entry, DeviceMappingAttrInterface, operation.context) ?? []);
  const masks = mapping.filter((entry) => hasInterface(entry, DeviceMaskingAttrInterface, operation.context));
  if (axes.length !== rank) throw operation.error(`maps ${axes.length} dimension(s), but has ${rank}`);
  if (masks.length > 1) throw operation.error(`allows one mask in its mapping, but has ${masks.length}`);
  if (masks.length === 1 && !axes.at(0)?.isLinearMapping()) throw operation.error("needs a linear mapping for a mask");
}

export const forallHooks: ScfHooks["ForallOp"] = {
  ...parallelSlotHooks,
  ...forallLoopHooks,
  canonicalizationPatterns: forallPatterns,
  parse(parser, state) {
    const counters = parseArgumentNames(parser).map((counter) => ({ ...counter, type: index }));
    const ranges = parseRanges(parser, counters.length);
    ranges.forEach(({ integers }, position) => state.setAttribute(STATIC_LISTS[position], integers));
    const shares = parser.accept("shared_outs");
    const bindings = shares ? parseBindings(parser) : [];
    state.resultTypes = shares ? parseOptionalResultTypes(parser) : [];
    const shared = resolveBindings(parser, bindings, state.resultTypes);
    state.setOperandGroups([...ranges.map(({ operands }) => parser.resolveOperands(operands, index)), shared.initial]);
    state.regions = [parseBody(parser, state, [...counters, ...shared.arguments])];
    parser.parseAttrDict(state);
  },
  print(op, printer) {
    const { operation, outputs, region } = op;
    const rank = op.staticLowerBound.length;
    printOperandTuple(printer, " ", region.entry.arguments.slice(0, rank));
    printRanges(op, printer);
    printBindings(printer, " shared_outs", region.entry.arguments.slice(rank), outputs);
    printResultTuple(printer, operation.resultTypes);
    printBody(printer, region, outputs.length > 0);
    printer.printAttrDict(operation, WRITTEN_ATTRIBUTES);
  },
  verify(op) {
    const { operation, region } = op;
    const outputs = typesOf(op.outputs);
    checkTypes(operation, "result", operation.results, outputs, "to match the outputs");
    const received = [...op.staticLowerBound.map(() => index), ...outputs];
    checkTypes(operation, "block argument", region.entry.arguments, received, "for the counters and the outputs");
    checkRange(op, "lower bound", op.staticLowerBound, op.dynamicLowerBound);
    checkRange(op, "upper bound", op.staticUpperBound, op.dynamicUpperBound);
    checkRange(op, "step", op.staticStep, op.dynamicStep);
    for (const { step } of forallDimensions(op)) checkStep(operation, step);
    checkMapping(op);
  },
  getSuccessorRegions: ({ region }, _point, regions) => void regions.push(region, "parent"),
  // The threads share the outputs, so no value passes along an edge.
  getSuccessorInputs: () => [],
};

export const inParallelHooks: ScfHooks["InParallelOp"] = {
  parse(parser, state) {
    const region = parser.parseRegion();
    if (region.isEmpty) region.insert(new Block());
    state.regions = [region];
    parser.parseAttrDict(state);
  },
  print({ operation, region }, printer) {
    printBody(printer, region);
    printer.printAttrDict(operation);
  },
  verify({ operation, region }) {
    const loop = operation.findParent(ForallOp);
    for (const inner of region.entry.operations) {
      const write = inner.tryAs(ParallelCombiningOpInterface);
      if (!write) throw operation.error(`holds only ops with ParallelCombiningOpInterface, but has '${inner.name}'`);
      const shared: readonly Value[] = loop?.region.entry.arguments.slice(loop.staticLowerBound.length) ?? [];
      if (!write.getUpdatedDestinations().values.every((value) => shared.includes(value))) {
        throw inner.error("may write only into the shared outputs of its loop");
      }
    }
  },
  getYieldingOps: ({ region }) => region.entry.operations,
  getParentResult({ operation }, position) {
    const result = operation.parentOp?.results.at(Number(position));
    if (!result) throw operation.error(`is in no loop with a result #${position}`);
    return result;
  },
};
