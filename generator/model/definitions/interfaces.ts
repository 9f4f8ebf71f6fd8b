import { DiagnosticError, type TdRecord } from "../../tablegen/index.js";
import { type Expression, parseCppType, tryTranslateBody } from "../cpp/index.js";
import type { CppScope, InterfaceDeclaration, Method } from "../core/declarations.js";
import { bitField, codeField, dagField, madeUpCode, proseField, recordsField, stringField } from "../core/fields.js";
import { MAX_BASE_INTERFACES } from "../core/limits.js";
import type { MethodSignature } from "../core/manifest.js";
import { placeIn } from "../core/places.js";
import type { Problems } from "../core/problems.js";
import type { ValueType } from "../core/value-type.js";

/** Its methods take an op in pieces. Here the hook `inferReturnTypes` takes a view instead. */
export const INFER_TYPE_INTERFACE = "mlir::InferTypeOpInterface";

/** The members of a view, and the fixed hooks, which share a table with an implementer's methods. */
const TAKEN_NAMES =
  /^(operation|type|attribute|context|constructor|__proto__|verify|verifyRegions|parse|print|fold|canonicalize)$/;

const methodName = (name: string): string => (TAKEN_NAMES.test(name) ? `${name}$` : name);

/** An interface's own methods. Of several with one name, the first stands for all. */
export function methodSignatures({ record, cppName }: InterfaceDeclaration): MethodSignature[] {
  if (cppName === INFER_TYPE_INTERFACE) return [];
  const signatures = recordsField(record, "methods").map((method) => ({
    name: methodName(stringField(method, "name")),
    isStatic: method.isA("StaticInterfaceMethod"),
    parameters: dagField(method, "arguments", "ins").map(({ value, name, location }, index) => {
      if (value.kind !== "string")
        throw new DiagnosticError(location, "a method's parameter needs a C++ type, as a string");
      return { name: name ?? `argument${index}`, type: value.text };
    }),
    result: stringField(method, "returnType"),
    body: (codeField(method, "body") ?? codeField(method, "defaultBody"))?.text,
    record: method,
  }));
  const names = new Set<string>();
  return signatures.filter(({ name }) => !names.has(name) && names.add(name));
}

export function readMethod(signature: MethodSignature, owner: TdRecord, scope: CppScope): Method {
  const { name, isStatic, parameters, result, body, record } = signature;
  const nullable = (type: ValueType): ValueType =>
    result.endsWith("*") && type.kind !== "optional" ? { kind: "optional", element: type } : type;
  return {
    name,
    isStatic,
    description: record ? proseField(record, "description") : "",
    parameters: parameters.map((parameter) => ({ name: parameter.name, type: parseCppType(parameter.type, scope) })),
    result: nullable(parseCppType(result, scope)),
    body: body === undefined ? undefined : madeUpCode(body, (record ?? owner).location),
  };
}

/** Throws if `bases` lead back to `model`, or to too many interfaces. */
export function checkBases(model: InterfaceDeclaration, bases: readonly InterfaceDeclaration[]): void {
  const ancestors = new Set(bases);
  for (const each of ancestors) for (const base of each.bases) ancestors.add(base);
  const refusal = (problem: string): DiagnosticError =>
    new DiagnosticError(model.record.location, `the interface '${model.cppName}' extends ${problem}`);
  if (ancestors.has(model)) throw refusal("itself");
  if (ancestors.size > MAX_BASE_INTERFACES) throw refusal(`more than the limit of ${MAX_BASE_INTERFACES} interfaces`);
}

/** A method with the interface that declares it. */
export interface InheritedMethod {
  readonly method: Method;
  readonly owner: InterfaceDeclaration;
}

/** The methods of some interfaces and their bases. Of several with one name, the first stands for all. */
export function methodsOf(interfaces: readonly InterfaceDeclaration[]): InheritedMethod[] {
  const byName = new Map<string, InheritedMethod>();
  const seen = new Set<InterfaceDeclaration>();
  const visit = (owner: InterfaceDeclaration): void => {
    if (seen.has(owner)) return;
    seen.add(owner);
    owner.bases.forEach(visit);
    for (const method of owner.methods) if (!byName.has(method.name)) byName.set(method.name, { method, owner });
  };
  interfaces.forEach(visit);
  return [...byName.values()];
}

const defaults = new WeakMap<Method, Expression | undefined>();

/** A method's default, where it can be said in terms of the interface alone. */
export function defaultOf({ method, owner }: InheritedMethod, scope: CppScope): Expression | undefined {
  if (!defaults.has(method)) {
    const subject = {
      scope,
      hookName: method.name,
      interface: method.isStatic ? undefined : owner,
      variables: method.parameters,
    };
    defaults.set(method, method.body && tryTranslateBody(method.body, subject, method.result));
  }
  return defaults.get(method);
}

/** Whether an interface of the user's has a check of its own, which a hook must make. */
export const hasVerifier = ({ record, bundledAs }: InterfaceDeclaration): boolean =>
  bundledAs === undefined && codeField(record, "verify") !== undefined;

/** Whether that check comes before the op's own, and so cannot rely on the ops inside being valid. */
export const verifiesBeforeRegions = (declaration: InterfaceDeclaration): boolean =>
  hasVerifier(declaration) && !bitField(declaration.record, "verifyWithRegions");

/** TypeScript has no overloads at run time, so a hook could not tell which one is meant. */
export function warnOfOverloads({ record, cppName }: InterfaceDeclaration, problems: Problems): void {
  if (cppName === INFER_TYPE_INTERFACE) return;
  const names = new Set<string>();
  for (const method of recordsField(record, "methods")) {
    const name = stringField(method, "name");
    if (names.has(name))
      problems.warning(placeIn(record, method.location), `only the first method named '${name}' is generated`);
    names.add(name);
  }
}
