import {
  type Attribute,
  DenseElementsAttr,
  i1,
  i64,
  IntegerAttr,
  type OperationState,
  type OpParser,
  type OpPrinter,
  type Value,
  VectorType,
} from "ods-ts";
import { atString, type IntEnum, parseEnum } from "ods-ts/authoring";
import {
  AllocaOp,
  type FCmpOp,
  FCmpPredicate,
  type ICmpOp,
  ICmpPredicate,
  type LlvmHooks,
  ZeroOp,
} from "../../../generated/dialects/llvm.js";
import { parseOtherAttributes } from "./op-syntax.js";

function parseComparison<Case extends string>(
  parser: OpParser,
  state: OperationState,
  predicates: IntEnum<Case>,
): void {
  if (!atString(parser)) throw parser.expected("a predicate in quotes");
  state.setAttribute("predicate", IntegerAttr.get(i64, predicates.toInteger(parseEnum(parser, predicates))));
  const lhs = parser.parseOperand();
  parser.expect(",");
  const rhs = parser.parseOperand();
  parseOtherAttributes(parser, state);
  parser.expect(":");
  const type = parser.parseType();
  state.operands = parser.resolveOperands([lhs, rhs], type);
  state.resultTypes = [type instanceof VectorType ? type.withElementType(i1) : i1];
}

function printComparison(op: ICmpOp | FCmpOp, printer: OpPrinter): void {
  printer.write(` "${op.predicate}" `);
  printer.printOperands([op.lhs, op.rhs]);
  printer.printAttrDict(
    op.operation,
    "fastmathFlags" in op && op.fastmathFlags.length === 0 ? ["predicate", "fastmathFlags"] : ["predicate"],
  );
  printer.write(" : ");
  printer.printType(op.lhs.type);
}

/** Only in address space 0 is there nothing at the null address. */
const isAllocaAndNull = (first: Value, second: Value): boolean =>
  first.definingOp?.tryAs(AllocaOp)?.res.type.addressSpace === 0 && second.definingOp?.is(ZeroOp) === true;

function foldEquality({ predicate, lhs, rhs, res }: ICmpOp): Attribute | undefined {
  if (predicate !== "eq" && predicate !== "ne") return undefined;
  if (lhs !== rhs && !isAllocaAndNull(lhs, rhs) && !isAllocaAndNull(rhs, lhs)) return undefined;
  const answer = IntegerAttr.bool((lhs === rhs) === (predicate === "eq"));
  return res.type instanceof VectorType ? DenseElementsAttr.splat(res.type, answer) : answer;
}

export const comparisonHooks: Pick<LlvmHooks, "ICmpOp" | "FCmpOp"> = {
  ICmpOp: {
    parse: (parser, state) => parseComparison(parser, state, ICmpPredicate),
    print: printComparison,
    fold: foldEquality,
  },
  FCmpOp: { parse: (parser, state) => parseComparison(parser, state, FCmpPredicate), print: printComparison },
};
