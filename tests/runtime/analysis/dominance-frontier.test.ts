import { expect } from "chai";
import fc from "fast-check";
import { DominanceFrontier } from "../../../runtime/analysis/dominance-frontier.js";
import { DominatorTree } from "../../../runtime/analysis/dominator-tree.js";
import { DominanceInfo } from "../../../runtime/index.js";
import { anyGraph, graph } from "./graphs.js";

function byDefinition(blocks, start) {
  const info = new DominanceInfo();
  const isInFrontier = (block, of) =>
    (block === of || !info.blockDominates(of, block)) &&
    block.predecessors.some((from) => info.isReachable(from) && info.blockDominates(of, from));
  const sources = new Set(start);
  const frontier = new Set();
  for (const source of sources) {
    for (const block of blocks.filter((other) => isInFrontier(other, source))) {
      frontier.add(block);
      sources.add(block);
    }
  }
  return [...frontier];
}

describe("DominanceFrontier", () => {
  it("agrees with the definition on any graph, query after query", () => {
    const queries = fc.array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 3, maxLength: 3 });
    const agrees = (targets, picks) => {
      const blocks = graph(targets);
      const frontier = new DominanceFrontier(new DominatorTree(blocks[0].region));
      for (const pick of picks) {
        const start = pick.map((n) => blocks[n % blocks.length]);
        expect([...frontier.iterated(start)]).to.have.members(byDefinition(blocks, start));
      }
    };
    fc.assert(fc.property(anyGraph, queries, agrees), { seed: 1, numRuns: 300 });
  });

  it("does not recurse over a long loop", () => {
    const count = 20_000;
    const blocks = graph(Array.from({ length: count }, (_, n) => [n + 1 < count ? n + 1 : 1]));
    expect([
      ...new DominanceFrontier(new DominatorTree(blocks[0].region)).iterated([blocks[count / 2]]),
    ]).to.have.members([blocks[1]]);
  });
});
