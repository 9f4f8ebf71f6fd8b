// Applies what dialects give through `LowerToLoopsInterface`.
import { applyPartialConversion, ConversionTarget, LowerToLoopsInterface, type Operation, TypeConverter } from "ods-ts";
import { reconcileCastsIn } from "ods-ts/authoring";
import { containerRule, retypeOtherOps } from "./retype.js";

/** False if no dialect has a lowering. An op that its dialect's patterns leave is reported by the back end. */
export function lowerOwnDialects(root: Operation): boolean {
  const { context } = root;
  const byDialect = context.dialectInterfaces(LowerToLoopsInterface);
  if (byDialect.size === 0) return false;
  const lowerings = [...byDialect.values()];
  for (const lowering of lowerings) context.loadDialects(lowering.dependentDialects ?? []);
  // What a lowering makes may be of a dialect that was not loaded until now, and has a lowering too.
  if (context.dialectInterfaces(LowerToLoopsInterface).size > byDialect.size) return lowerOwnDialects(root);

  for (const lowering of lowerings) lowering.lower?.(root);
  const rules = lowerings.flatMap(({ typeRules = [] }) => typeRules);
  const typeConverter = new TypeConverter([...rules, containerRule]);
  const patterns = lowerings.flatMap((lowering) => lowering.patterns?.(typeConverter) ?? []);
  // An op that no rule of the target covers is converted if it can be.
  const target = new ConversionTarget();
  for (const name of context.dialectNames) if (!byDialect.has(name)) target.dialect(name, true);
  applyPartialConversion(root, { target, patterns, typeConverter });
  if (rules.length > 0) {
    retypeOtherOps(root, typeConverter, (op) => !byDialect.has(op.dialectName));
    reconcileCastsIn(root);
  }
  return true;
}
