import { SymbolUserOpInterface } from "../../generated/interfaces/SymbolInterfaces.js";
import { invoke, isBySignature } from "../core/ir/hooks.js";
import { UndeclaredError } from "../core/ir/kept-text.js";
import type { OpInfo } from "../core/ir/op-info.js";
import { PerKind } from "../core/ir/per-kind.js";
import { AttachedRules } from "./attached-rules.js";
import { opConstraintRule, partConstraintRules, typeConstraintRules } from "./constraints.js";
import { checkCounts, checkInnerSizes } from "./counts.js";
import { DialectValueCheck } from "./dialect-values.js";
import type { Rule } from "./findings.js";
import { checkInferredTypes, impliedInferenceRules } from "./inferred-types.js";
import { Signatures } from "./signatures.js";
import { checkBlocksAreFilled, checkSuccessors, parentAndTerminatorRules } from "./structure.js";

/** All that is checked of one kind of op. */
export interface Plan {
  /** What its declaration says, and what looks only at its signature. No other hook sees the op unless these hold. */
  readonly declared: readonly Rule[];
  /** Those of `declared` that look beyond an op's signature, and so apply even where that is among `valid`. */
  readonly situational: readonly Rule[];
  readonly valid: Signatures;
  /** False for a plan that replaces another after an attachment: an op may have passed only the earlier one. */
  readonly trustsOps: boolean;
  /** Hooks and interfaces, before those of the ops inside it. */
  readonly beforeRegions: readonly Rule[];
  /** Hooks and interfaces that rely on the ops inside it being valid. */
  readonly afterRegions: readonly Rule[];
  readonly isSymbolTable: boolean;
  readonly usesSymbols: boolean;
  /** Whether nothing is left to check of an op whose signature is valid. */
  readonly isSignatureAll: boolean;
}

const plans = new PerKind(makePlan);
const planned = new WeakSet<OpInfo>();

export const planOf = (info: OpInfo): Plan => plans.of(info);

function makePlan(info: OpInfo): Plan {
  const { spec, isRegistered } = info;
  const values = new DialectValueCheck(info.context, info.properties.length);
  const attached = new AttachedRules(info);
  const when = (condition: boolean, ...rules: Rule[]): Rule[] => (condition ? rules : []);
  const canInfer = info.method("inferReturnTypes") !== undefined;
  const lacking = ["verify", "verifyRegions", "inferReturnTypes"].filter(
    (name) => spec.hooks?.includes(name) && !info.method(name),
  );
  const unchecked = [
    ...(!isRegistered && info.context.dialect(info.dialectName)?.hasCppOnlyOp(info.name)
      ? [new UndeclaredError(info.name).message]
      : []),
    ...lacking.map((name) => info.missing(name).message),
    ...(spec.uncheckable ?? [])
      .filter((rule) => !attached.covers(rule))
      .map((rule) => `the rule of ${rule} is not known to the runtime`),
  ];
  const mayHaveRegions = !isRegistered || info.regions.groups.length > 0;
  const checkValues: Rule = (op, findings) => values.check(op, findings);
  const counts = [
    ...when(isRegistered, checkCounts),
    ...when(
      info.operands.groups.some(({ innerSizes }) => innerSizes !== undefined),
      checkInnerSizes,
    ),
  ];
  const place = [
    ...when(!isRegistered || info.successors.groups.length > 0, checkSuccessors),
    ...attached.ofTraits("structure"),
    ...parentAndTerminatorRules(info),
    ...attached.ofInterfaces("structure"),
  ];
  const parts = partConstraintRules(info);
  const { checks = [] } = spec;
  const last = [
    ...when(mayHaveRegions, checkBlocksAreFilled),
    ...unchecked.map(
      (reason): Rule =>
        (op, findings) =>
          findings.leaveUnchecked(op, reason),
    ),
  ];
  const verifyRules = hookRules(info, "verify");
  const verifiesSignature = isBySignature(info.method("verify"));
  const plan = {
    declared: [
      ...counts,
      ...place,
      checkValues,
      ...typeConstraintRules(info),
      ...parts,
      ...checks.map(opConstraintRule),
      ...attached.ofTraits("signature"),
      ...impliedInferenceRules(info),
      ...last,
      ...attached.ofInterfaces("signature"),
      ...when(verifiesSignature, ...verifyRules),
    ],
    situational: [
      ...place,
      ...when(mayHaveRegions, checkValues),
      ...parts,
      ...checks.filter(({ bySignature }) => !bySignature).map(opConstraintRule),
      ...last,
    ],
    valid: new Signatures(),
    trustsOps: !planned.has(info),
    beforeRegions: [
      ...attached.ofTraits("beforeRegions"),
      ...attached.ofInterfaces("beforeRegions"),
      ...attached.ofInterfaceHooks("beforeRegions"),
      ...when(!verifiesSignature, ...verifyRules),
    ],
    afterRegions: [
      ...when(canInfer, checkInferredTypes),
      ...attached.ofTraits("afterRegions"),
      ...attached.ofInterfaces("afterRegions"),
      ...attached.ofInterfaceHooks("afterRegions"),
      ...hookRules(info, "verifyRegions"),
    ],
    isSymbolTable: info.traits.has("SymbolTable"),
    usesSymbols: info.implements(SymbolUserOpInterface),
  };
  planned.add(info);
  const ruleCount = plan.situational.length + plan.beforeRegions.length + plan.afterRegions.length;
  return { ...plan, isSignatureAll: ruleCount === 0 && !plan.isSymbolTable && !plan.usesSymbols };
}

function hookRules(info: OpInfo, name: string): Rule[] {
  const hook = info.method(name);
  return hook ? [(op) => invoke(hook, op.view)] : [];
}
