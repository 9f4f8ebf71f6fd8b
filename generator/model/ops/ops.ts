import { DiagnosticError } from "../../tablegen/index.js";
import { readBuilders } from "../builders/index.js";
import type { Catalog } from "../core/catalog.js";
import { parseCppType, tryTranslateBody } from "../cpp/index.js";
import type { CppScope, OpDeclaration } from "../core/declarations.js";
import { checkDefaults } from "../core/defaults.js";
import {
  bitField,
  codeField,
  dagField,
  formatField,
  locationOf,
  recordField,
  requiredRecord,
  stringField,
  traitsOf,
} from "../core/fields.js";
import { readOpFormat } from "../format/index.js";
import { implementationsOf } from "../definitions/implementations.js";
import { INFER_TYPE_INTERFACE } from "../definitions/interfaces.js";
import { MEMORY_EFFECT_INTERFACE, readEffects } from "./op-effects.js";
import { memberNamesOf } from "./op-members.js";
import type { DerivedAttribute, OpHook, OpModel, OpSignature, OpTraits } from "./op-model.js";
import { inferResults } from "./op-relations.js";
import { readSignature } from "./op-signature.js";
import { readTraits } from "./op-traits.js";
import type { Problems } from "../core/problems.js";

const HOOKS_BY_FIELD: readonly (readonly [field: string, ...hooks: OpHook[]])[] = [
  ["hasVerifier", "verify"],
  ["hasRegionVerifier", "verifyRegions"],
  ["hasCustomAssemblyFormat", "parse", "print"],
  ["hasFolder", "fold"],
  ["hasCanonicalizeMethod", "canonicalize"],
  ["hasCanonicalizer", "canonicalizationPatterns"],
];

/** The interface methods that the runtime supplies to ops with a trait. */
const METHODS_BY_TRAIT: ReadonlyMap<string, string> = new Map([
  ["AlwaysSpeculatableImplTrait", "getSpeculatability"],
  ["RecursivelySpeculatableImplTrait", "getSpeculatability"],
  ["HasOnlyGraphRegion", "getRegionKind"],
  ["ReturnLike", "getMutableSuccessorOperands"],
]);

export function readOp(declaration: OpDeclaration, catalog: Catalog, problems: Problems): OpModel {
  const { record } = declaration;
  const scope = catalog.scopeOf(declaration);
  const signature = readSignature(declaration, catalog);
  checkDefaults(signature, problems);
  const effects = readEffects(signature);
  const declared = readTraits(signature, catalog, problems);
  const effectInterface = effects && scope.lookup(`::${MEMORY_EFFECT_INTERFACE}`);
  const interfaces = [
    ...new Set(declared.interfaces.concat(effectInterface?.kind === "interface" ? effectInterface : [])),
  ];
  const traits = { ...declared, interfaces };
  const code = formatField(record);
  // A format overrides the `hasCustomAssemblyFormat` that a base class may have set.
  const hooks = readHooks(signature, traits).filter((hook) => !code || (hook !== "parse" && hook !== "print"));
  const infersByHook = hooks.includes("inferReturnTypes");
  const inference = inferResults(signature, traits.relations, scope);
  const implementer = {
    interfaces,
    subject: { scope, op: signature },
    memberNames: memberNamesOf(signature),
    overridden: traits.overriddenMethods,
    supplied: [...(effects ? ["getEffects"] : []), ...traits.names.flatMap((name) => METHODS_BY_TRAIT.get(name) ?? [])],
  };
  return {
    ...signature,
    traits,
    effects,
    hooks,
    attributesInDictionary: keepsAttributesInDictionary(signature),
    derived: readDerived(signature, scope),
    resultNames: readResultNames(signature, traits),
    inference,
    ...readBuilders(signature, scope, infersByHook || signature.results.every((result) => inference.has(result))),
    format: code ? readOpFormat(code, { ...signature, traits, infersByHook }, scope, problems) : undefined,
    implementations: implementationsOf(implementer, catalog),
  };
}

/** One ODS `Property` makes MLIR store the op's attributes as properties, whatever the dialect asks for. */
function keepsAttributesInDictionary({ declaration, properties }: OpSignature): boolean {
  const dialect = requiredRecord(declaration.record, "opDialect");
  const field = "usePropertiesForAttributes";
  return dialect.value(field) !== undefined && !bitField(dialect, field) && !properties.some(({ native }) => native);
}

/** Several results are told apart by their names, unless the op takes charge of how it is printed. */
function readResultNames({ declaration }: OpSignature, { interfaces }: OpTraits): string[] | undefined {
  const names = dagField(declaration.record, "results", "outs").map(({ name }) => name ?? "");
  const namesItself = interfaces.some(({ cppName }) => cppName === "mlir::OpAsmOpInterface");
  return names.length > 1 && names.some(Boolean) && !namesItself ? names : undefined;
}

function readHooks({ declaration: { record }, operands }: OpSignature, traits: OpTraits): OpHook[] {
  const hooks = HOOKS_BY_FIELD.flatMap(([field, ...names]) => (bitField(record, field) ? names : []));
  const followsOperands =
    traits.names.includes("SameOperandsAndResultType") && operands.some(({ arity }) => arity === "single");
  if (followsOperands || !traits.interfaces.some(({ cppName }) => cppName === INFER_TYPE_INTERFACE)) return hooks;

  const declarations = [record, ...traitsOf(record)].flatMap((each) => [
    stringField(each, "extraClassDeclaration"),
    stringField(each, "extraConcreteClassDeclaration"),
  ]);
  const comparesLoosely =
    traits.names.includes("InferTensorType") ||
    [...declarations, ...traits.overriddenMethods].some((text) => text.includes("isCompatibleReturnTypes"));
  return [...hooks, "inferReturnTypes", ...(comparesLoosely ? (["isCompatibleReturnTypes"] as const) : [])];
}

function readDerived(op: OpSignature, scope: CppScope): DerivedAttribute[] {
  const { record } = op.declaration;
  const taken = new Set(memberNamesOf(op));
  return record.fieldNames.flatMap((name) => {
    const attribute = recordField(record, name);
    if (!attribute?.isA("DerivedAttr")) return [];
    if (taken.has(name)) throw new DiagnosticError(locationOf(record, name), `the name '${name}' is used twice`);
    const type = parseCppType(stringField(attribute, "returnType"), scope);
    const code = codeField(attribute, "body");
    const body = code && tryTranslateBody(code, { scope, op, hookName: name }, type);
    return { name, type, summary: "", body, hookName: `derive${name.charAt(0).toUpperCase()}${name.slice(1)}` };
  });
}
