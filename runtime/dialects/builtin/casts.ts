import { UnrealizedConversionCastOp } from "../../../generated/dialects/builtin.js";
import type { Builder, Type, Value } from "../../base.js";

/** A cast that changes no type does nothing, and one that undoes all of another gives that one's inputs. */
export function foldCast({ inputs, outputs }: UnrealizedConversionCastOp): readonly Value[] | undefined {
  // In a graph region, a cast may feed itself.
  const canReplace = (values: readonly Value[]): boolean =>
    values.length === outputs.length &&
    values.every((value, n) => value.type === outputs[n].type && value.definingOp !== outputs[n].definingOp);
  if (canReplace(inputs)) return inputs;

  const inner = inputs.at(0)?.definingOp?.tryAs(UnrealizedConversionCastOp);
  if (inner?.outputs.length !== inputs.length) return undefined;
  return inner.outputs.every((value, n) => value === inputs[n]) && canReplace(inner.inputs) ? inner.inputs : undefined;
}

/** The value as another type, through an unrealized cast unless it has that type already. */
export function buildUnrealizedCast<T extends Type>(builder: Builder, value: Value, type: T): Value<T> {
  if (value.is(type)) return value;
  return UnrealizedConversionCastOp.create(builder, { inputs: [value], outputs: [type] }).outputs[0].as(type);
}
