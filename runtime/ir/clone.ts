import { Block } from "./block.js";
import { Operation } from "./operation.js";
import { Region } from "./region.js";
import type { Value } from "./value.js";

/** Which value or block stands for which in a copy. What has no entry stands for itself. */
export class IRMapping {
  readonly values = new Map<Value, Value>();
  readonly blocks = new Map<Block, Block>();

  value(original: Value): Value {
    return this.values.get(original) ?? original;
  }

  block(original: Block): Block {
    return this.blocks.get(original) ?? original;
  }
}

type Copies = [original: Operation, copy: Operation][];

/** A deep copy, outside any block. `mapping` gains all that the op defines. */
export function cloneOperation(op: Operation, mapping: IRMapping = new IRMapping()): Operation {
  const copies: Copies = [];
  const copy = copyOperation(op, mapping, copies);
  connect(copies, mapping);
  return copy;
}

/** A deep copy, outside any op. Block arguments that `mapping` already has are left out. */
export function cloneRegion(region: Region, mapping: IRMapping = new IRMapping()): Region {
  const copies: Copies = [];
  const copy = copyRegion(region, mapping, copies, (argument) => !mapping.values.has(argument));
  connect(copies, mapping);
  return copy;
}

function copyOperation(op: Operation, mapping: IRMapping, copies: Copies): Operation {
  const regions = op.regions.map((region) => copyRegion(region, mapping, copies, () => true));
  const copy = new Operation(op.info, op.location, op.slots, regions);
  copy.discardableAttributes = op.discardableAttributes;
  copy.createResults(op.resultTypes);
  op.results.forEach((result, index) => mapping.values.set(result, copy.results[index]));
  copies.push([op, copy]);
  return copy;
}

function copyRegion(region: Region, mapping: IRMapping, copies: Copies, keeps: (argument: Value) => boolean): Region {
  const copy = new Region();
  for (const block of region.blocks) {
    const target = new Block();
    copy.insert(target);
    mapping.blocks.set(block, target);
    for (const argument of block.arguments.filter(keeps)) {
      mapping.values.set(argument, target.addArgument(argument.type, argument.location));
    }
    for (let op = block.first; op; op = op.next) target.insert(copyOperation(op, mapping, copies));
  }
  return copy;
}

/** Operands come last, because a use may come before its definition in the text. */
function connect(copies: Copies, mapping: IRMapping): void {
  for (const [original, copy] of copies) {
    copy.setOperands(original.operands.map((value) => mapping.value(value)));
    copy.setSuccessors(original.outgoingEdges.map((edge) => mapping.block(edge.target)));
  }
}
