import { expect } from "chai";
import fc from "fast-check";
import { DominanceInfo } from "../../../runtime/analysis/dominance.js";
import type { Block } from "../../../runtime/core/ir/block.js";
import { read } from "../verifier/harness.js";
import { anyGraph, graph } from "./graphs.js";

function reachedWithout(entry: Block, removed?: Block) {
  const reached = new Set(entry === removed ? [] : [entry]);
  for (const block of reached) for (const next of block.successors) if (next !== removed) reached.add(next);
  return reached;
}

describe("DominanceInfo", () => {
  it("agrees with the definition on any graph", () => {
    const agrees = (targets: number[][]) => {
      const blocks = graph(targets);
      const info = new DominanceInfo();
      const reachable = reachedWithout(blocks[0]);
      for (const block of blocks) {
        const dominators = blocks.filter((other) => !reachedWithout(blocks[0], other).has(block));
        expect(blocks.filter((other) => info.blockDominates(other, block))).to.have.ordered.members(dominators);
        expect(info.isReachable(block)).to.equal(reachable.has(block));
        const strict = reachable.has(block) ? dominators.filter((other) => other !== block) : [];
        const closest = strict.find((other) => strict.every((outer) => info.blockDominates(outer, other)));
        expect(info.immediateDominator(block)).to.equal(closest);
        expect(info.children(block)).to.have.members(
          blocks.filter((other) => info.immediateDominator(other) === block),
        );
      }
    };
    fc.assert(fc.property(anyGraph, agrees), { seed: 1, numRuns: 400 });
  });

  it("takes a long chain of blocks with edges back", () => {
    const count = 20_000;
    const blocks = graph(Array.from({ length: count }, (_, n) => (n + 1 < count ? [n + 1, 1] : [1])));
    expect(new DominanceInfo().immediateDominator(blocks[count - 1])).to.equal(blocks[count - 2]);
  });

  it("sees new branches once it is invalidated", () => {
    const [entry, middle, last] = graph([[1], [2], []]);
    const info = new DominanceInfo();
    expect(info.immediateDominator(last)).to.equal(middle);
    entry.last?.setSuccessors([middle, last]);
    info.invalidate(entry.region);
    expect(info.immediateDominator(last)).to.equal(entry);
  });

  it("relates ops and values across regions", () => {
    const module = read(
      `"t.scope"() ({\n^b(%a: i1):\n"t.scope"() ({\n"t.end"()\n}) : () -> i1\n"t.end"()\n})\n"t.op"()`,
    );
    const [outer, later] = module.regions[0].entry.operations;
    const block = outer.regions[0].entry;
    const [holder, end] = block.operations;
    const [inner] = holder.regions[0].entry.operations;
    const info = new DominanceInfo();
    const dominated = (first: Parameters<DominanceInfo["dominates"]>[0]) =>
      [outer, holder, inner, end].map((op) => Number(info.properlyDominates(first, op))).join("");
    expect([holder, holder.results[0], block.arguments[0], inner, end, later, module].map(dominated)).to.eql([
      "0011",
      "0001",
      "0111",
      "0000",
      "0000",
      "1111",
      "1111",
    ]);
    expect(info.dominates(holder.results[0], holder)).to.equal(true);
  });
});
