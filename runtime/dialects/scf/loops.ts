// The sequential loops.
import {
  FunctionType,
  index,
  IntegerAttr,
  integerConstantOf,
  OperandRange,
  type RegionSuccessor,
  UnitAttr,
} from "ods-ts";
import {
  checkTypes,
  chooseByCondition,
  parseBindings,
  parseBody,
  parseIterArgs,
  printBindings,
  printBody,
  printResultTuple,
  resolveBindings,
  typesOf,
} from "ods-ts/authoring";
import { ConditionOp, type ScfHooks, WhileOp, YieldOp } from "../../../generated/dialects/scf.js";
import { checkStep, tripCount } from "./dimensions.js";
import { forLoopHooks, whileLoopHooks } from "./loop-like.js";
import { forPatterns, whilePatterns } from "./loop-patterns.js";
import { forSlotHooks, whileSlotHooks } from "./memory-slots.js";
import { requireTerminator } from "./rules.js";

export const forHooks: ScfHooks["ForOp"] = {
  ...forSlotHooks,
  ...forLoopHooks,
  canonicalizationPatterns: forPatterns,
  parse(parser, state) {
    if (parser.accept("unsigned")) state.setAttribute("unsignedCmp", UnitAttr.get());
    const counter = parser.parseOperand();
    const range = ["=", "to", "step"].map((separator) => {
      parser.expect(separator);
      return parser.parseOperand();
    });
    const carried = parseIterArgs(parser, state);
    const type = parser.accept(":") ? parser.parseType() : index;
    state.operands = [...parser.resolveOperands(range, type), ...carried.initial];
    state.regions = [parseBody(parser, state, [{ name: counter, type }, ...carried.arguments])];
    parser.parseAttrDict(state);
  },
  print({ operation, lowerBound, upperBound, step, initArgs, unsignedCmp, region }, printer) {
    const [counter, ...carried] = region.entry.arguments;
    printer.write(unsignedCmp ? " unsigned " : " ");
    printer.printOperand(counter);
    printer.write(" = ");
    printer.printOperand(lowerBound);
    printer.write(" to ");
    printer.printOperand(upperBound);
    printer.write(" step ");
    printer.printOperand(step);
    printBindings(printer, " iter_args", carried, initArgs);
    printResultTuple(printer, operation.resultTypes);
    if (counter.type !== index) {
      printer.write("  : ");
      printer.printType(counter.type);
    }
    printBody(printer, region, initArgs.length > 0);
    printer.printAttrDict(operation, ["unsignedCmp"]);
  },
  verify({ operation, lowerBound, upperBound, step, unsignedCmp, initArgs, region }) {
    const runs = (): boolean => tripCount({ lower: lowerBound, upper: upperBound, step }, unsignedCmp) !== 0n;
    checkStep(operation, step, unsignedCmp, runs);
    const carried = typesOf(initArgs);
    checkTypes(operation, "result", operation.results, carried, "to match the initial values");
    const received = [lowerBound.type, ...carried];
    checkTypes(operation, "block argument", region.entry.arguments, received, "for the counter and the carried values");
  },
  // With a longer step, the counter may wrap around and never reach the bound.
  getSpeculatability: ({ step }) =>
    integerConstantOf(step)?.value === 1n ? "RecursivelySpeculatable" : "NotSpeculatable",
  getSuccessorRegions: ({ region }, _point, regions) => void regions.push(region, "parent"),
  getSuccessorInputs: (op, successor) => (successor === "parent" ? op.results : successor.entry.arguments.slice(1)),
  getEntrySuccessorOperands: (op) => op.initArgs,
  getEntrySuccessorRegions({ region, unsignedCmp }, [lower, upper], regions) {
    if (!(lower instanceof IntegerAttr && upper instanceof IntegerAttr)) return;
    const runs = unsignedCmp ? lower.unsignedValue < upper.unsignedValue : lower.signedValue < upper.signedValue;
    regions.push(runs ? region : "parent");
  },
};

export const whileHooks: ScfHooks["WhileOp"] = {
  ...whileSlotHooks,
  ...whileLoopHooks,
  canonicalizationPatterns: whilePatterns,
  parse(parser, state) {
    const bindings = parser.at("(") ? parseBindings(parser) : [];
    parser.expect(":");
    const { position } = parser;
    const type = parser.parseType();
    if (!(type instanceof FunctionType)) throw parser.error(`expected a function type, but found '${type}'`, position);
    const carried = resolveBindings(parser, bindings, type.inputs);
    state.operands = carried.initial;
    state.resultTypes = type.results;
    const before = parser.parseRegion(carried.arguments);
    parser.expect("do");
    state.regions = [before, parser.parseRegion()];
    parser.parseAttrDictWithKeyword(state);
  },
  print({ operation, inits, before, after }, printer) {
    printBindings(printer, " ", before.entry.arguments, inits);
    printer.write(" : ");
    printer.printFunctionType(typesOf(inits), operation.resultTypes);
    printBody(printer, before);
    printer.write(" do ");
    printer.printRegion(after);
    printer.printAttrDictWithKeyword(operation);
  },
  verify({ operation, before, after }) {
    requireTerminator(operation, before, ConditionOp);
    requireTerminator(operation, after, YieldOp);
  },
  getSuccessorRegions({ before, after }, point, regions) {
    if (point !== "parent" && point.region === before) regions.push("parent", after);
    else regions.push(before);
  },
  getSuccessorInputs: (op, successor) => (successor === "parent" ? op.results : successor.entry.arguments),
  getEntrySuccessorOperands: (op) => op.inits,
};

export const conditionHooks: ScfHooks["ConditionOp"] = {
  getMutableSuccessorOperands: (op) => OperandRange.of(op, "args"),
  getSuccessorRegions({ operation }, [condition], regions) {
    const loop = operation.parentOp?.tryAs(WhileOp);
    const taken = loop && chooseByCondition<RegionSuccessor>(condition, loop.after, "parent");
    if (taken) regions.push(taken);
  },
};
