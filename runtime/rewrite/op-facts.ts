import { CastOpInterface } from "../../generated/interfaces/CastInterfaces.js";
import { MemoryEffectOpInterface } from "../../generated/interfaces/SideEffectInterfaces.js";
import { SymbolOpInterface } from "../../generated/interfaces/SymbolInterfaces.js";
import { type Hook, hookIn } from "../core/ir/hooks.js";
import type { OpInfo } from "../core/ir/op-info.js";
import type { EffectSpec } from "../core/ir/op-spec.js";
import type { Operation } from "../core/ir/operation.js";
import { PerKind } from "../core/ir/per-kind.js";

/** What rewriting asks of a kind of op again and again. */
export interface OpFacts {
  readonly fold: Hook | undefined;
  readonly isConstant: boolean;
  readonly isCommutative: boolean;
  readonly isIdempotent: boolean;
  readonly isInvolution: boolean;
  readonly isCast: boolean;
  /** Whether it is commutative, idempotent, an involution or a cast. */
  readonly foldsByTraits: boolean;
  /** Terminators and symbols matter even if nothing uses them. */
  readonly isStructural: boolean;
  /** The effects of the op itself, leaving aside the ops inside it. */
  readonly ownEffects: "none" | "unknown" | Hook;
  readonly hasRecursiveEffects: boolean;
  /** Whether every op of the kind is declared to write or free memory that it does not make itself. */
  readonly alwaysChangesMemory: boolean;
}

const factsByKind = new PerKind(gatherFacts);

export const factsOf = (op: Operation): OpFacts => factsByKind.of(op.info);

function gatherFacts(info: OpInfo): OpFacts {
  const { traits } = info;
  const isCast = info.implements(CastOpInterface);
  return {
    fold: info.method("fold"),
    isConstant: info.isConstant,
    isCommutative: traits.has("IsCommutative"),
    isIdempotent: traits.has("IsIdempotent"),
    isInvolution: traits.has("IsInvolution"),
    isCast,
    foldsByTraits: isCast || ["IsCommutative", "IsIdempotent", "IsInvolution"].some((trait) => traits.has(trait)),
    isStructural: info.mayBeTerminator || info.implements(SymbolOpInterface),
    ownEffects: ownEffectsOf(info),
    hasRecursiveEffects: traits.has("HasRecursiveMemoryEffects"),
    alwaysChangesMemory: alwaysChangesMemory(info),
  };
}

function alwaysChangesMemory({ spec, hooks, operands }: OpInfo): boolean {
  const changesRequiredOperand = ({ kind, operand }: EffectSpec): boolean =>
    (kind === "write" || kind === "free") && operand !== undefined && !operands.groups[operand].arity;
  return !hookIn(hooks, "getEffects") && (spec.effects?.some(changesRequiredOperand) ?? false);
}

function ownEffectsOf(info: OpInfo): OpFacts["ownEffects"] {
  if (!info.implements(MemoryEffectOpInterface)) {
    return info.traits.has("HasRecursiveMemoryEffects") ? "none" : "unknown";
  }
  if (info.spec.effects?.length === 0 && !hookIn(info.hooks, "getEffects")) return "none";
  return info.method("getEffects") ?? "unknown";
}

/** Whether the op is isolated from above, or might be because nothing is known of it. */
export const mayBeIsolated = (op: Operation): boolean => op.info.isIsolated || !op.isRegistered;
