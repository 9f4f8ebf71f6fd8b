// The analysis behind `--sccp`: it asks each op's folder what the op gives if its operands are as assumed.
import type { ValueAnalysis } from "../analysis/data-flow/value-analysis.js";
import { assumingConstants } from "../codegen/patterns.js";
import { type Attribute, SymbolRefAttr } from "../core/attributes/index.js";
import { atIndexBitwidth } from "../core/ir/index-constants.js";
import type { FoldResult } from "../core/ir/interface-values.js";
import type { Operation } from "../core/ir/operation.js";
import { nearestSymbolTable } from "../core/ir/symbol-table.js";
import { Value } from "../core/ir/value.js";
import { constantOf } from "./constants.js";
import { fold } from "./fold.js";
import { factsOf } from "./op-facts.js";

export interface KnownConstant {
  readonly value: Attribute;
  /** The dialect that gave the constant, and so can build it. */
  readonly dialect: string;
  /** For a reference to a symbol, the only table in which it means that symbol. */
  readonly symbolTable: Operation | undefined;
}

export type ConstantState = KnownConstant | "varying";

/** A fold in place may prepare another, as when a constant moves to the right of a product. */
const MAX_FOLDS_IN_PLACE = 4;

const constantIn = (state: ConstantState): Attribute | undefined => (state === "varying" ? undefined : state.value);

function known(value: Attribute | undefined, op: Operation): ConstantState {
  if (!value) return "varying";
  const symbolTable = value instanceof SymbolRefAttr ? nearestSymbolTable(op) : undefined;
  return { value, dialect: op.dialectName, symbolTable };
}

/** What the op folds to. Changes in place are undone, since they rest on assumptions that may not last. */
function foldWithoutTrace(op: Operation): readonly FoldResult[] | undefined {
  const { operands, slots, discardableAttributes, resultTypes } = op;
  const facts = factsOf(op);
  let folded = fold(op, facts);
  for (let count = 0; folded === "in place" && count < MAX_FOLDS_IN_PLACE; count++) folded = fold(op, facts);

  if (op.operandCount !== operands.length || op.operands.some((value, position) => value !== operands[position])) {
    op.setOperands(operands);
  }
  if (op.slots !== slots) slots.forEach((value, slot) => op.setSlot(slot, value));
  op.setDiscardableAttributes(discardableAttributes);
  resultTypes.forEach((type, position) => op.resultAt(position).type === type || op.resultAt(position).setType(type));
  return folded === "in place" ? undefined : folded;
}

function transfer(op: Operation, stateOf: (value: Value) => ConstantState): ConstantState[] | undefined {
  const facts = factsOf(op);
  if (facts.isConstant && op.resultCount === 1) return [known(constantOf(op.resultAt(0)), op)];
  // What a folder does to regions could not be undone.
  if (op.regions.length > 0 || !(facts.fold || facts.foldsByTraits)) return undefined;
  const folded = assumingConstants(
    (value) => constantIn(stateOf(value)),
    () => foldWithoutTrace(op),
  );
  if (folded?.length !== op.resultCount) return undefined;
  return folded.map((result, position) => {
    if (!(result instanceof Value)) return known(atIndexBitwidth(result, op), op);
    return result.definingOp !== op && result.type === op.resultAt(position).type ? stateOf(result) : "varying";
  });
}

/** Finds the values that are the same constant on every path that can run. */
export const constantPropagation: ValueAnalysis<ConstantState> = {
  unknown: () => "varying",
  join(first, second) {
    if (first === "varying" || second === "varying") return "varying";
    return first.value === second.value && first.symbolTable === second.symbolTable ? first : "varying";
  },
  transfer,
  constantOf: constantIn,
};
