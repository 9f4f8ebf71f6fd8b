// An op's `builders`: their parameters, and their bodies where those can be translated.
import { DiagnosticError, type TdDagArgument, type TdRecord } from "../../tablegen/index.js";
import { type Expression, isNull, nodesOf, parseCppType, variablesIn } from "../cpp/index.js";
import * as n from "../cpp/nodes.js";
import { parseExpression, parseStatements } from "../cpp/parser.js";
import type { CppScope } from "../core/declarations.js";
import { deprecationOf } from "../core/deprecations.js";
import { bitField, codeField, dagField, recordsField, stringField } from "../core/fields.js";
import type { ValueType } from "../core/value-type.js";
import type { OpMember, OpSignature, ValueGroup } from "../ops/op-model.js";
import { type BuiltOp, type DeclaredBuilder, defaultOf, readBody } from "./body.js";
import type { BuilderBody, BuilderParameter, OpBuilder } from "./builder-model.js";
import { conversionsBetween, formFor, mayBeNull, withoutNull } from "./passing.js";

type DeclaredParameter = DeclaredBuilder["parameters"][number];

/** A builder only reads what it is given, although C++ may take it by a reference that could change it. */
const readOnly = (type: ValueType): ValueType => ("mutable" in type ? { ...type, mutable: false } : type);

function readParameter({ value, name, location }: TdDagArgument, index: number, scope: CppScope): DeclaredParameter {
  const record = value.kind === "def" && value.record.isA("CArg") ? value.record : undefined;
  const cpp = record ? stringField(record, "type") : value.kind === "string" ? value.text : undefined;
  if (cpp === undefined)
    throw new DiagnosticError(location, "a builder's parameter needs a C++ type, as a string or a CArg");
  const code = record && codeField(record, "defaultValue");
  return {
    name: name ?? `argument${index}`,
    type: readOnly(parseCppType(cpp, scope)),
    default: code && (parseExpression(code.text) ?? "unreadable"),
  };
}

export function readDeclared(record: TdRecord, scope: CppScope): DeclaredBuilder {
  const written = dagField(record, "dagParams", "ins");
  const parameters = written.map((argument, index) => readParameter(argument, index, scope));
  const twice = parameters.findIndex(({ name }, index) => parameters.findIndex((it) => it.name === name) < index);
  if (twice >= 0)
    throw new DiagnosticError(written[twice].location, `two parameters are named '${parameters[twice].name}'`);
  const body = codeField(record, "body");
  return { parameters, statements: body && parseStatements(body.text) };
}

/** The parameter that `value` is, apart from a change of its form, such as the making of an attribute. */
function parameterBehind(value: Expression): string | undefined {
  if (value.kind === "variable") return value.name;
  if (value.kind === "conditional") {
    const [test, ifTrue, ifFalse] = value.operands;
    const name = test.kind === "isPresent" && isNull(ifFalse) ? parameterBehind(ifTrue) : undefined;
    return variablesIn(test).every((tested) => tested === name) ? name : undefined;
  }
  if (value.kind === "cast" || value.kind === "assume" || value.kind === "convert")
    return parameterBehind(value.operands[0]);
  if (value.kind !== "call" && value.kind !== "construct") return undefined;
  const inputs = value.operands.filter((operand) => variablesIn(operand).length > 0);
  if (inputs.length !== 1) return undefined;
  const wraps = value.type.kind === "attribute" && withoutNull(inputs[0].type).kind !== "attribute";
  return wraps || (value.kind === "call" && value.name === "present") ? parameterBehind(inputs[0]) : undefined;
}

/** Whether a parameter of this type takes what `create` takes for the member. */
export const takesMember = (type: ValueType, member: OpMember): boolean => {
  const form = formFor(member, type);
  const isList = (each: ValueType): boolean => withoutNull(each).kind === "list";
  return isList(type) === isList(form) && conversionsBetween(type, form) !== undefined;
};

/** Of several members that are given the parameter, the one with its name comes first. */
function memberGiven({ name, type }: Pick<BuilderParameter, "name" | "type">, body: BuilderBody): OpMember | undefined {
  const members = [...body.members].flatMap(([member, value]) =>
    parameterBehind(value) === name && takesMember(type, member) ? member : [],
  );
  return members.find((member) => member.name === name) ?? members.at(0);
}

const mayBeAbsent = (member: OpMember): boolean =>
  member.kind === "property" ? member.optional || member.default !== undefined : member.arity === "optional";

const variable = (name: string, type: ValueType): Expression => ({ kind: "variable", name, type });

/** C++ does not say which handles may be null. Those may that the body tests, or gives to something optional. */
function nullableParameters(builder: DeclaredBuilder, op: BuiltOp): Set<string> {
  const handles = builder.parameters.filter(({ type }) => mayBeNull(type));
  const args = builder.parameters.map(({ name, type }) => variable(name, mayBeNull(type) ? n.optionalOf(type) : type));
  const body = readBody(builder, args, op);
  const nodes = body ? [...body.members.values(), ...body.attributes].flatMap(nodesOf) : [];
  const tested = nodes.flatMap((node) =>
    node.kind === "conditional" && !(isNull(node.operands[2]) && parameterBehind(node)) ? node.operands[0] : [],
  );
  const isTested = (name: string): boolean =>
    tested
      .flatMap(nodesOf)
      .some(
        (node) => node.kind === "isPresent" && node.operands[0].kind === "variable" && node.operands[0].name === name,
      );
  const isNullable = (parameter: DeclaredParameter): boolean => {
    const fallback = defaultOf(parameter, op.scope);
    const member = body
      ? memberGiven(parameter, body)
      : op.signature.arguments.find(({ name }) => name === parameter.name);
    return (fallback && isNull(fallback)) || isTested(parameter.name) || (member !== undefined && mayBeAbsent(member));
  };
  return new Set(handles.filter(isNullable).map(({ name }) => name));
}

function readBuilder(builder: DeclaredBuilder, record: TdRecord, op: BuiltOp): OpBuilder {
  const nullable = nullableParameters(builder, op);
  const typed = builder.parameters.map((parameter) => {
    const fallback = defaultOf(parameter, op.scope);
    const isUnknown = parameter.default !== undefined && !fallback;
    const type = nullable.has(parameter.name) || isUnknown ? n.optionalOf(parameter.type) : parameter.type;
    return { name: parameter.name, type, isUnknown, default: fallback && !isNull(fallback) ? fallback : undefined };
  });
  const args = typed.map(({ name, type }) => variable(name, type));
  const body = typed.some(({ isUnknown }) => isUnknown) ? undefined : readBody(builder, args, op);
  const parameters = typed.map(({ name, type, default: fallback }) => ({
    name,
    type,
    optional: fallback !== undefined || type.kind === "optional",
    default: fallback,
    passedTo: body && memberGiven({ name, type }, body),
  }));
  const servesCreate = body !== undefined && parameters.every(({ optional, passedTo }) => optional || passedTo);
  return { parameters, body, servesCreate, deprecation: deprecationOf(record) };
}

/** A bundled op has the builders of its bundled class, which are none, whatever file declares it here. */
export function readBuilders(
  signature: OpSignature,
  scope: CppScope,
  infersResults: boolean,
): { builders: OpBuilder[]; hasDefaultBuilders: boolean } {
  const { record, bundledAs } = signature.declaration;
  if (bundledAs !== undefined) return { builders: [], hasDefaultBuilders: true };
  const records = recordsField(record, "builders");
  const hasDefaultBuilders = !bitField(record, "skipDefaultBuilders");
  if (!hasDefaultBuilders && records.length === 0)
    throw new DiagnosticError(record.location, `'${record.name}' skips the default builders, so it needs 'builders'`);
  const declared = records.map((each) => readDeclared(each, scope));
  const op = { signature, scope, builders: declared, hasDefaultBuilders, infersResults };
  return { builders: declared.map((each, index) => readBuilder(each, records[index], op)), hasDefaultBuilders };
}

/** Whether a builder that `create` can call works the member out, so that the caller need not give it. */
export const isDerivedByBuilder = (builders: readonly OpBuilder[], member: OpMember): boolean =>
  builders.some(
    ({ servesCreate, body, parameters }) =>
      servesCreate && body?.members.has(member) && !parameters.some((it) => it.passedTo === member && !it.optional),
  );

/** The operand whose type the builders that `create` can call give to a result, if they all agree on one. */
export function operandGivingType(builders: readonly OpBuilder[], result: ValueGroup): ValueGroup | undefined {
  const sources = builders
    .filter((builder) => isDerivedByBuilder([builder], result))
    .map(({ body, parameters }) => {
      const type = body?.members.get(result);
      const name = type?.kind === "field" && type.name === "type" ? parameterBehind(type.operands[0]) : undefined;
      return parameters.find((parameter) => parameter.name === name)?.passedTo;
    });
  const source = sources.at(0);
  const isShared = sources.every((other) => other === source);
  return isShared && source?.kind === "operand" && source.arity === "single" ? source : undefined;
}
