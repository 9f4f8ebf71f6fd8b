// What an op does besides giving results. An op that declares nothing, or lacks the hook that would tell, may do anything.
import { ConditionallySpeculatable } from "../../generated/interfaces/SideEffectInterfaces.js";
import type { MemoryEffect } from "../core/ir/effects.js";
import { invoke } from "../core/ir/hooks.js";
import type { Operation } from "../core/ir/operation.js";
import { factsOf } from "./op-facts.js";

const NO_EFFECTS: readonly MemoryEffect[] = [];

/** The op's effects without those of the ops inside it. Undefined if they are not known. */
function ownEffectsOf(op: Operation): readonly MemoryEffect[] | undefined {
  const { ownEffects } = factsOf(op);
  if (ownEffects === "none") return NO_EFFECTS;
  if (ownEffects === "unknown") return undefined;
  const effects: MemoryEffect[] = [];
  invoke(ownEffects, op.view, effects);
  return effects;
}

function findInside(op: Operation, find: (inner: Operation) => Operation | undefined): Operation | undefined {
  for (const region of op.regions) {
    for (let block = region.first; block; block = block.next) {
      for (let inner = block.first; inner; inner = inner.next) {
        const found = find(inner);
        if (found) return found;
      }
    }
  }
  return undefined;
}

type EffectsTest = (effects: readonly MemoryEffect[], owner: Operation) => boolean;

/** The first among `op` and the ops whose effects it takes on, whose own effects are unknown or fail the test. */
function findOpWithHarmfulEffects(op: Operation, isHarmless: EffectsTest): Operation | undefined {
  const effects = ownEffectsOf(op);
  if (!effects || (effects.length > 0 && !isHarmless(effects, op))) return op;
  if (op.regions.length === 0 || !factsOf(op).hasRecursiveEffects) return undefined;
  return findInside(op, (inner) => findOpWithHarmfulEffects(inner, isHarmless));
}

/** All the op's effects on memory, with those of the ops inside it if it takes them on. Undefined if any is unknown. */
export function memoryEffectsOf(op: Operation): MemoryEffect[] | undefined {
  const all: MemoryEffect[] = [];
  return findOpWithHarmfulEffects(op, (effects) => all.push(...effects) > 0) ? undefined : all;
}

const noEffectIsHarmless: EffectsTest = () => false;
const writesNothing: EffectsTest = (effects) => effects.every(({ kind }) => kind !== "write");

/** Reads leave no trace, and neither does anything done to memory that the op itself makes and returns. */
const leavesNoTrace: EffectsTest = (effects, owner) =>
  effects.every(
    ({ kind, value }) =>
      kind === "read" ||
      (value?.definingOp === owner && effects.some((other) => other.kind === "allocate" && other.value === value)),
  );

export const isMemoryEffectFree = (op: Operation): boolean =>
  !factsOf(op).alwaysChangesMemory && findOpWithHarmfulEffects(op, noEffectIsHarmless) === undefined;

export const mayWriteMemory = (op: Operation): boolean => findOpWithHarmfulEffects(op, writesNothing) !== undefined;

/** Whether the op declares its effects, and all of them are reads. */
export function onlyReadsMemory(op: Operation): boolean {
  const readsOnly: EffectsTest = (effects) => effects.every(({ kind }) => kind === "read");
  return typeof factsOf(op).ownEffects === "function" && findOpWithHarmfulEffects(op, readsOnly) === undefined;
}

/** The op, or one inside it, whose effects forbid erasing it. */
export const findLastingEffect = (op: Operation): Operation | undefined =>
  factsOf(op).alwaysChangesMemory ? op : findOpWithHarmfulEffects(op, leavesNoTrace);

/** Whether the op could be erased if nothing used its results. */
export const isErasableIfUnused = (op: Operation): boolean => !factsOf(op).isStructural && !findLastingEffect(op);

/** Whether nothing uses the op's results, and erasing it would change nothing. */
export const isTriviallyDead = (op: Operation): boolean => !op.hasUses && isErasableIfUnused(op);

/** Whether the op is sure to finish without undefined behaviour, wherever it runs. */
export function isSpeculatable(op: Operation): boolean {
  if (!op.info.method("getSpeculatability")) return false;
  const answer = op.tryAs(ConditionallySpeculatable)?.getSpeculatability();
  if (answer !== "RecursivelySpeculatable") return answer === "Speculatable";
  return findInside(op, (inner) => (isSpeculatable(inner) ? undefined : inner)) === undefined;
}

/** Whether the op may be moved anywhere that its operands are available. */
export const isPure = (op: Operation): boolean => isSpeculatable(op) && isMemoryEffectFree(op);
