import { expect } from "chai";
import { ForOp } from "../../../runtime/dialects/scf/index.js";
import * as ods from "../../../runtime/index.js";
import { LoopLikeOpInterface } from "../../../runtime/interfaces/index.js";
import { bundledDialects } from "../../support/bundled.js";

function read(loop) {
  const module = ods.parseModule(
    new ods.Context(bundledDialects),
    `func.func @f(%a: i32, %n: index, %c: i1) {
      %c1 = arith.constant 1 : index
      %c3 = arith.constant 3 : index
      %c8 = arith.constant 8 : index
      ${loop}
      return
    }`,
  );
  return { module, loop: module.operation.findAll(LoopLikeOpInterface)[0] };
}

const BODY = "%same = arith.muli %a, %a : i32\n%varies = arith.index_cast %i : index to i32";
const numbers = (parts) => parts?.map((part) => ods.integerConstantOf(part)?.value);
const LOOPS = {
  for: {
    text: `%r = scf.for %i = %c1 to %c8 step %c3 iter_args(%x = %a) -> i32 { ${BODY}\nscf.yield %x : i32 }`,
    ranges: [[1n], [8n], [3n]],
    trips: 3n,
    carried: [1, 1, 1, 1],
  },
  parallel: {
    text: `scf.parallel (%i, %j) = (%c1, %c1) to (%c3, %n) step (%c1, %c3) { ${BODY} }`,
    ranges: [
      [1n, 1n],
      [3n, undefined],
      [1n, 3n],
    ],
    trips: undefined,
    carried: [0, 0, undefined, undefined],
  },
  forall: {
    text: `scf.forall (%i, %j) in (4, %c3) { ${BODY} }`,
    ranges: [
      [0n, 0n],
      [4n, 3n],
      [1n, 1n],
    ],
    trips: 12n,
    carried: [0, 0, undefined, 0],
  },
  while: {
    text: `%r = scf.while (%x = %n) : (index) -> index { scf.condition(%c) %x : index }
      do { ^bb0(%i: index): ${BODY}\nscf.yield %i : index }`,
    ranges: [undefined, undefined, undefined],
    trips: undefined,
    carried: [1, 1, 1, undefined],
  },
};

describe("LoopLikeOpInterface", () => {
  for (const [name, { text, ranges, trips, carried }] of Object.entries(LOOPS)) {
    it(`describes scf.${name}`, () => {
      const { loop } = read(text);
      expect([loop.getLoopLowerBounds(), loop.getLoopUpperBounds(), loop.getLoopSteps()].map(numbers)).to.eql(ranges);
      expect(loop.getLoopInductionVars()?.length).to.equal(ranges[0]?.length);
      expect(loop.getStaticTripCount()).to.equal(trips);
      const lists = [
        loop.getInitsMutable(),
        loop.getRegionIterArgs(),
        loop.getYieldedValuesMutable(),
        loop.getLoopResults(),
      ];
      expect(lists.map((list) => list?.length)).to.eql(carried);
    });

    it(`is enough to hoist what is invariant in scf.${name}`, () => {
      const { module, loop } = read(text);
      for (const op of loop.getLoopRegions().flatMap(({ entry }) => entry.operations)) {
        const isInvariant = op.operands.every((value) => loop.isDefinedOutsideOfLoop(value));
        if (isInvariant && op.next && ods.isPure(op)) loop.moveOutOfLoop(op);
      }
      const { previous } = loop.operation;
      expect([previous.previous.name, previous.name]).to.eql(["arith.constant", "arith.muli"]);
      expect(ods.verify(module).diagnostics).to.eql([]);
    });
  }

  it("promotes an scf.for only if it runs once", () => {
    for (const [step, isPromoted] of [
      ["%c3", false],
      ["%c8", true],
    ]) {
      const { module, loop } = read(`scf.for %i = %c1 to %c8 step ${step} { ${BODY} }`);
      const rewriter = new ods.Rewriter(module.operation.context);
      expect(loop.promoteIfSingleIteration(rewriter)).to.equal(isPromoted);
      expect(module.operation.findAll(ForOp)).to.have.length(isPromoted ? 0 : 1);
    }
  });

  it("finds no division or remainder by an unknown value safe to hoist", () => {
    for (const name of ["divsi", "floordivsi", "remsi", "remui"]) {
      const body = `%0 = arith.${name} %n, %n : index\n%1 = arith.${name} %n, %c3 : index`;
      const { first } = read(`scf.forall (%i) in (%n) { ${body} }`).loop.getLoopRegions()[0].entry;
      expect([first, first.next].map(ods.isPure), name).to.eql([false, true]);
    }
  });
});
