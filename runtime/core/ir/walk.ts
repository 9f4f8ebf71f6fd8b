import type { Block } from "./block.js";
import type { Operation } from "./operation.js";

export type WalkOrder = "pre" | "post";

/** "skip" leaves out the op's regions, in pre-order; "interrupt" ends the walk. */
export type WalkCallback = (op: Operation) => void | "skip" | "interrupt";

/** An op that the walk is inside, and where it goes on there. */
interface Frame {
  readonly outer: Frame | undefined;
  readonly op: Operation;
  regionIndex: number;
  block: Block | undefined;
  /** Taken before an op is visited, since the callback may erase that op. */
  next: Operation | undefined;
}

/** Moves on to the next op in the frame's regions. */
function advance(frame: Frame): Operation | undefined {
  while (!frame.next) {
    frame.block = frame.block?.nextInRegion;
    if (!frame.block && ++frame.regionIndex >= frame.op.regions.length) return undefined;
    frame.block ??= frame.op.regions[frame.regionIndex].first;
    frame.next = frame.block?.first;
  }
  const op = frame.next;
  frame.next = op.nextInBlock;
  return op;
}

/** Keeps its own stack, so that no depth of regions overflows JavaScript's. */
export function walk(root: Operation, callback: WalkCallback, order: WalkOrder): boolean {
  let frame: Frame | undefined;
  for (let op: Operation | undefined = root; op || frame; op = frame && advance(frame)) {
    if (!op && frame) {
      if (order === "post" && callback(frame.op) === "interrupt") return false;
      frame = frame.outer;
    } else if (op) {
      const step = order === "pre" || op.regions.length === 0 ? callback(op) : undefined;
      if (step === "interrupt") return false;
      if (step !== "skip" && op.regions.length > 0) {
        frame = { outer: frame, op, regionIndex: -1, block: undefined, next: undefined };
      }
    }
  }
  return true;
}
