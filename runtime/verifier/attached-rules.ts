// Picks, from the standard rules and those that a Context was given, the ones for a kind of op.
import type { AttachedVerifier, VerifierStage } from "../core/ir/attachments.js";
import { invoke, MissingHookError } from "../core/ir/hooks.js";
import type { OpInfo } from "../core/ir/op-info.js";
import type { Rule } from "./findings.js";
import { standardRules } from "./standard-rules.js";

class StandardVerifiers {
  readonly all: readonly AttachedVerifier[] = standardRules().flatMap(({ verifiers }) => verifiers);
}

const rulesOf = (verifiers: readonly AttachedVerifier[]): Rule[] => verifiers.map(({ verify }) => verify as Rule);

/** The rules that one kind of op has by its traits and interfaces. */
export class AttachedRules {
  readonly #info: OpInfo;
  readonly #verifiers: readonly AttachedVerifier[];

  constructor(info: OpInfo) {
    const { context } = info;
    this.#info = info;
    this.#verifiers = [...context.storage(StandardVerifiers).all, ...context.attachments.verifiers].filter((each) =>
      each.of === "trait" ? info.traits.has(each.name) : info.implements(each),
    );
  }

  /** In the order in which the op lists its traits. */
  ofTraits(stage: VerifierStage): Rule[] {
    const verifiers = this.#at(stage, "trait");
    return [...this.#info.traits].flatMap((trait) => rulesOf(verifiers.filter(({ name }) => name === trait)));
  }

  ofInterfaces(stage: VerifierStage): Rule[] {
    return rulesOf(this.#at(stage, "interface"));
  }

  /** Whether there is a rule for the trait or the interface of this name. */
  covers(name: string): boolean {
    return this.#verifiers.some((each) => each.name === name);
  }

  /** The checks that users' interfaces declare in their `verify` fields, which a dialect supplies as hooks. */
  ofInterfaceHooks(stage: "beforeRegions" | "afterRegions"): Rule[] {
    const { context, dialectName, interfaces } = this.#info;
    return interfaces.flatMap((spec): Rule | [] => {
      if (!spec.verifies || stage !== (spec.verifiesBeforeRegions ? "beforeRegions" : "afterRegions")) return [];
      const hook = context.interfaceDefault(spec.name, "verify");
      if (hook) return (op) => invoke(hook, op.as(spec));
      const { message } = new MissingHookError(dialectName, `interfaces["${spec.name}"].verify`);
      return this.covers(spec.name) ? [] : (op, findings) => findings.leaveUnchecked(op, message);
    });
  }

  #at(stage: VerifierStage, of: AttachedVerifier["of"]): AttachedVerifier[] {
    return this.#verifiers.filter((each) => each.stage === stage && each.of === of);
  }
}
