// The ops that run at most one of their regions, once.
import { i1, IntegerAttr, type OpView, type Region, type RegionSuccessor, UnitAttr, type Value } from "ods-ts";
import {
  chooseByCondition,
  parseOptionalResultTypes,
  parseSizedInteger,
  parseThenElse,
  printBody,
  printResultTuple,
  printResultTypes,
  printThenElse,
  typesOf,
} from "ods-ts/authoring";
import { type ScfHooks, YieldOp } from "../../../generated/dialects/scf.js";
import { foldIf, ifPatterns } from "./if-patterns.js";
import { branchSlotHooks } from "./memory-slots.js";
import { executeRegionPatterns, indexSwitchPatterns } from "./region-patterns.js";
import { checkNoArguments, requireTerminator } from "./rules.js";

const resultsOnExit = ({ operation }: OpView, successor: RegionSuccessor): readonly Value[] =>
  successor === "parent" ? operation.results : [];

export const ifHooks: ScfHooks["IfOp"] = {
  ...branchSlotHooks,
  fold: foldIf,
  canonicalizationPatterns: ifPatterns,
  parse(parser, state) {
    state.operands = [parser.resolveOperand(parser.parseOperand(), i1)];
    state.resultTypes = parseOptionalResultTypes(parser);
    state.regions = parseThenElse(parser, state);
    parser.parseAttrDict(state);
  },
  print({ operation, condition }, printer) {
    printer.write(" ");
    printer.printOperand(condition);
    printResultTuple(printer, operation.resultTypes);
    printThenElse(printer, operation);
    printer.printAttrDict(operation);
  },
  verify({ operation, elseRegion }) {
    if (operation.results.length > 0 && elseRegion.isEmpty) throw operation.error("has results, so it needs an 'else'");
  },
  inferReturnTypes: ({ operation, thenRegion }) => typesOf(requireTerminator(operation, thenRegion, YieldOp).results),
  getSuccessorRegions({ thenRegion, elseRegion }, point, regions) {
    if (point === "parent") regions.push(thenRegion, elseRegion.isEmpty ? "parent" : elseRegion);
    else regions.push("parent");
  },
  getEntrySuccessorRegions({ thenRegion, elseRegion }, [condition], regions) {
    const taken = chooseByCondition(condition, thenRegion, elseRegion);
    if (taken) regions.push(taken.isEmpty ? "parent" : taken);
  },
  getSuccessorInputs: resultsOnExit,
};

export const indexSwitchHooks: ScfHooks["IndexSwitchOp"] = {
  ...branchSlotHooks,
  canonicalizationPatterns: indexSwitchPatterns,
  verify({ operation, cases, caseRegions }) {
    if (cases.length !== caseRegions.length) {
      throw operation.error(`has ${cases.length} case value(s) for ${caseRegions.length} case region(s)`);
    }
    const seen = new Set<bigint>();
    for (const value of cases) {
      if (seen.has(value)) throw operation.error(`has two cases for the value ${value}`);
      seen.add(value);
    }
    for (const region of operation.regions) checkNoArguments(operation, region);
  },
  getSuccessorRegions({ operation }, point, regions) {
    if (point !== "parent") regions.push("parent");
    else for (const region of operation.regions) regions.push(region);
  },
  getEntrySuccessorRegions({ cases, caseRegions, defaultRegion }, [selector], regions) {
    if (!(selector instanceof IntegerAttr)) return;
    const position = cases.indexOf(selector.signedValue);
    regions.push(position < 0 ? defaultRegion : caseRegions[position]);
  },
  getSuccessorInputs: resultsOnExit,
};

export const switchCasesDirective: ScfHooks["directives"]["SwitchCases"] = {
  parse(parser) {
    const values: bigint[] = [];
    const regions: Region[] = [];
    while (parser.accept("case")) {
      values.push(parseSizedInteger(parser, 64, true));
      regions.push(parser.parseRegion());
    }
    return [values, regions];
  },
  print(printer, _op, values, regions) {
    values.forEach((value, position) => {
      printer.printNewline();
      printer.write(`case ${value}`);
      printBody(printer, regions[position]);
    });
  },
};

export const executeRegionHooks: ScfHooks["ExecuteRegionOp"] = {
  ...branchSlotHooks,
  canonicalizationPatterns: executeRegionPatterns,
  parse(parser, state) {
    state.resultTypes = parseOptionalResultTypes(parser);
    if (parser.accept("no_inline")) state.setAttribute("no_inline", UnitAttr.get());
    state.regions = [parser.parseRegion()];
    parser.parseAttrDict(state);
  },
  print({ operation, no_inline, region }, printer) {
    printResultTypes(printer, operation.resultTypes);
    if (no_inline) printer.write(" no_inline");
    printBody(printer, region);
    printer.printAttrDict(operation, ["no_inline"]);
  },
  verify({ operation, region }) {
    if (region.isEmpty) throw operation.error("needs at least one block");
    checkNoArguments(operation, region);
  },
  getSuccessorRegions: ({ region }, point, regions) => void regions.push(point === "parent" ? region : "parent"),
  getSuccessorInputs: resultsOnExit,
};
