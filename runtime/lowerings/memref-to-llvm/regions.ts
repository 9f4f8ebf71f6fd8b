import type { Block, OpClass, OpView, Region } from "ods-ts";

/**
 * The terminator of a region that was written as one block. Lowering the loops and conditionals in it splits that
 * block, so the terminator need not be in the first.
 */
export function findExit<Op extends OpView>(
  region: Region,
  terminator: OpClass<Op>,
): { readonly exit: Op; readonly block: Block } | undefined {
  for (const block of region.blocks) {
    const exit = block.last?.tryAs(terminator);
    if (exit) return { exit, block };
  }
  return undefined;
}
