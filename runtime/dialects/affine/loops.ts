// `affine.for`, and the terminator of all the dialect's regions.
import {
  affineConstant,
  AffineMap,
  AffineMapAttr,
  affineSub,
  affineSymbol,
  index,
  IntegerAttr,
  OperandRange,
  type OpParser,
  type OpPrinter,
  type Rewriter,
  type Value,
} from "ods-ts";
import {
  ceilDivide,
  checkTypes,
  inlineBody,
  parseBody,
  parseIterArgs,
  parseSizedInteger,
  patternsOn,
  printBindings,
  printBody,
  printResultTuple,
  simplifyAffine,
  typesOf,
} from "ods-ts/authoring";
import { AffineForOp, type AffineHooks, AffineIfOp, AffineParallelOp } from "../../../generated/dialects/affine.js";
import { type AppliedMap, inputCountOf, joinMaps } from "./applied.js";
import { canonicalForm, type Extreme, withoutBeatenResults } from "./compose.js";
import { buildAffineApply, foldExtreme, speculatabilityOf } from "./expressions.js";
import { parseInputsOf, printAppliedMap } from "./syntax.js";
import { AffineScope, checkOperands } from "./validity.js";

export const lowerBoundOf = (op: AffineForOp): AppliedMap => ({
  map: op.lowerBoundMap,
  operands: op.lowerBoundOperands,
});
export const upperBoundOf = (op: AffineForOp): AppliedMap => ({
  map: op.upperBoundMap,
  operands: op.upperBoundOperands,
});

function parseBound(parser: OpParser, extreme: Extreme): AppliedMap<Value> {
  const hasKeyword = parser.accept(extreme);
  const operand = parser.parseOptionalOperand();
  if (operand)
    return { map: AffineMap.get(0, 1, [affineSymbol(0)]), operands: [parser.resolveOperand(operand, index)] };
  const { position } = parser;
  const attribute = parser.parseAttribute(index);
  if (attribute instanceof IntegerAttr)
    return { map: AffineMap.get(0, 0, [affineConstant(attribute.signedValue)]), operands: [] };
  if (!(attribute instanceof AffineMapAttr))
    throw parser.error("expected a number, a value or an affine map", position);
  const map = attribute.value;
  if (map.results.length > 1 && !hasKeyword)
    throw parser.error(`expected '${extreme}' before a map of several results`, position);
  return { map, operands: parseInputsOf(parser, map) };
}

function printBound(printer: OpPrinter, bound: AppliedMap, extreme: Extreme): void {
  const { map, operands } = bound;
  const [first] = map.results;
  if (map.results.length !== 1) printer.write(`${extreme} `);
  else if (first.kind === "constant" && inputCountOf(map) === 0) return printer.write(String(first.value));
  else if (first.kind === "symbol" && inputCountOf(map) === 1) return printer.printOperand(operands[0]);
  printAppliedMap(printer, bound);
}

/** Known where each bound is one expression, and the two differ by a constant. */
function tripCountOf(op: AffineForOp): bigint | undefined {
  if (op.lowerBoundMap.results.length > 1 || op.upperBoundMap.results.length > 1) return undefined;
  const [lower, upper] = joinMaps([lowerBoundOf(op), upperBoundOf(op)]).map.results;
  const distance = simplifyAffine(affineSub(upper, lower));
  if (distance.kind !== "constant") return undefined;
  return distance.value > 0n ? ceilDivide(distance.value, op.step) : 0n;
}

function composeBounds(op: AffineForOp, rewriter: Rewriter): boolean {
  const scope = new AffineScope(op.operation.region);
  const [lower, upper] = [lowerBoundOf(op), upperBoundOf(op)];
  const from = withoutBeatenResults(canonicalForm(lower, scope), "max");
  const to = withoutBeatenResults(canonicalForm(upper, scope), "min");
  if (from === lower && to === upper) return false;
  rewriter.modifyOpInPlace(op, () => {
    [op.lowerBoundMap, op.lowerBoundOperands] = [from.map, from.operands];
    [op.upperBoundMap, op.upperBoundOperands] = [to.map, to.operands];
  });
  return true;
}

/** The results of a loop that never runs, or that only passes on what it gets. */
function skipIdleLoop(op: AffineForOp, rewriter: Rewriter): boolean {
  const { first, last, arguments: args } = op.region.entry;
  const onlyForwards = first === last && last?.operands.every((value, position) => value === args[position + 1]);
  if (!onlyForwards && tripCountOf(op) !== 0n) return false;
  rewriter.replaceOp(op, op.inits);
  return true;
}

function promoteIfSingleIteration(op: AffineForOp, rewriter: Rewriter): boolean {
  if (tripCountOf(op) !== 1n) return false;
  const counter = rewriter.scoped(() => {
    rewriter.setInsertionPoint(op.operation);
    return buildAffineApply(rewriter, op.lowerBoundMap, op.lowerBoundOperands);
  });
  rewriter.replaceOp(op, inlineBody(rewriter, op.region.entry, op, [counter, ...op.inits]));
  return true;
}

const foldedBound = (
  bound: AppliedMap,
  extreme: Extreme,
): ReturnType<AffineHooks["AffineForOp"]["getLoopLowerBounds"]> => {
  const folded = foldExtreme(bound, extreme);
  return folded && [folded];
};

export const forHooks: AffineHooks["AffineForOp"] = {
  parse(parser, state) {
    const counter = { name: parser.parseOperand(), location: parser.parseOptionalLocation(), type: index };
    parser.expect("=");
    const lower = parseBound(parser, "max");
    parser.expect("to");
    const upper = parseBound(parser, "min");
    state.setAttribute("lowerBoundMap", AffineMapAttr.get(lower.map));
    state.setAttribute("upperBoundMap", AffineMapAttr.get(upper.map));
    state.setAttribute("step", IntegerAttr.get(index, parser.accept("step") ? parseSizedInteger(parser, 64, true) : 1));
    const carried = parseIterArgs(parser, state);
    state.setOperandGroups([lower.operands, upper.operands, carried.initial]);
    state.regions = [parseBody(parser, state, [counter, ...carried.arguments])];
    parser.parseAttrDict(state);
  },
  print(op, printer) {
    const { operation, region, inits, step } = op;
    const [counter, ...carried] = region.entry.arguments;
    printer.write(" ");
    printer.printRegionArgument(counter, { omitType: true });
    printer.write(" = ");
    printBound(printer, lowerBoundOf(op), "max");
    printer.write(" to ");
    printBound(printer, upperBoundOf(op), "min");
    if (step !== 1n) printer.write(` step ${step}`);
    printBindings(printer, " iter_args", carried, inits);
    printResultTuple(printer, operation.resultTypes);
    printBody(printer, region, inits.length > 0);
    printer.printAttrDict(operation, ["lowerBoundMap", "upperBoundMap", "step", "operandSegmentSizes"]);
  },
  verify(op) {
    const { operation, region, step } = op;
    if (step <= 0n) throw operation.error(`needs a positive step, but has ${step}`);
    const carried = typesOf(op.inits);
    checkTypes(operation, "result", operation.results, carried, "to match the initial values");
    checkTypes(
      operation,
      "block argument",
      region.entry.arguments,
      [index, ...carried],
      "for the counter and the carried values",
    );
    for (const bound of [lowerBoundOf(op), upperBoundOf(op)]) {
      if (bound.map.results.length === 0) throw operation.error("needs at least one result in the map of each bound");
      checkOperands(operation, bound);
    }
  },
  canonicalizationPatterns: /* @__PURE__ */ patternsOn(AffineForOp, skipIdleLoop, composeBounds),
  // With a longer step, the counter may wrap around and never reach the bound.
  getSpeculatability: ({ step, lowerBoundMap, upperBoundMap }) =>
    step === 1n && speculatabilityOf(lowerBoundMap, upperBoundMap) === "Speculatable"
      ? "RecursivelySpeculatable"
      : "NotSpeculatable",
  getSuccessorRegions: ({ region }, _point, regions) => void regions.push(region, "parent"),
  getSuccessorInputs: (op, successor) => (successor === "parent" ? op.results : successor.entry.arguments.slice(1)),
  getEntrySuccessorOperands: (op) => op.inits,
  getLoopRegions: ({ region }) => [region],
  getLoopInductionVars: ({ region }) => region.entry.arguments.slice(0, 1),
  getLoopLowerBounds: (op) => foldedBound(lowerBoundOf(op), "max"),
  getLoopUpperBounds: (op) => foldedBound(upperBoundOf(op), "min"),
  getLoopSteps: ({ step }) => [IntegerAttr.get(index, step)],
  getStaticTripCount: tripCountOf,
  getInitsMutable: (op) => OperandRange.of(op, "inits").uses,
  getRegionIterArgs: ({ region }) => region.entry.arguments.slice(1),
  getYieldedValuesMutable: ({ region }) => region.entry.last?.operandUses,
  getLoopResults: ({ results }) => results,
  promoteIfSingleIteration,
};

export const yieldHooks: AffineHooks["AffineYieldOp"] = {
  verify({ operation, operands }) {
    const { parentOp } = operation;
    if (!(parentOp?.is(AffineForOp) || parentOp?.is(AffineIfOp) || parentOp?.is(AffineParallelOp)))
      throw operation.error("must end a region of 'affine.for', 'affine.if' or 'affine.parallel'");
    checkTypes(operation, "operand", operands, parentOp.resultTypes, `to match the results of '${parentOp.name}'`);
  },
};
