import type { TdRecord } from "../../tablegen/index.js";
import { bitField, intField, qualify, recordsField, stringField, traitsOf } from "../core/fields.js";
import type { Effect } from "./op-model.js";
import type { DecoratedSignature } from "./op-signature.js";

export const MEMORY_EFFECT_INTERFACE = "mlir::MemoryEffectOpInterface";

const KINDS: ReadonlyMap<string, Effect["kind"]> = new Map([
  ["mlir::MemoryEffects::Allocate", "allocate"],
  ["mlir::MemoryEffects::Free", "free"],
  ["mlir::MemoryEffects::Read", "read"],
  ["mlir::MemoryEffects::Write", "write"],
]);

const kindOf = (effect: TdRecord): Effect["kind"] | undefined => KINDS.get(qualify("", stringField(effect, "effect")));

export const isMemoryEffect = (effect: TdRecord): boolean => kindOf(effect) !== undefined;

function readEffect(record: TdRecord, on: Effect["on"]): Effect[] {
  const kind = kindOf(record);
  if (!kind) return [];
  const resource = qualify("", stringField(record, "resource"));
  return [
    {
      kind,
      on,
      resource: resource === "" || resource === "mlir::SideEffects::DefaultResource" ? undefined : resource,
      stage: Number(intField(record, "stage")),
      full: bitField(record, "effectOnFullRegion"),
    },
  ];
}

/** The memory effects of an op's traits and arguments. Undefined where it declares none, not even that it has none. */
export function readEffects(op: DecoratedSignature): Effect[] | undefined {
  const traits = traitsOf(op.declaration.record).filter((trait) => trait.isA("MemoryEffects"));
  const effects = [
    ...traits.flatMap((trait) => recordsField(trait, "effects")).flatMap((effect) => readEffect(effect, undefined)),
    ...[...op.operands, ...op.properties, ...op.results].flatMap((member) =>
      (op.decorators.get(member) ?? []).flatMap((decorator) => readEffect(decorator, member)),
    ),
  ];
  return traits.length > 0 || effects.length > 0 ? effects : undefined;
}
