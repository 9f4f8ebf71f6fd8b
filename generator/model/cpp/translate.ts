// The ways in which C++ from a record is translated.
import type { TdRecord, TdString } from "../../tablegen/index.js";
import type { CppScope } from "../core/declarations.js";
import { titleOfConstraint } from "../core/constraint-titles.js";
import { recordField, stringField } from "../core/fields.js";
import type { Constraint } from "../ops/op-model.js";
import { ANY_SHAPE, BOOL, type ValueType } from "../core/value-type.js";
import { asCheck } from "./checks.js";
import { convert } from "./convert.js";
import { type Condition, conditionText, expandPredicate } from "./expand.js";
import { attempt, type Expression, hooksIn, usesBinding } from "./expression.js";
import { shapeImpliedBy } from "./infer-shape.js";
import * as n from "./nodes.js";
import { parseExpression, parseStatements } from "./parser.js";
import { inputsOf, type Subject } from "./subject.js";
import { Translator } from "./translator.js";

type Code = Pick<TdString, "text">;

function translateText(text: string, subject: Subject, expected: ValueType): Expression | undefined {
  const syntax = parseExpression(text);
  return syntax && attempt(() => convert(new Translator(subject, expected).expression(syntax), expected));
}

/** Hooks stand in for the parts that are not known, or for all of it. */
export const translateExpression = (code: Code, subject: Subject, expected: ValueType): Expression =>
  translateText(code.text, subject, expected) ?? n.hook(subject.hookName, inputsOf(subject), expected);

/** Undefined where a hook, or anything else from a context, would be needed. */
export function tryTranslateExpression(code: Code, subject: Subject, expected: ValueType): Expression | undefined {
  const value = translateText(code.text, subject, expected);
  return value && !usesBinding(value, "context") ? value : undefined;
}

/** The result of a body that changes nothing. Undefined where a hook would be needed. */
export function tryTranslateBody(code: Code, subject: Subject, expected: ValueType): Expression | undefined {
  const statements = parseStatements(code.text);
  const value = statements && attempt(() => new Translator(subject, expected).body(statements));
  if (!value || (value.type.kind === "void") !== (expected.kind === "void")) return undefined;
  return hooksIn(value).length === 0 ? attempt(() => convert(value, expected)) : undefined;
}

type Check = Pick<Constraint, "test" | "shape">;

const sharedChecks = new WeakMap<CppScope, Map<string, Check>>();

/** `record` has a `predicate` and a `summary`: it is a Constraint or a PredTrait. */
export function translateConstraint(record: TdRecord, subject: Subject): Constraint {
  const predicate = recordField(record, "predicate");
  const name = record.anonymous ? undefined : record.name;
  const summary = stringField(record, "summary") || (name ?? "");
  const naming = { name, summary, title: titleOfConstraint(record), place: subject.hookName };
  if (!predicate) return { ...naming, test: n.bool(true), shape: ANY_SHAPE };

  const condition = expandPredicate(predicate);
  const key = sharingKey(condition, subject);
  const shared = sharedChecks.get(subject.scope) ?? new Map<string, Check>();
  sharedChecks.set(subject.scope, shared);
  const cached = key === undefined ? undefined : shared.get(key);
  if (cached) return { ...naming, ...cached };

  let standIns = 0;
  const translate = (part: Condition): Expression => {
    if (typeof part !== "string") {
      const parts = part.parts.map(translate);
      return part.kind === "not" ? n.not(parts[0]) : n.logical(part.kind, parts);
    }
    const standIn = (): Expression =>
      n.hook(subject.hookName + (++standIns > 1 ? `_${standIns}` : ""), inputsOf(subject), BOOL);
    return translateText(part, subject, BOOL) ?? standIn();
  };
  const test = translate(condition);
  const check: Check = { test: asCheck(test), shape: shapeImpliedBy(test) };
  if (key !== undefined && standIns === 0) shared.set(key, check);
  return { ...naming, ...check };
}

/** Thousands of ops share few constraints on a type or an attribute. Undefined where more than that is in scope. */
function sharingKey(
  condition: Condition,
  { self, op, definition, interface: owner, variables }: Subject,
): string | undefined {
  if (op || definition || owner || variables?.length) return undefined;
  const isOpen = (self?.kind === "type" || self?.kind === "attribute") && self.shape.kind === "any";
  return isOpen ? `${self.kind} ${conditionText(condition)}` : undefined;
}
