import { addEffects, type MemoryEffect, type Speculatability } from "./effects.js";
import type { Hook } from "./hooks.js";
import type { RegionKind } from "./interface-values.js";
import type { OpInfo } from "./op-info.js";
import type { OpView } from "./op-view.js";
import { OperandRange } from "./operand-range.js";
import type { TraitName } from "./traits.js";
import type { Value } from "./value.js";

const TRAIT_METHODS: readonly (readonly [trait: TraitName, method: string, body: Hook])[] = [
  ["AlwaysSpeculatableImplTrait", "getSpeculatability", (): Speculatability => "Speculatable"],
  ["RecursivelySpeculatableImplTrait", "getSpeculatability", (): Speculatability => "RecursivelySpeculatable"],
  ["HasOnlyGraphRegion", "getRegionKind", (): RegionKind => "Graph"],
  ["ReturnLike", "getMutableSuccessorOperands", ({ operation }: OpView) => OperandRange.all(operation)],
];

/** The interface methods that an op's declared effects, its result names and its traits supply. */
export function declaredMethod({ spec, traits }: OpInfo, name: string): Hook | undefined {
  const { effects, resultNames } = spec;
  if (name === "getEffects" && effects) {
    return ({ operation }: OpView, found: MemoryEffect[]): void => {
      for (const effect of effects) addEffects(operation, effect, found);
    };
  }
  if (name === "getAsmResultNames" && resultNames) {
    return ({ operation }: OpView, setName: (value: Value, name: string) => void): void =>
      resultNames.forEach((resultName, group) => {
        const first = operation.info.results.slice(group, operation.results, operation.slots).at(0);
        if (first) setName(first, resultName);
      });
  }
  return TRAIT_METHODS.find(([trait, method]) => method === name && traits.has(trait))?.[2];
}
