// Puts a copy of a body in the place of a call.
import { type Block, cloneOperation, type Operation, type Region, Rewriter, type Type, type Value } from "ods-ts";
import { CallOpInterface } from "ods-ts/interfaces";
import { bodyOf } from "./call-graph.js";
import { branchBuilderFor, type CallSite, findCallSites } from "./call-sites.js";
import { type Callee, methodsOf, returnedBy, takesStack } from "./callee.js";
import { addCallSite } from "./locations.js";

/** `canInline` must have allowed it. Gives the copied calls, with their frequencies within the callee. */
export function inlineCall({ call, frequency }: CallSite, callee: Callee): CallSite[] {
  const copy = cloneOperation(callee.op);
  const body = copy.regions[callee.body.index];
  const copiedCalls = callee.hasCalls ? findCallSites(body) : [];
  addCallSite(copy, call.location);
  const rewriter = new Rewriter(call.context);
  rewriter.location = call.location;
  if (frequency === "repeatedly" && callee.stack === "fixed") hoistStackMemory(rewriter, body.entry, call);

  rewriter.setInsertionPoint(call);
  const parameterTypes = body.entry.arguments.map(({ type }) => type);
  const inputs = convert(rewriter, call, call.as(CallOpInterface).getArgOperands(), parameterTypes);
  if (callee.isStraight) spliceBlock(rewriter, call, body.entry, inputs);
  else spliceBlocks(rewriter, call, body, inputs, callee);
  copy.erase();
  return copiedCalls;
}

function convert(rewriter: Rewriter, call: Operation, values: readonly Value[], types: readonly Type[]): Value[] {
  return values.map((value, n) => {
    if (value.type === types[n]) return value;
    const cast = methodsOf(call)?.materializeCallConversion?.(rewriter, value, types[n]);
    if (!cast) throw call.error(`needs a cast from '${value.type}' to '${types[n]}', which its dialect gave only once`);
    return cast;
  });
}

/** Takes the memory once, at the start of the function, for all the turns of the loop. */
function hoistStackMemory(rewriter: Rewriter, entry: Block, call: Operation): void {
  let frame = call.region;
  while (frame?.parentOp && bodyOf(frame.parentOp) !== frame) frame = frame.parentOp.region;
  const start = frame?.entry.first;
  if (!start) return;
  for (const op of entry.operations.filter(takesStack)) {
    rewriter.setInsertionPoint(start);
    op.setOperands(op.operands.map((size) => (size.definingOp ? rewriter.clone(size.definingOp).results[0] : size)));
    op.moveBefore(start);
  }
}

function spliceBlock(rewriter: Rewriter, call: Operation, block: Block, inputs: readonly Value[]): void {
  const exit = block.last;
  if (!exit) return;
  rewriter.inlineBlockBefore(block, call, inputs);
  rewriter.setInsertionPoint(call);
  rewriter.replaceOp(call, convert(rewriter, call, returnedBy(exit) ?? [], call.resultTypes));
  rewriter.eraseOp(exit);
}

function spliceBlocks(rewriter: Rewriter, call: Operation, body: Region, inputs: Value[], callee: Callee): void {
  const head = call.block;
  if (!head) return;
  const { entry, blocks } = body;
  const tail = head.splitBefore(call);
  rewriter.inlineRegionBefore(body, tail);
  const branches = branchBuilderFor(call, callee);
  for (const { terminator } of blocks) {
    const returned = terminator && returnedBy(terminator);
    if (!returned) continue;
    rewriter.setInsertionPoint(terminator);
    rewriter.location = terminator.location;
    branches?.buildBranch?.(rewriter, tail, convert(rewriter, call, returned, call.resultTypes));
    rewriter.eraseOp(terminator);
  }
  rewriter.mergeBlocks(entry, head, inputs);
  rewriter.replaceOp(
    call,
    call.resultTypes.map((type) => tail.addArgument(type, call.location)),
  );
}
