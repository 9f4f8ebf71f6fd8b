import {
  attachInterface,
  type Dialect,
  FunctionType,
  InlinerInterface,
  parseFunctionOp,
  printFunctionOp,
  SymbolRefAttr,
} from "ods-ts";
import { typesOf } from "ods-ts/authoring";
import { FuncDialect, FuncOp } from "../../../generated/dialects/func.js";
import { callKnownCallee, materializeConstant } from "./constants.js";
import { inlinerMethods } from "./inlining.js";
import { checkAgainst, functionNamed } from "./rules.js";

export * from "../../../generated/dialects/func.js";
export { buildCall, buildFunc, type FuncSignature, type TypedFunc } from "./builders.js";

export const func: Dialect = FuncDialect.withHooks({
  attachments: [attachInterface(InlinerInterface, "func", inlinerMethods)],
  materializeConstant,
  FuncOp: {
    parse: parseFunctionOp,
    print: printFunctionOp,
    isDeclaration: ({ body }) => body.isEmpty,
    getCallableRegion: ({ body }) => (body.isEmpty ? undefined : body),
    getArgumentTypes: (op) => op.function_type.inputs,
    getResultTypes: (op) => op.function_type.results,
    cloneTypeWith: (_op, inputs, results) => FunctionType.get(inputs, results),
    getDefaultDialect: () => "func",
  },
  ReturnOp: {
    verify({ operation }) {
      const parent = operation.parentOp?.tryAs(FuncOp);
      if (parent) checkAgainst(parent, operation, "operand", typesOf(operation.operands), parent.function_type.results);
    },
  },
  CallOp: {
    getCallableForCallee: (op) => SymbolRefAttr.get(op.callee),
    getArgOperands: (op) => op.operands,
    verifySymbolUses({ operation, callee }, symbols) {
      const target = functionNamed(callee, operation, symbols);
      checkAgainst(target, operation, "operand", typesOf(operation.operands), target.function_type.inputs);
      checkAgainst(target, operation, "result", operation.resultTypes, target.function_type.results);
      return true;
    },
  },
  ConstantOp: {
    verifySymbolUses({ operation, value }, symbols) {
      const target = functionNamed(value, operation, symbols);
      checkAgainst(target, operation, "result", operation.resultTypes, [target.function_type]);
      return true;
    },
    getAsmResultNames: (op, setName) => setName(op.result, "f"),
    fold: (op) => SymbolRefAttr.get(op.value),
  },
  CallIndirectOp: {
    getCallableForCallee: (op) => op.callee,
    getArgOperands: (op) => op.callee_operands,
    canonicalize: callKnownCallee,
  },
});
