// Any control-flow graph as nested blocks and loops. Each cycle becomes a loop, whose content is laid out in turn without
// the edges to its entries. A cycle with several entries begins by branching on a variable that names one.
import type { Block, Operation, Region } from "ods-ts";
import { findComponents } from "ods-ts/authoring";
import type { Label } from "../binary/code.js";
import { constant, type Local } from "../binary/operands.js";
import type { FunctionEmitter } from "./function.js";
import type { Parts } from "./types.js";

/** Passes the arguments and goes to a block. */
export type Jump = (target: Block, args: readonly Parts[]) => void;

/** Below this many loops, every block of a cycle counts as an entry, which ends the nesting. */
const MAX_NESTING = 32;

interface Route {
  readonly label: Label;
  /** What is set on the way, to choose among a loop's entries. */
  readonly choice?: readonly [variable: Local, value: number] | undefined;
}

/** `finish` compiles a block's terminator. It must jump, leave or stop on every path. */
export function emitGraph(
  fn: FunctionEmitter,
  region: Region,
  args: readonly Parts[],
  finish: (terminator: Operation, jump: Jump) => void,
): void {
  const { code } = fn;
  const routes = new Map<Block, Route>();
  const reached = new Set([region.entry]);
  for (const block of reached) for (const next of block.successors) reached.add(next);
  for (const block of reached) fn.bind(block.arguments, block.isEntry ? args : fn.variablesFor(block.arguments));

  function jump(target: Block, values: readonly Parts[]): void {
    const { label, choice } = routes.get(target) ?? {};
    fn.assign(target.arguments, fn.getAll(target.arguments), values);
    if (choice) code.move([choice[0]], [constant("i32", choice[1])]);
    if (label) code.branch(label);
  }

  /** `starts` are where control comes in. Edges to them are not followed: they repeat the loop around all of this. */
  function emitAll(members: ReadonlySet<Block>, starts: readonly Block[], depth: number, chooser?: Local): void {
    const startSet = new Set(starts);
    const follow = (block: Block): Block[] =>
      block.successors.filter((next) => members.has(next) && !startSet.has(next));
    const items = findComponents(starts, follow)
      .reverse()
      .map(({ nodes: blocks, isCycle: isLoop }) => {
        const inside = new Set(blocks);
        const isEntry = (block: Block): boolean =>
          block.predecessors.some((from) => reached.has(from) && !inside.has(from));
        // The last entry is compiled first, and a block must come after those that dominate it.
        const entries = blocks.filter((block) => !isLoop || depth === MAX_NESTING || isEntry(block)).reverse();
        return { inside, isLoop, entries, variable: entries.length > 1 ? code.variable("i32") : undefined };
      });
    const labels = new Map<Block, Label>();
    const routeTo = ({ entries, variable }: (typeof items)[number], label: Label): void =>
      entries.forEach((entry, n) => routes.set(entry, { label, choice: variable && [variable, n] }));
    // Each item follows the end of a block that was opened here, so that all before it can branch to it.
    for (const item of items.toReversed()) {
      const label = code.open("block");
      if (startSet.has(item.entries[0])) labels.set(item.entries[0], label);
      else routeTo(item, label);
    }
    if (chooser)
      code.branchTable(
        chooser,
        starts.flatMap((start) => labels.get(start) ?? []),
      );
    for (const item of items) {
      code.close();
      if (!item.isLoop) finish(fn.emitBlock(item.entries[0]), jump);
      else
        code.loop((again) => {
          routeTo(item, again);
          emitAll(item.inside, item.entries, depth + 1, item.variable);
        }, depth === MAX_NESTING);
    }
  }
  emitAll(reached, [region.entry], 0);
}
