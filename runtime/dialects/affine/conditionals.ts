// `affine.if`.
import { index, IntegerSetAttr, type Rewriter } from "ods-ts";
import {
  inlineBody,
  parseOptionalResultTypes,
  parseThenElse,
  patternsOn,
  printResultTypes,
  printThenElse,
} from "ods-ts/authoring";
import { type AffineHooks, AffineIfOp } from "../../../generated/dialects/affine.js";
import { type AppliedMap, mapOfSet, setOfMap, withResults } from "./applied.js";
import { canonicalForm } from "./compose.js";
import { constantResults, speculatabilityOf } from "./expressions.js";
import { parseInputsOf, printWithInputs } from "./syntax.js";
import { AffineScope, checkOperands } from "./validity.js";

/** What each constraint compares with zero. */
export const comparedBy = ({ condition, operands }: AffineIfOp): AppliedMap => ({
  map: mapOfSet(condition),
  operands: operands.map((value) => value.as(index)),
});

/** For each constraint, whether it holds, if that is known. */
const verdictsOf = (op: AffineIfOp): (boolean | undefined)[] =>
  constantResults(comparedBy(op)).map((value, position) =>
    value === undefined ? undefined : op.condition.constraints[position].isEquality ? value === 0n : value >= 0n,
  );

function takeKnownBranch(op: AffineIfOp, rewriter: Rewriter): boolean {
  const verdicts = verdictsOf(op);
  const taken = verdicts.includes(false) ? op.elseRegion : verdicts.every(Boolean) ? op.thenRegion : undefined;
  if (!taken) return false;
  rewriter.replaceOp(op, taken.isEmpty ? [] : inlineBody(rewriter, taken.entry, op));
  return true;
}

function composeCondition(op: AffineIfOp, rewriter: Rewriter): boolean {
  const compared = comparedBy(op);
  const verdicts = verdictsOf(op);
  const open = op.condition.constraints.filter((_, position) => verdicts[position] !== true);
  const reduced =
    open.length < verdicts.length
      ? withResults(
          compared,
          open.map(({ expr }) => expr),
        )
      : compared;
  const next = canonicalForm(reduced, new AffineScope(op.operation.region));
  if (next === compared) return false;
  const condition = setOfMap(
    next.map,
    open.map(({ isEquality }) => isEquality),
  );
  rewriter.modifyOpInPlace(op, () => ([op.condition, op.operands] = [condition, next.operands]));
  return true;
}

function dropEmptyElse({ elseRegion: { first: block }, results }: AffineIfOp, rewriter: Rewriter): boolean {
  if (!block || results.length > 0 || block.first !== block.last) return false;
  rewriter.eraseBlock(block);
  return true;
}

export const ifHooks: AffineHooks["AffineIfOp"] = {
  parse(parser, state) {
    const { position } = parser;
    const condition = parser.parseAttribute();
    if (!(condition instanceof IntegerSetAttr)) throw parser.error("expected an integer set", position);
    state.setAttribute("condition", condition);
    state.operands = parseInputsOf(parser, condition.value);
    state.resultTypes = parseOptionalResultTypes(parser);
    state.regions = parseThenElse(parser, state);
    parser.parseAttrDict(state);
  },
  print({ operation, condition, operands }, printer) {
    printer.write(" ");
    printWithInputs(printer, IntegerSetAttr.get(condition), condition.dimCount, operands);
    printResultTypes(printer, operation.resultTypes);
    printThenElse(printer, operation);
    printer.printAttrDict(operation, ["condition"]);
  },
  verify({ operation, condition, operands, results, elseRegion }) {
    if (results.length > 0 && elseRegion.isEmpty) throw operation.error("needs an 'else' region, since it has results");
    checkOperands(operation, { map: mapOfSet(condition), operands });
  },
  canonicalizationPatterns: /* @__PURE__ */ patternsOn(AffineIfOp, takeKnownBranch, composeCondition, dropEmptyElse),
  getSpeculatability: ({ condition }) =>
    speculatabilityOf(mapOfSet(condition)) === "Speculatable" ? "RecursivelySpeculatable" : "NotSpeculatable",
  getSuccessorRegions({ thenRegion, elseRegion }, point, regions) {
    if (point === "parent") regions.push(thenRegion, elseRegion.isEmpty ? "parent" : elseRegion);
    else regions.push("parent");
  },
  getSuccessorInputs: (op, successor) => (successor === "parent" ? op.results : []),
};
