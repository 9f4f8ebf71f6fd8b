// The API can build what is deeper than the parser allows.
import { expect } from "chai";
import * as ods from "../../../runtime/index.js";

const DEPTH = 50_000;

function nest() {
  const context = new ods.Context([], { allowUnregistered: true });
  let op;
  for (let level = 0; level < DEPTH; level++) {
    const state = new ods.OperationState(context, "x.op", ods.unknownLocation);
    const [region, block] = [new ods.Region(), new ods.Block()];
    region.insert(block);
    if (op) block.insert(op);
    state.regions = [new ods.Region(), region];
    op = state.create();
  }
  return op;
}

function count(op, order) {
  let ops = 0;
  op.walk(() => void ops++, order);
  return ops;
}

describe("very deep IR", () => {
  it("is walked, cloned and erased", () => {
    const copy = ods.cloneOperation(nest());
    expect([count(copy, "pre"), count(copy, "post")]).to.eql([DEPTH, DEPTH]);
    const inner = copy.regions[1].entry.first;
    inner.erase();
    expect(count(copy, "pre")).to.equal(1);
  });

  it("gives an error of its own where it cannot be printed", () => {
    let type = ods.i32;
    for (let level = 0; level < DEPTH; level++) type = ods.TupleType.get([type]);
    expect(() => String(type)).to.throw(ods.InvalidIRError, "nests too deeply");
    expect(() => ods.printOperation(nest())).to.throw(ods.DiagnosticError, "nest too deeply");
  });
});
