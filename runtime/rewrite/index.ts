export { canonicalizationPatternsOf } from "./canonicalization-patterns.js";
export { constantPropagation, type ConstantState, type KnownConstant } from "./constant-propagation.js";
export { constantOf, floatConstantOf, integerConstantOf, type MaybeConstant, scalarConstantOf } from "./constants.js";
export { isMemoryEffectFree, isPure, isSpeculatable, isTriviallyDead, memoryEffectsOf } from "./effects.js";
export { areEquivalent } from "./equivalence.js";
export { createOrFold, materializeConstant, tryFold } from "./fold.js";
export { applyPatternsGreedily, type GreedyOptions, type GreedyResult } from "./greedy.js";
export { PatternSet } from "./pattern-set.js";
export { renameSymbols, replaceSymbolUses, type SymbolNames } from "./rename-symbols.js";
