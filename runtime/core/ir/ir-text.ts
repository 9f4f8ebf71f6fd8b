// `String(x)` for the parts of the IR. The printer is a layer above, and is reached through the context.
import type { Block } from "./block.js";
import type { Operation } from "./operation.js";
import type { Region } from "./region.js";
import type { Value } from "./value.js";

export type IRPart = Operation | Value | Block | Region;

/** An op around or inside the block. Only ops know their context. */
export const opNear = (block: Block): Operation | undefined =>
  block.parentOp ?? block.first ?? block.region?.blocks.find(({ first }) => first)?.first;

// Blocks with no op in or around them have no context, and nothing to show but their arguments.

function bareArguments(block: Block): string[] {
  const earlier = block.region?.blocks.slice(1, block.region.blocks.indexOf(block)) ?? [];
  const first = earlier.reduce((count, each) => count + each.arguments.length, 0);
  return block.arguments.map(({ type, index }) => `%${block.previous ? first + index : `arg${index}`}: ${type}`);
}

function bareLabel(block: Block): string {
  const list = block.arguments.length > 0 ? `(${bareArguments(block).join(", ")})` : "";
  return `^bb${block.region?.blocks.indexOf(block) ?? 0}${list}:`;
}

export const blockText = (block: Block): string => opNear(block)?.context.textOf(block) ?? bareLabel(block);

export const argumentText = (argument: Value, block: Block, index: number): string =>
  opNear(block)?.context.textOf(argument) ?? bareArguments(block)[index] ?? `<<UNKNOWN SSA VALUE>>: ${argument.type}`;

export function regionText(region: Region): string {
  const op = region.parentOp ?? (region.first && opNear(region.first));
  return op?.context.textOf(region) ?? ["{", ...region.blocks.map(bareLabel), "}"].join("\n");
}
