import { UnrealizedConversionCastOp } from "../../../generated/dialects/builtin.js";
import type { Value } from "../../base.js";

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
