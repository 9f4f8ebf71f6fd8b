// `affine.apply`, `affine.min` and `affine.max`.
import {
  type AffineMap,
  type Builder,
  type FoldResult,
  index,
  IntegerAttr,
  integerConstantOf,
  type OperationState,
  type OpParser,
  type OpPrinter,
  type Rewriter,
  type Speculatability,
} from "ods-ts";
import { counted, evaluateAffine, patternsOn } from "ods-ts/authoring";
import { buildConstant } from "ods-ts/dialects/arith";
import { AffineApplyOp, type AffineHooks, AffineMaxOp, AffineMinOp } from "../../../generated/dialects/affine.js";
import { type AppliedMap, type Index, joinMaps, mayTrap, operandFor, withResults } from "./applied.js";
import { canonicalForm, type Extreme, withoutBeatenResults } from "./compose.js";
import { expandAffineMap } from "./expand.js";
import { parseInputs, parseInputsOf, parseMapAttribute, printAppliedMap } from "./syntax.js";
import { AffineScope, checkOperandCount, checkOperands, findMisusedOperand } from "./validity.js";

type MinMaxOp = AffineMinOp | AffineMaxOp;

const appliedBy = (op: AffineApplyOp | MinMaxOp): AppliedMap => ({
  map: op.map,
  operands: op instanceof AffineApplyOp ? op.mapOperands : op.operands,
});

/** Each result that the constants among the operands decide. */
export function constantResults({ map, operands }: AppliedMap): (bigint | undefined)[] {
  const constants = operands.map((value) => integerConstantOf(value)?.value);
  return map.results.map((expr) => evaluateAffine(expr, constants, constants.slice(map.dimCount)));
}

/** The least or the greatest result, if it is a constant or an operand as it is. */
export function foldExtreme(applied: AppliedMap, extreme: Extreme = "min"): FoldResult | undefined {
  const [first, ...others] = applied.map.results;
  if (others.length === 0 && (first.kind === "dim" || first.kind === "symbol")) return operandFor(applied, first);
  const values = constantResults(applied);
  if (!values.every((value) => value !== undefined)) return undefined;
  const best = values.reduce((most, value) => (value < most === (extreme === "min") ? value : most));
  return IntegerAttr.get(index, best);
}

export const speculatabilityOf = (...maps: AffineMap[]): Speculatability =>
  maps.some(({ results }) => results.some(mayTrap)) ? "NotSpeculatable" : "Speculatable";

/** The value of a map of one result: an operand, a constant, or an `affine.apply` in canonical form. */
export function buildAffineApply(builder: Builder, map: AffineMap, operands: readonly Index[]): Index {
  const scope = new AffineScope(builder.block?.region);
  const applied = canonicalForm({ map, operands }, scope);
  const [expr] = applied.map.results;
  if (expr.kind === "constant") return buildConstant(builder, index, expr.value);
  if (!("lhs" in expr)) return operandFor(applied, expr);
  // A product of two counters is not affine.
  if (findMisusedOperand(scope, applied, "no dimension as symbol") >= 0) return expandAffineMap(builder, applied)[0];
  return AffineApplyOp.create(builder, { map: applied.map, mapOperands: applied.operands }).result;
}

function canonicalizeApply(op: AffineApplyOp, rewriter: Rewriter): boolean {
  const applied = appliedBy(op);
  const scope = new AffineScope(op.operation.region);
  const next = canonicalForm(applied, scope);
  if (findMisusedOperand(scope, next, "no dimension as symbol") >= 0)
    rewriter.replaceOp(op, expandAffineMap(rewriter, next));
  else if (next === applied) return false;
  else rewriter.modifyOpInPlace(op, () => ([op.map, op.mapOperands] = [next.map, next.operands]));
  return true;
}

const sharedHooks = {
  print(op: AffineApplyOp | MinMaxOp, printer: OpPrinter): void {
    printer.write(" ");
    printAppliedMap(printer, appliedBy(op));
    printer.printAttrDict(op.operation, ["map"]);
  },
  getSpeculatability: ({ map }: AffineApplyOp | MinMaxOp): Speculatability => speculatabilityOf(map),
};

function parseExpression(parser: OpParser, state: OperationState): void {
  const map = parseMapAttribute(parser);
  state.setAttribute("map", map);
  // As in MLIR, `min` and `max` do not mind where the dimensions end and the symbols begin.
  state.operands =
    state.name === AffineApplyOp.operationName ? parseInputsOf(parser, map.value) : parseInputs(parser).operands;
  state.resultTypes = [index];
  parser.parseAttrDict(state);
}

export const applyHooks: AffineHooks["AffineApplyOp"] = {
  ...sharedHooks,
  parse: parseExpression,
  verify(op) {
    const { length } = op.map.results;
    if (length !== 1) throw op.operation.error(`needs a map of one result, but it has ${counted(length, "result")}`);
    checkOperands(op.operation, appliedBy(op), "no dimension as symbol");
  },
  fold: (op) => foldExtreme(appliedBy(op)),
  canonicalizationPatterns: /* @__PURE__ */ patternsOn(AffineApplyOp, canonicalizeApply),
};

/** Takes in the results of each op of the same kind whose value is a result as it is. */
function mergeProducers(op: MinMaxOp): AppliedMap | undefined {
  const applied = appliedBy(op);
  const producers = applied.map.results.map((expr) => {
    const producer = expr.kind === "dim" || expr.kind === "symbol" ? operandFor(applied, expr).definingOp : undefined;
    // Merging one that stays for its other users would make a long chain quadratic.
    const isMerged = producer?.name === op.operation.name && producer.results[0].hasOneUse && producer !== op.operation;
    return isMerged ? (producer.tryAs(AffineMinOp) ?? producer.as(AffineMaxOp)) : undefined;
  });
  if (!producers.some(Boolean)) return undefined;
  return joinMaps(
    producers.map((each, n) => (each ? appliedBy(each) : withResults(applied, [applied.map.results[n]]))),
  );
}

const canonicalizeExtreme =
  (extreme: Extreme) =>
  (op: MinMaxOp, rewriter: Rewriter): boolean => {
    const applied = appliedBy(op);
    const composed = mergeProducers(op) ?? canonicalForm(applied, new AffineScope(op.operation.region));
    const next = withoutBeatenResults(composed, extreme);
    if (next.map.results.length === 1) rewriter.replaceOp(op, buildAffineApply(rewriter, next.map, next.operands));
    else if (next === applied) return false;
    else rewriter.modifyOpInPlace(op, () => ([op.map, op.operands] = [next.map, next.operands]));
    return true;
  };

export const extremeHooks = (extreme: Extreme): AffineHooks["AffineMinOp"] & AffineHooks["AffineMaxOp"] => ({
  ...sharedHooks,
  parse: parseExpression,
  verify(op: MinMaxOp) {
    checkOperandCount(op.operation, appliedBy(op));
    if (op.map.results.length === 0) throw op.operation.error("needs a map with at least one result");
  },
  fold: (op: MinMaxOp) => foldExtreme(appliedBy(op), extreme),
  canonicalizationPatterns: patternsOn<MinMaxOp>(
    extreme === "min" ? AffineMinOp : AffineMaxOp,
    canonicalizeExtreme(extreme),
  ),
});
