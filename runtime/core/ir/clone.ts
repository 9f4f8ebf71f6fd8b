import { Block } from "./block.js";
import { Operation } from "./operation.js";
import { Region } from "./region.js";
import type { Value } from "./value.js";

/** Which value or block stands for which in a copy. What has no entry stands for itself. */
export class IRMapping {
  readonly values: Map<Value, Value> = new Map();
  readonly blocks = new Map<Block, Block>();

  value(original: Value): Value {
    return this.values.get(original) ?? original;
  }

  block(original: Block): Block {
    return this.blocks.get(original) ?? original;
  }
}

/** A deep copy, outside any block. `mapping` gains all that the op defines. */
export function cloneOperation(root: Operation, mapping: IRMapping = new IRMapping()): Operation {
  const rootCopy = copyWithBlocks(root, mapping);
  const copies: [original: Operation, copy: Operation][] = [];
  root.walk((op) => {
    const copy = op === root ? rootCopy : copyWithBlocks(op, mapping);
    if (op !== root && op.block) mapping.block(op.block).insert(copy);
    copies.push([op, copy]);
  }, "pre");
  // Operands come last, because a use may come before its definition in the text.
  for (const [original, copy] of copies) {
    copy.setOperands(original.operands.map((value) => mapping.value(value)));
    copy.setSuccessors(original.successors.map((block) => mapping.block(block)));
  }
  return rootCopy;
}

/** Without operands and successors, and with empty blocks. */
function copyWithBlocks(op: Operation, mapping: IRMapping): Operation {
  const regions = op.regions.map((region) => copyBlocks(region, mapping));
  const copy = new Operation(op.info, op.location, op.slots, regions);
  copy.setDiscardableAttributes(op.discardableAttributes);
  copy.createResults(op.resultTypes);
  op.results.forEach((result, index) => mapping.values.set(result, copy.resultAt(index)));
  return copy;
}

function copyBlocks(region: Region, mapping: IRMapping): Region {
  const copy = new Region();
  for (const block of region.blocks) {
    const target = new Block();
    copy.insert(target);
    mapping.blocks.set(block, target);
    for (const argument of block.arguments) {
      mapping.values.set(argument, target.addArgument(argument.type, argument.location));
    }
  }
  return copy;
}
