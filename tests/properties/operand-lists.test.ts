import { expect } from "chai";
import fc from "fast-check";
import { spliceOperands } from "../../runtime/core/ir/operand-list.js";
import { Block, Context, i32, OperationState, unknownLocation } from "../../runtime/index.js";

const VALUE_COUNT = 4;
// Long enough for lists that are indexed, and for those that are walked.
const choices = fc.array(fc.nat(VALUE_COUNT - 1), { maxLength: 14 });
const splices = fc.array(fc.tuple(fc.nat(), fc.nat(), choices), { maxLength: 8 });

describe("an op's operands", () => {
  it("behave as an array does under any splices, and keep the use lists right", () => {
    const context = new Context([], { allowUnregistered: true });
    const property = fc.property(choices, splices, (initial, steps) => {
      const values = new Block(Array(VALUE_COUNT).fill(i32)).arguments;
      const model = initial.map((choice) => values[choice]);
      const state = new OperationState(context, "x.op", unknownLocation);
      state.operands = [...model];
      const op = state.create();
      for (const [where, howMany, added] of steps) {
        const start = where % (model.length + 1);
        const count = howMany % (model.length - start + 1);
        const replacements = added.map((choice) => values[choice]);
        spliceOperands(op, start, count, replacements);
        model.splice(start, count, ...replacements);
        expect(op.operands).to.have.ordered.members(model);
        expect(model.map((_, index) => op.operand(index))).to.have.ordered.members(model);
        expect(op.operandUses.map(({ index }) => index)).to.eql([...model.keys()]);
        for (const value of values)
          expect(value.uses).to.have.members(op.operandUses.filter((use) => use.value === value));
      }
      expect(() => op.operand(model.length)).to.throw(`has no operand #${model.length}`);
    });
    fc.assert(property, { seed: 1 });
  });
});
