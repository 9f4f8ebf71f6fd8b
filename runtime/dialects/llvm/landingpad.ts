import { type OperationState, type OpParser, type OpPrinter, type Type, UnitAttr, type Value } from "ods-ts";
import {
  AddressOfOp,
  BitcastOp,
  type LandingpadOp,
  LLVMArrayType,
  LLVMFuncOp,
  type LlvmHooks,
  ZeroOp,
} from "../../../generated/dialects/llvm.js";
import { parseOtherAttributes } from "./op-syntax.js";

const isFilter = ({ type }: { type: Type }): boolean => type instanceof LLVMArrayType;

function parseLandingpad(parser: OpParser, state: OperationState): void {
  if (parser.accept("cleanup")) state.setAttribute("cleanup", UnitAttr.get());
  const clauses: Value[] = [];
  while (parser.accept("(")) {
    parser.parseKeyword(["catch", "filter"]);
    const operand = parser.parseOperand();
    parser.expect(":");
    clauses.push(parser.resolveOperand(operand, parser.parseType()));
    parser.expect(")");
  }
  parseOtherAttributes(parser, state);
  parser.expect(":");
  state.operands = clauses;
  state.resultTypes = [parser.parseType()];
}

function printLandingpad(op: LandingpadOp, printer: OpPrinter): void {
  printer.write(op.cleanup ? " cleanup " : " ");
  for (const clause of op.clauses) {
    printer.write(isFilter(clause) ? "(filter " : "(catch ");
    printer.printOperand(clause);
    printer.write(" : ");
    printer.printType(clause.type);
    printer.write(") ");
  }
  printer.printAttrDict(op.operation, ["cleanup"]);
  printer.write(": ");
  printer.printType(op.res.type);
}

function isTypeInfo({ definingOp: op }: Value): boolean {
  const source = op?.tryAs(BitcastOp)?.arg.definingOp ?? op;
  return source !== undefined && (source.is(AddressOfOp) || (source === op && source.is(ZeroOp)));
}

function verifyLandingpad({ operation, cleanup, clauses }: LandingpadOp): void {
  const parent = operation.findParent(LLVMFuncOp);
  if (parent && parent.personality === undefined)
    throw operation.error("must be in a function that has a 'personality'");
  if (!cleanup && clauses.length === 0) throw operation.error("needs a clause, or 'cleanup'");
  const wrong = clauses.findIndex((clause) => !isFilter(clause) && !isTypeInfo(clause));
  if (wrong >= 0) throw operation.error(`clause #${wrong} must catch a null pointer or the address of a global`);
}

export const landingpadHooks: Pick<LlvmHooks, "LandingpadOp"> = {
  LandingpadOp: { parse: parseLandingpad, print: printLandingpad, verify: verifyLandingpad },
};
