import { type Builder, type MemorySlot, MemRefType, type OpView, type Type, type Use, type Value } from "ods-ts";
import { goesWithSlot } from "ods-ts/authoring";
import { UnrealizedConversionCastOp } from "ods-ts/dialects/builtin";
import type { TestHooks } from "../../../generated/dialects/test.js";

function combine(builder: Builder, inputs: readonly Value[], type: Type): Value {
  return UnrealizedConversionCastOp.create(builder, { inputs, outputs: [type] }).outputs[0];
}

function cast(builder: Builder, value: Value, type: Type): Value {
  return value.type === type ? value : combine(builder, [value], type);
}

function getPromotableSlotAliases({ operation }: OpView, _use: Use, _parent: MemorySlot, newSlots: MemorySlot[]): void {
  for (const ptr of operation.results) newSlots.push({ ptr, valueType: ptr.as(MemRefType).type.elementType });
}

export const transparentAliasHooks: TestHooks["TestTransparentAlias"] = { ...goesWithSlot, getPromotableSlotAliases };

export const castAliasHooks: TestHooks["TestTransparentCastAlias"] &
  TestHooks["TestTransparentDualAlias"] &
  TestHooks["TestPartialAlias"] = {
  ...goesWithSlot,
  getPromotableSlotAliases,
  projectSlotValueToAliasValue: (
    _op: OpView,
    _use: Use,
    _parent: MemorySlot,
    alias: MemorySlot,
    content: Value,
    builder: Builder,
  ) => cast(builder, content, alias.valueType),
  projectAliasValueToSlotValue: (
    _op: OpView,
    _use: Use,
    parent: MemorySlot,
    _alias: MemorySlot,
    stored: Value,
    _former: Value,
    builder: Builder,
  ) => cast(builder, stored, parent.valueType),
};

export const partialAliasHooks: TestHooks["TestPartialAlias"] = {
  ...castAliasHooks,
  projectAliasValueToSlotValue: (_op, _use, parent, _alias, stored, former, builder) =>
    combine(builder, [stored, former], parent.valueType),
};
