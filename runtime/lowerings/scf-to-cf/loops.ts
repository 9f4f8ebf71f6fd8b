import { type Block, type ConversionRewriter, index, type OpView, type Region, type Value } from "ods-ts";
import { buildConstant, CmpIOp } from "ods-ts/dialects/arith";
import { CondBranchOp } from "ods-ts/dialects/cf";
import {
  ConditionOp,
  type Dimension,
  forallDimensions,
  type ForallOp,
  type ForOp,
  type ParallelOp,
  ReduceOp,
  ReduceReturnOp,
  type WhileOp,
  YieldOp,
} from "ods-ts/dialects/scf";
import { buildNextCounter, type Counter, type Counting, type Indices } from "./counters.js";
import { branch, takeTerminator } from "./regions.js";

interface Nest extends Counting {
  /** Outermost first. */
  readonly dimensions: readonly Dimension<Counter>[];
  readonly inits: readonly Value[];
  /** Fills the innermost block, and gives the values that the next iteration starts with. */
  readonly fill: (body: Block, counters: readonly Value[], carried: readonly Value[]) => readonly Value[];
}

/**
 * Replaces the op by nested loops. Each has a header, which takes the counter and the carried values and tests the
 * counter, and a latch, which steps it. Gives the branch back to the outermost header, if there is one.
 */
function replaceByLoops(op: OpView, rewriter: ConversionRewriter, nest: Nest): OpView | undefined {
  const { head, tail } = rewriter.splitAt(op);
  const { region } = op.operation;
  if (!region) throw op.operation.error("is not in a region");
  const newBlock = (): Block => rewriter.createBlock(region, [], tail);

  let block = head;
  let carried = nest.inits;
  const loops = nest.dimensions.map((bounds) => {
    const { lower } = bounds;
    const header = newBlock();
    const counter: Counter = header.addArgument(lower.type, rewriter.location);
    branch(rewriter, block, header, [lower, ...carried]);
    carried = carried.map(({ type, location }) => header.addArgument(type, location));
    block = newBlock();
    return { bounds, header, counter, carried, body: block };
  });
  const counters = loops.map(({ counter }) => counter);
  let next = nest.fill(block, counters, carried);

  let backEdge: OpView | undefined;
  for (const loop of loops.toReversed()) {
    rewriter.setInsertionPointToEnd(block);
    const stepped = buildNextCounter(rewriter, loop.counter, loop.bounds, nest);
    backEdge = branch(rewriter, block, loop.header, [stepped, ...next]);
    block = loop === loops[0] ? tail : newBlock();
    rewriter.setInsertionPointToEnd(loop.header);
    const predicate = nest.isUnsigned ? "ult" : "slt";
    const condition = CmpIOp.create(rewriter, { predicate, lhs: loop.counter, rhs: loop.bounds.upper }).result;
    CondBranchOp.create(rewriter, { condition, trueDest: loop.body, falseDest: block });
    next = loop.carried;
  }
  if (!backEdge) branch(rewriter, head, tail);
  rewriter.replaceOp(op, next);
  return backEdge;
}

/** LLVM looks for a loop's metadata on the branch that repeats it. */
function passOnLLVMAttributes(loop: OpView, backEdge: OpView | undefined): void {
  for (const [name, value] of loop.operation.discardableAttributes) {
    if (value.attrName.startsWith("llvm.")) backEdge?.operation.setAttribute(name, value);
  }
}

/** Moves the ops of a one-block region to the end of `block`. */
const moveOpsInto = (rewriter: ConversionRewriter, block: Block, region: Region, values: readonly Value[]): void =>
  rewriter.mergeBlocks(region.entry, block, values);

export function lowerFor(op: ForOp, rewriter: ConversionRewriter, indices: Indices): boolean {
  const backEdge = replaceByLoops(op, rewriter, {
    dimensions: [{ lower: op.lowerBound, upper: op.upperBound, step: op.step }],
    inits: op.initArgs,
    ...indices,
    isUnsigned: op.unsignedCmp,
    fill(body, counters, carried) {
      op.region.entry.arguments.forEach(({ location }, at) => {
        if (body.previous) body.previous.arguments[at].location = location;
      });
      const { results } = takeTerminator(rewriter, op.region).as(YieldOp);
      moveOpsInto(rewriter, body, op.region, [...counters, ...carried]);
      return results;
    },
  });
  passOnLLVMAttributes(op, backEdge);
  return true;
}

export function lowerParallel(op: ParallelOp, rewriter: ConversionRewriter, indices: Indices): boolean {
  const { upperBound, step } = op;
  replaceByLoops(op, rewriter, {
    dimensions: op.lowerBound.map((lower, at) => ({ lower, upper: upperBound[at], step: step[at] })),
    inits: op.initVals,
    ...indices,
    fill(body, counters, carried) {
      const { operands, reductions } = takeTerminator(rewriter, op.region).as(ReduceOp);
      moveOpsInto(rewriter, body, op.region, counters);
      return reductions.map((reduction, at) => {
        const { result } = takeTerminator(rewriter, reduction).as(ReduceReturnOp);
        moveOpsInto(rewriter, body, reduction, [carried[at], operands[at]]);
        return result;
      });
    },
  });
  return true;
}

export function lowerForall(op: ForallOp, rewriter: ConversionRewriter, indices: Indices): boolean {
  if (op.outputs.length > 0) return rewriter.refuse("it has shared outputs, which must be bufferized first");
  const dimensions = forallDimensions(op);
  const [lowers, uppers, steps] = (["lower", "upper", "step"] as const).map((part) =>
    dimensions.map(({ [part]: extent }) =>
      typeof extent === "bigint" ? buildConstant(rewriter, index, extent) : extent,
    ),
  );
  replaceByLoops(op, rewriter, {
    dimensions: lowers.map((lower, at) => ({ lower, upper: uppers[at], step: steps[at] })),
    inits: [],
    ...indices,
    fill(body, counters) {
      takeTerminator(rewriter, op.region);
      moveOpsInto(rewriter, body, op.region, counters);
      return [];
    },
  });
  return true;
}

/** Whether the region only yields its arguments, in order. */
function onlyForwards({ entry }: Region): boolean {
  const yielded = entry.first?.tryAs(YieldOp)?.results;
  return yielded?.length === entry.arguments.length && yielded.every((value, at) => value === entry.arguments[at]);
}

export function lowerWhile(op: WhileOp, rewriter: ConversionRewriter): boolean {
  const { head, tail } = rewriter.splitAt(op);
  const test = op.before.entry;
  const body = op.after.entry;
  const isDoWhile = onlyForwards(op.after);
  branch(rewriter, head, test, op.inits);

  const exit = takeTerminator(rewriter, op.before).as(ConditionOp);
  const { condition, args } = exit;
  rewriter.inlineRegionBefore(op.before, tail);
  rewriter.setInsertionPointToEnd(test);
  rewriter.location = exit.operation.location;
  const trueDest = isDoWhile ? test : body;
  let backEdge: OpView = CondBranchOp.create(rewriter, {
    condition,
    trueDest,
    trueDestOperands: args,
    falseDest: tail,
  });
  if (!isDoWhile) {
    const repeat = takeTerminator(rewriter, op.after).as(YieldOp);
    rewriter.inlineRegionBefore(op.after, tail);
    rewriter.location = repeat.operation.location;
    backEdge = branch(rewriter, body, test, repeat.results);
  }
  passOnLLVMAttributes(op, backEdge);
  rewriter.replaceOp(op, args);
  return true;
}
