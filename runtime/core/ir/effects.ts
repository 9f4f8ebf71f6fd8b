import { SymbolRefAttr } from "../attributes/index.js";
import type { EffectSpec } from "./op-spec.js";
import type { Operation } from "./operation.js";
import type { Value } from "./value.js";

export type EffectKind = "allocate" | "free" | "read" | "write";

/** One thing that an op does to memory. With neither a value nor a symbol, it may touch any of the resource. */
export interface MemoryEffect {
  readonly kind: EffectKind;
  readonly value?: Value;
  readonly symbol?: SymbolRefAttr;
  /** The resource's qualified C++ name; absent for the default resource. */
  readonly resource?: string;
  /** Effects happen in the order of their stages. Absent means 0. */
  readonly stage?: number;
  /** Whether all of the value's memory is affected. */
  readonly full?: boolean;
}

export type Speculatability = "NotSpeculatable" | "Speculatable" | "RecursivelySpeculatable";

export function addEffects(op: Operation, spec: EffectSpec, found: MemoryEffect[]): void {
  const { info, slots } = op;
  const group = spec.operand ?? spec.result;
  if (group !== undefined) {
    const isOperand = spec.operand !== undefined;
    const layout = isOperand ? info.operands : info.results;
    const total = isOperand ? op.operandCount : op.resultCount;
    const start = layout.start(group, total, slots);
    const end = Math.min(start + layout.size(group, total, slots), total);
    for (let n = Math.max(start, 0); n < end; n++) found.push(effect(spec, isOperand ? op.operand(n) : op.resultAt(n)));
  } else if (spec.symbol !== undefined) {
    const symbol = slots[spec.symbol];
    if (symbol instanceof SymbolRefAttr) found.push(effect(spec, undefined, symbol));
  } else {
    found.push(effect(spec));
  }
}

function effect({ kind, resource, stage, full }: EffectSpec, value?: Value, symbol?: SymbolRefAttr): MemoryEffect {
  return { kind, value, symbol, resource, stage, full };
}
