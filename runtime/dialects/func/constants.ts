// Functions as constant values.
import {
  type Attribute,
  type Builder,
  constantOf,
  FunctionType,
  type Rewriter,
  SymbolRefAttr,
  type Type,
  type Value,
} from "ods-ts";
import { type CallIndirectOp, CallOp, ConstantOp } from "../../../generated/dialects/func.js";

const nameIn = (constant: Attribute | undefined): string | undefined =>
  constant instanceof SymbolRefAttr && constant.isFlat ? constant.root : undefined;

export function materializeConstant(builder: Builder, constant: Attribute, type: Type): Value | undefined {
  const value = nameIn(constant);
  if (value === undefined || !(type instanceof FunctionType)) return undefined;
  return ConstantOp.create(builder, { value, result: type }).result;
}

export function callKnownCallee(op: CallIndirectOp, rewriter: Rewriter): boolean {
  const callee = nameIn(constantOf(op.callee));
  if (callee === undefined) return false;
  const results = op.operation.resultTypes;
  rewriter.replaceOp(op, CallOp.create(rewriter, { callee, operands: op.callee_operands, results }));
  return true;
}
