import type { Block } from "../core/ir/block.js";
import type { Region } from "../core/ir/region.js";

/** The blocks that the entry can reach. Each comes after those that branch to it, except along the way back in a loop. */
export function reversePostorder({ first }: Region): Block[] {
  if (!first?.next) return first ? [first] : [];
  const finished: Block[] = [];
  const seen = new Set([first]);
  const path = [{ block: first, waiting: first.successors }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const block = top.waiting.pop();
    if (!block) finished.push(path.splice(-1)[0].block);
    else if (!seen.has(block)) path.push({ block, waiting: block.successors });
    if (block) seen.add(block);
  }
  return finished.reverse();
}
