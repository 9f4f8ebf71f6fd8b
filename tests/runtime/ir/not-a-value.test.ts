import { expect } from "chai";
import { Builder, Context, i32, InvalidIRError, parseModule, printOperation, Rewriter } from "ods-ts";
import { AddIOp, arith, ConstantOp } from "ods-ts/dialects/arith";
import { builtin } from "ods-ts/dialects/builtin";
import { func, ReturnOp } from "ods-ts/dialects/func";

describe("something other than a value, where a value belongs", () => {
  const context = new Context([builtin, func, arith]);
  const RESULT = "must be a value, but got the op 'arith.constant'; pass its result,";
  const MISTAKES = [
    [({ b, one }) => AddIOp.create(b, { lhs: one.result, rhs: one }), `'rhs' of 'arith.addi' ${RESULT} \`.result\``],
    [
      ({ b, one }) => ReturnOp.create(b, { operands: [one.operation] }),
      `'operands' of 'func.return' ${RESULT} \`.results[0]\``,
    ],
    [({ b, one }) => ReturnOp.create(b, { operands: one.result }), "'operands' of 'func.return' must be an array"],
    [
      ({ b, one }) => AddIOp.create(b, { lhs: i32, rhs: one }),
      "'lhs' of 'arith.addi' must be a value, but got the type 'i32'",
    ],
    [({ b, end }) => AddIOp.create(b, { lhs: end, rhs: 1 }), "got the op 'func.return', which has no result"],
    [
      ({ b, one }) => AddIOp.create(b, { lhs: one.result, rhs: 1 }),
      "'rhs' of 'arith.addi' must be a value, but got a number",
    ],
    [({ sum, one }) => (sum.rhs = one), `operand 1 of 'arith.addi' ${RESULT}`],
    [({ sum, one }) => sum.operation.setOperands([sum.result, one]), `operand 1 of 'arith.addi' ${RESULT}`],
    [({ sum, one }) => sum.operation.operandUses[0].set(one), `operand 0 of 'arith.addi' ${RESULT}`],
    [({ sum, one }) => sum.result.replaceAllUsesWith(one), `a replacement ${RESULT}`],
    [({ sum, one }) => new Rewriter(context).replaceAllUsesWith(sum.result, one), `a replacement ${RESULT}`],
    [({ sum, one }) => new Rewriter(context).replaceOp(sum, [one]), `a replacement ${RESULT}`],
  ];

  for (const [mistake, message] of MISTAKES) {
    it(`is refused, and changes nothing: ${message}`, () => {
      const module = parseModule(
        context,
        "func.func @f() -> i32 { %a = arith.constant 1 : i32\n%b = arith.addi %a, %a : i32\nreturn %b : i32 }",
      );
      const before = printOperation(module);
      const ops = new Map();
      module.operation.walk((op) => void ops.set(op.name, op));
      const [one, sum, end] = [ConstantOp, AddIOp, ReturnOp].map((kind) => ops.get(kind.operationName).as(kind));
      const b = new Builder(context);
      b.setInsertionPoint(end.operation);
      expect(() => mistake({ b, one, sum, end })).to.throw(InvalidIRError, message);
      expect(printOperation(module)).to.equal(before);
      expect(one.result.uses).to.have.length(2);
    });
  }
});
