// The constraints that an op declares on its parts, and on itself.
import type { Attribute } from "../core/attributes/index.js";
import type { GroupLayout } from "../core/ir/groups.js";
import { invoke, MissingHookError } from "../core/ir/hooks.js";
import type { OpInfo } from "../core/ir/op-info.js";
import type { Constraint, GroupSpec, PropertySpec } from "../core/ir/op-spec.js";
import type { Operation } from "../core/ir/operation.js";
import type { Type } from "../core/types/index.js";
import type { Findings, Rule } from "./findings.js";

/** One constraint, with the last type or attribute that met it: the next one is mostly the same. */
class RememberingCheck<Subject> {
  readonly constraint: Constraint<Subject>;
  #passed: Subject | undefined = undefined;

  constructor(constraint: Constraint<Subject>) {
    this.constraint = constraint;
  }

  rejects(subject: Subject, op: Operation, findings: Findings): boolean {
    if (subject === this.#passed) return false;
    const verdict = decide(this.constraint, subject, op, findings);
    if (verdict) this.#passed = subject;
    return verdict === false;
  }
}

/** Undefined where a hook is missing. */
function decide<Subject>(
  constraint: Constraint<Subject>,
  subject: Subject,
  op: Operation,
  findings: Findings,
): boolean | undefined {
  try {
    return constraint.test(subject, op.context);
  } catch (error) {
    if (!(error instanceof MissingHookError)) throw error;
    findings.leaveUnchecked(op, error.message);
    return undefined;
  }
}

/** In an order in which each may rely on those before it. All rely on the counts. */
export function typeConstraintRules({ spec, operands, results }: OpInfo): Rule[] {
  return [
    ...(spec.properties ?? []).flatMap(propertyRules),
    ...typeRules(operands, "operand"),
    ...typeRules(results, "result"),
  ];
}

/** On regions and successors. They rely on the constraints on types and attributes. */
export function partConstraintRules({ regions, successors }: OpInfo): Rule[] {
  return [
    ...partRules(regions, "region", (op) => op.regions),
    ...partRules(successors, "successor", (op) => op.successors),
  ];
}

/** It relies on the constraints on the op's parts. */
export function opConstraintRule({ summary, test, details }: Constraint<Operation>): Rule {
  return (op) => {
    if (!test(op, op.context)) throw op.error(`breaks its rule: ${summary}${details ? `, but ${details(op)}` : ""}`);
  };
}

function propertyRules(property: PropertySpec, slot: number): Rule[] {
  const { name, native, optional, constraint, codec, plainConstraint } = property;
  // An omitted property starts as zero, unless it is an enum with no such case.
  const lacksZero = codec !== undefined && "zero" in codec && codec.zero === undefined;
  const isRequired = !optional && (!native || lacksZero) && !property.default;
  const checks: RememberingCheck<Attribute>[] = constraint ? [new RememberingCheck(constraint)] : [];
  if (native && codec) {
    checks.push(
      new RememberingCheck({ summary: "a value of its declared type", test: (value) => codec.accepts(value) }),
    );
  }
  if (plainConstraint) {
    const { summary, test } = plainConstraint;
    checks.push(
      new RememberingCheck({
        summary,
        test: (value, context) => invoke(test, codec ? codec.decode(value) : value, context),
      }),
    );
  }
  if (!isRequired && checks.length === 0) return [];
  const noun = native ? "property" : "attribute";
  return [
    (op, findings) => {
      const value = op.slots[slot];
      if (value === undefined) {
        if (isRequired) throw op.error(`needs the ${noun} '${name}'`);
        return;
      }
      for (let index = 0; index < checks.length; index++) {
        if (!checks[index].rejects(value, op, findings)) continue;
        throw op.error(`${noun} '${name}' must be ${checks[index].constraint.summary}, but is ${value}`);
      }
    },
  ];
}

type Constrained<Subject> = GroupLayout<GroupSpec & { readonly constraint?: Constraint<Subject> }>;

function typeRules(layout: Constrained<Type>, noun: "operand" | "result"): Rule[] {
  const checks = layout.groups.map(({ constraint }) => constraint && new RememberingCheck(constraint));
  if (!checks.some(Boolean)) return [];
  const isOperand = noun === "operand";
  return [
    (op, findings) => {
      const total = isOperand ? op.operandCount : op.resultCount;
      for (let group = 0, start = 0; group < checks.length; group++) {
        const check = checks[group];
        const end = start + (layout.variableCount === 0 ? 1 : layout.size(group, total, op.slots));
        for (let index = start; check && index < end; index++) {
          const { type } = isOperand ? op.operand(index) : op.resultAt(index);
          if (!check.rejects(type, op, findings)) continue;
          const { key } = layout.groups[group];
          throw op.error(
            `${noun} #${index} ('${key}') must be ${check.constraint.summary}, but has the type '${type}'`,
          );
        }
        start = end;
      }
    },
  ];
}

/** Regions and blocks change, so no verdict on them is remembered. */
function partRules<Part>(layout: Constrained<Part>, noun: string, partsOf: (op: Operation) => readonly Part[]): Rule[] {
  return layout.groups.flatMap(({ key, constraint }, group): Rule[] => {
    if (!constraint) return [];
    return [
      (op, findings) => {
        const parts = partsOf(op);
        const start = layout.start(group, parts.length, op.slots);
        const end = start + layout.size(group, parts.length, op.slots);
        for (let index = start; index < end; index++) {
          if (decide(constraint, parts[index], op, findings) !== false) continue;
          throw op.error(`${noun} #${index} ('${key}') must be ${constraint.summary}`);
        }
      },
    ];
  });
}
