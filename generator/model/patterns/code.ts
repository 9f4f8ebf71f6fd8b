// The C++ in a pattern. A piece is translated whole, or else it is one hook.
import { DiagnosticError, type SourceLocation, type TdRecord } from "../../tablegen/index.js";
import {
  conditionText,
  expandPredicate,
  type Expression,
  hooksIn,
  isAlwaysTrue,
  type Subject,
  translateConstraint,
  translateExpression,
  usesBinding,
} from "../cpp/index.js";
import { optionalString, recordField, requiredRecord, stringField } from "../core/fields.js";
import type { Property } from "../ops/op-model.js";
import { attributeStorage, propertyStorage } from "../core/storage.js";
import { ANY_ATTRIBUTE, ANY_SHAPE, BOOL, type Shape, type ValueType } from "../core/value-type.js";
import { counted, type Draft } from "./draft.js";
import type { Callee, Term } from "./pattern-model.js";
import * as t from "./terms.js";

/** A piece of C++ where it is used, with what its placeholders stand for. */
export interface Use {
  readonly name: string;
  readonly code: string;
  readonly location: SourceLocation;
  readonly self?: t.Entity;
  readonly args: readonly t.Entity[];
}

type Input = t.Typed & { readonly name: string };

const GENERAL_CLASSES = /^(NativeCodeCall(Void)?|(Type|Attr|Prop)?Constraint)$/;

/** An anonymous record is named after its class, the function that it calls, or the pattern. */
export function nameOf(record: TdRecord | undefined, code: string, draft: Draft): string {
  if (record && !record.anonymous) return record.name;
  const className = record?.superclasses.at(-1);
  if (className !== undefined && !GENERAL_CLASSES.test(className)) return className;
  const called = /^[\s(]*[\w:]*?([A-Za-z_]\w*)\(/.exec(code.slice(0, 200))?.[1];
  return called ?? (draft.record.anonymous ? "code" : `${draft.record.name}Code`);
}

function inputsOf({ self, args }: Use, form: (entity: t.Entity) => t.Typed): Input[] {
  const inputs = args.map((arg, index) => ({ ...form(arg), name: String(index) }));
  return self ? [{ ...form(self), name: "_self" }, ...inputs] : inputs;
}

function subjectOf(use: Use, draft: Draft): Subject {
  const unquoted = use.code.replace(/"(\\.|[^"\\])*"/g, "");
  for (const [written, digits, dots] of unquoted.matchAll(/\$(?:_self\b|(\d+)(\.\.\.)?)/g)) {
    if (digits === undefined ? use.self : Number(digits) < use.args.length + (dots ? 1 : 0)) continue;
    const reason =
      digits === undefined ? "no ':$name' says what that is" : `it is given ${counted(use.args.length, "argument")}`;
    throw new DiagnosticError(use.location, `the code of '${use.name}' uses ${written}, but ${reason}`);
  }
  const variables = use.args.map((arg, index) => ({ name: String(index), type: t.cppForm(arg).type }));
  return { scope: draft.scope, hookName: use.name, self: use.self && t.cppForm(use.self).type, variables };
}

function call({ name, code }: Use, inputs: readonly Input[], rest: Pick<Callee, "result" | "body" | "implies">): Term {
  const parameters = inputs.map((input) => ({ name: input.name, type: input.type }));
  return { kind: "call", callee: { name, code, parameters, ...rest }, operands: inputs.map(({ term }) => term) };
}

function callTranslated(use: Use, body: Expression, result: ValueType, implies?: Shape): Term {
  if (body.kind === "literal") return { kind: "literal", value: body, operands: [] };
  const inputs = inputsOf(use, t.cppForm);
  if (usesBinding(body, "context"))
    inputs.push({ name: "context", term: t.field(t.REWRITER, "context"), type: { kind: "runtime", name: "Context" } });
  return call(use, inputs, { result, body, implies });
}

/** Only a hook that runs after the match gets the rewriter. */
export function callHook(use: Use, result: ValueType, phase: "match" | "build", implies?: Shape): Term {
  const inputs = inputsOf(use, (entity) => entity);
  if (phase === "build")
    inputs.push({ name: "rewriter", term: t.REWRITER, type: { kind: "runtime", name: "Rewriter" } });
  return call(use, inputs, { result, body: undefined, implies });
}

/** Undefined where a hook is needed. With an opaque `expected`, the type is the code's own. */
export function translate(use: Use, expected: ValueType, draft: Draft): t.Typed | undefined {
  const body = translateExpression({ text: use.code }, subjectOf(use, draft), expected);
  if (hooksIn(body).length > 0) return undefined;
  const type = expected.kind === "opaque" ? body.type : expected;
  return { term: callTranslated(use, body, type), type };
}

export function conditionOf(constraint: TdRecord): string {
  const predicate = recordField(constraint, "predicate");
  return predicate ? conditionText(expandPredicate(predicate)) : "true";
}

/** The test of a constraint, which is undefined if it always holds, and what it tells of an attribute `self`. */
export function testOf(
  constraint: TdRecord,
  entities: Pick<Use, "self" | "args" | "location">,
  draft: Draft,
): { term: Term | undefined; shape: Shape } {
  const code = conditionOf(constraint);
  const use = { ...entities, code, name: nameOf(constraint, code, draft) };
  const { test, shape } = translateConstraint(constraint, subjectOf(use, draft));
  if (isAlwaysTrue(test)) return { term: undefined, shape: ANY_SHAPE };
  if (hooksIn(test).length > 0) return { term: callHook(use, BOOL, "match"), shape: ANY_SHAPE };
  const narrows = use.self?.type === ANY_ATTRIBUTE && shape.kind !== "any";
  return { term: callTranslated(use, test, BOOL, narrows ? shape : undefined), shape: narrows ? shape : ANY_SHAPE };
}

/** A `ConstantAttr`, a `ConstantProp`, or a case of the enum that `member` holds. Undefined for other records. */
export function constantOf(
  record: TdRecord,
  member: Property | undefined,
  location: SourceLocation,
  draft: Draft,
): t.Entity | undefined {
  if ((record.isA("EnumCase") || record.isA("EnumAttrCaseInfo")) && member?.plainType.kind === "enum") {
    const { plainType: type, storage, native } = member;
    const symbol = stringField(record, "symbol");
    const found = type.definition.cases.find((each) => each.symbol === symbol);
    if (!found) throw new DiagnosticError(location, `'${symbol}' is not a case of ${type.definition.className}`);
    const value: Expression = { kind: "literal", type, value: found.value };
    return { term: { kind: "literal", value, operands: [] }, type, storage, native };
  }
  const native = record.isA("ConstantProp");
  if (!native && !record.isA("ConstantAttr")) return undefined;
  const { catalog } = draft.environment;
  const holder = native ? record : requiredRecord(record, "attr");
  const { storage, plainType: type } = native
    ? propertyStorage(holder, draft.scope)
    : attributeStorage(holder, () => ANY_SHAPE, catalog, draft.scope);
  const value = stringField(record, "value");
  const builder = optionalString(holder, "constBuilderCall")?.split("$0").join(value);
  const use = (code: string): Use => ({ name: nameOf(record, code, draft), code, location, args: [] });

  const code = storage.kind === "attribute" ? builder : value;
  if (code === undefined) throw new DiagnosticError(location, "this attribute has no 'constBuilderCall'");
  const known = translate(use(code), type, draft);
  const built = known || builder === undefined ? undefined : translate(use(builder), ANY_ATTRIBUTE, draft);
  if (built) return t.attributeEntity(built.term, ANY_SHAPE);
  return { term: known?.term ?? callHook(use(code), type, "match"), type, storage, native };
}
